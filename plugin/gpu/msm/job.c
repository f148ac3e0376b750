#include "plugin/gpu/msm/job.h"

#include "arith/point.h"
#include "plugin/gpu/msm/bases.h"

#include "kernels/sort.h"

#include <string.h>

/* Enough for the sums of every bit of every set, whatever the plan. */
#define RESULT_BYTES ((size_t)(256 + MAX_WINDOW_BITS) * 2 * MAX_POINT_BYTES)

#define END_STAGE(job, name)                                                                       \
    end_stage((job)->sums.call, (job)->args->group == SPLUG_G1 ? "g1_" name : "g2_" name)

/* The bases of a slice, wherever they are. */
typedef struct slice_bases {
    gpu_address levels[MSM_MAX_LEVELS];
    gpu_address finite;
    uint32_t finite_offset;
} slice_bases;

static splug_status clear(const running_job *job, uint64_t offset, uint64_t bytes)
{
    return gpu_fill(job->side->stream, job->workspace + offset, 0, bytes, job->sums.call->error);
}

splug_status job_begin(gpu_call *call, running_job *job)
{
    const uint32_t curve = job->args->curve;
    gpu_stream stream = job->side->stream;
    job->slice_count = 0;
    TRY(pinned_reserve(call, &job->side->results, RESULT_BYTES));
    TRY(launcher_for(call, (unit_id){UNIT_STAGES, curve, 0}, stream, &job->stages));
    TRY(launcher_for(call, (unit_id){UNIT_MSM, curve, job->args->group}, stream, &job->sums));
    return clear(job, job->plan.buckets, job->plan.bucket_bytes);
}

/* A plan of a wider stride than the table's skips levels. */
static void find_resident(const running_job *job, const gpu_bases *bases, uint64_t first,
                          slice_bases *found)
{
    const uint64_t offset = first * SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    const uint32_t step = 1u << (job->plan.stride_log2 - bases->table.stride_log2);
    for (uint32_t k = 0; k * step < bases->level_count; k++)
        found->levels[k] = bases->levels[k * step].address + offset;
    found->finite =
        bases->levels[0].address + bases_bytes(&bases->head) + first / 32 * sizeof(uint32_t);
    found->finite_offset = first % 32;
}

/* The points cross on the lane's queue while the stream still works on the slice before. */
static splug_status stream_in(const running_job *job, const gpu_bases *bases, uint64_t first,
                              uint32_t count, slice_bases *found)
{
    gpu_call *call = job->sums.call;
    channel *queue = &call->lane->queue;
    const uint64_t point_bytes = SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    found->levels[0] = job->workspace + job->plan.streamed_points[job->slice_count % 2];
    found->finite = job->workspace + job->plan.streamed_finite;
    TRY(channel_upload(call, queue, found->levels[0], bases->host + first * point_bytes,
                       count * point_bytes));
    TRY(gpu_event_record(job->side->arrived, queue->stream, call->error));
    TRY(gpu_stream_wait(job->side->stream, job->side->arrived, call->error));
    TRY(mark_finite(&job->stages, &bases->head, found->levels[0], count, found->finite));
    return END_STAGE(job, "stream");
}

/* For a kernel whose blocks loop: at most as many as the card holds at once. */
static splug_status launch_looping(const launcher *target, const char *name, grid shape,
                                   const sort_args *args)
{
    uint32_t resident;
    TRY(resident_blocks(target, name, shape, &resident));
    shape.blocks = smaller(shape.blocks, resident);
    return launch(target, name, shape, args);
}

static splug_status sort(const running_job *job, gpu_address scalars, uint32_t count,
                         const slice_bases *bases)
{
    const job_plan *plan = &job->plan;
    const launcher *stages = &job->stages;
    const sort_args args = {.scalars = scalars,
                            .finite = bases->finite,
                            .totals = job->workspace + plan->totals,
                            .partition_cursors = job->workspace + plan->partition_cursors,
                            .bucket_cursors = job->workspace + plan->bucket_cursors,
                            .ranges = job->workspace + plan->ranges,
                            .partitioned = job->workspace + plan->partitioned,
                            .sorted = job->workspace + plan->sorted,
                            .count = count,
                            .finite_offset = bases->finite_offset,
                            .window_bits = plan->window_bits,
                            .stride_log2 = plan->stride_log2,
                            .partition_count = plan->partition_count,
                            .fine_bits = plan->fine_bits};
    TRY(clear(job, plan->totals, plan->counter_bytes));

    grid by_scalar = grid_over(count, plan->scalar_threads);
    by_scalar.shared_bytes = plan->partition_count * sizeof(uint32_t);
    TRY(launch_looping(stages, "count_partitions", by_scalar, &args));
    TRY(launch(stages, "place_partitions", grid_over(plan->partition_count, plan->record_threads),
               &args));
    by_scalar.shared_bytes = plan->scalar_shared_bytes;
    TRY(launch(stages, "fill_partitions", by_scalar, &args));
    if (plan->fine_bits == 0)
        return SPLUG_OK;

    grid by_range = {most_ranges(plan, job->args->curve, count), plan->record_threads,
                     (uint32_t)sizeof(uint32_t) << plan->fine_bits};
    TRY(launch_looping(stages, "count_buckets", by_range, &args));
    TRY(launch(stages, "place_buckets",
               grid_over(plan->partition_count << plan->fine_bits, SORT_MAX_THREADS), &args));
    by_range.shared_bytes = plan->record_shared_bytes;
    return launch_looping(stages, "fill_buckets", by_range, &args);
}

