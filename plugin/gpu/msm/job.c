/* Launches the steps of one MSM by its plan; see job.h. */
#include "plugin/gpu/msm/job.h"

#include "arith/point.h"
#include "plugin/gpu/msm/bases.h"

#include "kernels/sort.h"

#include <string.h>

/* Enough for the XYZZ points that any plan sends to the host: one for each bit of each window. */
#define RESULT_BYTES ((size_t)(256 + MAX_WINDOW_BITS) * 2 * MAX_POINT_BYTES)

#define END_STAGE(job, name)                                                                       \
    end_stage((job)->sums.call, (job)->args->group == SPLUG_G1 ? "g1_" name : "g2_" name)

static splug_status clear(const queued_job *job, uint64_t offset, uint64_t bytes)
{
    return gpu_fill(job->side->stream, job->workspace + offset, 0, bytes, job->sums.call->error);
}

splug_status job_begin(gpu_call *call, queued_job *job)
{
    const uint32_t curve = job->args->curve;
    gpu_stream stream = job->side->stream;
    TRY(pinned_reserve(call, &job->side->results, RESULT_BYTES));
    TRY(launcher_for(call, (unit_id){UNIT_STAGES, curve, 0}, stream, &job->stages));
    TRY(launcher_for(call, (unit_id){UNIT_MSM, curve, job->args->group}, stream, &job->sums));
    return clear(job, job->plan.buckets, job->plan.bucket_bytes);
}

bool job_next_slice(const queued_job *job, job_slice *slice)
{
    uint64_t first = slice->first + slice->count;
    for (uint64_t term = slice->term; term < job->args->term_count; term++, first = 0) {
        const uint64_t left = job->args->terms[term].count - first;
        if (left == 0)
            continue;
        /* The term is cut into the fewest slices that the plan allows, of nearly equal length. */
        const uint32_t count = (uint32_t)divide_up(left, divide_up(left, job->plan.slice));
        *slice = (job_slice){.term = term, .first = first, .count = count};
        return true;
    }
    return false;
}

/* For bases that are on the card. A plan whose stride is wider than the table's skips levels. */
static void find_resident(const queued_job *job, const gpu_bases *bases, uint64_t first_base,
                          job_slice *slice)
{
    const uint64_t offset = first_base * SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    const uint32_t step = 1u << (job->plan.stride_log2 - bases->table.stride_log2);
    for (uint32_t k = 0; k * step < bases->level_count; k++)
        slice->levels[k] = bases->levels[k * step].address + offset;
    slice->finite =
        bases->levels[0].address + bases_bytes(&bases->head) + first_base / 32 * sizeof(uint32_t);
    slice->finite_offset = first_base % 32;
}

/* For bases that are on the host. The lane's queue uploads them, into two buffers in turn, while
 * the job's stream still works on the slice before. */
static splug_status stream_in(const queued_job *job, const gpu_bases *bases, uint64_t first_base,
                              job_slice *slice)
{
    gpu_call *call = job->sums.call;
    channel *queue = &call->lane->queue;
    const uint64_t point_bytes = SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    slice->levels[0] = job->workspace + job->plan.streamed_points[job->slice_count % 2];
    slice->finite = job->workspace + job->plan.streamed_finite;
    TRY(channel_upload(call, queue, slice->levels[0], bases->host + first_base * point_bytes,
                       slice->count * point_bytes));
    TRY(gpu_event_record(job->side->arrived, queue->stream, call->error));
    TRY(gpu_stream_wait(job->side->stream, job->side->arrived, call->error));
    TRY(mark_finite(&job->stages, &bases->head, slice->levels[0], slice->count, slice->finite));
    return END_STAGE(job, "stream");
}

