#include "lib/queue/job.h"

#include "lib/base/sized.h"
#include "lib/groth16/proof.h"
#include "lib/witness/circuit.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

/* ---- Accepting the arguments ------------------------------------------------------------ */

static bool is_named(const snarkplug_source *source)
{
    return source->path || source->data;
}

/* Whether a key, circuit or verifier is given in exactly one form if it is wanted, and else in
 * none. */
static bool given_as_wanted(bool wanted, const void *handle, const snarkplug_source *source)
{
    return (handle != NULL) + is_named(source) == wanted;
}

static snarkplug_status read_args(queued_job *job, const snarkplug_job_args *given,
                                  snarkplug_error *error)
{
    const snarkplug_job_args *args = &job->args;
    TRY(sized_read(&job->args, sizeof job->args, given, "args", error));
    if (args->flags & ~(uint64_t)SNARKPLUG_JOB_WAIT || args->task > SNARKPLUG_TASK_VERIFY)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args: unknown flag or task");
    if (!args->done)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "args->done is NULL");

    const bool verifies = args->task == SNARKPLUG_TASK_VERIFY;
    const bool proves = !verifies && args->task != SNARKPLUG_TASK_CALCULATE;
    const bool calculates = !verifies && args->task != SNARKPLUG_TASK_PROVE;
    if (!given_as_wanted(proves, args->key, &args->zkey) || (!proves && args->prove))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "a job that proves, and no other, takes either args->key or args->zkey");
    if (!given_as_wanted(calculates, args->circuit, &args->wasm) ||
        (!calculates && args->calculate))
        return FAIL(
            error, SNARKPLUG_BAD_ARGUMENT,
            "a job that calculates, and no other, takes either args->circuit or args->wasm");
    if (!given_as_wanted(verifies, args->verifier, &args->verification_key) ||
        (!verifies && args->verify))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "a job that verifies, and no other, takes either args->verifier or "
                    "args->verification_key");
    if ((args->cache != NULL) != (is_named(&args->zkey) || is_named(&args->wasm)))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "args->cache goes with args->zkey or args->wasm, and they with it");

    if (args->prove || args->task == SNARKPLUG_TASK_PROVE)
        TRY(sized_read(&job->prove, sizeof job->prove, args->prove, "args->prove", error));
    if (calculates)
        TRY(sized_read(&job->calculate, sizeof job->calculate, args->calculate, "args->calculate",
                       error));
    if (verifies)
        TRY(sized_read(&job->verify, sizeof job->verify, args->verify, "args->verify", error));
    if (job->calculate.fault)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "args->calculate->fault: a job's fault comes with its result");
    job->prove.size = sizeof job->prove;
    job->calculate.size = sizeof job->calculate;
    job->verify.size = sizeof job->verify;
    return SNARKPLUG_OK;
}

/* Returns the bytes of all the job's paths. With `room`, it also moves them there. */
static size_t keep_paths(queued_job *job, char *room)
{
    snarkplug_source *const sources[] = {
        &job->args.zkey,     &job->args.wasm,        &job->args.verification_key,
        &job->prove.witness, &job->calculate.inputs, &job->verify.publics,
        &job->verify.proof,  &job->verify.witness,   NULL};
    size_t total = 0;
    for (snarkplug_source *const *source = sources; *source; source++) {
        const size_t bytes = (*source)->path ? strlen((*source)->path) + 1 : 0;
        if (room && bytes > 0)
            (*source)->path = memcpy(room + total, (*source)->path, bytes);
        total += bytes;
    }
    return total;
}

static job_owner owner_of(const snarkplug_job_args *args)
{
    if (args->task == SNARKPLUG_TASK_VERIFY)
        return (job_owner){.handle = args->verifier, .path = ""};
    const bool has_key = args->task != SNARKPLUG_TASK_CALCULATE;
    const void *handle = has_key ? (const void *)args->key : args->circuit;
    const snarkplug_source *source = has_key ? &args->zkey : &args->wasm;
    if (handle)
        return (job_owner){.handle = handle, .path = ""};
    if (source->data)
        return (job_owner){.handle = args->cache, .path = "", .bytes = source->bytes};
    return (job_owner){.handle = args->cache, .path = source->path};
}

snarkplug_status queued_job_create(const snarkplug_job_args *given, queued_job **job,
                                   snarkplug_error *error)
{
    queued_job draft = {.result.size = sizeof draft.result, .fault.size = sizeof draft.fault};
    TRY(read_args(&draft, given, error));
    queued_job *made = malloc(sizeof *made + keep_paths(&draft, NULL));
    if (!made)
        return FAIL_MEMORY(error);
    *made = draft;
    keep_paths(made, made->paths);
    made->result.fault = made->calculate.fault = &made->fault;
    made->owner = owner_of(&made->args);
    made->deadline = deadline_after(made->args.timeout_ns);
    *job = made;
    return SNARKPLUG_OK;
}

