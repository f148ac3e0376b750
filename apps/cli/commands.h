/* The commands of `snarkplug`. */
#ifndef APPS_CLI_COMMANDS_H
#define APPS_CLI_COMMANDS_H

#include "apps/common/commands.h"
#include "apps/common/serve.h"

extern const cli_command verify_command;
extern const cli_command groth16_verify_command;
extern const cli_command groth16_fullprove_command;
extern const cli_command r1cs_info_command;
extern const cli_command wtns_calculate_command;
extern const cli_command wtns_compile_command;
extern const cli_command wtns_check_command;

extern const cli_command ptau_new_command;
extern const cli_command ptau_contribute_command;
extern const cli_command ptau_beacon_command;
extern const cli_command ptau_verify_command;
extern const cli_command ptau_truncate_command;
extern const cli_command groth16_setup_command;
extern const cli_command zkey_contribute_command;
extern const cli_command zkey_beacon_command;
extern const cli_command zkey_verify_command;
extern const cli_command zkey_verify_init_command;
extern const cli_command export_verification_key_command;
extern const cli_command export_solidity_verifier_command;
extern const cli_command export_solidity_calldata_command;
extern const cli_command zkey_optimize_command;

#endif
