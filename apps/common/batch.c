#include "apps/common/batch.h"

#include "lib/base/parse.h"
#include "support/clock.h"

#include <snarkplug_queue.h>
#include <stdlib.h>

snarkplug_status batch_read(batch *b, snarkplug_error *error)
{
    job_paths paths;
    TRY(job_paths_read(&paths, b->call, error));
    TRY(job_list_read(&b->list, &paths, error));
    b->listed = true;
    return cli_value(b->call, "resume") ? job_list_resume(&b->list, b->engine, error)
                                        : SNARKPLUG_OK;
}

bool batch_is_split(const batch *b)
{
    return b->list.pending == 1 || cli_value(b->call, "split");
}

size_t batch_workers(snarkplug_engine *engine, size_t pending)
{
    snarkplug_queue *queue = NULL;
    snarkplug_queue_info info = {.size = sizeof info, .workers = 1};
    if (pending > 1 && snarkplug_queue_open(engine, NULL, &queue, NULL) == SNARKPLUG_OK)
        (void)snarkplug_queue_describe(queue, NULL, &info, NULL);
    snarkplug_queue_close(queue);
    return pending > 1 && pending < info.workers ? pending : info.workers;
}

size_t batch_workers_for_inputs(snarkplug_engine *engine, size_t pending)
{
    snarkplug_health health = {.size = sizeof health};
    (void)snarkplug_engine_health(engine, &health, NULL);
    const size_t proving = batch_workers(engine, pending);
    const size_t workers = proving + (proving > 1 ? health.threads : 0);
    return workers < pending ? workers : pending;
}

snarkplug_status batch_load_key(batch *b, snarkplug_error *error)
{
    snarkplug_key_args args = job_list_key_args(&b->list);
    if (batch_is_split(b))
        args.flags |= SNARKPLUG_KEY_SPLIT;
    return snarkplug_key_load(b->engine, &args, &b->key, error);
}

const prove_job *batch_take(batch *b)
{
    for (size_t i; !b->given_up && (i = b->next++) < b->list.count;) {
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
static bool would_repeat(const batch *b, snarkplug_status status)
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
    if (status != SNARKPLUG_OK && would_repeat(b, status) && !atomic_exchange(&b->given_up, true))
        b->cause = *error;
}

void batch_write(batch *b, const prove_job *job, snarkplug_status status,
                 const snarkplug_proof *proof, snarkplug_error *error)
{
    batch_settle(b, job, status == SNARKPLUG_OK ? job_write(job, proof, error) : status, error);
}

/* One job in the library's queue. When it ends, the next takes its place. So a job is taken only
 * when a worker is free for it, which leaves the rest to snarkplug-mpi's other ranks. */
typedef struct queue_slot {
    batch *batch;
    snarkplug_queue *queue; /* NULL to prove on the calling thread. */
    const prove_job *job;
} queue_slot;

static void write_and_refill(void *slot, snarkplug_job_result *result);

/* Submits the next job. One that the queue cannot take, as when the system refuses threads, is
 * proved here. */
static void fill_slot(queue_slot *slot)
{
    batch *b = slot->batch;
    while ((slot->job = batch_take(b))) {
        const snarkplug_source source = {.path = slot->job->witness};
        const snarkplug_prove_args prove = {.size = sizeof prove, .witness = source};
        snarkplug_calculate_args calculate = b->calculate;
        calculate.inputs = source;
        calculate.print_user = b->list.batch ? (void *)source.path : NULL;
        const snarkplug_job_args args = {.size = sizeof args,
                                         .done = write_and_refill,
                                         .user = slot,
                                         .task = b->circuit ? SNARKPLUG_TASK_FULLPROVE
                                                            : SNARKPLUG_TASK_PROVE,
                                         .key = b->key,
                                         .circuit = b->circuit,
                                         .prove = b->circuit ? NULL : &prove,
                                         .calculate = b->circuit ? &calculate : NULL};
        if (slot->queue && snarkplug_queue_submit(slot->queue, &args, NULL, NULL) == SNARKPLUG_OK)
            return;
        snarkplug_error error;
        snarkplug_proof *proof = NULL;
        const snarkplug_status status =
            b->circuit ? snarkplug_fullprove(b->key, b->circuit, &calculate, NULL, &proof, &error)
                       : snarkplug_prove(b->key, &prove, &proof, &error);
        batch_write(b, slot->job, status, proof, &error);
        snarkplug_proof_free(proof);
    }
}

static void write_and_refill(void *slot, snarkplug_job_result *result)
{
    queue_slot *own = slot;
    batch_write(own->batch, own->job, result->status, result->proof, &result->error);
    snarkplug_job_result_free(result);
    fill_slot(own);
}

void batch_prove(batch *b, size_t workers)
{
    const snarkplug_queue_options options = {
        .size = sizeof options, .capacity = (uint32_t)workers, .workers = (uint32_t)workers};
    snarkplug_queue *queue = NULL;
    queue_slot *slots = workers > 1 ? malloc(workers * sizeof *slots) : NULL;
    if (slots && snarkplug_queue_open(b->engine, &options, &queue, NULL) == SNARKPLUG_OK) {
        for (size_t i = 0; i < workers; i++) {
            slots[i] = (queue_slot){.batch = b, .queue = queue};
            fill_slot(&slots[i]);
        }
        (void)snarkplug_queue_drain(queue, 0, NULL);
        snarkplug_queue_close(queue);
    } else {
        fill_slot(&(queue_slot){.batch = b});
    }
    free(slots);
}

/* Logs the rate where the engine would log a line of the level "info". */
static void log_rate(const batch *b, double seconds)
{
    const snarkplug_options *options = &b->call->options;
    uint32_t level = options->log_level;
    const char *variable = getenv("SNARKPLUG_LOG");
    snarkplug_error line;
    if (!level && variable)
        (void)parse_log_level("SNARKPLUG_LOG", variable, &level, &line);
    if (level != SNARKPLUG_LOG_INFO && level != SNARKPLUG_LOG_DEBUG)
        return;
    error_set(&line, "%zu proved in %.3f s, %.1f a second; %zu skipped", b->proved, seconds,
              (double)b->proved / seconds, b->list.count - b->list.pending);
    options->log(options->log_user, SNARKPLUG_LOG_INFO, line.text);
}

static void print_jobs_not_taken(const batch *b, const snarkplug_error *cause)
{
    for (size_t i = b->next; i < b->list.count; i++)
        job_print_outcome(&b->list.jobs[i], b->list.jobs[i].skipped ? NULL : cause);
}

int batch_end(batch *b, snarkplug_status status, const snarkplug_error *error)
{
    const double seconds = (double)(clock_nanoseconds() - b->begun) / 1e9;
    if (b->engine)
        (void)snarkplug_engine_wipe(b->engine, NULL);
    if (b->call->json && b->listed && b->list.batch)
        print_jobs_not_taken(b, status == SNARKPLUG_OK ? &b->cause : error);
    if (status != SNARKPLUG_OK)
        return cli_finish(status, error);
    log_rate(b, seconds);
    if (b->proved == b->list.pending)
        return EXIT_DONE;
    if (b->list.batch)
        cli_say("%zu of %zu %s were not proved", b->list.pending - b->proved, b->list.count,
                b->circuit ? "inputs" : "witnesses");
    return EXIT_ERROR;
}
