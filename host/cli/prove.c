#include "host/base/together.h"
#include "host/cli/commands.h"
#include "host/cli/jobs.h"
#include "host/engine/engine.h"
#include "support/clock.h"

#include <limits.h>
#include <unistd.h>

/* Proofs in flight for each lane. The second blinds, verifies and writes while the first computes,
 * and is then waiting when the lane comes free. */
enum { WORKERS_PER_LANE = 2 };

typedef struct batch {
    const cli_call *call;
    job_list list;
    snarkplug_engine *engine;
    snarkplug_key *key;
    atomic_size_t next, proved;
    atomic_bool hopeless;
} batch;

/* Whether the remaining witnesses would only repeat the message. */
static bool dooms_the_rest(const batch *b, snarkplug_status status)
{
    snarkplug_error ignored;
    return status == SNARKPLUG_DEVICE_LOST || status == SNARKPLUG_COMPILE_FAILED ||
           input_check_unchanged(&b->list.key_input, &ignored) != SNARKPLUG_OK;
}

static snarkplug_status work(void *argument, size_t worker, snarkplug_error *error)
{
    (void)worker;
    batch *b = argument;
    for (size_t i; !b->hopeless && (i = b->next++) < b->list.count;) {
        const prove_job *job = &b->list.jobs[i];
        const snarkplug_status status = job->skipped ? SNARKPLUG_OK : job_run(job, b->key, error);
        job_report(job, status, error, b->call->json);
        b->proved += status == SNARKPLUG_OK && !job->skipped;
        if (status != SNARKPLUG_OK && dooms_the_rest(b, status))
            b->hopeless = true;
    }
    return SNARKPLUG_OK;
}

static snarkplug_status load_key(batch *b, snarkplug_error *error)
{
    snarkplug_key_args args = job_list_key_args(&b->list);
    if (b->list.pending == 1 || cli_value(b->call, "split"))
        args.flags |= SNARKPLUG_KEY_SPLIT;
    return snarkplug_key_load(b->engine, &args, &b->key, error);
}

static size_t count_workers(const batch *b)
{
    snarkplug_health health = {.size = sizeof health};
    if (b->list.pending <= 1 || snarkplug_engine_health(b->engine, &health, NULL) != SNARKPLUG_OK)
        return 1;
    const size_t wanted = engine_threads(b->engine) == 1 && health.devices == 1
                              ? 1
                              : 1 + (size_t)health.lanes * WORKERS_PER_LANE;
    return wanted < b->list.pending ? wanted : b->list.pending;
}

static snarkplug_status prove_all(batch *b, snarkplug_error *error)
{
    TRY(snarkplug_engine_open(&b->call->options, &b->engine, error));
    TRY(job_list_read(&b->list, b->call, error));
    if (cli_value(b->call, "resume"))
        TRY(job_list_resume(&b->list, b->engine->pool, error));
    if (b->list.pending > 0)
        TRY(load_key(b, error));
    const uint64_t begun = clock_nanoseconds();
    TRY(run_together(count_workers(b), work, b, error));
    const double seconds = (double)(clock_nanoseconds() - begun) / 1e9;
    engine_log(b->engine, SNARKPLUG_LOG_INFO, "%zu proved in %.3f s, %.1f a second; %zu skipped",
               b->proved, seconds, (double)b->proved / seconds, b->list.count - b->list.pending);
    return SNARKPLUG_OK;
}

static int run(const cli_call *call)
{
    batch b = {.call = call};
    snarkplug_error error;
    int status = cli_finish(prove_all(&b, &error), &error);
    if (status == EXIT_DONE && b.proved < b.list.pending) {
        if (b.list.batch)
            cli_say("%zu of %zu witnesses were not proved", b.list.pending - b.proved,
                    b.list.count);
        status = EXIT_ERROR;
    }
    /* Only the lanes hold secrets. The system frees the rest sooner than we could. */
    if (b.engine)
        engine_wipe_lanes(b.engine);
    _exit(cli_flush(status));
}

const cli_command prove_command = {
    .name = "prove",
    .usage = PROVE_USAGE,
    .summary = "Prove one witness, or many with one load of the key",
    .options = {PROVE_OPTION_OUT,
                PROVE_OPTION_RESUME,
                {"split", NULL, "split each proof over the devices, also with many witnesses"}},
    .min_operands = 2,
    .max_operands = INT_MAX,
    .run = run,
};
