/* A plugin that is wrong in one entry, and reports success.
 *
 *   WRONG_ENTRY  gather, quotient, msm, group_fft, probe, cancel, or one of an extension that has
 *                a result
 *   WRONG_CALL   the one call of it that is wrong, from 1; unset for all
 *   WRONG_IDLE   if set, a wrong call does nothing; otherwise it is off in one element
 *   WRONG_NO_DERIVATIVE  if set, it lacks that extension, as an older plugin does */
#include "tests/plugins/wrapped.h"

#include <splug_cancel.h>
#include <splug_derivative.h>
#include <splug_points.h>
#include <splug_poly.h>
#include <splug_word_ntt.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

typedef enum fault { RIGHT, IDLE, SLIP } fault;

static const splug_table *real;
static const splug_poly_table *real_poly;
static const splug_word_ntt_table *real_words;
static const splug_points_table *real_points;
static const splug_derivative_table *real_derivative;
static const splug_cancel_table *real_cancel;
static splug_table table;
static splug_points_table points;
static splug_poly_table poly;
static splug_word_ntt_table words;

static fault fault_of(const char *entry)
{
    static atomic_ulong calls;
    const char *wrong_entry = getenv("WRONG_ENTRY"), *wrong_call = getenv("WRONG_CALL");
    if (!wrong_entry || strcmp(entry, wrong_entry) != 0)
        return RIGHT;
    if (wrong_call && ++calls != strtoul(wrong_call, NULL, 10))
        return RIGHT;
    return getenv("WRONG_IDLE") ? IDLE : SLIP;
}

/* Flips the lowest bit of an element. One that the vector lacks is left alone. */
static splug_status slip(splug_lane *lane, splug_vector *vector, uint64_t index)
{
    uint8_t element[SPLUG_SCALAR_BYTES] = {0};
    const splug_read_args from = {sizeof from, vector, index, 1, element, SPLUG_PLAIN, 0};
    const splug_write_args to = {sizeof to, vector, index, 1, element, SPLUG_PLAIN, 0};
    if (real->read(lane, &from, NULL) == SPLUG_OK) {
        element[0] ^= 1;
        (void)real->write(lane, &to, NULL);
    }
    return SPLUG_OK;
}

/* Defines an entry whose result is in a vector. */
#define VECTOR_ENTRY(name, owner, args_type, vector, index)                                        \
    static splug_status name(splug_lane *lane, const args_type *args, splug_error *error)          \
    {                                                                                              \
        const fault f = fault_of(#name);                                                           \
        const splug_status status = f == IDLE ? SPLUG_OK : (owner)->name(lane, args, error);       \
        return f == SLIP && status == SPLUG_OK ? slip(lane, vector, index) : status;               \
    }

VECTOR_ENTRY(gather, real, splug_gather_args, args->output, 0)
VECTOR_ENTRY(quotient, real, splug_quotient_args, args->output, 0)
VECTOR_ENTRY(derivative, real_derivative, splug_derivative_args, args->output, 0)
VECTOR_ENTRY(polymul, real_poly, splug_polymul_args, args->output, args->output_offset)
VECTOR_ENTRY(ntt, real_poly, splug_ntt_args, args->output,
             args->output_offset + (args->batch << args->log2_size) - 1)
VECTOR_ENTRY(combine, real_poly, splug_combine_args, args->output, args->output_offset)
VECTOR_ENTRY(elementwise, real_poly, splug_elementwise_args, args->output, args->output_offset)
VECTOR_ENTRY(multiply, real_words, splug_word_multiply_args, args->output, args->output_offset)
VECTOR_ENTRY(transform, real_words, splug_word_transform_args, args->vector, args->offset)

/* A slip leaves the last sum at infinity. */
static splug_status msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    const fault f = fault_of("msm");
    const splug_status status = f == IDLE ? SPLUG_OK : real->msm(lane, args, error);
    if (f == SLIP && status == SPLUG_OK && args->job_count > 0) {
        const splug_msm_job *last =
            (const void *)((const char *)args->jobs + (args->job_count - 1) * args->jobs->size);
        memset(last->sum, 0, SPLUG_POINT_BYTES(last->curve, last->group));
    }
    return status;
}

