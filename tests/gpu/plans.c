/* The CUDA plugin's plans, for sizes and cards that no test could run. */
#include "plugin/gpu/msm/plan.h"
#include "plugin/gpu/sizes.h"
#include "plugin/gpu/transform/plan.h"

#include "kernels/msm.h"
#include "kernels/sort.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define CARD(count, block_kib, multiprocessor_kib, warp)                                           \
    {                                                                                              \
        .multiprocessors = (count), .shared_bytes = (block_kib)*1024 - STATIC_SHARED_BYTES,        \
        .warp_size = (warp), .multiprocessor_shared_bytes = (multiprocessor_kib)*1024              \
    }

static card_facts cards[] = {
    CARD(40, 64, 64, 32),    /* sm_75: T4 */
    CARD(82, 99, 100, 32),   /* sm_86: RTX 3090 */
    CARD(128, 99, 100, 32),  /* sm_89: RTX 4090 */
    CARD(132, 227, 228, 32), /* sm_90: H100 */
    CARD(104, 64, 64, 64),   /* gfx90a: MI210 */
};

static void passes_cover_every_stage_once(void **state)
{
    const card_facts *card = *state;
    for (uint32_t log2_size = 0; log2_size <= 31; log2_size++) {
        const transform_plan plan = plan_transform(card, log2_size, 1);
        assert_in_range(plan.pass_count, 1, MAX_PASSES);
        assert_in_range(plan.shared_bytes, 1, card->shared_bytes);
        uint32_t stage = 0;
        for (uint32_t i = 0; i < plan.pass_count; i++) {
            const pass_shape *pass = &plan.passes[i];
            assert_int_equal(pass->first_stage, stage);
            assert_true(pass->width_log2 <= pass->first_stage);
            assert_int_equal(pass->width_log2 + pass->stage_count, pass->tile_log2);
            assert_int_equal(plan.blocks << pass->tile_log2, UINT64_C(1) << log2_size);
            stage += pass->stage_count;
        }
        assert_int_equal(stage, log2_size);
    }
}

static void check_job(const card_facts *card, const job_shape *shape)
{
    const uint64_t least = plan_job(card, shape, 0).bytes;
    assert_true(least < MEBIBYTE);
    for (uint64_t room = least; room < UINT64_C(1) << 36; room *= 7) {
        const job_plan plan = plan_job(card, shape, room);
        assert_in_range(plan.bytes, least, room);
        job_shape busy = *shape;
        busy.card_is_busy = true;
        const job_plan busy_plan = plan_job(card, &busy, room);
        assert_int_equal(busy_plan.bytes, plan.bytes);
        assert_true(most_segments(&busy_plan, plan.slice) <= most_segments(&plan, plan.slice));
        assert_in_range(plan.slice, 1, smaller(shape->count, 1u << RECORD_INDEX_BITS));
        assert_in_range(plan.scalar_shared_bytes, 1, card->shared_bytes);
        assert_in_range(plan.record_shared_bytes, 1, card->shared_bytes);
        assert_in_range(plan.scalar_threads, 1, SORT_MAX_THREADS);
        assert_in_range(plan.record_threads, 1, SORT_MAX_THREADS);
        assert_int_equal((plan.scalar_threads | plan.record_threads) % card->warp_size, 0);
        assert_in_range(plan.set_count * plan.window_bits, 1, MAX_RESULT_POINTS);
        if (plan.paired)
            assert_true((uint64_t)plan.slice * plan.windows +
                            (uint64_t)PAIR_THREADS * plan.longest_segment <=
                        2u << RECORD_INDEX_BITS);
        assert_true((uint64_t)plan.partition_count << plan.fine_bits >=
                    (uint64_t)plan.set_count << (plan.window_bits - 1));
    }
}

static void jobs_fit_their_room_and_the_kernels_limits(void **state)
{
    const card_facts *card = *state;
    for (uint32_t curve = SPLUG_BN254; curve <= SPLUG_BLS12_377; curve++)
        for (uint64_t count = 1; count <= UINT64_C(1) << 31; count = 3 * count + 1)
            for (uint32_t stride_log2 = 0; stride_log2 <= 5; stride_log2++) {
                const table_shape table = plan_table(card, curve, count, stride_log2);
                assert_in_range(table_levels(curve, table), 1, TABLE_MAX_LEVELS);
                for (uint64_t narrow = 0; narrow <= count; narrow += count)
                    check_job(card, &(job_shape){curve, SPLUG_G2, count, divide_up(count, 2), table,
                                                 count % 2, card->multiprocessors * 256, narrow,
                                                 card->multiprocessors * 384, false});
            }
}

static void a_large_sum_uses_its_table(void **state)
{
    const card_facts *card = *state;
    for (uint64_t count = 8192; count <= 1u << 26; count *= 2) {
        const table_shape table = plan_table(card, SPLUG_BN254, count, 0);
        const job_shape shape = {SPLUG_BN254, SPLUG_G1, count, count, table,
                                 false,       1u << 16, 0,     0,     false};
        const job_plan plan = plan_job(card, &shape, UINT64_MAX);
        assert_int_equal(plan.window_bits, table.window_bits);
        assert_int_equal(plan.set_count, 1);
    }
}

/* A block that left much of its half, or of the whole, unused would write in needlessly short
 * pieces. */
static void the_sort_fills_the_shared_memory(void **state)
{
    const card_facts *card = *state;
    for (uint64_t count = 1u << 16; count <= 1u << 26; count *= 2) {
        const table_shape table = plan_table(card, SPLUG_BN254, count, 0);
        const job_shape shape = {SPLUG_BN254, SPLUG_G1, count, count, table,
                                 false,       1u << 16, 0,     0,     false};
        const job_plan plan = plan_job(card, &shape, UINT64_MAX);
        const uint32_t blocks = card->multiprocessor_shared_bytes / plan.scalar_shared_bytes;
        assert_true(blocks * plan.scalar_shared_bytes >= card->multiprocessor_shared_bytes / 8 * 7);
        assert_true(plan.scalar_threads >= 256);
    }
}

static void a_witness_of_bits_gets_few_buckets(void **state)
{
    const card_facts *card = *state;
    const uint64_t count = 1u << 22;
    job_shape shape = {SPLUG_BN254,
                       SPLUG_G2,
                       count,
                       count,
                       plan_table(card, SPLUG_BN254, count, 0),
                       false,
                       card->multiprocessors * 256,
                       0,
                       card->multiprocessors * 384,
                       false};
    const job_plan dense = plan_job(card, &shape, UINT64_MAX);
    assert_true(dense.paired);
    assert_false(plan_job(card, &shape, 128 * MEBIBYTE).paired);

    shape.count = shape.longest_term = 1u << 18;
    shape.narrow_count = shape.count - 100;
    const job_plan sparse = plan_job(card, &shape, UINT64_MAX);
    assert_false(sparse.paired);
    assert_int_equal(sparse.level_bits, dense.level_bits);
    assert_true(2 * sparse.window_bits <= dense.window_bits + 1);
}

int main(void)
{
    int failed = 0;
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(passes_cover_every_stage_once, &cards[i]),
            cmocka_unit_test_prestate(jobs_fit_their_room_and_the_kernels_limits, &cards[i]),
            cmocka_unit_test_prestate(a_large_sum_uses_its_table, &cards[i]),
            cmocka_unit_test_prestate(the_sort_fills_the_shared_memory, &cards[i]),
            cmocka_unit_test_prestate(a_witness_of_bits_gets_few_buckets, &cards[i]),
        };
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failed;
}
