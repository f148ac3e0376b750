#include "apps/cli/commands.h"
#include "tools/commands.h"

int main(int argc, char **argv)
{
    /* clang-format off */
    static const cli_command *const commands[] = {
        &prove_command,
        &verify_command,
        &inspect_command,
        &ptau_prepare_command,
        &probe_command,
        &check_command,
        &bench_command,
        &precompile_command,
        NULL,
    };
    /* clang-format on */
    return cli_main("snarkplug", commands, argc, argv);
}