static partial_sums partials_of(const running_job *job, uint32_t round)
{
    return (partial_sums){job->workspace + job->plan.partial_points[round % 2],
                          job->workspace + job->plan.partial_buckets[round % 2]};
}

static run_shape runs_of(const running_job *job)
{
    const job_plan *plan = &job->plan;
    return (run_shape){job->workspace + plan->totals + offsetof(sort_totals, partitioned),
                       plan->wave, plan->shortest_run, plan->longest_run};
}

static splug_status accumulate(const running_job *job, uint64_t runs, const slice_bases *bases)
{
    accumulate_args args = {.records = job->workspace + job->plan.sorted,
                            .buckets = job->workspace + job->plan.buckets,
                            .partials = partials_of(job, 0),
                            .runs = runs_of(job)};
    memcpy(args.levels, bases->levels, sizeof args.levels);
    return launch(&job->sums, "accumulate", grid_over(runs, ACCUMULATE_THREADS), &args);
}

static splug_status merge(const running_job *job, uint64_t partials)
{
    for (uint32_t round = 0;; round++) {
        const grid shape = grid_over(partials, MERGE_THREADS);
        merge_args args = {.buckets = job->workspace + job->plan.buckets,
                           .input = partials_of(job, round),
                           .runs = runs_of(job),
                           .round = round};
        if (shape.blocks == 1)
            return launch(&job->sums, "merge", shape, &args);
        args.output = partials_of(job, round + 1);
        TRY(launch(&job->sums, "merge", shape, &args));
        partials = shape.blocks;
    }
}

splug_status job_add_slice(running_job *job, const splug_msm_term *term, uint64_t first,
                           uint32_t count)
{
    splug_error *error = job->sums.call->error;
    const gpu_bases *bases = (const gpu_bases *)term->bases;
    gpu_event done = job->side->done[job->slice_count % 2];
    if (job->slice_count >= 2)
        TRY(gpu_event_synchronize(done, error));

    slice_bases found = {0};
    if (bases->level_count > 0)
        find_resident(job, bases, term->base_offset + first, &found);
    else
        TRY(stream_in(job, bases, term->base_offset + first, count, &found));
    TRY(gpu_stream_wait(job->side->stream, ((const gpu_vector *)term->scalars)->written, error));
    TRY(sort(job, vector_address(term->scalars, term->scalar_offset + first), count, &found));
    TRY(END_STAGE(job, "sort"));
    const uint64_t runs = most_runs(&job->plan, job->args->curve, count);
    TRY(accumulate(job, runs, &found));
    TRY(END_STAGE(job, "accumulate"));
    TRY(merge(job, runs));
    TRY(END_STAGE(job, "merge"));
    job->slice_count++;
    return gpu_event_record(done, job->side->stream, error);
}

splug_status job_reduce(running_job *job)
{
    const job_plan *plan = &job->plan;
    const gpu_address buckets = job->workspace + plan->buckets;
    const uint32_t levels = plan->window_bits - 1;
    for (uint32_t level = 0; level < plan->wide_levels; level++) {
        const reduce_args args = {buckets, level, level_additions(plan, level), 1};
        TRY(launch(&job->sums, "reduce_level", grid_over(args.additions, REDUCE_THREADS), &args));
    }
    for (uint32_t level = plan->wide_levels; level < levels; level += FUSED_LEVELS) {
        const reduce_args args = {buckets, level, 0,
                                  (uint32_t)smaller(levels - level, FUSED_LEVELS)};
        const uint32_t blocks = level_additions(plan, level) >> (args.level_count - 1);
        TRY(launch(&job->sums, "reduce_levels", (grid){blocks, REDUCE_THREADS, 0}, &args));
    }
    const collect_args args = {buckets, (uintptr_t)job->side->results.bytes, plan->window_bits,
                               plan->set_count};
    TRY(launch(&job->sums, "collect",
               grid_over(plan->window_bits * plan->set_count, REDUCE_THREADS), &args));
    return END_STAGE(job, "reduce");
}

/* Bucket b counts b + 1 times, so a set is worth its total plus 2^k times its sum for each bit k.
 * Horner's rule is one long chain, which a processor runs several times faster than a card. */
splug_status job_finish(running_job *job)
{
    TRY(gpu_stream_synchronize(job->side->stream, job->sums.call->error));
    const arith_group *group = arith_group_get(job->args->curve, job->args->group);
    const uint32_t width = job->plan.window_bits;
    const size_t xyzz_bytes = 2 * (size_t)group->point_bytes;
    arith_point sum = {0}, part;
    for (uint32_t set = job->plan.set_count; set-- > 0;) {
        point_double(group, &sum, &sum);
        for (uint32_t k = width; k-- > 0;) {
            if (k > 0)
                point_double(group, &sum, &sum);
            point_from_xyzz(group, &part,
                            job->side->results.bytes + (set * width + k) * xyzz_bytes);
            point_add(group, &sum, &sum, &part);
        }
    }
    point_to_bytes(group, job->args->sum, &sum);
    explicit_bzero(&sum, sizeof sum);
    explicit_bzero(&part, sizeof part);
    return END_STAGE(job, "finish");
}
