/* The commands of phase 2, which make a circuit's proving key and verify it. */
#include "apps/cli/ceremony.h"
#include "apps/cli/commands.h"

/* ---- setup ------------------------------------------------------------------------------ */

static snarkplug_status work_setup(ceremony_call *call, void *user)
{
    (void)user;
    const snarkplug_setup_args args = {.size = sizeof args,
                                       .r1cs.path = call->cli->operands[0],
                                       .ptau.path = call->cli->operands[1],
                                       .output = call->cli->operands[2],
                                       .progress = progress_report,
                                       .progress_user = &call->bar};
    return snarkplug_groth16_setup(call->engine, &args, &call->transcript, &call->error);
}

static void print_setup(const snarkplug_transcript *transcript)
{
    print_hash("Circuit hash: ", transcript->circuit_hash);
}

static int run_setup(const cli_call *cli)
{
    static const ceremony_command command = {"setting up", false, work_setup, print_setup};
    return ceremony_run(cli, &command, cli->operands[2], NULL);
}

const cli_command groth16_setup_command = {
    .name = "groth16 setup",
    .topic = TOPIC_KEYS,
    .usage = "[CIRCUIT.r1cs [PREPARED.ptau [OUT.zkey]]]",
    .summary = "Make a circuit's first key, which then needs a contribution",
    .max_operands = 3,
    .defaults = {"circuit.r1cs", "powersoftau.ptau", "circuit_0000.zkey"},
    .run = run_setup,
};

/* ---- contribute and beacon -------------------------------------------------------------- */

static void print_contribution(const snarkplug_transcript *transcript)
{
    if (!last_contribution(transcript)->beacon)
        print_hash("Circuit Hash: ", transcript->circuit_hash);
    print_hash("Contribution Hash: ", last_contribution(transcript)->hash);
}

static int run_contribute(const cli_call *cli)
{
    return ceremony_contribute(cli, snarkplug_zkey_contribute, print_contribution);
}

const cli_command zkey_contribute_command = {
    .name = "zkey contribute",
    .topic = TOPIC_KEYS,
    .usage = "IN.zkey OUT.zkey",
    .summary = "Add a contribution with a fresh secret",
    .options = {NAME_OPTION, ENTROPY_OPTION},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_contribute,
};

const cli_command zkey_beacon_command = {
    .name = "zkey beacon",
    .topic = TOPIC_KEYS,
    .usage = "IN.zkey OUT.zkey HEX EXPONENT",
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
    const cli_call *cli = call->cli;
    snarkplug_zkey_verify_args args = {.size = sizeof args,
                                       .ptau.path = cli->operands[1],
                                       .zkey.path = cli->operands[2],
                                       .max_exponent = call->max_exponent,
                                       .progress = progress_report,
                                       .progress_user = &call->bar};
    snarkplug_source *start =
        cli->command == &zkey_verify_init_command ? &args.initial_zkey : &args.r1cs;
    start->path = cli->operands[0];
    return snarkplug_zkey_verify(call->engine, &args, &call->transcript, &call->error);
}

static void print_verified(const snarkplug_transcript *transcript)
{
    print_hash("Circuit Hash: ", transcript->circuit_hash);
    print_contributions(transcript);
    puts("ZKey Ok!");
}

/* As in snarkjs, the setup that was run again prints its hash too. */
static void print_set_up_and_verified(const snarkplug_transcript *transcript)
{
    print_setup(transcript);
    print_verified(transcript);
}

static int run_verify(const cli_call *cli)
{
    const ceremony_command command = {
        "verifying", true, work_verify,
        cli->command == &zkey_verify_command ? print_set_up_and_verified : print_verified};
    return ceremony_run(cli, &command, NULL, NULL);
}

const cli_command zkey_verify_command = {
    .name = "zkey verify r1cs",
    .topic = TOPIC_KEYS,
    .usage = "[CIRCUIT.r1cs [PREPARED.ptau [KEY.zkey]]]",
    .summary = "Check a key and its contributions against the circuit",
    .options = {EXPONENT_OPTION},
    .max_operands = 3,
    .defaults = {"circuit.r1cs", "powersoftau.ptau", "circuit_final.zkey"},
    .run = run_verify,
};

const cli_command zkey_verify_init_command = {
    .name = "zkey verify init",
    .topic = TOPIC_KEYS,
    .usage = "[INITIAL.zkey [POWERS.ptau [KEY.zkey]]]",
    .summary = "The same against the first key, which is trusted",
    .options = {EXPONENT_OPTION},
    .max_operands = 3,
    .defaults = {"circuit_0000.zkey", "powersoftau.ptau", "circuit_final.zkey"},
    .run = run_verify,
};
