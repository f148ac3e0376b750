/* The entry msm: Pippenger's method, with the windows of all jobs in one pool of work.
 *
 * A thread takes the dearest window that nobody has begun, and goes through its blocks with buckets
 * of its own. When none is left, it joins the window with the most to do. */
#include "plugin/cpu/msm/msm.h"

#include "plugin/cpu/msm/survey.h"
#include "plugin/cpu/progress.h"

#include <string.h>

enum {
    JOBS_AT_ONCE = 8,
    MIN_BATCH = 16,
    /* Progress counts bits: a scalar's, and one for its survey. */
    UNITS_PER_SCALAR = 257
};

typedef struct window {
    window_plan plan;
    struct job *job;
    atomic_size_t next_block;
    unsigned members; /* This and the sum are under the call's lock. */
    arith_point sum;
} window;

typedef struct job {
    const splug_msm_job *given;
    const arith_group *group;
    uint64_t points;
    sum_shape shape;
    size_t batch;
    block *blocks;
    size_t block_count;
    unsigned window_count;
    window *windows;
} job;

typedef struct msm_call {
    cpu_context *context;
    progress *progress;
    workspace *space;
    pthread_mutex_t lock;
    job jobs[JOBS_AT_ONCE];
    size_t job_count;
    window *windows;
    block *blocks;
    size_t block_count;
    uint16_t *entries;
} msm_call;

/* ---- Memory ----------------------------------------------------------------------------- */

static size_t lay_out_shared(msm_call *call, void *memory, uint64_t terms, uint64_t points)
{
    arena a = {memory, 0};
    call->windows = arena_take(&a, call->job_count * MAX_WINDOWS, sizeof(window));
    call->blocks = arena_take(&a, terms + points / BLOCK_SCALARS, sizeof(block));
    call->entries = arena_take(&a, points, sizeof(uint16_t));
    return a.used;
}

size_t msm_shared_bytes(uint64_t jobs, uint64_t terms, uint64_t points)
{
    return lay_out_shared(&(msm_call){.job_count = MIN(jobs, JOBS_AT_ONCE)}, NULL, terms, points);
}

/* Sets the job's batch and its widest window, for the case that all its scalars are long. */
static size_t fit_worker(job *j, const path_kernels *kernels, unsigned threads, uint64_t allowance)
{
    j->shape = (sum_shape){.scalar_bits = j->group->curve->fr.prime.bits,
                           .point_bytes = j->group->point_bytes,
                           .max_width = MAX_WIDTH,
                           .threads = threads};
    for (unsigned length = 0; length < LENGTH_CLASSES; length++)
        j->shape.reach[length] = j->points;
    window_plan windows[MAX_WINDOWS];
    plan_windows(&j->shape, windows);
    j->shape.max_width = windows[0].width;
    j->batch = MIN(batch_of(kernels, j->group), MAX(j->points / 2, MIN_BATCH));
    for (;;) {
        buckets b;
        const unsigned log2_count = j->shape.max_width - 1;
        const size_t bytes = buckets_lay_out(&b, (arena){0}, point_kernels_of(kernels, j->group),
                                             j->group, log2_count, j->batch);
        if (bytes <= allowance || (j->shape.max_width == MIN_WIDTH && j->batch == MIN_BATCH))
            return bytes;
        if (j->batch > MAX((size_t)1 << log2_count >> 3, MIN_BATCH))
            j->batch = MAX(j->batch / 2, MIN_BATCH);
        else
            j->shape.max_width--;
    }
}

size_t msm_worker_bytes(const path_kernels *kernels, const arith_group *group, uint64_t points,
                        unsigned threads, uint64_t allowance)
{
    return fit_worker(&(job){.group = group, .points = points}, kernels, threads, allowance);
}

