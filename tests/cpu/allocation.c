/* Fails each allocation of a whole session in turn, and looks into the blocks that are freed. */
#include "arith/point.h"
#include "plugin/common/error.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <splug_points.h>
#include <splug_poly.h>
#include <splug_word_ntt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* ---- The linker sends the plugin's calls here ------------------------------------------- */

enum { MAX_BLOCKS = 64 };

static int calls_until_failure; /* Negative once it has come. */
static struct {
    const uint8_t *start;
    size_t bytes;
} blocks[MAX_BLOCKS];
static unsigned live_blocks;
static unsigned unwiped_blocks;

static bool fails(void)
{
    return calls_until_failure-- == 0;
}

static void *record_block(void *start, size_t bytes)
{
    assert_in_range(live_blocks, 0, MAX_BLOCKS - 1);
    blocks[live_blocks].start = start;
    blocks[live_blocks++].bytes = bytes;
    return start;
}

__typeof__(malloc) __real_malloc, __wrap_malloc;
__typeof__(calloc) __real_calloc, __wrap_calloc;
__typeof__(posix_memalign) __real_posix_memalign, __wrap_posix_memalign;
__typeof__(free) __real_free, __wrap_free;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;

void *__wrap_malloc(size_t bytes)
{
    return fails() ? NULL : record_block(__real_malloc(bytes), 0);
}

void *__wrap_calloc(size_t count, size_t bytes)
{
    return fails() ? NULL : record_block(__real_calloc(count, bytes), 0);
}

/* Elements and workspace are in aligned blocks, and handles are not. */
int __wrap_posix_memalign(void **start, size_t alignment, size_t bytes)
{
    if (fails() || __real_posix_memalign(start, alignment, bytes) != 0)
        return ENOMEM;
    record_block(memset(*start, 0, bytes), bytes);
    return 0;
}

static bool is_wiped(unsigned block)
{
    size_t zeros = 0;
    while (zeros < blocks[block].bytes && blocks[block].start[zeros] == 0)
        zeros++;
    return zeros == blocks[block].bytes;
}

void __wrap_free(void *start)
{
    for (unsigned i = 0; i < live_blocks; i++) {
        if (blocks[i].start != start)
            continue;
        unwiped_blocks += !is_wiped(i);
        blocks[i] = blocks[--live_blocks];
        break;
    }
    __real_free(start);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    return fails() ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}

/* ---- A session -------------------------------------------------------------------------- */

enum { COUNT = 2, POINT_BYTES = 64, CURVE = SPLUG_BN254 };

/* The two sets of bases, the matrix and the word plan, which hold no secret. */
enum { PUBLIC_BLOCKS = 4 };

typedef struct allocation_fixture {
    splug_context *context;
    splug_lane *lane;
    splug_vector *vectors[2];
    splug_bases *bases[2];
    splug_matrix *matrix;
    splug_word_plan *plan;
    uint8_t results[1 + 2 * COUNT][POINT_BYTES];
} allocation_fixture;

static const splug_table *table;
static const splug_word_ntt_table *words;
static splug_error error;
static uint8_t points[COUNT][POINT_BYTES];
static uint64_t minus_one[SCALAR_LIMBS];
static const uint64_t scalars[COUNT][SCALAR_LIMBS] = {{3, 1, 4, 1}, {2, 7, 1, 8}};

#define ARGS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

static splug_status load(allocation_fixture *s)
{
    TRY(table->init(ARGS(splug_init_args, .threads = 3), &s->context, &error));
    TRY(table->lane_create(s->context, &s->lane, &error));
    for (int i = 0; i < 2; i++)
        TRY(table->vector_create(s->lane, ARGS(splug_vector_args, .curve = CURVE, .count = COUNT),
                                 &s->vectors[i], &error));
    const splug_base_set set = {sizeof set, SPLUG_G1, 0, points, COUNT, 0};
    const splug_base_set sets[] = {set, set};
    splug_bases *bases[2];
    TRY(table->bases_load(s->context,
                          ARGS(splug_bases_args, .curve = CURVE, .sets = sets, .set_count = 2),
                          bases, &error));
    memcpy(s->bases, bases, sizeof bases);
    static const uint64_t row_starts[] = {0, 1, 2};
    static const uint32_t columns[] = {1, 0};
    TRY(table->matrix_load(s->context,
                           ARGS(splug_matrix_args, .curve = CURVE, .row_count = COUNT,
                                .column_count = COUNT, .record_count = COUNT,
                                .row_starts = row_starts, .columns = columns,
                                .coefficients = scalars),
                           &s->matrix, &error));
    return words->plan_create(
        s->context,
        ARGS(splug_word_plan_args, .modulus = 3329, .type = SPLUG_WORDS_16, .log2_size = 4),
        &s->plan, &error);
}

static unsigned count_unwiped(void)
{
    unsigned count = 0;
    for (unsigned i = 0; i < live_blocks; i++)
        count += !is_wiped(i);
    return count;
}

