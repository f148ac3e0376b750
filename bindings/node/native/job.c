/* A job goes from JavaScript to the library's queue, and its outcome comes back through a
 * thread-safe function of its own. That function keeps the event loop alive for just as long as the
 * job runs, and no thread of libuv's pool takes part.
 *
 *     job_submit   JavaScript's thread
 *     finish       a worker of the queue
 *     deliver      JavaScript's thread, unless that is ending
 *     destroy      JavaScript's thread, always
 */
#include "addon.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* What a circuit's log() prints past this is dropped. */
enum { MAX_PRINTED_BYTES = 16 << 20 };

typedef struct job {
    prover *prover;
    uint64_t number; /* 0 unless the queue has accepted it. */
    napi_threadsafe_function callback;
    napi_ref request; /* Keeps alive the buffers that the queue borrows. */
    FILE *printer;    /* Gathers the lines of log() in `printed`. */
    char *printed;
    size_t printed_bytes;
    bool warn;
    snarkplug_health health;

    pthread_mutex_t lock; /* Guards the two members below, and the end of `callback`. */
    pthread_cond_t finished;
    snarkplug_job_result *result;
    bool abandoned;
} job;

static void print(void *user, const char *line)
{
    job *j = user;
    if (!j->printer)
        j->printer = open_memstream(&j->printed, &j->printed_bytes);
    if (j->printer && ftell(j->printer) < MAX_PRINTED_BYTES)
        fprintf(j->printer, "%s\n", line);
}

static void finish(void *user, snarkplug_job_result *result)
{
    job *j = user;
    if (j->printer)
        fclose(j->printer);
    j->warn = prover_should_warn(j->prover, &j->health);

    pthread_mutex_lock(&j->lock);
    j->result = result;
    /* A call that is refused has released the function already. */
    if (!j->abandoned &&
        napi_call_threadsafe_function(j->callback, NULL, napi_tsfn_nonblocking) != napi_closing)
        napi_release_threadsafe_function(j->callback, napi_tsfn_release);
    pthread_cond_signal(&j->finished);
    pthread_mutex_unlock(&j->lock);
}

static bool describe_outcome(napi_env env, const job *j, napi_value outcome)
{
    const snarkplug_job_result *r = j->result;
    const snarkplug_input_fault *fault = r->fault;
    bool ok = set_text(env, outcome, "code", snarkplug_status_name(r->status)) &&
              set_text(env, outcome, "text", r->error.text);
    if (ok && r->proof)
        ok = set_text(env, outcome, "proof", r->proof->proof_json) &&
             set_text(env, outcome, "publics", r->proof->public_json);
    if (ok && r->witness)
        ok = set_bytes(env, outcome, "witness", r->witness->wtns, r->witness->wtns_bytes);
    if (ok && fault->kind != SNARKPLUG_FAULT_NONE)
        ok = set_number(env, outcome, "kind", fault->kind) &&
             set_number(env, outcome, "expected", fault->expected) &&
             set_number(env, outcome, "given", fault->given) &&
             set_text(env, outcome, "name", fault->name) &&
             set_text(env, outcome, "detail", fault->detail);
    if (ok && j->printed)
        ok = set_text(env, outcome, "printed", j->printed);
    if (ok && j->warn)
        ok = set_text(env, outcome, "warning", j->health.note);
    return ok;
}

/* Calls callback(error, outcome). */
static void deliver(napi_env env, napi_value callback, void *context, void *data)
{
    (void)data;
    napi_value receiver, arguments[2];
    if (!env || napi_get_undefined(env, &receiver) != napi_ok)
        return;
    arguments[0] = arguments[1] = receiver;
    if (!succeeded(env, napi_create_object(env, &arguments[1])) ||
        !describe_outcome(env, context, arguments[1]))
        napi_get_and_clear_last_exception(env, &arguments[0]);
    napi_call_function(env, receiver, callback, 2, arguments, NULL);
}