static splug_status acquire(msm_call *call, splug_error *error)
{
    uint64_t terms = 0;
    uint64_t points = 0;
    for (const job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        terms += j->given->term_count;
        points += j->points;
    }
    const size_t shared_bytes = lay_out_shared(call, NULL, terms, points);
    const unsigned threads = pool_threads(call->context->pool);
    const uint64_t available = memory_available(call->context);
    const uint64_t allowance = (available - MIN(available, shared_bytes)) / threads;
    size_t worker_bytes = 0;
    for (job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        const size_t bytes = fit_worker(j, call->context->kernels, threads, allowance);
        worker_bytes = MAX(worker_bytes, bytes);
    }
    TRY(workspace_acquire(call->context, shared_bytes, worker_bytes, threads, &call->space, error));
    lay_out_shared(call, call->space->shared, terms, points);
    return SPLUG_OK;
}

/* ---- Before the additions --------------------------------------------------------------- */

static void cut_into_blocks(msm_call *call)
{
    uint16_t *entries = call->entries;
    for (uint32_t number = 0; number < call->job_count; number++) {
        job *j = &call->jobs[number];
        j->blocks = call->blocks + call->block_count;
        for (uint64_t t = 0; t < j->given->term_count; t++) {
            const splug_msm_term *term = &j->given->terms[t];
            const uint8_t *points = ((const cpu_bases *)term->bases)->points;
            for (uint64_t first = 0; first < term->count; first += BLOCK_SCALARS) {
                block *b = &j->blocks[j->block_count++];
                *b = (block){.points = points + (term->base_offset + first) * j->group->point_bytes,
                             .scalars = scalars_at(term->scalars, term->scalar_offset + first),
                             .entries = entries,
                             .job = number,
                             .count = (uint16_t)MIN(term->count - first, BLOCK_SCALARS)};
                entries += b->count;
            }
        }
        call->block_count += j->block_count;
    }
}

static void survey(void *argument, size_t index, unsigned worker)
{
    msm_call *call = argument;
    block *b = &call->blocks[index];
    if (progress_advance(call->progress, worker, b->count))
        block_survey(b, call->jobs[b->job].group);
}

static void plan_job(msm_call *call, job *j, window *windows)
{
    memset(j->shape.reach, 0, sizeof j->shape.reach);
    for (const block *b = j->blocks; b < j->blocks + j->block_count; b++)
        for (unsigned length = 0; length < LENGTH_CLASSES; length++)
            j->shape.reach[length] += b->reach[length];
    window_plan plans[MAX_WINDOWS];
    j->window_count = plan_windows(&j->shape, plans);
    j->windows = windows;
    unsigned idle_units = UNITS_PER_SCALAR - 1;
    for (unsigned i = 0; i < j->window_count; i++) {
        windows[i] = (window){.plan = plans[i], .job = j};
        idle_units -= plans[i].accumulation_cost ? plans[i].width : 0;
    }
    progress_advance(call->progress, 0, idle_units * j->points);
}

/* ---- The additions ---------------------------------------------------------------------- */

/* What one more thread would take off the others. Any window not yet begun comes first. */
static double worth_of_joining(const window *w)
{
    const job *j = w->job;
    const double weight = j->group->point_bytes * j->group->point_bytes;
    if (w->plan.accumulation_cost == 0)
        return 0;
    if (w->members == 0)
        return 1e30 * weight * (double)w->plan.accumulation_cost;
    const size_t blocks_left = j->block_count - MIN(atomic_load(&w->next_block), j->block_count);
    const double left =
        (double)w->plan.accumulation_cost * (double)blocks_left / (double)j->block_count;
    return weight * (left / (w->members + 1) - (double)w->plan.reduction_cost);
}

static window *join_window(msm_call *call)
{
    window *best = NULL;
    double best_worth = 0;
    pthread_mutex_lock(&call->lock);
    for (const job *j = call->jobs; j < call->jobs + call->job_count; j++)
        for (window *w = j->windows; w < j->windows + j->window_count; w++) {
            const double worth = worth_of_joining(w);
            if (worth > best_worth) {
                best = w;
                best_worth = worth;
            }
        }
    if (best)
        best->members++;
    pthread_mutex_unlock(&call->lock);
    return best;
}

