#include "plugin/gpu/points/pipeline.h"

#include "plugin/gpu/streaming.h"

#include <string.h>

_Static_assert((int)MAX_SLOTS <= (int)SIDE_STREAMS, "each slot takes a side stream of the lane");

splug_status chunk_launch(const point_chunk *chunk, const char *kernel, const points_args *args)
{
    return launch(&chunk->target, kernel, grid_over(args->items, POINT_THREADS), args);
}

splug_status chunk_load(const point_chunk *chunk, points_args args)
{
    const launcher *target = &chunk->target;
    TRY(gpu_upload(target->stream, args.affine, chunk->affine,
                   (size_t)args.items * chunk->group->point_bytes, target->call->error));
    return chunk_launch(chunk, "points_load", &args);
}

splug_status chunk_store(const point_chunk *chunk, points_args args)
{
    const launcher *target = &chunk->target;
    const uint64_t blocks = divide_up(args.items, (uint64_t)POINT_THREADS * STORE_POINTS);
    TRY(launch(target, "points_store", (grid){blocks, POINT_THREADS, 0}, &args));
    return gpu_download(target->stream, chunk->affine, args.affine,
                        (size_t)args.items * chunk->group->point_bytes, target->call->error);
}

static uint64_t plan_within(const gpu_call *call, const void *argument, uint64_t room, void *plan)
{
    const point_pipeline *p = argument;
    *(points_plan *)plan = plan_points(p->count, SPLUG_POINT_BYTES(p->curve, p->group),
                                       call->context->card.multiprocessors, room);
    return points_plan_bytes(plan);
}

static splug_status open_slot(gpu_call *call, const point_pipeline *p, const points_plan *plan,
                              uint32_t slot, point_chunk *chunk)
{
    side_stream *side = &call->lane->side_streams[slot];
    TRY(pinned_reserve(call, &side->results, plan->host.bytes));
    uint8_t *host = (uint8_t *)side->results.bytes;
    const gpu_address card = call->lane->working.block.address + slot * plan->card.bytes;
    *chunk = (point_chunk){.group = arith_group_get(p->curve, p->group),
                           .args = {.affine = card + plan->card.affine,
                                    .points = card + plan->card.points,
                                    .tables = card + plan->card.tables,
                                    .first_bad = card + plan->card.first_bad},
                           .card_row_heads = card + plan->card.row_heads,
                           .affine = host + plan->host.affine,
                           .scalars = host + plan->host.scalars,
                           .row_heads = (void *)(host + plan->host.row_heads),
                           .row_positions = (void *)(host + plan->host.row_positions),
                           .positions = (void *)(host + plan->host.positions),
                           .first_bad = (void *)(host + plan->host.first_bad),
                           .secrets = (void *)(host + plan->host.secrets)};
    fill_group_constants(&chunk->args.constants, chunk->group);
    return launcher_for(call, (unit_id){UNIT_POINTS, p->curve, p->group}, side->stream,
                        &chunk->target);
}

/* Step k receives the chunk that has been in its slot since step k - slots, and sends chunk k. */
static splug_status run_chunks(gpu_call *call, const point_pipeline *p, const points_plan *plan,
                               point_chunk *slots)
{
    const uint64_t chunks = divide_up(p->count, plan->chunk);
    uint64_t done = 0;
    for (uint64_t k = 0, slot = 0; k < chunks + plan->slots; k++) {
        point_chunk *chunk = &slots[slot];
        slot = slot + 1 < plan->slots ? slot + 1 : 0;
        if (k >= plan->slots) {
            TRY(gpu_stream_synchronize(chunk->target.stream, call->error));
            TRY(p->receive(p->args, chunk));
            done += chunk->count;
        }
        if (p->progress && p->progress(p->progress_user, done, p->count))
            return FAIL_CANCELLED(call->error);
        if (k < chunks) {
            chunk->first = k * plan->chunk;
            chunk->args.items = chunk->count =
                (uint32_t)smaller(plan->chunk, p->count - chunk->first);
            TRY(p->send(p->args, chunk));
        }
    }
    return SPLUG_OK;
}

/* The card wipes its memory while the host wipes the pinned memory. */
static splug_status wipe_slots(gpu_call *call, const points_plan *plan, splug_error *error)
{
    const gpu_lane *lane = call->lane;
    wait_for_lane(lane);
    const splug_status status = gpu_fill(lane->queue.stream, lane->working.block.address, 0,
                                         points_plan_bytes(plan), error);
    for (uint32_t slot = 0; slot < plan->slots; slot++)
        explicit_bzero(lane->side_streams[slot].results.bytes, plan->host.bytes);
    return status == SPLUG_OK ? gpu_stream_synchronize(lane->queue.stream, error) : status;
}

/* A ceremony follows each of these calls with an MSM in the same group. Asking for its units too
 * lets them all compile side by side. */
static splug_status load_units(gpu_call *call, const point_pipeline *p)
{
    const unit_id ids[] = {{UNIT_POINTS, p->curve, p->group},
                           {UNIT_MSM, p->curve, p->group},
                           {UNIT_STAGES, p->curve, 0}};
    return modules_load(call, ids, sizeof ids / sizeof *ids);
}

static splug_status pipeline_body(gpu_call *call, const void *argument)
{
    const point_pipeline *p = argument;
    TRY(gpu_stream_synchronize(call->lane->queue.stream, call->error));
    TRY(load_units(call, p));
    points_plan plan;
    TRY(claim_streaming_memory(call, plan_within, p, &plan));
    context_log(&call->context->head, SPLUG_LOG_DEBUG,
                "%s: %" PRIu32 " slots of %" PRIu32 " points, in %" PRIu64 " bytes", p->stage,
                plan.slots, plan.chunk, points_plan_bytes(&plan));
    point_chunk slots[MAX_SLOTS] = {0};
    for (uint32_t slot = 0; slot < plan.slots; slot++)
        TRY(open_slot(call, p, &plan, slot, &slots[slot]));

    splug_status status = run_chunks(call, p, &plan, slots);
    for (int tries = 0; p->secret && tries < CLEAN_UP_TRIES; tries++) {
        const splug_status wiped = wipe_slots(call, &plan, status == SPLUG_OK ? call->error : NULL);
        if (wiped == SPLUG_OK)
            break;
        status = status == SPLUG_OK ? wiped : status;
    }
    return status == SPLUG_OK ? end_stage(call, p->stage) : status;
}

splug_status run_pipeline(splug_lane *lane, const point_pipeline *pipeline, splug_error *error)
{
    return run_on_lane(lane, pipeline_body, pipeline, error);
}
