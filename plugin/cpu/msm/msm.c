/* The entry msm: S = sum of k_i * P_i, by Pippenger's bucket method. Section 4 of Bernstein,
 * Doumen, Lange and Oosterwijk, "Faster batch forgery identification" (ePrint 2012/549), describes
 * it.
 *
 * The bits of the scalars are cut into windows. Window j starts at bit o_j and gives scalar k_i a
 * signed digit d_ij, so that k_i = sum over j of d_ij * 2^(o_j). Then
 *
 *     S   = sum over j of 2^(o_j) * W_j
 *     W_j = sum over i of d_ij * P_i  =  sum over d > 0 of d * B_jd
 *
 * where the bucket B_jd is the sum of the points whose digit in window j is d, minus those whose
 * digit is -d. A point thus costs one addition in each window, and no multiplication.
 *
 * pippenger() shows the steps. plan.c chooses the windows, block.c computes the digits, and
 * buckets.c fills the buckets and reduces them to W_j. All terms of a job go into the same buckets.
 * The windows of up to JOBS_AT_ONCE jobs are handed out together, so that no thread idles at the
 * end of each job. */
#include "plugin/cpu/msm/msm.h"

#include "plugin/cpu/msm/block.h"
#include "plugin/cpu/progress.h"

#include <string.h>

enum {
    JOBS_AT_ONCE = 8,
    /* The fewest additions for one inversion, however tight the budget. */
    MIN_BATCH = 16,
    /* Progress counts one unit for each bit of a scalar, and one for sorting it. */
    UNITS_PER_SCALAR = 257
};

typedef struct msm_window {
    window_plan plan;
    struct cpu_msm_job *job;
    atomic_size_t next_block; /* The first that no worker has taken. */
    unsigned workers;         /* How many have taken this window. Under the call's lock. */
    arith_point sum;          /* W_j, once all of them are done. Under the call's lock. */
} msm_window;

typedef struct cpu_msm_job {
    const splug_msm_job *given;
    const arith_group *group;
    uint64_t points; /* Of all its terms. */
    window_inputs inputs;
    size_t batch; /* How many additions share an inversion. */
    msm_block *blocks;
    size_t block_count;
    unsigned window_count;
    msm_window *windows;
} cpu_msm_job;

/* The jobs that run together. Their windows, blocks and orders lie in the shared workspace. */
typedef struct cpu_msm_call {
    cpu_context *context;
    cpu_progress *progress;
    workspace *space;
    pthread_mutex_t lock;
    cpu_msm_job jobs[JOBS_AT_ONCE];
    size_t job_count;
    msm_window *windows;
    msm_block *blocks;
    size_t block_count;
    uint16_t *order;
} cpu_msm_call;

/* ---- Memory ----------------------------------------------------------------------------- */

static size_t lay_out_shared(cpu_msm_call *call, void *memory, uint64_t terms, uint64_t points)
{
    arena a = {memory, 0};
    call->windows = arena_take(&a, call->job_count * MAX_WINDOWS, sizeof(msm_window));
    call->blocks = arena_take(&a, terms + points / BLOCK_SCALARS, sizeof(msm_block));
    call->order = arena_take(&a, points, sizeof(uint16_t));
    return a.used;
}

size_t msm_shared_bytes(uint64_t jobs, uint64_t terms, uint64_t points)
{
    return lay_out_shared(&(cpu_msm_call){.job_count = MIN(jobs, JOBS_AT_ONCE)}, NULL, terms,
                          points);
}

/* Sets the job's batch size and its widest window, and returns the bytes that a worker needs for
 * them. The scalars have not been read yet, so it plans as if all were of full size. While the
 * bytes exceed the allowance, it halves the batch down to an eighth of the buckets, and otherwise
 * narrows the windows. */
static size_t fit_worker(cpu_msm_job *j, const path_kernels *kernels, unsigned threads,
                         uint64_t allowance)
{
    j->inputs = (window_inputs){.scalar_bits = j->group->curve->fr.prime.bits,
                                .point_bytes = j->group->point_bytes,
                                .max_width = MAX_WIDTH,
                                .threads = threads};
    for (unsigned size_class = 0; size_class < SIZE_CLASSES; size_class++)
        j->inputs.at_least[size_class] = j->points;
    window_plan windows[MAX_WINDOWS];
    plan_windows(&j->inputs, windows);
    j->inputs.max_width = windows[0].width;
    j->batch = MIN(batch_of(kernels, j->group), MAX(j->points / 2, MIN_BATCH));
    for (;;) {
        bucket_set b;
        const unsigned log2_count = j->inputs.max_width - 1;
        const size_t bytes = buckets_lay_out(&b, (arena){0}, point_kernels_of(kernels, j->group),
                                             j->group, log2_count, j->batch);
        if (bytes <= allowance || (j->inputs.max_width == MIN_WIDTH && j->batch == MIN_BATCH))
            return bytes;
        if (j->batch > MAX((size_t)1 << log2_count >> 3, MIN_BATCH))
            j->batch = MAX(j->batch / 2, MIN_BATCH);
        else
            j->inputs.max_width--;
    }
}

