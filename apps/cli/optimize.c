/* `zkey optimize`, which writes the file that makes a key's proofs faster. */
#include "apps/cli/ceremony.h"
#include "apps/cli/commands.h"

#include <limits.h>

static snarkplug_status work(ceremony_call *call, void *user)
{
    (void)user;
    const cli_call *cli = call->cli;
    const snarkplug_optimize_args args = {.size = sizeof args,
                                          .zkey.path = cli->operands[0],
                                          .r1cs.path = cli->operands[1],
                                          .output =
                                              cli->operand_count > 2 ? cli->operands[2] : NULL,
                                          .progress = progress_report,
                                          .progress_user = &call->bar};
    return snarkplug_zkey_optimize(call->engine, &args, &call->error);
}

static int run(const cli_call *cli)
{
    static const ceremony_command command = {"optimizing", false, work, NULL};
    char beside_key[PATH_MAX + sizeof ".opt"];
    snprintf(beside_key, sizeof beside_key, "%s.opt", cli->operands[0]);
    return ceremony_run(cli, &command, cli->operand_count > 2 ? cli->operands[2] : beside_key,
                        NULL);
}

const cli_command zkey_optimize_command = {
    .name = "zkey optimize",
    .topic = TOPIC_KEYS,
    .usage = "KEY.zkey CIRCUIT.r1cs [OUT]",
    .summary = "Write KEY.zkey.opt, with which that key proves faster",
    .min_operands = 2,
    .max_operands = 3,
    .run = run,
};
