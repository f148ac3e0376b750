/* snarkplug-mpi: snarkplug's `prove` and `ptau prepare`, on the ranks of an MPI job. */
#include "apps/common/commands.h"
#include "apps/mpi/commands.h"
#include "lib/base/process.h"

#include <fcntl.h>
#include <mpi.h>
#include <string.h>
#include <unistd.h>

/* Every rank reads the same arguments, and only the root shows the help or what is wrong with them.
 * The others get their standard error back when a command starts. */
static int held_stderr = -1;

static void silence_output(void)
{
    held_stderr = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

static int run(const cli_call *call)
{
    if (strcmp(call->operands[0], "-") == 0)
        return cli_misuse(call, "every rank opens the first file, so it cannot be standard input");
    if (held_stderr >= 0)
        dup2(held_stderr, STDERR_FILENO);
    return call->command->topic == TOPIC_PROOFS ? mpi_prove(call) : mpi_ptau_prepare(call);
}

int main(int argc, char **argv)
{
    process_fill_descriptors();
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &world.own);
    MPI_Comm_size(MPI_COMM_WORLD, &world.count);
    if (threading < MPI_THREAD_MULTIPLE)
        farm_abort(&(snarkplug_error){"this MPI library lacks MPI_THREAD_MULTIPLE"});
    if (world.own != ROOT)
        silence_output();

    cli_command prove = prove_command, groth16_prove = groth16_prove_command;
    cli_command prepare = ptau_prepare_command;
    prove.run = groth16_prove.run = prepare.run = run;
    const cli_command *const commands[] = {&prove, &groth16_prove, &prepare, NULL};
    const int status = cli_main("snarkplug-mpi", commands, argc, argv);
    /* Ranks that are done wait here asleep, where MPI_Finalize might spin. */
    sum_over_ranks(0);
    MPI_Finalize();
    return world.own == ROOT ? status : EXIT_DONE;
}
