#include "apps/common/ptau.h"

#include "apps/common/commands.h"
#include "apps/common/progress.h"
#include "support/clock.h"

void json_add_effort(json_t *result, snarkplug_engine *engine, uint64_t nanoseconds)
{
    snarkplug_health health = {.size = sizeof health};
    snarkplug_engine_health(engine, &health, NULL);
    json_object_update_new(result, json_pack("{sf ss so sI}", "seconds", (double)nanoseconds / 1e9,
                                             "plugin", health.plugin, "device",
                                             cli_json_text(health.device_name), "device_bytes",
                                             (json_int_t)health.memory_peak));
}

int ptau_prepare_with(const cli_call *call, snarkplug_engine *engine, ptau_prepare_fn prepare,
                      void *user)
{
    const uint64_t start = clock_nanoseconds();
    progress_bar bar;
    const snarkplug_ptau_args args = {.size = sizeof args,
                                      .input = {.path = call->operands[0]},
                                      .output = call->operands[1],
                                      .progress = progress_report,
                                      .progress_user = &bar};
    snarkplug_error error;
    progress_begin(&bar, "preparing");
    const snarkplug_status status = prepare(engine, &args, user, &error);
    progress_end(&bar);
    if (status == SNARKPLUG_OK && call->json) {
        json_t *result = json_pack("{so}", "output", cli_json_path(args.output));
        json_add_effort(result, engine, clock_nanoseconds() - start);
        cli_print_json(result);
    }
    return cli_finish(status, &error);
}

static snarkplug_status prepare_here(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                     void *user, snarkplug_error *error)
{
    (void)user;
    return snarkplug_ptau_prepare(engine, args, error);
}

static int run(const cli_call *call)
{
    snarkplug_error error;
    snarkplug_engine *engine = NULL;
    const snarkplug_status status = snarkplug_engine_open(&call->options, &engine, &error);
    const int exit_status = status == SNARKPLUG_OK
                                ? ptau_prepare_with(call, engine, prepare_here, NULL)
                                : cli_finish(status, &error);
    snarkplug_engine_close(engine);
    return exit_status;
}

const cli_command ptau_prepare_command = {
    .name = "powersoftau prepare phase2",
    .aliases = "powersoftau prepare",
    .topic = TOPIC_POWERS_OF_TAU,
    .usage = "IN.ptau OUT.ptau",
    .summary = "Prepare powers of tau for the setup of circuits",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
