#include "lib/witness/tracing.h"

#include "lib/engine/engine.h"
#include "lib/witness/tape_cache.h"
#include "support/clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

_Static_assert((int)MAX_BACKGROUND_TRACES <= (int)TRACE_MAX_SAMPLES, "each may add a sample");

enum { MAX_IDLE_WORKSPACES = 64, TURN_POLL_MICROSECONDS = 10000 };

/* A tape that lasts until the last run has left it, with the wiped workspaces of past runs. */
typedef struct shared_tape {
    witness_tape *tape;
    size_t references;
    size_t idle_count;
    tape_workspace *idle[MAX_IDLE_WORKSPACES];
} shared_tape;

/* ---- The current tape ------------------------------------------------------------------- */

static void unlock_and_release(tape_keeper *keeper, shared_tape *shared)
{
    const bool last = shared && --shared->references == 0;
    pthread_mutex_unlock(&keeper->lock);
    if (!last)
        return;
    for (size_t i = 0; i < shared->idle_count; i++)
        tape_workspace_free(shared->idle[i]);
    tape_free(shared->tape);
    free(shared);
}

/* Takes over the tape, and makes it current unless `generation` has been left in the meantime.
 * UINT64_MAX stands for any. */
static snarkplug_status install(tape_keeper *keeper, witness_tape *tape, uint64_t generation,
                                snarkplug_error *error)
{
    shared_tape *shared = calloc(1, sizeof *shared);
    if (!shared) {
        tape_free(tape);
        return FAIL_MEMORY(error);
    }
    shared->tape = tape;
    shared->references = 1;
    pthread_mutex_lock(&keeper->lock);
    shared_tape *unwanted = shared;
    if (keeper->generation <= generation) {
        unwanted = keeper->current;
        keeper->current = shared;
        keeper->generation++;
    }
    unlock_and_release(keeper, unwanted);
    return SNARKPLUG_OK;
}

bool tape_keeper_run(tape_keeper *keeper, thread_pool *pool, const void *inputs, void *wires,
                     uint64_t *declined_by)
{
    pthread_mutex_lock(&keeper->lock);
    shared_tape *shared = keeper->current;
    const uint64_t generation = keeper->generation;
    tape_workspace *workspace = NULL;
    if (shared) {
        shared->references++;
        workspace = shared->idle_count > 0 ? shared->idle[--shared->idle_count] : NULL;
    }
    pthread_mutex_unlock(&keeper->lock);
    if (!shared)
        return false;

    bool done = false;
    if (workspace || (workspace = tape_workspace_create(shared->tape))) {
        done = tape_run(shared->tape, workspace, pool, inputs, wires) == TAPE_DONE;
        tape_workspace_wipe(workspace);
        *declined_by = done ? 0 : generation;
    }

    pthread_mutex_lock(&keeper->lock);
    if (workspace && shared->idle_count < MAX_IDLE_WORKSPACES)
        shared->idle[shared->idle_count++] = workspace;
    else if (workspace)
        tape_workspace_free(workspace);
    unlock_and_release(keeper, shared);
    return done;
}

/* ---- Tracing ---------------------------------------------------------------------------- */

static snarkplug_status trace(tape_keeper *keeper, const trace_args *args, witness_tape **tape,
                              snarkplug_error *error)
{
    pthread_mutex_lock(&keeper->lock);
    keeper->traces++;
    pthread_mutex_unlock(&keeper->lock);
    const uint64_t begun = clock_nanoseconds();
    TRY(tape_trace(keeper->module, args, tape, error));
    const tape_info *info = tape_describe(*tape);
    engine_log(keeper->engine, SNARKPLUG_LOG_INFO,
               "%s: traced in %.2f s, to %" PRIu64 " operations with %u guards",
               module_describe(keeper->module)->name, (double)(clock_nanoseconds() - begun) / 1e9,
               info->operations, info->guards);
    return SNARKPLUG_OK;
}

