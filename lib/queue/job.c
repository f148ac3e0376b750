#include "lib/queue/job.h"

#include "lib/base/sized.h"
#include "lib/groth16/proof.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

uint64_t deadline_after(uint64_t timeout_ns)
{
    uint64_t deadline = 0;
    if (timeout_ns == 0 || __builtin_add_overflow(clock_nanoseconds(), timeout_ns, &deadline))
        return NO_DEADLINE;
    return deadline;
}

static size_t path_bytes(const snarkplug_source *source)
{
    return source->path ? strlen(source->path) + 1 : 0;
}

/* Moves the source's path to `room`, and returns the room that is left. */
static char *keep_path(snarkplug_source *source, char *room)
{
    const size_t bytes = path_bytes(source);
    if (bytes > 0)
        source->path = memcpy(room, source->path, bytes);
    return room + bytes;
}

static job_owner owner_of(const snarkplug_job_args *args)
{
    if (args->key)
        return (job_owner){.handle = args->key, .path = ""};
    if (args->zkey.data)
        return (job_owner){.handle = args->cache, .path = "", .bytes = args->zkey.bytes};
    return (job_owner){.handle = args->cache, .path = args->zkey.path};
}

snarkplug_status queued_job_create(const snarkplug_job_args *given, queued_job **job,
                                   snarkplug_error *error)
{
    snarkplug_job_args args;
    snarkplug_prove_args prove;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    if (args.flags & ~(uint64_t)SNARKPLUG_JOB_WAIT)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->flags: unknown flag");
    if (!args.done)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "args->done is NULL");
    const bool names_zkey = args.zkey.path || args.zkey.data;
    if (args.key ? args.cache || names_zkey : !args.cache || !names_zkey)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "a job needs either args->key, or both args->cache and args->zkey");
    TRY(sized_read(&prove, sizeof prove, args.prove, "args->prove", error));

    queued_job *made =
        calloc(1, sizeof *made + path_bytes(&args.zkey) + path_bytes(&prove.witness));
    if (!made)
        return FAIL_MEMORY(error);
    keep_path(&prove.witness, keep_path(&args.zkey, made->paths));
    made->result.size = sizeof made->result;
    made->args = args;
    made->prove = prove;
    made->args.prove = &made->prove;
    made->owner = owner_of(&args);
    made->deadline = deadline_after(args.timeout_ns);
    *job = made;
    return SNARKPLUG_OK;
}

snarkplug_status queued_job_check(const queued_job *job, snarkplug_error *error)
{
    if (job->cancelled)
        return FAIL(error, SNARKPLUG_CANCELLED, "the job was cancelled");
    if (clock_nanoseconds() >= job->deadline)
        return FAIL(error, SNARKPLUG_TIMED_OUT, "the job did not end within its limit of %g s",
                    (double)job->args.timeout_ns / 1e9);
    return SNARKPLUG_OK;
}

/* A running job is stopped through the progress callback, which then also calls the caller's. */
static uint32_t report_or_stop(void *user, uint64_t done, uint64_t total)
{
    const queued_job *job = user;
    snarkplug_error ignored;
    return queued_job_check(job, &ignored) != SNARKPLUG_OK ||
           (job->prove.progress && job->prove.progress(job->prove.progress_user, done, total));
}

static snarkplug_status prove_for_job(queued_job *job, snarkplug_error *error)
{
    const snarkplug_job_args *args = &job->args;
    snarkplug_proof **proof = &job->result.proof;
    snarkplug_prove_args prove = job->prove;
    prove.progress = report_or_stop;
    prove.progress_user = job;

    TRY(queued_job_check(job, error));
    const snarkplug_status status =
        args->key ? snarkplug_prove(args->key, &prove, proof, error)
                  : snarkplug_cache_prove(args->cache, &args->zkey, &prove, proof, error);
    /* The prover knows only that it was stopped, and not why. */
    if (status == SNARKPLUG_CANCELLED)
        TRY(queued_job_check(job, error));
    return status;
}

void queued_job_run(queued_job *job)
{
    snarkplug_job_result *result = &job->result;
    const uint64_t started = clock_nanoseconds();
    result->queue_ns = started - job->accepted_at;
    result->status = prove_for_job(job, &result->error);
    result->run_ns = clock_nanoseconds() - started;
    if (result->status == SNARKPLUG_OK) {
        result->error.text[0] = '\0'; /* A fallback or a retry may have left a text. */
        proof_add_queue_time(result->proof, result->queue_ns);
    }
}

void snarkplug_job_result_free(snarkplug_job_result *result)
{
    if (result)
        snarkplug_proof_free(result->proof);
    free(result);
}
