/* The entry group_fft: its checks of points, its memory, and the division of its work among
 * threads. steps.h has the transform itself.
 *
 * All jobs take their first step together, then their second, and so on, so that small jobs fill
 * the threads that a large one leaves idle. The items of a step are cut into chunks. Each chunk is
 * one task, and its operations on points form one batch. */
#include "plugin/cpu/group_fft/steps.h"
#include "plugin/cpu/points/check.h"

enum { JOBS_AT_ONCE = 128, COPIES_PER_TASK = 16384 };

static uint64_t points_to_check(const splug_fft_job *job)
{
    return job->flags & SPLUG_FFT_CHECK_POINTS ? job->input_count : 0;
}

static splug_status check_points(splug_lane *lane, const splug_group_fft_args *args,
                                 cpu_progress *p, splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    for (uint64_t i = 0; i < args->job_count; i++) {
        const splug_fft_job *job = &args->jobs[i];
        uint64_t first_bad = SPLUG_NO_INDEX;
        if (points_to_check(job) > 0)
            TRY(find_bad_point(context_of(lane), arith_group_get(job->curve, job->group),
                               job->input, job->input_count, p, &first_bad, error));
        if (first_bad != SPLUG_NO_INDEX)
            return FAIL_POINT(error, i, first_bad);
    }
    stage_end(lane, "check_points", start);
    return SPLUG_OK;
}

typedef struct cpu_fft_job {
    point_transform transform;
    transform_step step;
    size_t chunk;    /* The items of a task. */
    size_t task_end; /* The tasks of this job and of those before it. */
} cpu_fft_job;

typedef struct cpu_fft_call {
    cpu_context *context;
    cpu_progress *progress;
    workspace *space;
    uint64_t allowance; /* For a worker. */
    cpu_fft_job *jobs;
    size_t job_count;
} cpu_fft_call;

static size_t lay_out(const cpu_fft_call *call, point_batch *batch, arena a,
                      const arith_group *group, size_t chunk)
{
    return batch_lay_out(batch, a, point_kernels_of(call->context->kernels, group), group,
                         chunk + SPARE_MULTIPLES);
}

/* The most items for a task, up to `wanted`, whose batch fits a worker's allowance. */
static size_t fitting_chunk(const cpu_fft_call *call, const arith_group *group, uint64_t wanted)
{
    size_t chunk = MAX(MIN(wanted, batch_of(call->context->kernels, group)), LEAST_CHUNK);
    point_batch batch;
    while (chunk > LEAST_CHUNK && lay_out(call, &batch, (arena){0}, group, chunk) > call->allowance)
        chunk = MAX(chunk / 2, LEAST_CHUNK);
    return chunk;
}

static splug_status acquire_workspace(cpu_fft_call *call, const splug_group_fft_args *args,
                                      splug_error *error)
{
    const size_t shared_bytes =
        memory_footprint(MIN(args->job_count, JOBS_AT_ONCE) * sizeof(cpu_fft_job));
    const unsigned threads = pool_threads(call->context->pool);
    const uint64_t available = memory_available(call->context);
    call->allowance = (available - MIN(available, shared_bytes)) / threads;
    size_t worker_bytes = 0;
    for (const splug_fft_job *job = args->jobs; job < args->jobs + args->job_count; job++) {
        const arith_group *group = arith_group_get(job->curve, job->group);
        const size_t chunk = fitting_chunk(call, group, UINT64_C(1) << job->log2_size >> 1);
        const size_t bytes = lay_out(call, &(point_batch){0}, (arena){0}, group, chunk);
        worker_bytes = MAX(worker_bytes, bytes);
    }
    TRY(workspace_acquire(call->context, shared_bytes, worker_bytes, threads, &call->space, error));
    call->allowance = worker_bytes;
    call->jobs = (cpu_fft_job *)call->space->shared;
    return SPLUG_OK;
}

/* Sets every job to its step `number` and cuts the steps into chunks, about two for each worker
 * where the batches have room. Returns the number of tasks, which is 0 once all jobs have ended. */
static size_t plan_step(cpu_fft_call *call, uint64_t number)
{
    uint64_t items = 0;
    for (cpu_fft_job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        j->step = step_of(&j->transform, number);
        items += j->step.items;
    }
    const uint64_t per_task = MAX(items / (2 * (uint64_t)call->space->workers), SMALL_CHUNK);
    size_t tasks = 0;
    for (cpu_fft_job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        j->chunk = j->step.kind == STEP_COPY
                       ? COPIES_PER_TASK
                       : fitting_chunk(call, j->transform.group, MIN(per_task, j->step.items));
        tasks += howmany(j->step.items, j->chunk);
        j->task_end = tasks;
    }
    return tasks;
}

static void run_chunk(void *argument, size_t index, unsigned worker)
{
    const cpu_fft_call *call = argument;
    const cpu_fft_job *j = call->jobs;
    while (index >= j->task_end)
        j++;
    const uint64_t first = (index - (j == call->jobs ? 0 : j[-1].task_end)) * j->chunk;
    const uint64_t end = MIN(first + j->chunk, j->step.items);
    if (!progress_advance(call->progress, worker, end - first))
        return;
    point_batch batch;
    if (j->step.kind != STEP_COPY)
        lay_out(call, &batch, worker_arena(call->space, worker), j->transform.group, j->chunk);
    step_run(&j->transform, &j->step, first, end, &batch);
}

/* A job's units of progress: one for each point checked, and one for each item of each step. */
static uint64_t total_items(const cpu_context *context, const splug_fft_job *job)
{
    const point_transform t = point_transform_of(context, job);
    uint64_t items = points_to_check(job);
    for (uint64_t number = 0; step_of(&t, number).kind != STEP_END; number++)
        items += step_of(&t, number).items;
    return items;
}

splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error)
{
    cpu_progress p = {.callback = args->progress, .user = args->progress_user};
    cpu_fft_call call = {.context = context_of(lane), .progress = &p};
    for (uint64_t i = 0; i < args->job_count; i++)
        p.total += total_items(call.context, &args->jobs[i]);
    TRY(check_points(lane, args, &p, error));
    TRY(acquire_workspace(&call, args, error));
    const uint64_t start = stage_begin(lane);
    for (uint64_t first = 0; first < args->job_count; first += JOBS_AT_ONCE) {
        call.job_count = MIN(args->job_count - first, JOBS_AT_ONCE);
        for (size_t i = 0; i < call.job_count; i++)
            call.jobs[i].transform = point_transform_of(call.context, &args->jobs[first + i]);
        size_t tasks;
        for (uint64_t number = 0; !p.cancelled && (tasks = plan_step(&call, number)); number++)
            workspace_run(call.context, call.space, tasks, run_chunk, &call);
    }
    stage_end(lane, "group_fft", start);
    workspace_release(call.context, call.space);
    return progress_report(&p) ? SPLUG_OK : FAIL_CANCELLED(error);
}