static splug_status group_fft(splug_lane *lane, const splug_group_fft_args *args,
                              splug_error *error)
{
    const fault f = fault_of("group_fft");
    const splug_status status = f == IDLE ? SPLUG_OK : real->group_fft(lane, args, error);
    if (f == SLIP && status == SPLUG_OK && args->job_count > 0)
        memset(args->jobs->output, 0, SPLUG_POINT_BYTES(args->jobs->curve, args->jobs->group));
    return status;
}

static splug_status probe(splug_lane *lane, const splug_probe_args *args, splug_error *error)
{
    const fault f = fault_of("probe");
    const splug_status status = f == IDLE ? SPLUG_OK : real->probe(lane, args, error);
    if (f == SLIP && status == SPLUG_OK && args->count > 0)
        *(uint8_t *)args->results ^= 1;
    return status;
}

/* A wrong check finds no fault. */
static splug_status point_check(splug_lane *lane, const splug_points_check_args *args,
                                splug_error *error)
{
    return fault_of("point_check") == RIGHT ? real_points->check(lane, args, error) : SPLUG_OK;
}

/* Defines an entry whose result is `count` points. A slip changes the last. */
#define POINTS_ENTRY(name, count)                                                                  \
    static splug_status point_##name(splug_lane *lane, const splug_points_##name##_args *args,     \
                                     splug_error *error)                                           \
    {                                                                                              \
        const fault f = fault_of("point_" #name);                                                  \
        const splug_status status = f == IDLE ? SPLUG_OK : real_points->name(lane, args, error);   \
        if (f == SLIP && status == SPLUG_OK && (count) > 0)                                        \
            ((uint8_t *)                                                                           \
                 args->output)[((count)-1) * SPLUG_POINT_BYTES(args->curve, args->group)] ^= 1;    \
        return status;                                                                             \
    }

POINTS_ENTRY(multiply, args->count)
POINTS_ENTRY(product, args->row_count)

static _Thread_local splug_progress_fn watching;

static uint32_t ask_and_go_on(void *user, uint64_t done, uint64_t total)
{
    watching(user, done, total);
    return 0;
}

/* A wrong watch asks the callback, and takes no notice of the answer. */
static splug_status watch(splug_lane *lane, splug_progress_fn progress, void *user,
                          splug_error *error)
{
    const bool wrong = progress && fault_of("cancel") != RIGHT;
    watching = progress;
    return real_cancel->watch(lane, wrong ? ask_and_go_on : progress, user, error);
}

static const void *extension(const char *name, uint32_t version)
{
    const void *found = real->extension(name, version);
    static const splug_derivative_table derivative_table = {sizeof derivative_table, derivative};
    if (found == real_derivative)
        return getenv("WRONG_NO_DERIVATIVE") ? NULL : &derivative_table;
    static const splug_cancel_table cancel_table = {sizeof cancel_table, watch};
    if (found && found == real_cancel)
        return &cancel_table;
    if (found == real_points)
        return &points;
    return found == real_poly ? &poly : found == real_words ? &words : found;
}

EXPORTED const splug_table *splug_get_table(uint32_t major)
{
    const splug_table *found = wrapped_table(major);
    if (!found || real)
        return found ? &table : NULL;
    real = found;
    real_poly = real->extension(SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
    real_words = real->extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    real_points = real->extension(SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION);
    points = (splug_points_table){sizeof points, point_check, point_multiply, point_product};
    table = *real;
    real_derivative = real->extension(SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION);
    real_cancel = real->extension(SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION);
    table.name = "wrong";
    table.gather = gather;
    table.quotient = quotient;
    table.msm = msm;
    table.group_fft = group_fft;
    table.probe = probe;
    table.extension = extension;
    poly = *real_poly;
    poly.ntt = ntt;
    poly.polymul = polymul;
    poly.combine = combine;
    poly.elementwise = elementwise;
    words = *real_words;
    words.transform = transform;
    words.multiply = multiply;
    return &table;
}
