/* Sums that take this plugin's rarer paths: two terms in one slice, equal and opposite points in
 * pairs and in the merge, and blocks of the sort that have more records than they can group.
 *
 * Usage: test_cuda_sums PLUGIN COUNT CURVES. COUNT must be large enough for pairs on the card. */
#include "tests/gpu/rig.h"

#include "arith/point.h"

#include <splug_profile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STAGES = 32, SPARSE_FACTOR = 16 };

/* x_0 = seed, and x_(i + 1) = x_i^2 / R + x_i, which soon looks random. */
static void make_dense(const arith_field *fr, plain_scalar *x, size_t count, uint64_t seed)
{
    field_set_u64(fr, x[0], seed);
    for (size_t i = 1; i < count; i++) {
        field_square(fr, x[i], x[i - 1]);
        field_add(fr, x[i], x[i], x[i - 1]);
    }
}

static bool added_pairs(rig *r, const splug_profile_table *profile)
{
    splug_stage stages[MAX_STAGES] = {{.size = sizeof *stages}};
    uint64_t count;
    rig_require(r, profile->stop(r->lane, stages, MAX_STAGES, &count, &r->error));
    while (count-- > 0)
        if (strcmp(stages[count].name, "g2_pairs") == 0)
            return true;
    return false;
}

/* One job with the terms x and y on the same bases, which share a slice. Out: x holds x + y. */
static void sum_two_terms(rig *r, const known_bases *bases, plain_scalar *x, const plain_scalar *y,
                          size_t count)
{
    const arith_group *g = bases->group;
    splug_vector *first = rig_vector(r, g->curve->id, x, count);
    splug_vector *second = rig_vector(r, g->curve->id, y, count);
    uint8_t sum[MAX_POINT_BYTES];
    const splug_msm_term terms[] = {{sizeof *terms, bases->handle, 0, first, 0, count},
                                    {sizeof *terms, bases->handle, 0, second, 0, count}};
    const splug_msm_job job = {sizeof job, g->curve->id, g->id, terms, 2, sum};
    const splug_msm_args args = {.size = sizeof args, .jobs = &job, .job_count = 1};
    const splug_profile_table *profile =
        r->table->extension(SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION);
    rig_require(r, profile->start(r->lane, &r->error));
    rig_require(r, r->table->msm(r->lane, &args, &r->error));
    if (!added_pairs(r, profile) && g->id == SPLUG_G2) {
        fprintf(stderr, "no points were added in pairs\n");
        exit(1);
    }
    for (size_t i = 0; i < count; i++)
        field_add(&g->curve->fr, x[i], x[i], y[i]);
    known_require(bases, x, count, sum);
    r->table->vector_free(first);
    r->table->vector_free(second);
}

/* A third of the second term's points are also the first term's, and a third their opposites. With
 * one scalar for all, few buckets take all the points, and many of their partial sums are equal or
 * opposite. */
static void equal_and_opposite_terms(rig *r, uint32_t curve, uint32_t group, size_t count)
{
    const arith_field *fr = &arith_curve_get(curve)->fr;
    plain_scalar *x = malloc(2 * count * sizeof *x), *y = x + count;
    known_bases bases = known_load(r, curve, group, count, 0);
    for (int one_scalar = 0; one_scalar <= 1; one_scalar++) {
        make_dense(fr, x, 2 * count, 5);
        for (size_t i = 0; i < count; i++) {
            if (one_scalar)
                field_copy(fr, x[i], x[count - 1]);
            if (i % 3 == 0)
                field_copy(fr, y[i], x[i]);
            else if (i % 3 == 1 || one_scalar)
                field_neg(fr, y[i], x[i]);
        }
        sum_two_terms(r, &bases, x, y, count);
    }
    known_free(r, &bases);
    free(x);
}

/* The sort expects few records in each block, but some blocks get all the wide scalars. */
static void bits_after_a_run_of_wide_scalars(rig *r, size_t count, size_t wide)
{
    plain_scalar *x = calloc(count, sizeof *x);
    make_dense(&arith_curve_get(SPLUG_BN254)->fr, x, wide, 7);
    for (size_t i = wide; i < count; i++)
        x[i][0] = i % 3 > 0;
    known_bases bases = known_load(r, SPLUG_BN254, SPLUG_G1, count, 0);
    splug_vector *vector = rig_vector(r, SPLUG_BN254, x, count);
    rig_require(r, known_sum(r, &bases, vector, x, count));
    r->table->vector_free(vector);
    known_free(r, &bases);
    free(x);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    const size_t count = strtoul(argv[2], NULL, 10);
    const uint32_t curves = (uint32_t)strtoul(argv[3], NULL, 10);
    rig r;
    rig_open(&r, argv[1], 0);
    for (uint32_t curve = 1; curve <= curves; curve++)
        for (uint32_t group = SPLUG_G1; group <= SPLUG_G2; group++)
            equal_and_opposite_terms(&r, curve, group, count);
    bits_after_a_run_of_wide_scalars(&r, SPARSE_FACTOR * count, 2 * count);
    rig_close(&r);
    printf("sums of %zu scalars are right on %u curves\n", count, curves);
    return 0;
}
