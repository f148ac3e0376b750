#include "host/cli/commands.h"

int main(int argc, char **argv)
{
    static const cli_command *const commands[] = {
        &prove_command,
        &verify_command,
        &ptau_prepare_command,
        &check_command,
        &bench_command,
        NULL,
    };
    return cli_main("snarkplug", commands, argc, argv);
}