/* ---- Doing the work --------------------------------------------------------------------- */

snarkplug_status queued_job_check(const queued_job *job, snarkplug_error *error)
{
    if (job->cancelled)
        return FAIL(error, SNARKPLUG_CANCELLED, "the job was cancelled");
    if (clock_nanoseconds() >= job->deadline)
        return FAIL(error, SNARKPLUG_TIMED_OUT, "the job did not end within its limit of %g s",
                    (double)job->args.timeout_ns / 1e9);
    return SNARKPLUG_OK;
}

/* A running job is stopped through its progress callbacks, which then also call the caller's. */
typedef struct job_progress {
    const queued_job *job;
    snarkplug_progress_fn report;
    void *user;
} job_progress;

static uint32_t report_or_stop(void *argument, uint64_t done, uint64_t total)
{
    const job_progress *progress = argument;
    snarkplug_error ignored;
    return queued_job_check(progress->job, &ignored) != SNARKPLUG_OK ||
           (progress->report && progress->report(progress->user, done, total));
}

static snarkplug_status verify_for_job(const queued_job *job, snarkplug_error *error)
{
    const snarkplug_verifier_args args = {.size = sizeof args,
                                          .verification_key = job->args.verification_key};
    snarkplug_verifier *parsed = NULL;
    if (!job->args.verifier)
        TRY(snarkplug_verifier_load(&args, &parsed, error));
    const snarkplug_status status =
        snarkplug_verify_json(parsed ? parsed : job->args.verifier, &job->verify, error);
    snarkplug_verifier_free(parsed);
    return status;
}

static snarkplug_status calculate_for_job(queued_job *job, const snarkplug_prove_args *prove,
                                          snarkplug_error *error)
{
    const snarkplug_job_args *args = &job->args;
    snarkplug_calculate_args calculate = job->calculate;
    job_progress progress = {job, calculate.progress, calculate.progress_user};
    calculate.progress = report_or_stop;
    calculate.progress_user = &progress;

    snarkplug_circuit *circuit = args->circuit;
    if (!circuit)
        TRY(snarkplug_cache_acquire_circuit(args->cache, &args->wasm, &circuit, error));
    const key_choice key = {args->key, args->key ? NULL : args->cache, &args->zkey};
    const snarkplug_status status =
        args->task == SNARKPLUG_TASK_CALCULATE
            ? snarkplug_calculate(circuit, &calculate, &job->result.witness, error)
            : fullprove_with(&key, circuit, &calculate, prove, &job->result.proof, error);
    if (!args->circuit)
        snarkplug_cache_release_circuit(args->cache, circuit);
    return status;
}

static snarkplug_status do_task(queued_job *job, snarkplug_error *error)
{
    const snarkplug_job_args *args = &job->args;
    snarkplug_prove_args prove = job->prove;
    job_progress progress = {job, prove.progress, prove.progress_user};
    prove.progress = report_or_stop;
    prove.progress_user = &progress;

    TRY(queued_job_check(job, error));
    snarkplug_status status;
    if (args->task == SNARKPLUG_TASK_VERIFY)
        status = verify_for_job(job, error);
    else if (args->task != SNARKPLUG_TASK_PROVE)
        status = calculate_for_job(job, &prove, error);
    else if (args->key)
        status = snarkplug_prove(args->key, &prove, &job->result.proof, error);
    else
        status = snarkplug_cache_prove(args->cache, &args->zkey, &prove, &job->result.proof, error);
    /* The work knows only that it was stopped, and not why. */
    if (status == SNARKPLUG_CANCELLED)
        TRY(queued_job_check(job, error));
    return status;
}

void queued_job_run(queued_job *job)
{
    snarkplug_job_result *result = &job->result;
    const uint64_t started = clock_nanoseconds();
    result->queue_ns = started - job->accepted_at;
    result->status = do_task(job, &result->error);
    result->run_ns = clock_nanoseconds() - started;
    if (result->status == SNARKPLUG_OK)
        result->error.text[0] = '\0'; /* A fallback or a retry may have left a text. */
    if (result->proof)
        proof_add_queue_time(result->proof, result->queue_ns);
}

void snarkplug_job_result_free(snarkplug_job_result *result)
{
    if (!result)
        return;
    snarkplug_proof_free(result->proof);
    snarkplug_witness_free(result->witness);
    free(result);
}