static bool work_on_window(msm_call *call, window *w, unsigned worker)
{
    const job *j = w->job;
    buckets own;
    buckets_lay_out(&own, worker_arena(call->space, worker),
                    point_kernels_of(call->context->kernels, j->group), j->group, w->plan.width - 1,
                    j->batch);
    for (size_t i; (i = atomic_fetch_add(&w->next_block, 1)) < j->block_count;) {
        block_accumulate(&j->blocks[i], &w->plan, &own);
        if (!progress_advance(call->progress, worker, j->blocks[i].count * w->plan.width))
            return false;
    }
    arith_point sum;
    buckets_reduce(&own, &sum);
    pthread_mutex_lock(&call->lock);
    point_add(j->group, &w->sum, &w->sum, &sum);
    pthread_mutex_unlock(&call->lock);
    explicit_bzero(&sum, sizeof sum);
    return true;
}

static void work(void *argument, size_t index, unsigned worker)
{
    (void)index;
    msm_call *call = argument;
    for (window *w; (w = join_window(call)) && work_on_window(call, w, worker);)
        continue;
}

static void join_windows(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const job *j = &((const msm_call *)argument)->jobs[index];
    arith_point sum = {0};
    for (unsigned i = j->window_count; i-- > 0;) {
        for (unsigned bit = 0; bit < j->windows[i].plan.width; bit++)
            point_double(j->group, &sum, &sum);
        point_add(j->group, &sum, &sum, &j->windows[i].sum);
    }
    point_to_bytes(j->group, j->given->sum, &sum);
    explicit_bzero(&sum, sizeof sum);
}

static void run_jobs(splug_lane *lane, msm_call *call)
{
    uint64_t start = stage_begin(lane);
    cut_into_blocks(call);
    pool_run(call->context->pool, call->block_count, survey, call);
    for (size_t i = 0; i < call->job_count; i++)
        plan_job(call, &call->jobs[i], call->windows + i * MAX_WINDOWS);
    stage_end(lane, "msm_survey", start);
    if (call->progress->cancelled)
        return;

    start = stage_begin(lane);
    pthread_mutex_init(&call->lock, NULL);
    workspace_run(call->context, call->space, call->space->workers, work, call);
    pthread_mutex_destroy(&call->lock);
    pool_run(call->context->pool, call->job_count, join_windows, call);
    /* While the lane records, jobs run one at a time. */
    stage_end(lane, call->jobs[0].group->id == SPLUG_G1 ? "msm_g1" : "msm_g2", start);
}

static uint64_t points_of(const splug_msm_job *given)
{
    uint64_t points = 0;
    for (uint64_t t = 0; t < given->term_count; t++)
        points += given->terms[t].count;
    return points;
}

splug_status backend_msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    progress p = {.callback = args->progress, .user = args->progress_user};
    for (uint64_t i = 0; i < args->job_count; i++)
        p.total += UNITS_PER_SCALAR * points_of(&args->jobs[i]);
    const size_t at_once = lane->stages.recording ? 1 : JOBS_AT_ONCE;
    for (uint64_t first = 0; first < args->job_count && progress_advance(&p, 0, 0);
         first += at_once) {
        msm_call call = {.context = context_of(lane),
                         .progress = &p,
                         .job_count = MIN(args->job_count - first, at_once)};
        for (size_t i = 0; i < call.job_count; i++) {
            const splug_msm_job *given = &args->jobs[first + i];
            call.jobs[i] = (job){.given = given,
                                 .group = arith_group_get(given->curve, given->group),
                                 .points = points_of(given)};
        }
        TRY(acquire(&call, error));
        run_jobs(lane, &call);
        workspace_release(call.context, call.space);
    }
    return progress_report(&p) ? SPLUG_OK : FAIL_CANCELLED(error);
}
