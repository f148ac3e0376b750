/* One step of a ceremony, such as a setup or a contribution: its files, its large buffers, its
 * progress, and the threads that work for it.
 *
 * A step runs in *phases*. During a phase the calling thread only supervises: it reports progress,
 * copies the output's given sections, and keeps the resident set small. The work is of two kinds:
 *
 *     tasks    run on the host, each on a thread of its own, such as a hash of many points
 *     jobs     run on the devices, taken in order by a few workers; see worker.h
 *
 *     step s;
 *     step_begin(&s, engine, hook);
 *     status = ... step_open_input, step_open_output, step_expect, step_run ..., step_commit;
 *     return step_end(&s, status, error);
 */
#ifndef LIB_CEREMONY_STEP_H
#define LIB_CEREMONY_STEP_H

#include "lib/engine/engine.h"
#include "lib/formats/container_writer.h"

enum { STEP_MAX_INPUTS = 3, STEP_MAX_BUFFERS = 32 };

/* Progress has two parts that count equally, since either may be the slower one. The devices' part
 * is in the nanoseconds that one core would take, and the host's in bytes hashed or written. */
typedef enum { PROGRESS_DEVICES, PROGRESS_HOST, PROGRESS_PARTS } progress_part;

typedef struct step_buffer {
    file_mapping mapping;
    bool in_file;
} step_buffer;

typedef struct step {
    snarkplug_engine *engine;
    progress_hook progress;
    uint64_t batch_points; /* The most points in one job; a power of two, from 1024. */
    atomic_bool stopping;  /* Set at the first failure of a phase. */

    input_file inputs[STEP_MAX_INPUTS];
    const char *input_paths[STEP_MAX_INPUTS];
    size_t input_count;
    container_writer writer;

    pthread_mutex_t lock; /* Guards the buffers. */
    step_buffer buffers[STEP_MAX_BUFFERS];
    size_t buffer_count;
    uint64_t heap_bytes;

    uint64_t expected[PROGRESS_PARTS];
    atomic_uint_fast64_t done[PROGRESS_PARTS];
    uint64_t last_report, last_shed; /* On the clock. */

    atomic_bool *jobs_done; /* Of the phase that is running. */
} step;

/* In: the engine has passed engine_check. */
void step_begin(step *s, snarkplug_engine *engine, progress_hook progress);

/* Closes everything, discards an output that was not committed, and returns `status`. If an input
 * has changed, that explains any other failure, and is returned in its place. */
snarkplug_status step_end(step *s, snarkplug_status status, snarkplug_error *error);

/* Wipes the dead frames below the caller's, where arithmetic may have spilled a secret. The threads
 * of a step do it as they end, and so does step_end. */
void wipe_dead_frames(void);

/* ---- Files and memory ------------------------------------------------------------------- */

snarkplug_status step_open_input(step *s, const snarkplug_source *source, const char *role,
                                 const input_file **input, snarkplug_error *error);

/* SNARKPLUG_FILE_CHANGED if an input was written to. Ask before a device is blamed for a result. */
snarkplug_status step_check_inputs(const step *s, snarkplug_error *error);

/* Opens `writer`, which is usually the step's own, and refuses a path that names an input. If
 * work on the devices is expected already, they start meanwhile. */
snarkplug_status step_open_output(step *s, container_writer *writer, const container_layout *layout,
                                  const char *path, snarkplug_error *error);

/* Zeroed memory that lasts until the step ends. Once the step holds its fill of the heap, this is a
 * scratch file. Any thread may call it. */
snarkplug_status step_allocate(step *s, uint64_t bytes, void *pointer, snarkplug_error *error);

/* Checks that the inputs are unchanged, and reports the end of the progress. A step without an
 * output ends with this, and step_commit includes it. */
snarkplug_status step_complete(step *s, snarkplug_error *error);

/* Writes what is left of the step's own output, and gives it its name. */
snarkplug_status step_commit(step *s, snarkplug_error *error);

/* ---- Progress --------------------------------------------------------------------------- */

/* Call it for all of the work before the first phase. The devices' total also tells the engine
 * whether a GPU is worth starting. */
static inline void step_expect(step *s, progress_part part, uint64_t amount)
{
    s->expected[part] += amount;
}

static inline void step_advance(step *s, progress_part part, uint64_t amount)
{
    s->done[part] += amount;
}

/* The devices that suit the expected work. */
snarkplug_status step_start_devices(const step *s, device_group **group, snarkplug_error *error);

/* For long work on the calling thread, outside a phase: reports progress if that is due. */
snarkplug_status step_poll(step *s, snarkplug_error *error);

/* For long work in a task or a job: fails once the phase is stopping. */
static inline snarkplug_status step_check_running(const step *s, snarkplug_error *error)
{
    return s->stopping ? FAIL(error, SNARKPLUG_CANCELLED, "cancelled") : SNARKPLUG_OK;
}

/* ---- Phases ----------------------------------------------------------------------------- */

typedef struct step_worker step_worker;

typedef snarkplug_status step_task_fn(step *s, void *user, size_t index, snarkplug_error *error);

/* A job that fails may be run again, on another device, so it must be safe to repeat. */
typedef snarkplug_status step_job_fn(step_worker *worker, void *user, size_t index,
                                     snarkplug_error *error);

typedef struct step_tasks {
    step_task_fn *run;
    void *user;
    size_t count;
    /* Optional. It runs on the calling thread every few milliseconds, and the phase goes on for as
     * long as it sets `*pending`. */
    snarkplug_status (*serve)(void *user, bool *pending, snarkplug_error *error);
} step_tasks;

typedef struct step_jobs {
    step_job_fn *run;
    void *user;
    size_t count;
} step_jobs;

/* Runs one phase, and gives its first failure. Without jobs it starts no device. */
snarkplug_status step_run(step *s, step_tasks tasks, step_jobs jobs, snarkplug_error *error);

/* For a task: waits until the phase's first `count` jobs are done. */
snarkplug_status step_await_jobs(const step *s, size_t count, snarkplug_error *error);

/* The number of batches in `points` points. */
static inline size_t step_batches(const step *s, uint64_t points)
{
    return (size_t)((points + s->batch_points - 1) / s->batch_points);
}

/* The lesser of two counts. */
static inline uint64_t at_most(uint64_t count, uint64_t limit)
{
    return count < limit ? count : limit;
}

#endif
