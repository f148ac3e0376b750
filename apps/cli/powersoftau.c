/* The commands of phase 1, but for `prepare`, which snarkplug-mpi has too. */
#include "apps/cli/ceremony.h"
#include "apps/cli/commands.h"
#include "lib/base/parse.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NEW_POWER = 28 };

/* ---- new -------------------------------------------------------------------------------- */

static snarkplug_status work_new(ceremony_call *call, void *user)
{
    snarkplug_ptau_new_args *args = user;
    args->progress_user = &call->bar;
    return snarkplug_ptau_new(call->engine, args, &call->transcript, &call->error);
}

static void print_new(const snarkplug_transcript *transcript)
{
    print_hash("First Contribution Hash:", transcript->first_challenge);
}

static int run_new(const cli_call *cli)
{
    static const keyword curves[] = {{"bn128", SNARKPLUG_BN254},
                                     {"bn254", SNARKPLUG_BN254},
                                     {"altbn128", SNARKPLUG_BN254},
                                     {"alt_bn128", SNARKPLUG_BN254},
                                     {"alt-bn128", SNARKPLUG_BN254},
                                     {"bls12381", SNARKPLUG_BLS12_381},
                                     {"bls12-381", SNARKPLUG_BLS12_381},
                                     {"bls12_381", SNARKPLUG_BLS12_381},
                                     {NULL, 0}};
    snarkplug_ptau_new_args args = {.size = sizeof args, .progress = progress_report};
    snarkplug_error error;
    uint64_t power = 0;
    const snarkplug_status status =
        parse_word(curves, cli->operands[0], &args.curve)
            ? parse_count("the power", cli->operands[1], 1, MAX_NEW_POWER, &power, &error)
            : parse_refuse("the curve", cli->operands[0], "bn128 or bls12381", &error);
    if (status != SNARKPLUG_OK)
        return cli_finish(status, &error);
    char name[sizeof "powersOfTau4294967295_0000.ptau"];
    args.power = (uint32_t)power;
    snprintf(name, sizeof name, "powersOfTau%u_0000.ptau", args.power);
    args.output = cli->operand_count > 2 ? cli->operands[2] : name;
    static const ceremony_command command = {"writing", false, work_new, print_new};
    return ceremony_run(cli, &command, args.output, &args);
}

const cli_command ptau_new_command = {
    .name = "powersoftau new",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "bn128|bls12381 POWER [OUT.ptau]",
    .summary = "Start a ceremony for circuits of up to 2^POWER constraints",
    .min_operands = 2,
    .max_operands = 3,
    .run = run_new,
};

/* ---- contribute and beacon -------------------------------------------------------------- */

static void print_contribution(const snarkplug_transcript *transcript)
{
    print_hash("Contribution Response Hash imported: ", last_contribution(transcript)->hash);
    print_hash("Next Challenge Hash: ", last_contribution(transcript)->next_challenge);
}

static int run_contribute(const cli_call *cli)
{
    return ceremony_contribute(cli, snarkplug_ptau_contribute, print_contribution);
}

const cli_command ptau_contribute_command = {
    .name = "powersoftau contribute",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "IN.ptau OUT.ptau",
    .summary = "Add a contribution with a fresh secret",
    .options = {NAME_OPTION, ENTROPY_OPTION},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_contribute,
};

const cli_command ptau_beacon_command = {
    .name = "powersoftau beacon",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "IN.ptau OUT.ptau HEX EXPONENT",
    .summary = "Add a contribution that follows from a public random value",
    .options = {NAME_OPTION, EXPONENT_OPTION},
    .min_operands = 4,
    .max_operands = 4,
    .run = run_contribute,
};

/* ---- verify ----------------------------------------------------------------------------- */

static snarkplug_status work_verify(ceremony_call *call, void *user)
{
    (void)user;
    const snarkplug_ptau_verify_args args = {.size = sizeof args,
                                             .ptau.path = call->cli->operands[0],
                                             .max_exponent = call->max_exponent,
                                             .progress = progress_report,
                                             .progress_user = &call->bar};
    return snarkplug_ptau_verify(call->engine, &args, &call->transcript, &call->error);
}

static void print_verified(const snarkplug_transcript *transcript)
{
    print_hash("Next challenge hash: ", transcript->points_hash);
    print_contributions(transcript);
    puts("Powers of Tau Ok!");
}

static int run_verify(const cli_call *cli)
{
    static const ceremony_command command = {"verifying", true, work_verify, print_verified};
    return ceremony_run(cli, &command, NULL, NULL);
}

const cli_command ptau_verify_command = {
    .name = "powersoftau verify",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "FILE.ptau",
    .summary = "Check powers of tau and all their contributions",
    .options = {EXPONENT_OPTION},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_verify,
};

/* ---- truncate --------------------------------------------------------------------------- */

static snarkplug_status truncate_to(ceremony_call *call, const char *prefix)
{
    const char *only = cli_value(call->cli, "power");
    uint64_t power = 0;
    if (only)
        TRY(parse_count("--power", only, 1, UINT8_MAX, &power, &call->error));
    const snarkplug_ptau_truncate_args args = {.size = sizeof args,
                                               .input.path = call->cli->operands[0],
                                               .output_prefix = prefix,
                                               .power = (uint32_t)power,
                                               .progress = progress_report,
                                               .progress_user = &call->bar};
    TRY(snarkplug_ptau_truncate(call->engine, &args, &call->transcript, &call->error));

    json_t *outputs = json_array();
    for (uint32_t p = 1; p < call->transcript->power; p++) {
        char *path = NULL;
        if ((!only || p == power) && asprintf(&path, "%s%02u.ptau", prefix, p) >= 0) {
            json_array_append_new(outputs, cli_json_path(path));
            free(path);
        }
    }
    json_object_set_new(call->result, "outputs", outputs);
    return SNARKPLUG_OK;
}

/* The outputs lie beside the input, and their names start with the input's, less its extension. */
static snarkplug_status work_truncate(ceremony_call *call, void *user)
{
    (void)user;
    const char *input = call->cli->operands[0], *dot = strrchr(input, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - input) : strlen(input);
    char *prefix = NULL;
    if (asprintf(&prefix, "%.*s_", (int)stem, input) < 0)
        return FAIL_MEMORY(&call->error);
    const snarkplug_status status = truncate_to(call, prefix);
    free(prefix);
    return status;
}

static int run_truncate(const cli_call *cli)
{
    static const ceremony_command command = {"writing", false, work_truncate, NULL};
    return ceremony_run(cli, &command, NULL, NULL);
}

const cli_command ptau_truncate_command = {
    .name = "powersoftau truncate",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "NAME.ptau",
    .summary = "Write NAME_01.ptau and so on, for every lower power",
    .options = {{"power", "N", "write only the file of this power"}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_truncate,
};
