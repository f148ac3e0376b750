/* `ptau prepare` on all ranks. The root runs the ceremony, and each device of the other ranks is a
 * worker for it. A worker computes its transforms into a scratch file and sends them to the root,
 * so that only the root writes the output. */
#include "apps/common/ptau.h"

#include "apps/mpi/commands.h"
#include "apps/mpi/node.h"
#include "lib/base/together.h"

/* ---- The other ranks --------------------------------------------------------------------- */

static snarkplug_status transform_for_root(void *worker, size_t index, snarkplug_error *error)
{
    (void)error;
    file_mapping result = {0};
    farm_report report = farm_first_report(index);
    while (farm_exchange(&report, (const void *[]){result.data, NULL})) {
        mapping_close(&result);
        report.status = ptau_worker_transform(worker, (uint32_t)index, &report.order.range, &result,
                                              &report.error);
        report.bytes[0] = result.size;
    }
    mapping_close(&result);
    return SNARKPLUG_OK;
}

/* ---- The root ---------------------------------------------------------------------------- */

/* Takes the results that have arrived, and gives their workers new orders. `user` counts the
 * workers that have not been told to stop. */
static snarkplug_status serve_workers(void *user, preparation *c, snarkplug_error *error)
{
    uint64_t *active = user;
    for (farm_report report; farm_receive_report(&report, false);) {
        const level_range *done = &report.order.range;
        if (report.status != SNARKPLUG_OK) {
            *error = report.error;
            return report.status;
        }
        if (report.order.given) {
            receive_bytes(preparation_output(c, done), done->bytes, report.from.rank,
                          report.from.tag);
            preparation_deliver(c, done);
        }
        const level_range *next = preparation_take(c);
        farm_send_order(&report,
                        next ? &(farm_order){.given = true, .range = *next} : &(farm_order){0});
        *active -= !next;
    }
    return SNARKPLUG_OK;
}

static snarkplug_status prepare_with_workers(snarkplug_engine *engine,
                                             const snarkplug_ptau_args *args, void *user,
                                             snarkplug_error *error)
{
    const uint64_t *active = user;
    const preparation_helpers helpers = {*active, serve_workers, user};
    return preparation_run(engine, args, &helpers, error);
}

static int run_root(const cli_call *call, snarkplug_engine *engine, uint64_t active)
{
    const int status = ptau_prepare_with(call, engine, prepare_with_workers, &active);
    if (status != EXIT_DONE && active > 0)
        farm_abort(NULL);
    /* Some workers may have started too late for any work, and still wait for an order. */
    for (farm_report report; active > 0 && farm_receive_report(&report, true); active--)
        farm_send_order(&report, &(farm_order){0});
    return status;
}

/* ---- All ranks --------------------------------------------------------------------------- */

static snarkplug_status start_rank(const cli_call *call, snarkplug_engine **engine,
                                   ptau_worker *worker, snarkplug_error *error)
{
    TRY(open_rank_engine(call, engine, error));
    TRY(agree(ptau_worker_open(worker, call->operands[0], error), error));
    TRY(agree_on_file(&worker->input, error));
    return agree(ptau_worker_start(worker, *engine, error), error);
}

int mpi_ptau_prepare(const cli_call *call)
{
    snarkplug_engine *engine = NULL;
    ptau_worker worker = {0};
    snarkplug_error error;
    const snarkplug_status status = start_rank(call, &engine, &worker, &error);
    int exit_status = EXIT_DONE;
    if (status == SNARKPLUG_OK) {
        const uint64_t remote_workers = sum_over_ranks(world.own == ROOT ? 0 : worker.devices);
        if (world.own == ROOT)
            exit_status = run_root(call, engine, remote_workers);
        else
            run_together(worker.devices, transform_for_root, &worker, &error);
    } else if (world.own == ROOT) {
        exit_status = cli_finish(status, &error);
    }
    snarkplug_engine_close(engine);
    ptau_worker_close(&worker);
    return exit_status;
}
