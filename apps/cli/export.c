/* snarkplug zkey export verificationkey, solidityverifier and soliditycalldata */
#include "apps/cli/commands.h"
#include "lib/base/output.h"

#include <snarkplug_export.h>
#include <string.h>

typedef snarkplug_status (*key_export)(const snarkplug_verifier *verifier, char **text,
                                       snarkplug_error *error);

/* Writes a text that is made from the key in the first operand to the second. */
static int export_key(const cli_call *call, key_export export, const char *json_name)
{
    const char *key = call->operands[0], *path = call->operands[1];
    const snarkplug_verifier_args args = {.size = sizeof args, .zkey.path = key};
    snarkplug_verifier *verifier = NULL;
    output_file output = {0};
    char *text = NULL;
    snarkplug_error error;

    snarkplug_status status = output_check_distinct(path, key, &error);
    if (status == SNARKPLUG_OK)
        status = snarkplug_verifier_load(&args, &verifier, &error);
    if (status == SNARKPLUG_OK && (status = export(verifier, &text, &error)) != SNARKPLUG_OK)
        error_set(&error, "%s: %s", key, error.text);
    if (status == SNARKPLUG_OK)
        status = output_open(&output, path, 0, &error);
    if (status == SNARKPLUG_OK)
        status = output_write(&output, text, strlen(text), &error);
    if (status == SNARKPLUG_OK)
        status = output_commit(&output, &error);

    if (status == SNARKPLUG_OK && !snarkplug_verifier_has_contribution(verifier))
        cli_say("warning: %s has had no contribution, so anyone can forge its proofs", key);
    if (status == SNARKPLUG_OK && call->json && !output.in_place)
        cli_print_json(json_pack("{so}", json_name, cli_json_path(path)));
    output_close(&output);
    snarkplug_text_free(text);
    snarkplug_verifier_free(verifier);
    return cli_finish(status, &error);
}

static int run_verification_key(const cli_call *call)
{
    return export_key(call, snarkplug_export_verification_key, "verification_key");
}

static int run_solidity_verifier(const cli_call *call)
{
    return export_key(call, snarkplug_export_solidity_verifier, "contract");
}

static int run_solidity_calldata(const cli_call *call)
{
    const snarkplug_calldata_args args = {
        .size = sizeof args, .publics.path = call->operands[0], .proof.path = call->operands[1]};
    char *text;
    snarkplug_error error;
    const snarkplug_status status = snarkplug_export_solidity_calldata(&args, &text, &error);
    if (status == SNARKPLUG_OK && call->json)
        printf("{\"calldata\": [%s]}\n", text);
    else if (status == SNARKPLUG_OK)
        puts(text);
    snarkplug_text_free(text);
    return cli_finish(status, &error);
}

/* snarkjs's help names verification_key.json as the default, but it writes circuit_vk.json. */
const cli_command export_verification_key_command = {
    .name = "zkey export verificationkey",
    .topic = TOPIC_KEYS,
    .usage = "[KEY.zkey [VERIFICATION_KEY.json]]",
    .summary = "Write a key's verification key",
    .max_operands = 2,
    .defaults = {"circuit_final.zkey", "circuit_vk.json"},
    .run = run_verification_key,
};

const cli_command export_solidity_verifier_command = {
    .name = "zkey export solidityverifier",
    .topic = TOPIC_KEYS,
    .usage = "[KEY.zkey [VERIFIER.sol]]",
    .summary = "Write a contract that verifies a key's proofs",
    .max_operands = 2,
    .defaults = {"circuit_final.zkey", "verifier.sol"},
    .run = run_solidity_verifier,
};

const cli_command export_solidity_calldata_command = {
    .name = "zkey export soliditycalldata",
    .topic = TOPIC_KEYS,
    .usage = "[PUBLIC.json [PROOF.json]]",
    .summary = "Print a proof as that contract's arguments",
    .max_operands = 2,
    .defaults = {"public.json", "proof.json"},
    .run = run_solidity_calldata,
};
