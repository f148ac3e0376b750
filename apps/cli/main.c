#include "apps/cli/commands.h"
#include "tools/commands.h"

int main(int argc, char **argv)
{
    /* The help lists each topic's commands in this order. */
    /* clang-format off */
    static const cli_command *const commands[] = {
        /* TOPIC_PROOFS */
        &prove_command,
        &verify_command,
        &groth16_prove_command,
        &groth16_fullprove_command,
        &groth16_verify_command,
        &serve_command,

        /* TOPIC_CIRCUITS */
        &r1cs_info_command,
        &wtns_calculate_command,
        &wtns_compile_command,
        &wtns_check_command,

        /* TOPIC_POWERS_OF_TAU */
        &ptau_new_command,
        &ptau_contribute_command,
        &ptau_beacon_command,
        &ptau_prepare_command,
        &ptau_verify_command,
        &ptau_truncate_command,

        /* TOPIC_KEYS */
        &groth16_setup_command,
        &zkey_contribute_command,
        &zkey_beacon_command,
        &zkey_verify_command,
        &zkey_verify_init_command,
        &export_verification_key_command,
        &export_solidity_verifier_command,
        &export_solidity_calldata_command,
        &zkey_optimize_command,

        /* TOPIC_TOOLS */
        &inspect_command,
        &probe_command,
        &check_command,
        &bench_command,
        &precompile_command,
        NULL,
    };
    /* clang-format on */
    return cli_main("snarkplug", commands, argc, argv);
}
