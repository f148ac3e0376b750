/* The engine's own services, with no proof in them: fanning work out, and lending lanes. */
#include "tests/library/faults.h"

#include "lib/base/together.h"
#include "lib/engine/engine.h"

#include <unistd.h>

typedef struct outcomes {
    snarkplug_status first, others;
    atomic_bool failed;
} outcomes;

/* Task 0 fails at once, and the others only after they have seen that. */
static snarkplug_status fail_in_order(void *argument, size_t task, snarkplug_error *error)
{
    const outcomes *o = argument;
    while (task != 0 && !o->failed)
        usleep(100);
    return FAIL(error, task == 0 ? o->first : o->others, task == 0 ? "first" : "later");
}

static void the_first_failure_is_kept_unless_it_is_a_cancellation(void **state)
{
    (void)state;
    const struct {
        snarkplug_status first, others, expected;
        const char *text;
    } cases[] = {{SNARKPLUG_IO_FAILED, SNARKPLUG_BAD_INPUT, SNARKPLUG_IO_FAILED, "first"},
                 {SNARKPLUG_IO_FAILED, SNARKPLUG_CANCELLED, SNARKPLUG_IO_FAILED, "first"},
                 {SNARKPLUG_CANCELLED, SNARKPLUG_CANCELLED, SNARKPLUG_CANCELLED, "first"},
                 {SNARKPLUG_CANCELLED, SNARKPLUG_BAD_INPUT, SNARKPLUG_BAD_INPUT, "later"}};
    thread_pool *pools[] = {NULL, cpu_engine()->pool};
    for (size_t p = 0; p < COUNT(pools); p++) {
        for (size_t i = 0; i < COUNT(cases); i++) {
            outcomes o = {.first = cases[i].first, .others = cases[i].others};
            assert_refused(run_together_on(pools[p], 4, fail_in_order, &o, &o.failed, &last_error),
                           cases[i].expected, cases[i].text);
        }
    }
}

static void count_free(const splug_table *table, void *count)
{
    (void)table;
    ++*(int *)count;
}

static device_lane *borrow(device *d)
{
    device_lane *lane = NULL;
    assert_ok(lane_borrow(d, LANE_ORDINARY, &(progress_hook){0}, &lane, &last_error));
    return lane;
}

static uint32_t cancel_at_once(void *user, uint64_t done, uint64_t total)
{
    (void)user, (void)done, (void)total;
    return 1;
}

/* Takes lanes for that use until it would have to wait, and gives them back. */
static uint32_t lanes_open_to(lane_queue *q, lane_use use)
{
    device_lane *taken[MAX_LANES + 1];
    uint32_t count = 0;
    while ((taken[count] = lanes_take(q, use, &(progress_hook){cancel_at_once, NULL})))
        count++;
    for (uint32_t i = 0; i < count; i++)
        lanes_put_back(q, taken[i]);
    return count;
}

static void light_work_gets_more_lanes_until_memory_is_short(void **state)
{
    (void)state;
    const splug_table unused = {0};
    lane_queue q;
    lanes_init(&q, &unused, 3);
    assert_int_equal(lanes_open_to(&q, LANE_ORDINARY), 3);
    assert_int_equal(lanes_open_to(&q, LANE_LIGHT), 6);
    assert_int_equal(lanes_open_to(&q, LANE_ALONE), 1);
    lanes_note_failure(&q, true);
    assert_int_equal(lanes_open_to(&q, LANE_LIGHT), 2);
    lanes_free(&q);
    lanes_init(&q, &unused, MAX_LANES - 1);
    assert_int_equal(lanes_open_to(&q, LANE_LIGHT), MAX_LANES);
    lanes_free(&q);
}

static void an_attachment_lasts_as_long_as_its_lane(void **state)
{
    (void)state;
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    device_group *group = NULL;
    assert_ok(engine_start(engine, INFINITY, &group, &last_error));
    device *d = group->devices;
    int freed = 0;
    device_lane *lane = borrow(d);
    lane_attach(&d->lanes, lane, (lane_attachment){&freed, count_free});
    assert_true(health_of(engine).lanes_in_use == 1 && engine_busy_devices(engine) == 1);
    lane_return(d, lane, SNARKPLUG_CANCELLED);
    assert_true(health_of(engine).lanes_in_use == 0 && engine_busy_devices(engine) == 0);

    lane = borrow(d);
    assert_true(lane->attachment.data == &freed && freed == 0);
    lane_return(d, lane, SNARKPLUG_OUT_OF_MEMORY);
    assert_int_equal(freed, 1);
    assert_int_equal(health_of(engine).lanes, FAULTY_LANES - 1);

    /* A proof takes over a lane that other work has used. */
    lane = borrow(d);
    lane_attach(&d->lanes, lane, (lane_attachment){&freed, count_free});
    lane_return(d, lane, SNARKPLUG_OK);
    const circuit_files c = fixture("no_public");
    assert_ok(try_prove(load_key(engine, c.zkey, 0), &c));
    assert_int_equal(freed, 2);
}

static void a_pinned_engine_does_not_fall_back(void **state)
{
    (void)state;
    const circuit_files c = fixture("no_public");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){0});
    device_group *group = NULL;
    assert_ok(engine_pin(engine, &group, &last_error));
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    faulty()->devices[0].lost = true;
    assert_refused(try_prove(key, &c), SNARKPLUG_DEVICE_LOST, "cuda");
    assert_int_equal(health_of(engine).fallbacks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(the_first_failure_is_kept_unless_it_is_a_cancellation),
        HOST_TEST(an_attachment_lasts_as_long_as_its_lane),
        HOST_TEST(light_work_gets_more_lanes_until_memory_is_short),
        HOST_TEST(a_pinned_engine_does_not_fall_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
