#include "apps/cli/commands.h"

static int run(const cli_call *call)
{
    const snarkplug_verify_args args = {.size = sizeof args,
                                        .verification_key.path = call->operands[0],
                                        .publics.path = call->operands[1],
                                        .proof.path = call->operands[2]};
    snarkplug_error error;
    const snarkplug_status status = snarkplug_verify(&args, &error);
    const bool valid = status == SNARKPLUG_OK;
    if (call->json && valid)
        cli_print_json(json_pack("{sb}", "valid", true));
    else if (call->json)
        cli_print_json(json_pack("{sb so}", "valid", false, "error", cli_json_text(error.text)));
    else if (valid || status == SNARKPLUG_INVALID_PROOF)
        puts(valid ? "OK" : "INVALID");
    return cli_finish(status, &error);
}

const cli_command verify_command = {
    .name = "verify",
    .usage = "VERIFICATION_KEY.json PUBLIC.json PROOF.json",
    .summary = "Check a proof",
    .min_operands = 3,
    .max_operands = 3,
    .run = run,
};

const cli_command groth16_verify_command = {
    .name = "groth16 verify",
    .usage = "[VERIFICATION_KEY.json [PUBLIC.json [PROOF.json]]]",
    .summary = "Check a proof, with snarkjs's default file names",
    .max_operands = 3,
    .defaults = {"verification_key.json", "public.json", "proof.json"},
    .run = run,
};