snarkplug_status tape_keeper_compile(tape_keeper *keeper, const void *sample, bool store,
                                     const run_control *control, snarkplug_error *error)
{
    const trace_args args = {.samples = &sample,
                             .sample_count = sample != NULL,
                             .speculate = sample != NULL,
                             .control = *control};
    witness_tape *tape = NULL;
    TRY(trace(keeper, &args, &tape, error));
    const snarkplug_status stored =
        store ? tape_cache_write(keeper->engine, keeper->module, tape, error) : SNARKPLUG_OK;
    TRY(install(keeper, tape, UINT64_MAX, error));
    return stored;
}

/* ---- In the background ------------------------------------------------------------------ */

/* A trace can take a core and a gigabyte, so the circuits of a process take turns. This holds the
 * number of the process while one has the turn, which lets the child of a fork see it as free. */
static atomic_int turn_holder;

static bool wait_for_turn(const tape_keeper *keeper)
{
    const pid_t process = getpid();
    while (!keeper->stopping) {
        if (atomic_exchange(&turn_holder, process) != process)
            return true;
        usleep(TURN_POLL_MICROSECONDS);
    }
    return false;
}

static bool is_stopping(void *keeper)
{
    return ((const tape_keeper *)keeper)->stopping;
}

static void forget_samples(tape_keeper *keeper)
{
    while (keeper->sample_count > 0)
        circuit_inputs_free(&keeper->samples[--keeper->sample_count]);
}

/* `*tape` stays NULL, with no failure, for a circuit that needs a sample and has none yet. */
static snarkplug_status trace_as_needed(tape_keeper *keeper, bool last, witness_tape **tape,
                                        snarkplug_error *error)
{
    const void *samples[MAX_BACKGROUND_TRACES];
    for (size_t i = 0; i < keeper->sample_count; i++)
        samples[i] = keeper->samples[i].values;
    trace_args args = {.samples = samples,
                       .sample_count = keeper->sample_count,
                       .samples_only_judge = true,
                       .control = {.cancelled = is_stopping, .user = keeper}};
    if (!keeper->needs_sample) {
        const snarkplug_status status = trace(keeper, &args, tape, error);
        keeper->needs_sample = status == SNARKPLUG_UNSUPPORTED;
        if (!keeper->needs_sample) {
            forget_samples(keeper);
            TRY(status);
            if (tape_describe(*tape)->guards == 0 &&
                tape_cache_write(keeper->engine, keeper->module, *tape, error) != SNARKPLUG_OK)
                engine_log(keeper->engine, SNARKPLUG_LOG_INFO, "%s", error->text);
            return SNARKPLUG_OK;
        }
    }
    args.samples_only_judge = false;
    args.speculate = !last; /* Guesses have failed often enough. */
    return args.sample_count > 0 ? trace(keeper, &args, tape, error) : SNARKPLUG_OK;
}

static void *trace_in_background(void *argument)
{
    tape_keeper *keeper = argument;
    pthread_mutex_lock(&keeper->lock);
    const uint64_t generation = keeper->generation;
    const bool last = keeper->background_traces == MAX_BACKGROUND_TRACES;
    pthread_mutex_unlock(&keeper->lock);

    snarkplug_error error;
    snarkplug_status status = SNARKPLUG_CANCELLED;
    witness_tape *tape = NULL;
    if (wait_for_turn(keeper)) {
        status = trace_as_needed(keeper, last, &tape, &error);
        turn_holder = 0;
    }
    if (status == SNARKPLUG_OK && tape)
        status = install(keeper, tape, generation, &error);
    if (status != SNARKPLUG_OK && status != SNARKPLUG_CANCELLED)
        engine_log(keeper->engine, SNARKPLUG_LOG_WARNING,
                   "tracing failed, so the slower interpreter calculates: %s", error.text);

    pthread_mutex_lock(&keeper->lock);
    /* Memory may be there later. Any other failure would only come again. */
    keeper->given_up = last || (status != SNARKPLUG_OK && status != SNARKPLUG_OUT_OF_MEMORY);
    if (keeper->given_up)
        forget_samples(keeper);
    keeper->tracing = false;
    pthread_mutex_unlock(&keeper->lock);
    return NULL;
}

