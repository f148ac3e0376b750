/* Makes a host and a real plugin meet as if they were built from different minor versions.
 *
 *   RESIZED_ARGUMENTS  "shorter": each struct ends after its last field that is not zero, with junk
 *                      behind it. "longer": it has a further field of zero. "unknown": not zero.
 *   RESIZED_TABLE      the size of the table, in entries more or fewer than ours
 *   RESIZED_INFO       if set, a description ends after `lanes` */
#include "tests/plugins/wrapped.h"

#include <stdbool.h>
#include <string.h>

enum { WORD = sizeof(uint64_t), JUNK = 0xa5, MAX_COPIES = 8 };

static const splug_table *real;

/* The resized structs of one call. */
typedef struct copies {
    void *made[MAX_COPIES];
    size_t count;
} copies;

static bool asked_for(const char *how)
{
    const char *asked = getenv("RESIZED_ARGUMENTS");
    return asked && strcmp(asked, how) == 0;
}

static uint64_t new_size(const uint64_t *structs, uint64_t count)
{
    const uint64_t words = structs[0] / WORD;
    if (!asked_for("shorter"))
        return structs[0] + (asked_for("longer") || asked_for("unknown") ? WORD : 0);
    uint64_t last = 0;
    for (uint64_t i = 0; i < count * words; i++)
        if (structs[i] != 0 && i % words > last)
            last = i % words;
    return (last + 1) * WORD;
}

/* Copies an array of sized structs. */
static void *resize(copies *c, const void *structs, uint64_t count)
{
    const uint64_t size = *(const uint64_t *)structs, stride = new_size(structs, count);
    const size_t bytes = count * stride + size;
    uint8_t *copy = c->count < MAX_COPIES ? malloc(bytes) : NULL;
    if (!copy)
        abort();
    c->made[c->count++] = memset(copy, JUNK, bytes);
    for (uint64_t i = 0; i < count; i++) {
        uint8_t *item = memset(copy + i * stride, asked_for("unknown") ? JUNK : 0, stride);
        memcpy(item, (const uint8_t *)structs + i * size, size < stride ? size : stride);
        memcpy(item, &stride, sizeof stride);
    }
    return copy;
}

static splug_status release(copies *c, splug_status status)
{
    while (c->count > 0)
        free(c->made[--c->count]);
    return status;
}

#define LANE_ENTRY(name)                                                                           \
    static splug_status resized_##name(splug_lane *lane, const splug_##name##_args *args,          \
                                       splug_error *error)                                         \
    {                                                                                              \
        copies c = {0};                                                                            \
        return release(&c, real->name(lane, resize(&c, args, 1), error));                          \
    }

LANE_ENTRY(write)
LANE_ENTRY(read)
LANE_ENTRY(gather)
LANE_ENTRY(quotient)

static splug_status init(const splug_init_args *args, splug_context **context, splug_error *error)
{
    copies c = {0};
    return release(&c, real->init(resize(&c, args, 1), context, error));
}

static splug_status describe(splug_context *context, uint32_t device, splug_info *info,
                             splug_error *error)
{
    if (getenv("RESIZED_INFO"))
        info->size = offsetof(splug_info, lost);
    return real->describe(context, device, info, error);
}

static splug_status vector_create(splug_lane *lane, const splug_vector_args *args,
                                  splug_vector **vector, splug_error *error)
{
    copies c = {0};
    return release(&c, real->vector_create(lane, resize(&c, args, 1), vector, error));
}

static splug_status matrix_load(splug_context *context, const splug_matrix_args *args,
                                splug_matrix **matrix, splug_error *error)
{
    copies c = {0};
    return release(&c, real->matrix_load(context, resize(&c, args, 1), matrix, error));
}

static splug_status bases_load(splug_context *context, const splug_bases_args *given,
                               splug_bases **bases, splug_error *error)
{
    copies c = {0};
    splug_bases_args args = *given;
    args.sets = resize(&c, args.sets, args.set_count);
    return release(&c, real->bases_load(context, resize(&c, &args, 1), bases, error));
}

static splug_status msm(splug_lane *lane, const splug_msm_args *given, splug_error *error)
{
    copies c = {0};
    splug_msm_args args = *given;
    splug_msm_job jobs[MAX_COPIES] = {{0}};
    for (uint64_t i = 0; i < args.job_count; i++) {
        const splug_msm_term *terms = resize(&c, given->jobs[i].terms, given->jobs[i].term_count);
        jobs[i] = given->jobs[i];
        jobs[i].terms = terms;
    }
    args.jobs = resize(&c, jobs, args.job_count);
    return release(&c, real->msm(lane, resize(&c, &args, 1), error));
}

static splug_status group_fft(splug_lane *lane, const splug_group_fft_args *given,
                              splug_error *error)
{
    copies c = {0};
    splug_group_fft_args args = *given;
    args.jobs = resize(&c, args.jobs, args.job_count);
    return release(&c, real->group_fft(lane, resize(&c, &args, 1), error));
}

/* All that lies past the table's size, or past what the host knows, is junk. */
EXPORTED const splug_table *splug_get_table(uint32_t major)
{
    static splug_table room[2];
    real = wrapped_table(major);
    if (!real)
        return NULL;
    splug_table table = *real;
    const char *entries = getenv("RESIZED_TABLE");
    table.size += entries ? (uint64_t)strtol(entries, NULL, 10) * sizeof table.wait : 0;
    table.init = init;
    table.describe = describe;
    table.vector_create = vector_create;
    table.write = resized_write;
    table.read = resized_read;
    table.bases_load = bases_load;
    table.matrix_load = matrix_load;
    table.gather = resized_gather;
    table.quotient = resized_quotient;
    table.msm = msm;
    table.group_fft = group_fft;
    memset(room, JUNK, sizeof room);
    return memcpy(room, &table, table.size < sizeof table ? table.size : sizeof table);
}
