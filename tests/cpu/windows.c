/* Window plans, and sums at widths that only sizes too large for a test would choose. */
#include "plugin/cpu/msm/block.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static window_inputs inputs_of(uint64_t count, unsigned longest_class, unsigned max_width)
{
    window_inputs inputs = {
        .scalar_bits = 254, .point_bytes = 64, .max_width = max_width, .threads = 4};
    for (unsigned size_class = 0; size_class <= longest_class; size_class++)
        inputs.at_least[size_class] = count;
    return inputs;
}

static void windows_cover_every_bit_once(void **state)
{
    (void)state;
    window_plan windows[MAX_WINDOWS];
    for (unsigned max_width = MIN_WIDTH; max_width <= MAX_WIDTH; max_width++)
        for (uint64_t count = 1; count < UINT64_C(1) << 34; count *= 7) {
            window_inputs inputs = inputs_of(count, SIZE_CLASSES - 1, max_width);
            inputs.scalar_bits = 253 + (unsigned)(count % 3);
            const unsigned window_count = plan_windows(&inputs, windows);
            unsigned offset = 0;
            for (unsigned i = 0; i < window_count; offset += windows[i++].width) {
                assert_int_equal(windows[i].offset, offset);
                assert_in_range(windows[i].width, 1, max_width);
            }
            assert_int_equal(offset, inputs.scalar_bits + 1);
        }
}

static void widths_grow_with_the_count(void **state)
{
    (void)state;
    window_plan windows[MAX_WINDOWS];
    for (unsigned bits = 10; bits <= 22; bits++) {
        const window_inputs inputs = inputs_of(UINT64_C(1) << bits, SIZE_CLASSES - 1, MAX_WIDTH);
        plan_windows(&inputs, windows);
        assert_in_range(windows[0].width, bits - 6, bits - 1);
    }
}

static void bits_and_bytes_need_one_window(void **state)
{
    (void)state;
    window_plan windows[MAX_WINDOWS];
    for (unsigned size_class = 0; size_class < 2; size_class++) {
        const window_inputs inputs = inputs_of(1 << 20, size_class, 16);
        for (unsigned i = plan_windows(&inputs, windows); i-- > 0;)
            assert_int_equal(windows[i].accumulation_cost != 0, i == 0);
    }
}

enum { POINTS = 96, SMALL_BATCH = 3 };

/* Runs of ones that end at and around each class's size, their negatives, and the same again, so
 * that buckets meet equal points. */
static void make_terms(const arith_group *g, uint8_t *points,
                       uint64_t scalars[POINTS][SCALAR_LIMBS])
{
    static const unsigned lengths[POINTS / 4] = {0,   1,   2,   3,   7,   8,   9,   15,
                                                 16,  17,  31,  32,  33,  63,  64,  65,
                                                 127, 128, 129, 191, 192, 240, 251, 252};
    arith_point p = {0};
    for (size_t i = 0; i < POINTS / 4; i++) {
        uint64_t *ones = scalars[4 * i];
        memset(ones, 0, SPLUG_SCALAR_BYTES);
        for (unsigned bit = 0; bit < lengths[i]; bit++)
            ones[bit / 64] |= UINT64_C(1) << bit % 64;
        field_copy(&g->curve->fr, scalars[4 * i + 1], ones);
        field_neg(&g->curve->fr, scalars[4 * i + 2], ones);
        field_neg(&g->curve->fr, scalars[4 * i + 3], ones);
        for (size_t j = 4 * i; j < 4 * i + 4; j++) {
            if (j % 2 == 0 || i % 2 == 0) {
                point_double(g, &p, &p);
                point_add_affine(g, &p, &p, &g->generator);
            }
            point_to_bytes(g, points + j * g->point_bytes, &p);
        }
    }
}

static bool sum_window(const arith_group *g, const msm_block *terms, const window_plan *window,
                       cpu_progress *progress, arith_point *sum)
{
    const point_kernels *kernels = point_kernels_of(kernels_of_path(ARITH_PORTABLE), g);
    bucket_set b;
    const size_t bytes =
        buckets_lay_out(&b, (arena){0}, kernels, g, window->width - 1, SMALL_BATCH);
    uint8_t *memory = aligned_alloc(KERNEL_ALIGNMENT, bytes);
    buckets_lay_out(&b, (arena){memory, 0}, kernels, g, window->width - 1, SMALL_BATCH);
    block_accumulate(terms, window, &b);
    const bool finished = buckets_reduce(&b, sum, progress, 0);
    free(memory);
    return finished;
}

static void check_width(const arith_group *g, const msm_block *terms, unsigned width,
                        const arith_point *expected)
{
    const unsigned bits = g->curve->fr.prime.bits + 1;
    arith_point sum = {0};
    for (unsigned top = bits; top > 0; top -= MIN(top, width)) {
        window_plan window = {.offset = top - MIN(top, width), .width = MIN(top, width)};
        window.shortest_class = shortest_class_at(window.offset);
        for (unsigned bit = 0; bit < window.width; bit++)
            point_double(g, &sum, &sum);
        arith_point part;
        assert_true(sum_window(g, terms, &window, &(cpu_progress){0}, &part));
        point_add(g, &sum, &sum, &part);
    }
    assert_true(point_equal(g, &sum, expected));
}

static void every_width_gives_the_sum(void **state)
{
    (void)state;
    static uint8_t points[POINTS * MAX_POINT_BYTES];
    static uint64_t scalars[POINTS][SCALAR_LIMBS];
    uint16_t order[POINTS];
    for (uint32_t curve = SPLUG_BN254; curve <= SPLUG_BLS12_381; curve++) {
        const arith_group *g = arith_group_get(curve, SPLUG_G1);
        make_terms(g, points, scalars);
        msm_block terms = {
            .points = points, .scalars = scalars[0], .order = order, .count = POINTS};
        block_sort(&terms, g);
        assert_int_equal(terms.at_least[0], POINTS - 4);
        assert_int_equal(terms.at_least[1], POINTS - 8);
        arith_point expected;
        point_sum_of_multiples(g, &expected, points, scalars, POINTS);
        for (unsigned width = MIN_WIDTH - 1; width <= MAX_WIDTH; width++)
            check_width(g, &terms, width, &expected);
    }
}

static uint32_t cancel(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    (void)done;
    (void)total;
    return 1;
}

static void a_long_reduction_can_be_cancelled(void **state)
{
    (void)state;
    arith_point sum;
    assert_false(sum_window(arith_group_get(SPLUG_BN254, SPLUG_G1), &(msm_block){0},
                            &(window_plan){.width = 16}, &(cpu_progress){.callback = cancel},
                            &sum));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_cover_every_bit_once),
        cmocka_unit_test(widths_grow_with_the_count),
        cmocka_unit_test(bits_and_bytes_need_one_window),
        cmocka_unit_test(every_width_gives_the_sum),
        cmocka_unit_test(a_long_reduction_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
