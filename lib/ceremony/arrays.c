#include "lib/ceremony/arrays.h"

#include <inttypes.h>
#include <stdlib.h>

/* The host checks so few points sooner than a plugin's call returns. */
enum { HOST_CHECK_POINTS = 8 };

/* Long enough to hide a task's cost, and short enough to spread a small array over threads. */
enum { CURVE_BLOCK_POINTS = 2048, COPY_BLOCK_POINTS = 32768 };

point_array ptau_array(const ptau *file, uint32_t type)
{
    return (point_array){.group = ptau_group(file, type),
                         .points = file->sections[type].data,
                         .count = ptau_points(file, type),
                         .file = file->name,
                         .type = type,
                         .what = ptau_content(type),
                         .spacing = 1};
}

point_array zkey_array(const zkey *key, const point_section *s)
{
    return (point_array){s->group, s->points, s->count, key->name, s->type, s->what, 0, 1};
}

point_array ptau_level_array(const ptau *file, uint32_t type, uint32_t level)
{
    point_array array = ptau_array(file, type);
    const uint64_t offset = ptau_level_offset(file, type, level);
    array.type = type + PTAU_TO_LAGRANGE;
    array.what = "Lagrange bases";
    array.points = file->sections[array.type].data + offset;
    array.count = UINT64_C(1) << level;
    array.first = offset / array.group->point_bytes;
    return array;
}

point_array array_slice(point_array array, uint64_t first, uint64_t count)
{
    array.points = array_point(&array, first);
    array.count = at_most(count, array.count - first);
    array.first += first * array.spacing;
    return array;
}

typedef struct array_move {
    const point_array *from;
    uint8_t *to;
} array_move;

static void copy_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    const array_move *move = argument;
    const point_array part = array_slice(*move->from, block * COPY_BLOCK_POINTS, COPY_BLOCK_POINTS);
    memcpy(move->to + (part.points - move->from->points), part.points,
           part.count * part.group->point_bytes);
}

snarkplug_status array_copy(step_worker *w, point_array *array, snarkplug_error *error)
{
    if (!w->points)
        w->points = malloc(w->step->batch_points * array->group->curve->g2.point_bytes);
    if (!w->points)
        return FAIL_MEMORY(error);
    pool_run(w->step->engine->pool, (array->count + COPY_BLOCK_POINTS - 1) / COPY_BLOCK_POINTS,
             copy_block, &(array_move){array, w->points});
    array->points = w->points;
    return SNARKPLUG_OK;
}

static snarkplug_status check_on_host(const point_array *array, uint64_t i, snarkplug_error *error)
{
    const point_verdict verdict = point_check_bytes(array->group, array_point(array, i));
    if (verdict == POINT_VALID)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (%s): point %" PRIu64 " %s",
                array->file, array->type, array->what, array->first + i * array->spacing,
                point_verdict_text(verdict));
}

snarkplug_status array_end_checking_call(step_worker *w, const point_array *array,
                                         splug_status answer, const splug_error *cause,
                                         snarkplug_error *error)
{
    if (answer != SPLUG_BAD_ARGUMENT || cause->index >= array->count)
        return worker_end_call(w, answer, cause, error);
    /* The host judges the point again. That gives the reason, and keeps a faulty card from being
     * taken for a damaged file. */
    TRY(check_on_host(array, cause->index, error));
    return worker_found_fault(w, "refused a valid point", error);
}

snarkplug_status array_check(step_worker *w, const point_array *array, snarkplug_error *error)
{
    const splug_points_table *table = NULL;
    TRY(worker_points_table(w, &table, error));
    if (array->count <= HOST_CHECK_POINTS) {
        for (uint64_t i = 0; i < array->count; i++)
            TRY(check_on_host(array, i, error));
        return SNARKPLUG_OK;
    }
    const splug_points_check_args args = {.size = sizeof args,
                                          .curve = array->group->curve->id,
                                          .group = array->group->id,
                                          .input = array->points,
                                          .count = array->count,
                                          .progress = worker_progress,
                                          .progress_user = w};
    splug_error cause;
    worker_begin_call(w, point_cost(COST_CHECK, array->group, array->count));
    const splug_status answer = table->check(w->lane->handle, &args, &cause);
    return array_end_checking_call(w, array, answer, &cause, error);
}

typedef struct curve_checks {
    const point_array *array;
    atomic_bool failed;
} curve_checks;

static void check_curve_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    curve_checks *checks = argument;
    const point_array part =
        array_slice(*checks->array, block * CURVE_BLOCK_POINTS, CURVE_BLOCK_POINTS);
    for (uint64_t i = 0; i < part.count; i++)
        if (point_check_curve_bytes(part.group, array_point(&part, i)) != POINT_VALID)
            checks->failed = true;
}

bool array_on_curve(const step *s, const point_array *array)
{
    curve_checks checks = {array, false};
    pool_run(s->engine->pool, (array->count + CURVE_BLOCK_POINTS - 1) / CURVE_BLOCK_POINTS,
             check_curve_block, &checks);
    return !checks.failed;
}