size_t msm_worker_bytes(const path_kernels *kernels, const arith_group *group, uint64_t points,
                        unsigned threads, uint64_t allowance)
{
    return fit_worker(&(cpu_msm_job){.group = group, .points = points}, kernels, threads,
                      allowance);
}

static splug_status acquire_workspace(cpu_msm_call *call, splug_error *error)
{
    uint64_t terms = 0;
    uint64_t points = 0;
    for (const cpu_msm_job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        terms += j->given->term_count;
        points += j->points;
    }
    const size_t shared_bytes = lay_out_shared(call, NULL, terms, points);
    const unsigned threads = pool_threads(call->context->pool);
    const uint64_t available = memory_available(call->context);
    const uint64_t allowance = (available - MIN(available, shared_bytes)) / threads;
    size_t worker_bytes = 0;
    for (cpu_msm_job *j = call->jobs; j < call->jobs + call->job_count; j++) {
        const size_t bytes = fit_worker(j, call->context->kernels, threads, allowance);
        worker_bytes = MAX(worker_bytes, bytes);
    }
    TRY(workspace_acquire(call->context, shared_bytes, worker_bytes, threads, &call->space, error));
    lay_out_shared(call, call->space->shared, terms, points);
    return SPLUG_OK;
}

/* ---- Sorting and planning --------------------------------------------------------------- */

static void cut_into_blocks(cpu_msm_call *call)
{
    uint16_t *order = call->order;
    for (uint32_t number = 0; number < call->job_count; number++) {
        cpu_msm_job *j = &call->jobs[number];
        j->blocks = call->blocks + call->block_count;
        for (uint64_t t = 0; t < j->given->term_count; t++) {
            const splug_msm_term *term = &j->given->terms[t];
            const uint8_t *points = ((const cpu_bases *)term->bases)->points;
            for (uint64_t first = 0; first < term->count; first += BLOCK_SCALARS) {
                msm_block *b = &j->blocks[j->block_count++];
                *b = (msm_block){.points =
                                     points + (term->base_offset + first) * j->group->point_bytes,
                                 .scalars = scalars_at(term->scalars, term->scalar_offset + first),
                                 .order = order,
                                 .job = number,
                                 .count = (uint16_t)MIN(term->count - first, BLOCK_SCALARS)};
                order += b->count;
            }
        }
        call->block_count += j->block_count;
    }
}

static void sort_task(void *argument, size_t index, unsigned worker)
{
    cpu_msm_call *call = argument;
    msm_block *b = &call->blocks[index];
    if (progress_advance(call->progress, worker, b->count))
        block_sort(b, call->jobs[b->job].group);
}

/* Chooses the job's windows from the sizes that its scalars turned out to have. */
static void plan_job(cpu_msm_call *call, cpu_msm_job *j, msm_window *windows)
{
    memset(j->inputs.at_least, 0, sizeof j->inputs.at_least);
    for (const msm_block *b = j->blocks; b < j->blocks + j->block_count; b++)
        for (unsigned size_class = 0; size_class < SIZE_CLASSES; size_class++)
            j->inputs.at_least[size_class] += b->at_least[size_class];
    window_plan plans[MAX_WINDOWS];
    j->window_count = plan_windows(&j->inputs, plans);
    j->windows = windows;
    /* The bits of windows that no scalar reaches count as done. */
    unsigned idle_units = UNITS_PER_SCALAR - 1;
    for (unsigned i = 0; i < j->window_count; i++) {
        windows[i] = (msm_window){.plan = plans[i], .job = j};
        idle_units -= plans[i].accumulation_cost ? plans[i].width : 0;
    }
    progress_advance(call->progress, 0, idle_units * j->points);
}

/* ---- The additions ---------------------------------------------------------------------- */

/* How much an idle worker gains by taking the window; at most 0 if it should not. Windows that
 * nobody has begun come first, the dearest of them first. After those, the gain is the part of the
 * remaining additions that the worker would take over, less the cost of reducing one more set of
 * buckets. The cost of an addition grows with the square of the size of a point. */
static double priority_of(const msm_window *w)
{
    const cpu_msm_job *j = w->job;
    const double weight = j->group->point_bytes * j->group->point_bytes;
    if (w->plan.accumulation_cost == 0)
        return 0;
    if (w->workers == 0)
        return 1e30 * weight * (double)w->plan.accumulation_cost;
    const size_t blocks_left = j->block_count - MIN(atomic_load(&w->next_block), j->block_count);
    const double left =
        (double)w->plan.accumulation_cost * (double)blocks_left / (double)j->block_count;
    return weight * (left / (w->workers + 1) - (double)w->plan.reduction_cost);
}

