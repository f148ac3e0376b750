#include "lib/ceremony/step.h"

#include "lib/base/together.h"
#include "lib/ceremony/worker.h"
#include "support/clock.h"
#include "support/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* How often waiting threads look for news, and the caller reports progress and sheds pages. */
enum { POLL_MICROSECONDS = 1000, REPORT_NANOSECONDS = 50000000, SHED_NANOSECONDS = 1000000000 };

/* Larger batches keep a card fuller. Smaller ones let a hash start sooner, and take less memory:
 * under a budget, a batch has a point for every BUDGET_PER_POINT bytes. */
enum { MIN_BATCH_POINTS = 1 << 10, MAX_BATCH_POINTS = 1 << 19, BUDGET_PER_POINT = 1 << 10 };

/* The buffers that a step keeps on the heap. More would spare a very large step some paging. */
#define MAX_HEAP_BYTES (UINT64_C(2) << 30)

/* Reserving so much can take as long as starting a GPU, so the two then run side by side. */
enum { SLOW_BYTES = 64 << 20 };

/* The `total` that the caller's callback sees. */
enum { PROGRESS_TOTAL = 1000000 };

/* Deeper than the host's arithmetic and a plugin's entries go. */
enum { DEAD_FRAME_BYTES = 96 << 10 };

void wipe_dead_frames(void)
{
    sodium_stackzero(DEAD_FRAME_BYTES);
}

void step_begin(step *s, snarkplug_engine *engine, progress_hook progress)
{
    *s = (step){.engine = engine,
                .progress = progress,
                .batch_points = MAX_BATCH_POINTS,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .last_shed = clock_nanoseconds()};
    const uint64_t budget = engine->settings.memory_bytes;
    while (budget && s->batch_points > MIN_BATCH_POINTS &&
           s->batch_points * BUDGET_PER_POINT > budget)
        s->batch_points /= 2;
}

snarkplug_status step_check_inputs(const step *s, snarkplug_error *error)
{
    for (size_t i = 0; i < s->input_count; i++)
        TRY(input_check_unchanged(&s->inputs[i], error));
    return SNARKPLUG_OK;
}

snarkplug_status step_end(step *s, snarkplug_status status, snarkplug_error *error)
{
    if (status != SNARKPLUG_OK) {
        const snarkplug_status unchanged = step_check_inputs(s, error);
        status = unchanged != SNARKPLUG_OK ? unchanged : status;
    }
    container_writer_close(&s->writer);
    for (size_t i = 0; i < s->buffer_count; i++)
        mapping_close(&s->buffers[i].mapping);
    for (size_t i = 0; i < s->input_count; i++)
        input_close(&s->inputs[i]);
    wipe_dead_frames();
    return status;
}

/* ---- Files and memory ------------------------------------------------------------------- */

snarkplug_status step_open_input(step *s, const snarkplug_source *source, const char *role,
                                 const input_file **input, snarkplug_error *error)
{
    input_file *opened = &s->inputs[s->input_count];
    s->input_paths[s->input_count++] = source->data ? NULL : source->path;
    *input = opened;
    return container_open(opened, source, role, error);
}

snarkplug_status step_start_devices(const step *s, device_group **group, snarkplug_error *error)
{
    return engine_start(s->engine, (double)s->expected[PROGRESS_DEVICES] / 1e9, group, error);
}

typedef struct output_request {
    const step *step;
    container_writer *writer;
    const container_layout *layout;
    const char *path;
} output_request;

/* A device that does not start is reported by the phase that needs it. */
static snarkplug_status open_or_start(void *argument, size_t task, snarkplug_error *error)
{
    const output_request *r = argument;
    if (task == 0)
        return container_writer_open(r->writer, r->layout, r->path, error);
    device_group *group = NULL;
    (void)step_start_devices(r->step, &group, error);
    return SNARKPLUG_OK;
}

snarkplug_status step_open_output(step *s, container_writer *writer, const container_layout *layout,
                                  const char *path, snarkplug_error *error)
{
    for (size_t i = 0; i < s->input_count; i++)
        TRY(output_check_distinct(path, s->input_paths[i], error));
    const bool overlap = s->expected[PROGRESS_DEVICES] > 0 && layout_bytes(layout) > SLOW_BYTES;
    return run_together(1 + overlap, open_or_start, &(output_request){s, writer, layout, path},
                        error);
}

static snarkplug_status add_buffer(step *s, uint64_t bytes, void *pointer, snarkplug_error *error)
{
    if (s->buffer_count == STEP_MAX_BUFFERS)
        return FAIL_MEMORY(error);
    step_buffer *buffer = &s->buffers[s->buffer_count];
    buffer->in_file = s->heap_bytes + bytes > at_most(MAX_HEAP_BYTES, usable_memory() / 4);
    if (buffer->in_file) {
        TRY(mapping_of_scratch(&buffer->mapping, bytes, error));
    } else {
        void *data = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (data == MAP_FAILED)
            return FAIL_MEMORY(error);
        madvise(data, bytes, MADV_HUGEPAGE);
        buffer->mapping = (file_mapping){data, bytes};
        s->heap_bytes += bytes;
    }
    s->buffer_count++;
    memcpy(pointer, (const void *)&buffer->mapping.data, sizeof(void *));
    return SNARKPLUG_OK;
}

snarkplug_status step_allocate(step *s, uint64_t bytes, void *pointer, snarkplug_error *error)
{
    pthread_mutex_lock(&s->lock);
    const snarkplug_status status = add_buffer(s, bytes ? bytes : 1, pointer, error);
    pthread_mutex_unlock(&s->lock);
    return status;
}

