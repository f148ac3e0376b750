/* A set of bases: with a table, bare on the card, or on the host, as memory allows. */
#ifndef PLUGIN_GPU_MSM_BASES_H
#define PLUGIN_GPU_MSM_BASES_H

#include "plugin/gpu/launch.h"
#include "plugin/gpu/msm/plan.h"
#include "plugin/gpu/staging.h"

#include "kernels/msm.h"

/* A pin keeps all of it as it is. */
typedef struct gpu_bases {
    splug_bases head;
    cached cache;
    const char *host; /* The caller's points or our copy; NULL while the card has the only ones. */
    char *copy;
    table_shape table;
    uint32_t level_count; /* 0 while they are only on the host. */

    /* A block each, so that a table is thinned without moving it. The first ends with the map of
     * finite points. */
    device_block levels[TABLE_MAX_LEVELS];

    /* The points of its job, which decide its table's width; 0 where it is to have no table. */
    uint64_t table_points;

    /* These are restore.c's. */
    bool exchanging; /* Its levels change as soon as the other calls have unpinned it. */
    uint32_t delay, calls_to_wait;
    struct gpu_bases *next_restored;
} gpu_bases;

static inline uint64_t bases_bytes(const splug_bases *bases)
{
    return bases->count * SPLUG_POINT_BYTES(bases->curve, bases->group);
}

/* With the map of finite points. */
static inline uint64_t resident_bytes(const splug_bases *bases)
{
    return bases_bytes(bases) + divide_up(bases->count, 32) * sizeof(uint32_t);
}

enum {
    /* One lane's sums take at most this fraction of the budget as workspace. */
    WORKSPACE_FRACTION = 5,

    /* What a proof needs beside it for each base of the largest set: four vectors, two tables of
     * twiddles and the matrices. Tables leave both free, so as not to be thinned at once. */
    RESERVE_PER_BASE = 256,

    WIDEST_STRIDE_LOG2 = 3 /* Thinner tables save too little to be worth building. */
};

static inline uint64_t workspace_limit(uint64_t budget)
{
    return budget / WORKSPACE_FRACTION;
}

static inline uint64_t tables_reserve(uint64_t budget, uint64_t largest_set)
{
    return workspace_limit(budget) + largest_set * RESERVE_PER_BASE;
}

/* Queues the making of the map of finite points. */
splug_status mark_finite(const launcher *stages, const splug_bases *bases, gpu_address points,
                         uint64_t count, gpu_address finite);

/* Uploads the points to a block of resident_bytes, makes their map, and waits for both. */
splug_status bases_send(gpu_call *call, channel *staging, const splug_bases *bases,
                        const void *points, gpu_address to);

/* Where there is room to spare again, brings the call's bases back from the host and rebuilds their
 * tables. In: the call pins no bases, and has `scalar_count` scalars in all. */
splug_status bases_restore(gpu_call *call, const splug_msm_args *args, uint64_t scalar_count);

/* Brings `cache` up to date after the levels have changed. */
void bases_recount(gpu_context *context, gpu_bases *bases);

/* How many points the job of set `index` of a load has. */
uint64_t points_of_job(const splug_bases_args *args, uint64_t index);

/* The table for set `index` of a load, whose width suits the whole of its job. */
table_shape table_for_set(const card_facts *card, const splug_bases_args *args, uint64_t index,
                          uint32_t stride_log2);

/* What a load's tables of that stride take, beyond the bases themselves. */
uint64_t tables_bytes(const card_facts *card, const splug_bases_args *args, uint32_t stride_log2);

/* A table that is computed beside its set, which other calls may be using meanwhile. */
typedef struct table_job {
    const gpu_bases *bases; /* Pinned, and on the card. */
    table_shape table;
    gpu_stream stream;
    splug_progress_fn progress; /* May be NULL. It is told that none of its total is done. */
    void *progress_user;
    uint64_t progress_total;

    /* The result. The first level is the set's own, and the only one where there was no room. */
    uint32_t level_count;
    device_block levels[TABLE_MAX_LEVELS];
} table_job;

splug_status table_compute(gpu_call *call, table_job *job);

/* Gives the pinned sets of a load the deepest tables that there is room for, or none. */
splug_status tables_build(gpu_call *call, const splug_bases_args *args, splug_bases *const *sets,
                          gpu_stream stream);

#endif