/* The window of the highest priority, or NULL once none is worth taking. */
static msm_window *take_window(cpu_msm_call *call)
{
    msm_window *best = NULL;
    double best_priority = 0;
    pthread_mutex_lock(&call->lock);
    for (const cpu_msm_job *j = call->jobs; j < call->jobs + call->job_count; j++)
        for (msm_window *w = j->windows; w < j->windows + j->window_count; w++) {
            const double priority = priority_of(w);
            if (priority > best_priority) {
                best = w;
                best_priority = priority;
            }
        }
    if (best)
        best->workers++;
    pthread_mutex_unlock(&call->lock);
    return best;
}

/* One worker's part in computing the sums W_j. W_j is linear in the points, so several workers can
 * each take some of a window's blocks into buckets of their own, and add up their results. */
static void sum_windows_task(void *argument, size_t index, unsigned worker)
{
    (void)index;
    cpu_msm_call *call = argument;
    for (msm_window *w; (w = take_window(call));) {
        const cpu_msm_job *j = w->job;
        bucket_set buckets;
        buckets_lay_out(&buckets, worker_arena(call->space, worker),
                        point_kernels_of(call->context->kernels, j->group), j->group,
                        w->plan.width - 1, j->batch);
        for (size_t i; (i = atomic_fetch_add(&w->next_block, 1)) < j->block_count;) {
            block_accumulate(&j->blocks[i], &w->plan, &buckets);
            if (!progress_advance(call->progress, worker, j->blocks[i].count * w->plan.width))
                return;
        }
        arith_point sum;
        if (!buckets_reduce(&buckets, &sum, call->progress, worker))
            return;
        pthread_mutex_lock(&call->lock);
        point_add(j->group, &w->sum, &w->sum, &sum);
        pthread_mutex_unlock(&call->lock);
        explicit_bzero(&sum, sizeof sum);
    }
}

/* S = W_0 + 2^(c_0) * (W_1 + 2^(c_1) * (W_2 + ...)) for one job, where window j has c_j bits. */
static void horner_task(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const cpu_msm_job *j = &((const cpu_msm_call *)argument)->jobs[index];
    arith_point sum = {0};
    for (unsigned i = j->window_count; i-- > 0;) {
        for (unsigned bit = 0; bit < j->windows[i].plan.width; bit++)
            point_double(j->group, &sum, &sum);
        point_add(j->group, &sum, &sum, &j->windows[i].sum);
    }
    point_to_bytes(j->group, j->given->sum, &sum);
    explicit_bzero(&sum, sizeof sum);
}

/* ---- The algorithm ---------------------------------------------------------------------- */

static void pippenger(splug_lane *lane, cpu_msm_call *call)
{
    /* 1. Cut the terms into blocks, and sort each block by the size of its scalars. */
    uint64_t start = stage_begin(lane);
    cut_into_blocks(call);
    pool_run(call->context->pool, call->block_count, sort_task, call);

    /* 2. Choose the windows of each job. */
    for (size_t i = 0; i < call->job_count; i++)
        plan_job(call, &call->jobs[i], call->windows + i * MAX_WINDOWS);
    stage_end(lane, "msm_survey", start);
    if (call->progress->cancelled)
        return;

    /* 3. For each window j, add the points into buckets by their digits, and reduce the buckets to
     * W_j. Nearly all the time goes here. */
    start = stage_begin(lane);
    pthread_mutex_init(&call->lock, NULL);
    workspace_run(call->context, call->space, call->space->workers, sum_windows_task, call);
    pthread_mutex_destroy(&call->lock);

    /* 4. Combine the W_j of each job by Horner's rule, and write its sum. */
    pool_run(call->context->pool, call->job_count, horner_task, call);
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
    cpu_progress p = {.callback = args->progress, .user = args->progress_user};
    for (uint64_t i = 0; i < args->job_count; i++)
        p.total += UNITS_PER_SCALAR * points_of(&args->jobs[i]);
    /* While the lane records its stages, jobs run one at a time, so that each has its own time. */
    const size_t at_once = lane->stages.recording ? 1 : JOBS_AT_ONCE;
    for (uint64_t first = 0; first < args->job_count && progress_advance(&p, 0, 0);
         first += at_once) {
        cpu_msm_call call = {.context = context_of(lane),
                             .progress = &p,
                             .job_count = MIN(args->job_count - first, at_once)};
        for (size_t i = 0; i < call.job_count; i++) {
            const splug_msm_job *given = &args->jobs[first + i];
            call.jobs[i] = (cpu_msm_job){.given = given,
                                         .group = arith_group_get(given->curve, given->group),
                                         .points = points_of(given)};
        }
        TRY(acquire_workspace(&call, error));
        pippenger(lane, &call);
        workspace_release(call.context, call.space);
    }
    return progress_report(&p) ? SPLUG_OK : FAIL_CANCELLED(error);
}