/* The workspace of a multiplication is wiped when the call returns, not when it is released. */
static splug_status work_on_points(allocation_fixture *s)
{
    const splug_points_table *entries = table->extension(SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION);
    uint8_t multiples[COUNT][POINT_BYTES];
    const unsigned unwiped_before = count_unwiped();
    TRY(entries->multiply(s->lane,
                          ARGS(splug_points_multiply_args, .curve = CURVE, .group = SPLUG_G1,
                               .input = points, .output = multiples, .count = COUNT,
                               .scalars = scalars),
                          &error));
    assert_int_equal(count_unwiped(), unwiped_before);
    const splug_points_term *term =
        ARGS(splug_points_term, .input = multiples, .column_count = COUNT, .coefficients = scalars,
             .coefficient_count = COUNT);
    return entries->product(s->lane,
                            ARGS(splug_points_product_args, .curve = CURVE, .group = SPLUG_G1,
                                 .terms = term, .term_count = 1, .output = s->results[1 + COUNT],
                                 .row_count = COUNT),
                            &error);
}

static splug_status work(allocation_fixture *s)
{
    TRY(load(s));
    TRY(work_on_points(s));
    splug_vector *a = s->vectors[0];
    splug_vector *b = s->vectors[1];
    TRY(table->write(
        s->lane, ARGS(splug_write_args, .vector = a, .count = COUNT, .source = scalars), &error));
    TRY(table->gather(
        s->lane, ARGS(splug_gather_args, .matrix = s->matrix, .input = a, .output = b), &error));
    TRY(table->quotient(s->lane,
                        ARGS(splug_quotient_args, .a = a, .b = b, .output = a, .root = minus_one,
                             .shift = scalars, .log2_size = 1),
                        &error));
    const splug_poly_table *poly = table->extension(SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
    const splug_factor factor = {.size = sizeof factor, .vector = a, .count = COUNT};
    const splug_factor factors[] = {factor, factor};
    TRY(poly->polymul(s->lane,
                      ARGS(splug_polymul_args, .factors = factors, .factor_count = 2, .output = b,
                           .log2_size = 1),
                      &error));
    const splug_msm_term term = {sizeof term, s->bases[1], 0, b, 0, COUNT};
    const splug_msm_job sum = {sizeof sum, CURVE, SPLUG_G1, &term, 1, s->results[0]};
    TRY(table->msm(s->lane, ARGS(splug_msm_args, .jobs = &sum, .job_count = 1), &error));
    const splug_fft_job *transform = ARGS(
        splug_fft_job, .curve = CURVE, .group = SPLUG_G1, .input = s->results[0], .input_count = 1,
        .output = s->results[1], .root = minus_one, .log2_size = 1, .direction = SPLUG_INVERSE);
    return table->group_fft(s->lane, ARGS(splug_group_fft_args, .jobs = transform, .job_count = 1),
                            &error);
}

static splug_status run_session(allocation_fixture *s, int failing_call)
{
    *s = (allocation_fixture){0};
    calls_until_failure = failing_call;
    unwiped_blocks = 0;
    const splug_status status = work(s);
    words->plan_free(s->plan);
    table->matrix_free(s->matrix);
    for (int i = 0; i < 2; i++) {
        table->bases_free(s->bases[i]);
        table->vector_free(s->vectors[i]);
    }
    table->lane_destroy(s->lane);
    splug_info info = {.size = sizeof info};
    if (s->context) {
        assert_int_equal(table->trim(s->context, 0, &error), SPLUG_OK);
        assert_int_equal(table->describe(s->context, 0, &info, &error), SPLUG_OK);
    }
    table->destroy(s->context);
    assert_int_equal(info.memory_in_use, 0);
    assert_int_equal(live_blocks, 0);
    assert_in_range(unwiped_blocks, status == SPLUG_OK ? PUBLIC_BLOCKS : 0, PUBLIC_BLOCKS);
    return status;
}

static void each_failure_gives_an_error_or_the_result(void **state)
{
    (void)state;
    table = splug_get_table(SPLUG_MAJOR);
    words = table->extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const arith_group *group = arith_group_get(CURVE, SPLUG_G1);
    for (int i = 0; i < COUNT; i++)
        affine_to_bytes(group, points[i], &group->generator);
    field_neg(&group->curve->fr, minus_one, (const uint64_t[SCALAR_LIMBS]){1});

    allocation_fixture expected;
    allocation_fixture s;
    assert_int_equal(run_session(&expected, -1), SPLUG_OK);
    const int calls = -1 - calls_until_failure;
    int errors = 0;
    for (int call = 0; call < calls; call++) {
        const splug_status status = run_session(&s, call);
        errors += status != SPLUG_OK;
        if (status == SPLUG_OK)
            assert_memory_equal(s.results, expected.results, sizeof s.results);
        else
            assert_int_equal(status, SPLUG_OUT_OF_MEMORY);
    }
    /* A refused thread or workspace only means fewer workers. */
    assert_in_range(errors, 10, calls - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_failure_gives_an_error_or_the_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
