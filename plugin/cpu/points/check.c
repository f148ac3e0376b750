/* The tests of arith/point_check.c, which explains them, for a batch of points at once.
 *
 * All points of a batch go through the same doublings and additions, so each step is one batch of
 * affine additions. Those are right for any points of the curve. The intermediate points lie in
 * arrays that take the place of the batch's tables. */
#include "plugin/cpu/points/check.h"

#include "arith/point.h"
#include "arith/scalar.h"
#include "plugin/common/first_fault.h"
#include "plugin/common/points.h"
#include "plugin/cpu/points/screen.h"

#include <string.h>

/* Array ODD + i holds (2i + 1) times the point that is being multiplied. */
enum { PRODUCT, SUM, ODD, ARRAYS = ODD + MAX_SEED_MULTIPLES };
_Static_assert((int)ARRAYS <= (int)TABLE_ENTRIES, "the arrays fit the tables");

typedef struct subgroup_test {
    point_batch *batch;
    size_t bytes; /* Of an array. */
} subgroup_test;

static uint8_t *array_at(const subgroup_test *t, unsigned index)
{
    return t->batch->tables + index * t->bytes;
}

static void add_arrays(const subgroup_test *t, uint8_t *sum, const uint8_t *left,
                       const uint8_t *right, bool subtract)
{
    for (size_t at = 0; at < t->bytes; at += t->batch->group->point_bytes)
        batch_queue_sum(t->batch, sum + at, left + at, right + at, subtract);
    batch_run_sums(t->batch);
}

static void map_array(const subgroup_test *t, uint8_t *images, const uint8_t *points)
{
    for (size_t at = 0; at < t->bytes; at += t->batch->group->point_bytes)
        map_point(t->batch->group, images + at, points + at);
}

/* Array PRODUCT becomes x times the points, which may be that array. Array SUM is lost. */
static void multiply_by_seed(const subgroup_test *t, const uint8_t *points)
{
    const seed_digits seed = scalar_seed_digits(t->batch->group->curve);
    uint8_t *product = array_at(t, PRODUCT), *doubled = array_at(t, SUM);
    memcpy(array_at(t, ODD), points, t->bytes);
    if (seed.multiples > 1)
        add_arrays(t, doubled, points, points, false);
    for (unsigned i = 1; i < seed.multiples; i++)
        add_arrays(t, array_at(t, ODD + i), array_at(t, ODD + i - 1), doubled, false);
    memset(product, 0, t->bytes);
    for (unsigned bit = seed.count; bit-- > 0;) {
        const int digit = (int)seed.digit[bit];
        if (bit + 1 < seed.count)
            add_arrays(t, product, product, product, false);
        if (digit != 0)
            add_arrays(t, product, product, array_at(t, ODD + (unsigned)__builtin_abs(digit) / 2),
                       digit < 0);
    }
}

/* Leaves infinity in array SUM for just the points of the subgroup. With S = x P, the sum is
 *
 *     P + S + psi(S) + psi^2(S) - 2 psi^3(S)        in G2 of a BN curve
 *     phi(P) + x S,   or   psi(P) - S               in G1 and G2 of a BLS12 curve */
static void test_subgroup(const subgroup_test *t, const uint8_t *points)
{
    const arith_group *group = t->batch->group;
    uint8_t *product = array_at(t, PRODUCT), *sum = array_at(t, SUM);
    multiply_by_seed(t, points);
    if (group->curve->family == ARITH_BN) {
        for (unsigned i = 0; i < 3; i++) {
            add_arrays(t, sum, i == 0 ? points : sum, product, false);
            map_array(t, product, product);
        }
        add_arrays(t, product, product, product, false);
    } else {
        if (group->id == SPLUG_G1)
            multiply_by_seed(t, product);
        map_array(t, sum, points);
    }
    add_arrays(t, sum, sum, product, group->id == SPLUG_G2);
}

size_t count_on_curve(const arith_group *group, const uint8_t *points, size_t count)
{
    size_t good = 0;
    while (good < count &&
           point_check_curve(group, points + good * group->point_bytes) == POINT_VALID)
        good++;
    return good;
}

size_t batch_first_bad(point_batch *b, const uint8_t *points, size_t count)
{
    const arith_group *group = b->group;
    const size_t good = count_on_curve(group, points, count);
    if (!group_has_cofactor(group))
        return good;
    const subgroup_test t = {b, good * group->point_bytes};
    test_subgroup(&t, points);
    for (size_t i = 0; i < good; i++)
        if (!point_bytes_are_zero(array_at(&t, SUM) + i * group->point_bytes, group->point_bytes))
            return i;
    return good;
}

typedef struct check_call {
    chunked_array array;
    const uint8_t *points;
    cpu_progress *progress;
    uint64_t uncounted; /* The points from here on are not yet counted as progress. */
    first_fault fault;
} check_call;

static void check_chunk(void *argument, size_t index, unsigned worker)
{
    check_call *call = argument;
    const uint64_t first = index * call->array.chunk;
    const size_t count = MIN(call->array.chunk, call->array.count - first);
    if (first > call->fault ||
        !progress_advance(call->progress, worker, first >= call->uncounted ? count : 0))
        return;
    point_batch batch = worker_batch(&call->array, worker);
    const size_t good =
        batch_first_bad(&batch, call->points + first * batch.group->point_bytes, count);
    if (good < count)
        note_fault(&call->fault, first + good);
}

splug_status find_bad_point(cpu_context *context, const arith_group *group, const void *points,
                            uint64_t count, cpu_progress *progress, uint64_t *first_bad,
                            splug_error *error)
{
    const uint64_t done_before = progress->done;
    const bool screening = count >= LEAST_SCREENED && group_has_cofactor(group);
    const uint64_t good = screening ? screen_points(context, group, points, count, progress) : 0;
    check_call call = {.points = (const uint8_t *)points + good * group->point_bytes,
                       .progress = progress,
                       .uncounted = MAX(progress->done - done_before, good) - good,
                       .fault = SPLUG_NO_INDEX};
    if (good < count && !progress->cancelled) {
        TRY(chunked_array_begin(&call.array, context, group, count - good, error));
        workspace_run(context, call.array.space, howmany(count - good, call.array.chunk),
                      check_chunk, &call);
        workspace_release(context, call.array.space);
    }
    *first_bad = call.fault == SPLUG_NO_INDEX ? SPLUG_NO_INDEX : good + call.fault;
    return progress->cancelled ? FAIL_CANCELLED(error) : SPLUG_OK;
}

splug_status backend_points_check(splug_lane *lane, const splug_points_check_args *args,
                                  splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    cpu_progress p = {
        .callback = args->progress, .user = args->progress_user, .total = args->count};
    uint64_t first_bad;
    TRY(find_bad_point(context_of(lane), arith_group_get(args->curve, args->group), args->input,
                       args->count, &p, &first_bad, error));
    if (first_bad != SPLUG_NO_INDEX)
        return FAIL_INPUT_POINT(error, first_bad);
    stage_end(lane, "check_points", start);
    return progress_report(&p) ? SPLUG_OK : FAIL_CANCELLED(error);
}
