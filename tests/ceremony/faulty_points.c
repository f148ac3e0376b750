/* A plugin that gets one point of a ceremony wrong, and reports success. Unlike a flipped bit, its
 * faults leave every point on its curve, so only a real check of the result finds them.
 *
 *   FAULTY_ENTRY      multiply, product, group_fft: the generator is added to the last point
 *                     msm: every sum is infinity
 *                     check: the first point is refused
 *                     extension: there is none
 *   FAULTY_CALL       the one call of that entry that is wrong, from 0; unset for all
 *   FAULTY_UNREDUCED  if set, the point stays right, but its x is no longer below q */
#include "arith/point.h"
#include "tests/plugins/wrapped.h"

#include <splug_points.h>
#include <stdatomic.h>
#include <string.h>

static const splug_table *real;
static const splug_points_table *real_points;
static splug_table table;
static splug_points_table points;

static bool is_faulty(const char *entry)
{
    static atomic_ulong calls;
    const char *faulty_entry = getenv("FAULTY_ENTRY"), *faulty_call = getenv("FAULTY_CALL");
    return faulty_entry && strcmp(entry, faulty_entry) == 0 &&
           (!faulty_call || calls++ == strtoul(faulty_call, NULL, 10));
}

static void spoil(uint32_t curve, uint32_t group, void *output, uint64_t count)
{
    const arith_group *g = arith_group_get(curve, group);
    uint8_t *last = (uint8_t *)output + (count - 1) * g->point_bytes;
    arith_affine affine;
    affine_from_bytes(g, &affine, last);
    if (getenv("FAULTY_UNREDUCED")) {
        unsigned __int128 carry = 0;
        for (uint32_t i = 0; i < g->field->prime.limbs; i++, carry >>= 64) {
            carry += (unsigned __int128)affine.x[i] + g->field->prime.modulus[i];
            affine.x[i] = (uint64_t)carry;
        }
        affine_to_bytes(g, last, &affine);
        return;
    }
    arith_point p;
    point_from_affine(g, &p, &affine);
    point_add_affine(g, &p, &p, &g->generator);
    point_to_bytes(g, last, &p);
}

static splug_status multiply(splug_lane *lane, const splug_points_multiply_args *args,
                             splug_error *error)
{
    const splug_status status = real_points->multiply(lane, args, error);
    if (status == SPLUG_OK && is_faulty("multiply"))
        spoil(args->curve, args->group, args->output, args->count);
    return status;
}

static splug_status product(splug_lane *lane, const splug_points_product_args *args,
                            splug_error *error)
{
    const splug_status status = real_points->product(lane, args, error);
    if (status == SPLUG_OK && is_faulty("product"))
        spoil(args->curve, args->group, args->output, args->row_count);
    return status;
}

static splug_status check(splug_lane *lane, const splug_points_check_args *args, splug_error *error)
{
    if (!is_faulty("check"))
        return real_points->check(lane, args, error);
    *error = (splug_error){.item = SPLUG_NO_INDEX, .argument = "input"};
    return SPLUG_BAD_ARGUMENT;
}

static splug_status group_fft(splug_lane *lane, const splug_group_fft_args *args,
                              splug_error *error)
{
    const splug_status status = real->group_fft(lane, args, error);
    const splug_fft_job *job = &args->jobs[args->job_count / 2];
    if (status == SPLUG_OK && is_faulty("group_fft"))
        spoil(job->curve, job->group, job->output, UINT64_C(1) << job->log2_size);
    return status;
}

static splug_status msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    const splug_status status = real->msm(lane, args, error);
    if (is_faulty("msm"))
        memset(args->jobs->sum, 0, SPLUG_POINT_BYTES(args->jobs->curve, args->jobs->group));
    return status;
}

static const void *extension(const char *name, uint32_t version)
{
    if (is_faulty("extension"))
        return NULL;
    return strcmp(name, SPLUG_POINTS_NAME) == 0 ? &points : real->extension(name, version);
}

EXPORTED const splug_table *splug_get_table(uint32_t major)
{
    real = wrapped_table(major);
    if (!real)
        return NULL;
    real_points = real->extension(SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION);
    points = *real_points;
    points.check = check;
    points.multiply = multiply;
    points.product = product;
    table = *real;
    table.name = "cuda";
    table.group_fft = group_fft;
    table.msm = msm;
    table.extension = extension;
    return &table;
}