/* In: the lock is held, and no trace runs in the background. */
static void start_tracing(tape_keeper *keeper)
{
    if (keeper->has_thread)
        pthread_join(keeper->thread, NULL);
    keeper->background_traces++;
    keeper->tracing = keeper->has_thread =
        thread_start(&keeper->thread, trace_in_background, keeper);
    keeper->given_up = !keeper->tracing;
    if (keeper->given_up)
        forget_samples(keeper);
}

void tape_keeper_offer(tape_keeper *keeper, circuit_inputs *inputs, uint64_t declined_by)
{
    pthread_mutex_lock(&keeper->lock);
    const bool used_again = ++keeper->offers > 1 || keeper->often;
    /* An input that an older tape declined says nothing about the current one. */
    if (used_again && declined_by == keeper->generation && !keeper->tracing && !keeper->given_up) {
        keeper->needs_sample |= keeper->current != NULL;
        keeper->samples[keeper->sample_count++] = *inputs;
        *inputs = (circuit_inputs){0};
        start_tracing(keeper);
    }
    const bool warn = declined_by > 0 && keeper->given_up && !keeper->has_warned;
    keeper->has_warned |= warn;
    pthread_mutex_unlock(&keeper->lock);
    if (warn)
        engine_log(keeper->engine, SNARKPLUG_LOG_WARNING,
                   "%s: valid inputs fail a guard of the tape, so the slower interpreter "
                   "calculates them; `snarkplug wtns compile` with a sample like them makes a "
                   "tape that serves them",
                   module_describe(keeper->module)->name);
}

void tape_keeper_drop(tape_keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    shared_tape *wrong = keeper->current;
    keeper->current = NULL;
    keeper->generation++; /* So a trace in progress installs nothing, and no offer starts one. */
    if (!keeper->tracing)
        forget_samples(keeper);
    unlock_and_release(keeper, wrong);
    if (!wrong)
        return;
    tape_cache_remove(keeper->engine, keeper->module);
    engine_log(keeper->engine, SNARKPLUG_LOG_WARNING,
               "%s: the tape gave a wrong witness and is dropped, so the slower interpreter "
               "calculates",
               module_describe(keeper->module)->name);
}

/* ---- The keeper's life ------------------------------------------------------------------ */

void tape_keeper_start(tape_keeper *keeper, const snarkplug_engine *engine,
                       const circom_module *module, uint64_t flags)
{
    *keeper = (tape_keeper){.engine = engine,
                            .module = module,
                            .often = flags & SNARKPLUG_CIRCUIT_OFTEN,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .given_up =
                                flags & (SNARKPLUG_CIRCUIT_NO_TRACING | SNARKPLUG_CIRCUIT_NO_TAPE)};
    snarkplug_error ignored;
    witness_tape *cached =
        flags & SNARKPLUG_CIRCUIT_NO_TAPE ? NULL : tape_cache_read(engine, module);
    if (cached)
        (void)install(keeper, cached, UINT64_MAX, &ignored);
    pthread_mutex_lock(&keeper->lock);
    if (keeper->often && !keeper->current && !keeper->given_up)
        start_tracing(keeper);
    pthread_mutex_unlock(&keeper->lock);
}

void tape_keeper_stop(tape_keeper *keeper)
{
    keeper->stopping = true;
    if (keeper->has_thread)
        pthread_join(keeper->thread, NULL);
    forget_samples(keeper);
    pthread_mutex_lock(&keeper->lock);
    unlock_and_release(keeper, keeper->current);
    pthread_mutex_destroy(&keeper->lock);
}

uint64_t tape_keeper_bytes(tape_keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    const shared_tape *shared = keeper->current;
    const tape_info *info = shared ? tape_describe(shared->tape) : NULL;
    const uint64_t bytes = info ? info->bytes + shared->idle_count * info->workspace_bytes : 0;
    pthread_mutex_unlock(&keeper->lock);
    return bytes;
}

void tape_keeper_describe(tape_keeper *keeper, snarkplug_circuit_info *info)
{
    pthread_mutex_lock(&keeper->lock);
    if (keeper->current) {
        info->tape_operations = tape_describe(keeper->current->tape)->operations;
        info->tape_guards = tape_describe(keeper->current->tape)->guards;
    }
    info->traces = keeper->traces;
    info->tracing = keeper->tracing;
    pthread_mutex_unlock(&keeper->lock);
}
