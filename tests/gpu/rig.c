#include "tests/gpu/rig.h"

#include "arith/point.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void give_up(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(1);
}

void rig_require(const rig *r, splug_status status)
{
    if (status != SPLUG_OK)
        give_up(r->error.text);
}

void rig_open(rig *r, const char *plugin, uint64_t budget)
{
    void *library = dlopen(plugin, RTLD_NOW);
    if (!library)
        give_up(dlerror());
    r->table = ((splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME))(SPLUG_MAJOR);
    const splug_init_args args = {.size = sizeof args, .budget = budget};
    const splug_status status = r->table->init(&args, &r->context, &r->error);
    if (status == SPLUG_NO_DEVICE) {
        printf("skipped: %s\n", r->error.text);
        exit(77);
    }
    rig_require(r, status);
    rig_require(r, r->table->lane_create(r->context, &r->lane, &r->error));
}

void rig_close(rig *r)
{
    r->table->lane_destroy(r->lane);
    if (rig_info(r).memory_tables != 0)
        give_up("tables are counted after their bases have gone");
    r->table->destroy(r->context);
}

splug_info rig_info(rig *r)
{
    splug_info info = {.size = sizeof info};
    rig_require(r, r->table->describe(r->context, 0, &info, &r->error));
    return info;
}

known_bases known_load(rig *r, uint32_t curve, uint32_t group, size_t count, uint32_t flags)
{
    const arith_group *g = arith_group_get(curve, group);
    known_bases bases = {g, malloc(count * g->point_bytes), NULL};
    affine_to_bytes(g, bases.points, &g->generator);
    for (size_t made = 1; made < count; made *= 2)
        points_add_bytes(g, bases.points + made * g->point_bytes, bases.points,
                         bases.points + (made - 1) * g->point_bytes, 0,
                         made < count - made ? made : count - made);
    const splug_base_set set = {sizeof set, group, 0, bases.points, count, 0};
    const splug_bases_args args = {sizeof args, curve, flags, &set, 1};
    rig_require(r, r->table->bases_load(r->context, &args, &bases.handle, &r->error));
    if (!(flags & SPLUG_LOAD_BORROW)) {
        free(bases.points);
        bases.points = NULL;
    }
    return bases;
}

void known_free(rig *r, known_bases *bases)
{
    r->table->bases_free(bases->handle);
    free(bases->points);
}

splug_vector *rig_vector(rig *r, uint32_t curve, const plain_scalar *scalars, size_t count)
{
    splug_vector *vector;
    const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, curve, count};
    rig_require(r, r->table->vector_create(r->lane, &shape, &vector, &r->error));
    const splug_write_args write = {
        .size = sizeof write, .vector = vector, .count = count, .source = scalars};
    rig_require(r, r->table->write(r->lane, &write, &r->error));
    return vector;
}

void known_require(const known_bases *bases, const plain_scalar *scalars, size_t count,
                   const uint8_t *sum)
{
    const arith_group *g = bases->group;
    uint8_t expected[MAX_POINT_BYTES];
    plain_scalar tail = {0}, logarithm = {0};
    for (size_t i = count; i-- > 0;) {
        field_add(&g->curve->fr, tail, tail, scalars[i]);
        field_add(&g->curve->fr, logarithm, logarithm, tail);
    }
    arith_point point;
    point_from_affine(g, &point, &g->generator);
    point_mul(g, &point, &point, logarithm);
    point_to_bytes(g, expected, &point);
    if (memcmp(sum, expected, g->point_bytes) != 0)
        give_up("a sum is wrong");
}

splug_status known_sum(rig *r, const known_bases *bases, const splug_vector *vector,
                       const plain_scalar *scalars, size_t count)
{
    const arith_group *g = bases->group;
    uint8_t sum[MAX_POINT_BYTES];
    const splug_msm_term term = {sizeof term, bases->handle, 0, vector, 0, count};
    const splug_msm_job job = {sizeof job, g->curve->id, g->id, &term, 1, sum};
    const splug_msm_args args = {.size = sizeof args, .jobs = &job, .job_count = 1};
    const splug_status status = r->table->msm(r->lane, &args, &r->error);
    if (status == SPLUG_OK)
        known_require(bases, scalars, count, sum);
    return status;
}
