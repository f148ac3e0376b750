/* A program on the command line's frame, whose commands print what they were given. */
#include "apps/common/cli.h"

static int echo(const cli_call *call)
{
    json_t *operands = json_array();
    for (int i = 0; i < call->operand_count; i++)
        json_array_append_new(operands, json_string(call->operands[i]));
    cli_print_json(json_pack("{ss so ss* ss* si si}", "command", call->command->name, "operands",
                             operands, "name", cli_value(call, "name"), "entropy",
                             cli_value(call, "entropy"), "log", (int)call->options.log_level,
                             "threads", (int)call->options.threads));
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    const cli_command contribute = {.name = "zkey contribute",
                                    .usage = "OLD NEW",
                                    .summary = "",
                                    .options = {{"name", "TEXT", ""}, {"entropy", "TEXT", ""}},
                                    .min_operands = 2,
                                    .max_operands = 2,
                                    .run = echo};
    const cli_command verify = {.name = "zkey verify r1cs",
                                .usage = "[A [B [C]]]",
                                .summary = "",
                                .max_operands = 3,
                                .defaults = {"a", "b", "c"},
                                .run = echo};
    return cli_main("echo", (const cli_command *const[]){&contribute, &verify, NULL}, argc, argv);
}