splug_status job_find_inputs(const queued_job *job, job_slice *slice)
{
    splug_error *error = job->sums.call->error;
    const splug_msm_term *term = &job->args->terms[slice->term];
    const gpu_bases *bases = (const gpu_bases *)term->bases;
    if (job->slice_count >= 2)
        TRY(gpu_event_synchronize(job->side->done[job->slice_count % 2], error));
    if (bases->level_count > 0)
        find_resident(job, bases, term->base_offset + slice->first, slice);
    else
        TRY(stream_in(job, bases, term->base_offset + slice->first, slice));
    slice->scalars = vector_address(term->scalars, term->scalar_offset + slice->first);
    return gpu_stream_wait(job->side->stream, ((const gpu_vector *)term->scalars)->written, error);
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

splug_status job_sort_digits(const queued_job *job, const job_slice *slice)
{
    const job_plan *plan = &job->plan;
    const launcher *stages = &job->stages;
    const sort_args args = {.scalars = slice->scalars,
                            .finite = slice->finite,
                            .totals = job->workspace + plan->totals,
                            .partition_cursors = job->workspace + plan->partition_cursors,
                            .bucket_cursors = job->workspace + plan->bucket_cursors,
                            .ranges = job->workspace + plan->ranges,
                            .partitioned = job->workspace + plan->partitioned,
                            .sorted = job->workspace + plan->sorted,
                            .count = slice->count,
                            .finite_offset = slice->finite_offset,
                            .window_bits = plan->window_bits,
                            .stride_log2 = plan->stride_log2,
                            .partition_count = plan->partition_count,
                            .fine_bits = plan->fine_bits};
    TRY(clear(job, plan->totals, plan->counter_bytes));

    /* The first pass sorts by the buckets' high bits, into partitions. */
    grid by_scalar = grid_over(slice->count, plan->scalar_threads);
    by_scalar.shared_bytes = plan->partition_count * sizeof(uint32_t);
    TRY(launch_looping(stages, "count_partitions", by_scalar, &args));
    TRY(launch(stages, "place_partitions", grid_over(plan->partition_count, plan->record_threads),
               &args));
    by_scalar.shared_bytes = plan->scalar_shared_bytes;
    TRY(launch(stages, "fill_partitions", by_scalar, &args));

    /* The second pass sorts each partition by the low bits. */
    if (plan->fine_bits > 0) {
        grid by_range = {most_ranges(plan, job->args->curve, slice->count), plan->record_threads,
                         (uint32_t)sizeof(uint32_t) << plan->fine_bits};
        TRY(launch_looping(stages, "count_buckets", by_range, &args));
        TRY(launch(stages, "place_buckets",
                   grid_over(plan->partition_count << plan->fine_bits, SORT_MAX_THREADS), &args));
        by_range.shared_bytes = plan->record_shared_bytes;
        TRY(launch_looping(stages, "fill_buckets", by_range, &args));
    }
    return END_STAGE(job, "sort");
}

/* The rounds of the merge use two arrays in turn. */
static partial_sums partials_of(const queued_job *job, uint32_t round)
{
    return (partial_sums){job->workspace + job->plan.partial_points[round % 2],
                          job->workspace + job->plan.partial_buckets[round % 2]};
}

static segment_shape segments_of(const queued_job *job)
{
    const job_plan *plan = &job->plan;
    return (segment_shape){job->workspace + plan->totals + offsetof(sort_totals, partitioned),
                           plan->wave, plan->shortest_segment, plan->longest_segment};
}

/* The host does not know the number of records, so it launches threads for the most there can be.
 */
splug_status job_accumulate(const queued_job *job, const job_slice *slice)
{
    accumulate_args args = {.records = job->workspace + job->plan.sorted,
                            .buckets = job->workspace + job->plan.buckets,
                            .partials = partials_of(job, 0),
                            .segments = segments_of(job)};
    memcpy(args.levels, slice->levels, sizeof args.levels);
    const uint64_t threads = most_segments(&job->plan, job->args->curve, slice->count);
    TRY(launch(&job->sums, "accumulate", grid_over(threads, ACCUMULATE_THREADS), &args));
    return END_STAGE(job, "accumulate");
}

/* Each round leaves one partial sum for each of its blocks, until a single block takes them all. */
splug_status job_merge(queued_job *job, const job_slice *slice)
{
    uint64_t partials = most_segments(&job->plan, job->args->curve, slice->count);
    uint32_t round = 0;
    do {
        const grid shape = grid_over(partials, MERGE_THREADS);
        merge_args args = {.buckets = job->workspace + job->plan.buckets,
                           .input = partials_of(job, round),
                           .segments = segments_of(job),
                           .round = round};
        if (shape.blocks > 1)
            args.output = partials_of(job, round + 1);
        TRY(launch(&job->sums, "merge", shape, &args));
        partials = shape.blocks;
        round++;
    } while (partials > 1);
    TRY(END_STAGE(job, "merge"));
    gpu_event done = job->side->done[job->slice_count++ % 2];
    return gpu_event_record(done, job->side->stream, job->sums.call->error);
}

/* The tree has window_bits - 1 levels. The low ones take a launch each, and the rest go together.
 */
splug_status job_reduce(const queued_job *job)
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

/* With windows of c bits, set t has the weight 2^(c t), and the card has reduced it to the c
 * points T, S_0, ..., S_(c - 2). The result is
 *
 *     sum over t of 2^(c t) * (T + S_0 + 2 S_1 + ... + 2^(c - 2) S_(c - 2))
 *
 * Horner's rule goes from the highest weight down, and doubles once for each bit. A set's top
 * bit has no point, so the set starts with a lone doubling. T has the same weight as S_0, so no
 * doubling comes between them. This is one long chain, which a processor runs several times
 * faster than a card. */
splug_status job_horner(const queued_job *job)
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