static void shed_pages(step *s)
{
    for (size_t i = 0; i < s->input_count; i++)
        if (s->inputs[i].kind == INPUT_MAPPED)
            mapping_shed(s->inputs[i].data, s->inputs[i].size);
    mapping_shed(s->writer.mapping.data, s->writer.mapping.size);
    pthread_mutex_lock(&s->lock);
    for (size_t i = 0; i < s->buffer_count; i++)
        if (s->buffers[i].in_file)
            mapping_shed(s->buffers[i].mapping.data, s->buffers[i].mapping.size);
    pthread_mutex_unlock(&s->lock);
}

/* ---- Progress --------------------------------------------------------------------------- */

static snarkplug_status report(const step *s, uint64_t done, snarkplug_error *error)
{
    if (!s->progress.report || !s->progress.report(s->progress.user, done, PROGRESS_TOTAL))
        return SNARKPLUG_OK;
    const char *output = s->writer.output.name;
    return FAIL(error, SNARKPLUG_CANCELLED, "%s%scancelled", output ? output : "",
                output ? ": " : "");
}

/* Work that is repeated counts again, so a part may pass what was expected. */
static uint64_t progress_so_far(const step *s)
{
    double sum = 0;
    unsigned parts = 0;
    for (int part = 0; part < PROGRESS_PARTS; part++) {
        if (s->expected[part] == 0)
            continue;
        sum += (double)at_most(s->done[part], s->expected[part]) / (double)s->expected[part];
        parts++;
    }
    return parts ? (uint64_t)(sum / parts * PROGRESS_TOTAL) : 0;
}

snarkplug_status step_poll(step *s, snarkplug_error *error)
{
    const uint64_t now = clock_nanoseconds();
    if (now - s->last_shed > SHED_NANOSECONDS) {
        shed_pages(s);
        s->last_shed = clock_nanoseconds();
    }
    if (now - s->last_report < REPORT_NANOSECONDS)
        return SNARKPLUG_OK;
    s->last_report = now;
    return report(s, progress_so_far(s), error);
}

snarkplug_status step_complete(step *s, snarkplug_error *error)
{
    TRY(report(s, PROGRESS_TOTAL, error));
    return step_check_inputs(s, error);
}

snarkplug_status step_commit(step *s, snarkplug_error *error)
{
    /* A pipe gets its first byte only now, and cannot give any back. */
    TRY(step_check_inputs(s, error));
    while (container_can_write(&s->writer, true)) {
        TRY(step_poll(s, error));
        TRY(container_write_some(&s->writer, error));
    }
    TRY(step_complete(s, error));
    return container_commit(&s->writer, error);
}

/* ---- Phases ----------------------------------------------------------------------------- */

typedef struct phase {
    step *step;
    step_tasks tasks;
    step_jobs jobs;
    atomic_size_t running; /* The threads that have not succeeded yet, less the caller's. */
} phase;

static snarkplug_status supervise(phase *p, snarkplug_error *error)
{
    step *s = p->step;
    while (!s->stopping) {
        bool pending = false;
        if (p->tasks.serve)
            TRY(p->tasks.serve(p->tasks.user, &pending, error));
        TRY(step_poll(s, error));
        if (p->running == 0 && !pending)
            break;
        if (container_can_write(&s->writer, false))
            TRY(container_write_some(&s->writer, error));
        else
            usleep(POLL_MICROSECONDS);
    }
    return SNARKPLUG_OK;
}

/* Thread 0 is the caller's. Those of the tasks follow, and then the one that runs the jobs. */
static snarkplug_status run_thread(void *argument, size_t thread, snarkplug_error *error)
{
    phase *p = argument;
    step *s = p->step;
    if (thread == 0) {
        const snarkplug_status status = supervise(p, error);
        /* Discard the output now: a job may be slow to stop, and the process be killed meanwhile.
         * Its mapping stays valid. */
        if (status != SNARKPLUG_OK || s->stopping)
            output_close(&s->writer.output);
        return status;
    }
    const snarkplug_status status = thread <= p->tasks.count
                                        ? p->tasks.run(s, p->tasks.user, thread - 1, error)
                                        : workers_run(s, &p->jobs, error);
    wipe_dead_frames();
    p->running -= status == SNARKPLUG_OK;
    return status;
}

snarkplug_status step_run(step *s, step_tasks tasks, step_jobs jobs, snarkplug_error *error)
{
    const unsigned threads = 1 + (unsigned)tasks.count + (jobs.count > 0);
    phase p = {s, tasks, jobs, threads - 1};
    s->jobs_done = calloc(jobs.count + 1, sizeof *s->jobs_done);
    /* The threads wait for each other, so they cannot take turns on fewer. */
    thread_pool *pool = s->jobs_done ? pool_create(threads) : NULL;
    const snarkplug_status status =
        !pool ? FAIL_MEMORY(error)
        : pool_threads(pool) == threads
            ? run_together_on(pool, threads, run_thread, &p, &s->stopping, error)
            : FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "cannot start a thread");
    pool_destroy(pool);
    free(s->jobs_done);
    s->jobs_done = NULL;
    return status;
}

snarkplug_status step_await_jobs(const step *s, size_t count, snarkplug_error *error)
{
    for (size_t i = 0; i < count; i++) {
        while (!s->jobs_done[i]) {
            TRY(step_check_running(s, error));
            usleep(POLL_MICROSECONDS);
        }
    }
    return SNARKPLUG_OK;
}
