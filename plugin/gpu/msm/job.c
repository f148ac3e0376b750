/* Launches the steps of one MSM by its plan; see job.h. */
#include "plugin/gpu/msm/job.h"

#include "arith/point.h"
#include "plugin/gpu/msm/bases.h"

#include <string.h>

#define RESULT_BYTES ((size_t)MAX_RESULT_POINTS * 2 * MAX_POINT_BYTES)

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
    const job_plan *plan = &job->plan;
    return clear(job, plan->buckets, plan->totals + plan->counter_bytes - plan->buckets);
}

/* A term is cut into the fewest parts that the plan allows, of nearly equal length. A slice takes
 * such parts while they fit. */
bool job_next_slice(const queued_job *job, job_slice *slice)
{
    slice_part last = slice->part_count ? slice->parts[slice->part_count - 1] : (slice_part){0};
    *slice = (job_slice){0};
    while (last.term < job->args->term_count && slice->part_count < job->plan.slice_parts) {
        const uint64_t first = last.first + last.count;
        const uint64_t left = job->args->terms[last.term].count - first;
        if (left == 0) {
            last = (slice_part){.term = last.term + 1};
            continue;
        }
        last = (slice_part){last.term, first,
                            (uint32_t)divide_up(left, divide_up(left, job->plan.slice))};
        if (slice->count + last.count > job->plan.slice)
            break;
        slice->parts[slice->part_count++] = last;
        slice->count += last.count;
    }
    return slice->count > 0;
}

/* For bases that are on the card. A plan whose levels lie further apart than the table's skips
 * some, and one for bare bases skips all but the first. */
static void find_resident(const queued_job *job, const gpu_bases *bases, uint64_t first_base,
                          sort_input *input, gpu_address *levels)
{
    const uint64_t offset = first_base * SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    for (uint32_t k = 0; k < bases->level_count; k++) {
        const uint32_t bit = k * level_bits_of(bases->table);
        if (bit % job->plan.level_bits == 0)
            levels[bit / job->plan.level_bits] = bases->levels[k].address + offset;
    }
    input->finite =
        bases->levels[0].address + bases_bytes(&bases->head) + first_base / 32 * sizeof(uint32_t);
    input->finite_offset = first_base % 32;
}

/* For bases that are on the host, whose slices have one part. The lane's queue uploads them, into
 * two buffers in turn, while the job's stream still works on the slice before. */
static splug_status stream_in(const queued_job *job, const gpu_bases *bases, uint64_t first_base,
                              sort_input *input, gpu_address *points)
{
    gpu_call *call = job->sums.call;
    channel *queue = &call->lane->queue;
    const uint64_t point_bytes = SPLUG_POINT_BYTES(job->args->curve, job->args->group);
    *points = job->workspace + job->plan.streamed_points[job->slice_count % 2];
    input->finite = job->workspace + job->plan.streamed_finite;
    TRY(channel_upload(call, queue, *points, bases->host + first_base * point_bytes,
                       input->count * point_bytes));
    TRY(gpu_event_record(job->side->arrived, queue->stream, call->error));
    TRY(gpu_stream_wait(job->side->stream, job->side->arrived, call->error));
    TRY(mark_finite(&job->stages, &bases->head, *points, input->count, input->finite));
    return END_STAGE(job, "stream");
}

