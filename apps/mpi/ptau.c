/* The root runs the ceremony, with a helper for each device of the other ranks. A helper transforms
 * a run into a scratch file and sends it, so that only the root writes the output. */
#include "apps/common/ptau.h"

#include "apps/mpi/commands.h"
#include "apps/mpi/node.h"
#include "lib/base/mapping.h"
#include "lib/base/together.h"

typedef struct station {
    snarkplug_engine *engine;
    input_file input;
    ptau file;
    device_group *group;
    uint64_t hands; /* For the root: those that have not been told to stop. */
} station;

static snarkplug_status transform(station *s, uint32_t index, const level_range *run,
                                  file_mapping *result, snarkplug_error *error)
{
    TRY(mapping_of_scratch(result, run->bytes, error));
    const transform_args args = {
        .file = &s->file, .ranges = run, .outputs = &result->data, .count = 1};
    const snarkplug_status status = transforms_run(s->engine, s->group, index, &args, error);
    TRY(input_check_unchanged(&s->input, error));
    return status;
}

static snarkplug_status transform_for_root(void *argument, size_t index, snarkplug_error *error)
{
    (void)error;
    file_mapping result = {0};
    farm_report report = farm_enlist(index);
    while (farm_exchange(&report, (const void *[]){result.data, NULL})) {
        mapping_close(&result);
        report.status =
            transform(argument, (uint32_t)index, &report.order.run, &result, &report.error);
        report.bytes[0] = result.size;
    }
    mapping_close(&result);
    return SNARKPLUG_OK;
}

static void send_next_run(station *s, const farm_report *report, const level_range *run)
{
    farm_answer(report, &(farm_order){.given = run != NULL, .run = run ? *run : (level_range){0}});
    s->hands -= !run;
}

static snarkplug_status serve(void *user, ceremony *c, snarkplug_error *error)
{
    for (farm_report report; farm_hear(&report, false);) {
        const level_range *run = &report.order.run;
        if (report.status != SNARKPLUG_OK) {
            *error = report.error;
            return report.status;
        }
        if (report.order.given) {
            receive_bytes(ceremony_output(c, run), run->bytes, report.from.rank, report.from.tag);
            ceremony_deliver(c, run);
        }
        send_next_run(user, &report, ceremony_take(c));
    }
    return SNARKPLUG_OK;
}

static int lead(station *s, const cli_call *call)
{
    const ceremony_helpers helpers = {s->hands, serve, s};
    const int status = ptau_prepare_with(call, s->engine, &helpers);
    if (status != EXIT_DONE && s->hands > 0)
        farm_abort(NULL);
    /* Some may have started too late for any work. */
    for (farm_report report; s->hands > 0 && farm_hear(&report, true);)
        send_next_run(s, &report, NULL);
    return status;
}

static snarkplug_status open_input(station *s, const char *path, snarkplug_error *error)
{
    TRY(container_open(&s->input, &(snarkplug_source){.path = path}, "", error));
    return ptau_read(&s->file, &s->input, error);
}

static snarkplug_status set_up(station *s, const cli_call *call, snarkplug_error *error)
{
    TRY(open_rank_engine(call, &s->engine, error));
    TRY(agree(open_input(s, call->operands[0], error), error));
    TRY(agree_on_file(&s->input, error));
    TRY(agree(transforms_start(s->engine, &s->file, &s->group, error), error));
    s->hands = sum_over_ranks(world.own == ROOT ? 0 : s->group->count);
    return SNARKPLUG_OK;
}

int mpi_ptau_prepare(const cli_call *call)
{
    station s = {0};
    snarkplug_error error;
    const snarkplug_status status = set_up(&s, call, &error);
    int exit_status = EXIT_DONE;
    if (world.own == ROOT)
        exit_status = status == SNARKPLUG_OK ? lead(&s, call) : cli_finish(status, &error);
    else if (status == SNARKPLUG_OK)
        run_together(s.group->count, transform_for_root, &s, &error);
    snarkplug_engine_close(s.engine);
    input_close(&s.input);
    return exit_status;
}
