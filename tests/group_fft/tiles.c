/* test_group_fft PLUGIN LOG2_SIZE CURVES
 *
 * The CUDA plugin's group FFT where it has many tiles, batches and launches, on the first CURVES
 * curves. The size picks between the emulator and a card. Exits 77 without a device. */
#include "lib/engine/loader.h"
#include "tests/group_fft/known.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

enum { SKIPPED = 77, SMALL_JOBS = 30 };

static const splug_table *table;
static splug_error error;

static void require(bool condition, const char *text, int line)
{
    if (condition)
        return;
    fprintf(stderr, "line %d: %s does not hold; the last error: %s\n", line, text, error.text);
    _Exit(1);
}

typedef struct session {
    splug_context *context;
    splug_lane *lane;
    uint64_t done, total;
    bool cancel; /* Once there is some progress. */
} session;

static session open_session(uint64_t budget)
{
    session s = {0};
    const splug_init_args args = {.size = sizeof args, .budget = budget};
    REQUIRE(table->init(&args, &s.context, &error) == SPLUG_OK);
    REQUIRE(table->lane_create(s.context, &s.lane, &error) == SPLUG_OK);
    return s;
}

/* Returns the peak of its memory. */
static uint64_t close_session(session *s)
{
    splug_info info = {.size = sizeof info};
    REQUIRE(table->describe(s->context, 0, &info, &error) == SPLUG_OK);
    REQUIRE(info.memory_peak <= info.budget);
    table->lane_destroy(s->lane);
    table->destroy(s->context);
    return info.memory_peak;
}

static uint32_t watch(void *user, uint64_t done, uint64_t total)
{
    session *s = user;
    REQUIRE(s->done <= done && done <= total);
    s->done = done;
    s->total = total;
    return s->cancel && done > 0;
}

static splug_status run(session *s, const splug_fft_job *jobs, size_t count)
{
    s->done = 0;
    const splug_group_fft_args args = {sizeof args, jobs, count, watch, s};
    return table->group_fft(s->lane, &args, &error);
}

static void run_both_ways(session *s, known_transform *known)
{
    splug_fft_job jobs[] = {known_job(known, SPLUG_FORWARD), known_job(known, SPLUG_INVERSE)};
    jobs[1].flags = SPLUG_FFT_CHECK_POINTS;
    REQUIRE(run(s, jobs, 2) == SPLUG_OK);
    REQUIRE(known_is_right(known, SPLUG_FORWARD));
    REQUIRE(known_is_right(known, SPLUG_INVERSE));
    REQUIRE(s->total > 0 && s->done == s->total);
}

/* With room to spare, and then with so little that the tiles are narrow. */
static void transform_within_budgets(known_shape shape)
{
    known_transform known;
    known_create(&known, shape);
    session roomy = open_session(0);
    run_both_ways(&roomy, &known);
    close_session(&roomy);

    const uint64_t least_launch = 2048 * SPLUG_POINT_BYTES(shape.curve, shape.group);
    session tight = open_session(least_launch + known.bytes / 2);
    run_both_ways(&tight, &known);
    close_session(&tight);

    session hopeless = open_session(least_launch / 2);
    const splug_fft_job job = known_job(&known, SPLUG_FORWARD);
    REQUIRE(run(&hopeless, &job, 1) == SPLUG_OUT_OF_MEMORY);
    close_session(&hopeless);
    known_free(&known);
}

/* More jobs than one launch takes, of mixed sizes and domains, and then of the other group. */
static void many_small_jobs_share_launches(uint32_t curve)
{
    known_transform known[SMALL_JOBS];
    splug_fft_job jobs[SMALL_JOBS];
    for (uint32_t i = 0; i < SMALL_JOBS; i++) {
        const uint32_t group = i < SMALL_JOBS - 2 ? SPLUG_G1 : SPLUG_G2;
        known_create(&known[i], (known_shape){curve, group, i % 4, i % 4 > 0 && i % 3 == 0});
        jobs[i] = known_job(&known[i], i % 5 % 2);
    }
    session s = open_session(0);
    REQUIRE(run(&s, jobs, SMALL_JOBS) == SPLUG_OK);
    close_session(&s);
    for (uint32_t i = 0; i < SMALL_JOBS; i++) {
        REQUIRE(known_is_right(&known[i], jobs[i].direction));
        known_free(&known[i]);
    }
}

static void refusals_and_cancels_leave_the_lane_usable(uint32_t log2_size)
{
    known_transform known;
    known_create(&known, (known_shape){SPLUG_BN254, SPLUG_G1, log2_size, false});
    session s = open_session(0);
    splug_fft_job jobs[] = {known_job(&known, SPLUG_INVERSE), known_job(&known, SPLUG_FORWARD)};
    s.cancel = true;
    REQUIRE(run(&s, jobs, 2) == SPLUG_CANCELLED);
    s.cancel = false;

    const size_t count = (size_t)1 << log2_size, bad[] = {count / 2 - 1, count / 2, count - 1};
    for (size_t i = 0; i < 3; i++)
        known.sides[SPLUG_FORWARD][64 * bad[i]] ^= 1;
    jobs[0].flags = jobs[1].flags = SPLUG_FFT_CHECK_POINTS;
    for (size_t i = 0; i < 3; i++) {
        REQUIRE(run(&s, jobs, 2) == SPLUG_BAD_ARGUMENT);
        REQUIRE(error.item == 1 && error.index == bad[i]);
        known.sides[SPLUG_FORWARD][64 * bad[i]] ^= 1;
    }
    run_both_ways(&s, &known);
    close_session(&s);
    known_free(&known);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 4);
    plugin cuda;
    snarkplug_error unopened;
    REQUIRE(plugin_open(&cuda, argv[1], NULL, &unopened) == SNARKPLUG_OK);
    table = cuda.table;
    if (table->describe(NULL, 0, &(splug_info){.size = sizeof(splug_info)}, &error) ==
        SPLUG_NO_DEVICE) {
        printf("skipped: %s\n", error.text);
        plugin_close(&cuda);
        return SKIPPED;
    }
    const uint32_t bits = (uint32_t)strtoul(argv[2], NULL, 10);
    const uint32_t curves = (uint32_t)strtoul(argv[3], NULL, 10);
    refusals_and_cancels_leave_the_lane_usable(bits - 2);
    for (uint32_t curve = 1; curve <= curves; curve++) {
        many_small_jobs_share_launches(curve);
        transform_within_budgets((known_shape){curve, SPLUG_G1, bits, false});
        transform_within_budgets((known_shape){curve, SPLUG_G1, bits - 1, true});
        transform_within_budgets(
            (known_shape){curve, SPLUG_G2, bits - 2, curve == SPLUG_BLS12_381});
        printf("%s: right up to 2^%u\n", arith_curve_get(curve)->name, bits);
    }
    plugin_close(&cuda);
    return 0;
}