splug_status job_find_inputs(const queued_job *job, job_slice *slice)
{
    splug_error *error = job->sums.call->error;
    const side_stream *side = job->side;
    if (job->slice_count >= 1)
        TRY(gpu_event_record(side->done[(job->slice_count - 1) % 2], side->stream, error));
    if (job->slice_count >= 2)
        TRY(gpu_event_synchronize(side->done[job->slice_count % 2], error));
    for (uint32_t k = 0; k < slice->part_count; k++) {
        const slice_part *part = &slice->parts[k];
        const splug_msm_term *term = &job->args->terms[part->term];
        const gpu_bases *bases = (const gpu_bases *)term->bases;
        sort_input *input = &slice->inputs[k];
        input->scalars = vector_address(term->scalars, term->scalar_offset + part->first);
        input->count = part->count;
        if (bases->level_count > 0)
            find_resident(job, bases, term->base_offset + part->first, input, slice->levels[k]);
        else
            TRY(stream_in(job, bases, term->base_offset + part->first, input, slice->levels[k]));
        TRY(gpu_stream_wait(side->stream, ((const gpu_vector *)term->scalars)->written, error));
    }
    return SPLUG_OK;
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
    const sort_args args = {.parts = {slice->inputs[0], slice->inputs[1]},
                            .totals = job->workspace + plan->totals,
                            .partition_cursors = job->workspace + plan->partition_cursors,
                            .bucket_cursors = job->workspace + plan->bucket_cursors,
                            .ranges = job->workspace + plan->ranges,
                            .partitioned = job->workspace + plan->partitioned,
                            .sorted = job->workspace + plan->sorted,
                            .count = slice->count,
                            .window_bits = plan->window_bits,
                            .level_bits = plan->level_bits,
                            .partition_count = plan->partition_count,
                            .fine_bits = plan->fine_bits,
                            .room = plan->scalar_threads * plan->windows,
                            .most_scalars_each =
                                (uint32_t)divide_up(slice->count, plan->scalar_wave)};
    if (job->slice_count > 0) /* job_begin has cleared them for the first. */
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
        grid by_range = {most_ranges(plan, slice->count), plan->record_threads,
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
    const job_plan *plan = &job->plan;
    accumulate_args args = {.records = job->workspace + plan->sorted,
                            .buckets = job->workspace + plan->buckets,
                            .partials = partials_of(job, 0),
                            .segments = segments_of(job)};
    memcpy(args.points, slice->levels, sizeof slice->levels);
    const uint64_t threads = most_segments(plan, slice->count);
    if (plan->paired) {
        args.points[PAIR_SUMS] = job->workspace + plan->pair_sums;
        args.pairs = job->workspace + plan->pairs;
        args.ends = job->workspace + plan->ends;
        TRY(launch(&job->sums, "add_pairs", grid_over(threads, PAIR_THREADS), &args));
        TRY(END_STAGE(job, "pairs"));
    }
    TRY(launch(&job->sums, "accumulate", grid_over(threads, ACCUMULATE_THREADS), &args));
    return END_STAGE(job, "accumulate");
}

/* Each round leaves one partial sum for each of its blocks, until a single block takes them all. */
splug_status job_merge(queued_job *job, const job_slice *slice)
{
    uint64_t partials = most_segments(&job->plan, slice->count);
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
    job->slice_count++;
    return END_STAGE(job, "merge");
}

/* The tree has window_bits - 1 levels. The low ones take a launch each. The rest, at least one, are
 * spread evenly over the fewest launches, and the last of those sends the sums to the host. */
splug_status job_reduce(const queued_job *job)
{
    const job_plan *plan = &job->plan;
    const gpu_address buckets = job->workspace + plan->buckets;
    const uint32_t levels = plan->window_bits - 1;
    for (uint32_t level = 0; level < plan->wide_levels; level++) {
        const reduce_args args = {buckets, 0, level, level_additions(plan, level), 1};
        TRY(launch(&job->sums, "reduce_level", grid_over(args.additions, REDUCE_THREADS), &args));
    }
    for (uint32_t level = plan->wide_levels; level < levels;) {
        const uint32_t left = levels - level;
        const uint32_t count = (uint32_t)divide_up(left, divide_up(left, FUSED_TREE_LEVELS));
        const reduce_args args = {buckets, count == left ? (uintptr_t)job->side->results.bytes : 0,
                                  level, 0, count};
        const uint32_t blocks = level_additions(plan, level) >> (count - 1);
        TRY(launch(&job->sums, "reduce_levels", (grid){blocks, REDUCE_THREADS, 0}, &args));
        level += count;
    }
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
