#include "apps/common/batch.h"

#include "support/clock.h"

/* Proofs in flight for each lane. The second blinds, verifies and writes while the first computes,
 * and is then waiting when the lane comes free. */
enum { WORKERS_PER_LANE = 2 };

snarkplug_status batch_read(batch *b, snarkplug_error *error)
{
    TRY(job_list_read(&b->list, b->call, error));
    return cli_value(b->call, "resume") ? job_list_resume(&b->list, b->engine, error)
                                        : SNARKPLUG_OK;
}

bool batch_is_split(const batch *b)
{
    return b->list.pending == 1 || cli_value(b->call, "split");
}

size_t batch_workers(snarkplug_engine *engine, size_t pending)
{
    snarkplug_health health = {.size = sizeof health};
    if (pending <= 1 || snarkplug_engine_health(engine, &health, NULL) != SNARKPLUG_OK)
        return 1;
    const size_t wanted = engine_threads(engine) == 1 && health.devices == 1
                              ? 1
                              : 1 + (size_t)health.lanes * WORKERS_PER_LANE;
    return wanted < pending ? wanted : pending;
}

const prove_job *batch_take(batch *b)
{
    for (size_t i; !b->hopeless && (i = b->next++) < b->list.count;) {
        const prove_job *job = &b->list.jobs[i];
        if (i == 0)
            b->begun = clock_nanoseconds();
        if (!job->skipped)
            return job;
        job_report(job, SNARKPLUG_OK, NULL, b->call->json);
    }
    return NULL;
}

/* Whether the remaining witnesses would only repeat the message. */
static bool dooms_the_rest(const batch *b, snarkplug_status status)
{
    snarkplug_error ignored;
    return status == SNARKPLUG_DEVICE_LOST || status == SNARKPLUG_COMPILE_FAILED ||
           input_check_unchanged(&b->list.key_input, &ignored) != SNARKPLUG_OK;
}

void batch_settle(batch *b, const prove_job *job, snarkplug_status status,
                  const snarkplug_error *error)
{
    job_report(job, status, error, b->call->json);
    b->proved += status == SNARKPLUG_OK;
    if (status != SNARKPLUG_OK && dooms_the_rest(b, status))
        b->hopeless = true;
}

snarkplug_status batch_work(void *argument, size_t worker, snarkplug_error *error)
{
    (void)worker;
    batch *b = argument;
    for (const prove_job *job; (job = batch_take(b));)
        batch_settle(b, job, job_run(job, b->key, error), error);
    return SNARKPLUG_OK;
}

int batch_end(batch *b, snarkplug_status status, const snarkplug_error *error)
{
    const double seconds = (double)(clock_nanoseconds() - b->begun) / 1e9;
    if (b->engine)
        engine_wipe_lanes(b->engine);
    if (status != SNARKPLUG_OK)
        return cli_finish(status, error);
    engine_log(b->engine, SNARKPLUG_LOG_INFO, "%zu proved in %.3f s, %.1f a second; %zu skipped",
               b->proved, seconds, (double)b->proved / seconds, b->list.count - b->list.pending);
    if (b->proved == b->list.pending)
        return EXIT_DONE;
    if (b->list.batch)
        cli_say("%zu of %zu witnesses were not proved", b->list.pending - b->proved, b->list.count);
    return EXIT_ERROR;
}