/* A worker thread that is terminated comes here while its job still reads its buffers. */
static void destroy(napi_env env, void *data, void *hint)
{
    (void)hint;
    job *j = data;
    pthread_mutex_lock(&j->lock);
    j->abandoned = true;
    if (j->number && !j->result)
        snarkplug_queue_cancel(j->prover->queue, j->number);
    while (j->number && !j->result)
        pthread_cond_wait(&j->finished, &j->lock);
    pthread_mutex_unlock(&j->lock);

    if (j->request)
        napi_delete_reference(env, j->request);
    snarkplug_job_result_free(j->result);
    prover_release(j->prover);
    pthread_cond_destroy(&j->finished);
    pthread_mutex_destroy(&j->lock);
    free(j->printed);
    free(j);
}

/* A request has a `task`, the flag `print`, and the sources that its task takes. */
static bool enqueue(napi_env env, napi_value request, job *j)
{
    snarkplug_prove_args prove = {.size = sizeof prove};
    snarkplug_calculate_args calculate = {.size = sizeof calculate, .print_user = j};
    snarkplug_verify_json_args verify = {.size = sizeof verify};
    snarkplug_job_args args = {.size = sizeof args, .done = finish, .user = j};
    const struct {
        const char *name;
        snarkplug_source *source;
    } sources[] = {{"zkey", &args.zkey},
                   {"wasm", &args.wasm},
                   {"witness", &prove.witness},
                   {"inputs", &calculate.inputs},
                   {"verificationKey", &args.verification_key},
                   {"publics", &verify.publics},
                   {"proof", &verify.proof}};
    const size_t source_count = sizeof sources / sizeof *sources;

    uint32_t task = 0, prints = 0;
    bool ok = get_number(env, request, "task", &task) && get_number(env, request, "print", &prints);
    for (size_t i = 0; i < source_count && ok; i++)
        ok = get_source(env, request, sources[i].name, sources[i].source);
    if (ok) {
        const bool calculates =
            task == SNARKPLUG_TASK_FULLPROVE || task == SNARKPLUG_TASK_CALCULATE;
        calculate.print = prints ? print : NULL;
        args.task = task;
        args.cache = task == SNARKPLUG_TASK_VERIFY ? NULL : j->prover->cache;
        args.prove = task == SNARKPLUG_TASK_PROVE ? &prove : NULL;
        args.calculate = calculates ? &calculate : NULL;
        args.verify = task == SNARKPLUG_TASK_VERIFY ? &verify : NULL;
        snarkplug_error error;
        const snarkplug_status status =
            snarkplug_queue_submit(j->prover->queue, &args, &j->number, &error);
        ok = status == SNARKPLUG_OK || throw_status(env, status, error.text);
    }
    for (size_t i = 0; i < source_count; i++)
        free((void *)sources[i].source->path);
    return ok;
}

napi_value job_submit(napi_env env, napi_callback_info call)
{
    napi_value arguments[3], name, number = NULL;
    prover *p = prover_of_call(env, call, 3, arguments);
    if (!p || !succeeded(env, napi_create_string_utf8(env, "snarkplug", NAPI_AUTO_LENGTH, &name)))
        return NULL;
    job *j = malloc(sizeof *j);
    if (!j) {
        throw_status(env, SNARKPLUG_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *j =
        (job){.prover = p, .lock = PTHREAD_MUTEX_INITIALIZER, .finished = PTHREAD_COND_INITIALIZER};
    if (!succeeded(env, napi_create_threadsafe_function(env, arguments[2], NULL, name, 0, 1, j,
                                                        destroy, j, deliver, &j->callback))) {
        free(j);
        return NULL;
    }
    p->references++;
    if (succeeded(env, napi_create_reference(env, arguments[1], 1, &j->request)) &&
        enqueue(env, arguments[1], j))
        succeeded(env, napi_create_int64(env, (int64_t)j->number, &number));
    else
        napi_release_threadsafe_function(j->callback, napi_tsfn_release);
    return number;
}

napi_value job_cancel(napi_env env, napi_callback_info call)
{
    napi_value arguments[2];
    int64_t number = 0;
    prover *p = prover_of_call(env, call, 2, arguments);
    if (p && succeeded(env, napi_get_value_int64(env, arguments[1], &number)))
        snarkplug_queue_cancel(p->queue, (uint64_t)number);
    return NULL;
}
