/* The GPU's plans for the extension "points", on cards of any size. */
#include "plugin/gpu/points/plan.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void check_plan(uint64_t count, size_t point_bytes, uint32_t multiprocessors, uint64_t room)
{
    const points_plan plan = plan_points(count, point_bytes, multiprocessors, room);
    assert_in_range(points_plan_bytes(&plan), 1, room);
    assert_in_range(plan.chunk, 1, count);
    assert_in_range(plan.slots, 1, MAX_SLOTS);
    /* Every slot gets a chunk, and none is left out while there are chunks for it. */
    assert_true((plan.slots - 1) * (uint64_t)plan.chunk < count);
    assert_true(plan.slots == MAX_SLOTS || plan.slots * (uint64_t)plan.chunk >= count);
    /* Whatever the count, the memory stays small beside the card's. */
    assert_in_range(points_plan_bytes(&plan), 1, (uint64_t)multiprocessors << 22);
    assert_in_range(plan.host.bytes, 1, (uint64_t)multiprocessors << 17);
}

static void every_plan_fits_its_room(void **state)
{
    (void)state;
    const size_t point_bytes[] = {64, 96, 128, 192};
    const uint32_t multiprocessors[] = {1, 40, 132, 304};
    for (unsigned i = 0; i < 16; i++)
        for (uint64_t count = 1; count <= UINT64_C(1) << 34; count = 3 * count + 1)
            for (uint64_t room = 192 << 10; room < UINT64_C(1) << 36; room *= 3)
                check_plan(count, point_bytes[i % 4], multiprocessors[i / 4], room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_plan_fits_its_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
