/* The entry `write`. Scalars are checked and packed in the one pass that copies them.
 *
 * Most wires of a typical witness are bits or small numbers. So where a sample says that it pays,
 * each scalar crosses the bus as a 32-bit tag: either its value, or the place of its 32 bytes among
 * the wide scalars. The kernel `unpack` reads both from pinned memory, and writes whole scalars.
 * The same pass measures how wide the scalars are, by which a sum over them chooses its windows. */
#include "plugin/gpu/lane.h"

#include "arith/limbs.h"
#include "kernels/upload.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    PART_SCALARS = STAGING_BYTES / SPLUG_SCALAR_BYTES,
    TASK_SCALARS = 4096,
    SAMPLES = 32,
    LOOK_AHEAD = 4096 /* A processor's own prefetching stops at the end of each page. */
};

typedef struct packing {
    const char *source;
    size_t count;
    const uint64_t *modulus;
    uint32_t *tags;
    char *wide;
    atomic_bool out_of_range;
    atomic_size_t wide_limbs; /* The limbs of the wide scalars, but for their leading zeros. */
} packing;

/* The card reads these bytes next, and does so faster from memory than from a processor's cache. */
static void store_for_card(char *aligned, const uint64_t x[SCALAR_LIMBS])
{
#ifdef __SSE2__
    _mm_stream_si128((__m128i *)aligned, _mm_loadu_si128((const __m128i *)x));
    _mm_stream_si128((__m128i *)aligned + 1, _mm_loadu_si128((const __m128i *)x + 1));
#else
    memcpy(aligned, x, SPLUG_SCALAR_BYTES);
#endif
}

static void finish_stores(void)
{
#ifdef __SSE2__
    _mm_sfence();
#endif
}

static bool is_narrow(const uint64_t x[SCALAR_LIMBS])
{
    return (x[0] / TAG_WIDE | x[1] | x[2] | x[3]) == 0;
}

/* Without tags every scalar counts as wide. A task's wide scalars start at the place of its first
 * scalar, so tasks need not meet. */
static void pack_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    packing *job = argument;
    const size_t first = index * TASK_SCALARS, end = smaller(first + TASK_SCALARS, job->count);
    const char *source = job->source;
    uint32_t *tags = job->tags;
    char *wide = job->wide;
    const uint64_t top = job->modulus[3];
    size_t place = first, wide_limbs = 0;
    for (size_t i = first; i < end; i++) {
        const char *scalar = source + i * SPLUG_SCALAR_BYTES;
        __builtin_prefetch(scalar + LOOK_AHEAD, 0, 2);
        uint64_t x[SCALAR_LIMBS];
        memcpy(x, scalar, sizeof x);
        if (tags && is_narrow(x)) {
            tags[i] = (uint32_t)x[0];
            continue;
        }
        if (x[3] >= top && !limbs_below(SCALAR_LIMBS, x, job->modulus))
            atomic_store(&job->out_of_range, true);
        store_for_card(wide + place * SPLUG_SCALAR_BYTES, x);
        if (tags)
            tags[i] = TAG_WIDE | (uint32_t)place;
        place++;
        wide_limbs += x[3] ? 4 : x[2] ? 3 : x[1] ? 2 : x[0] != 0;
    }
    atomic_fetch_add(&job->wide_limbs, wide_limbs);
    finish_stores();
}

/* A plain copy crosses the bus faster than a kernel reads over it, so tags must save enough. */
static bool tags_pay(const char *source, uint64_t count)
{
    unsigned narrow = 0;
    for (uint64_t k = 0; k < SAMPLES; k++) {
        uint64_t x[SCALAR_LIMBS];
        memcpy(x, source + k * (count - 1) / (SAMPLES - 1) * SPLUG_SCALAR_BYTES, sizeof x);
        narrow += is_narrow(x);
    }
    return narrow > SAMPLES / 2;
}

static uint64_t first_out_of_range(const arith_field *fr, const splug_write_args *args, uint64_t i)
{
    while (i + 1 < args->count &&
           field_in_range(fr, (const char *)args->source + i * SPLUG_SCALAR_BYTES))
        i++;
    return i;
}

static splug_status write_part(const launcher *stages, const splug_write_args *args, uint64_t first,
                               uint64_t count, uint64_t *wide_limbs)
{
    gpu_call *call = stages->call;
    const arith_field *fr = &arith_curve_get(args->vector->curve)->fr;
    void *buffer;
    TRY(channel_take(call, &call->lane->queue, count * (SPLUG_SCALAR_BYTES + sizeof(uint32_t)),
                     &buffer));
    packing job = {.source = (const char *)args->source + first * SPLUG_SCALAR_BYTES,
                   .count = count,
                   .modulus = fr->prime.modulus,
                   .wide = buffer};
    if (tags_pay(job.source, count))
        job.tags = (uint32_t *)(job.wide + count * SPLUG_SCALAR_BYTES);
    pool_run(call->context->pool, divide_up(count, TASK_SCALARS), pack_part, &job);
    if (atomic_load(&job.out_of_range)) {
        const uint64_t index = first_out_of_range(fr, args, first);
        return FAIL_SCALAR(call->error, index);
    }
    *wide_limbs += atomic_load(&job.wide_limbs);
    const unpack_args unpack = {(uintptr_t)job.tags, (uintptr_t)job.wide,
                                vector_address(args->vector, args->offset + first),
                                (uint32_t)count};
    TRY(job.tags ? launch(stages, "unpack", grid_over(2 * count, UPLOAD_THREADS), &unpack)
                 : gpu_upload(stages->stream, unpack.output, job.wide, count * SPLUG_SCALAR_BYTES,
                              call->error));
    return channel_hand_back(call, &call->lane->queue);
}

static splug_status write_scalars(gpu_call *call, const splug_write_args *args,
                                  uint64_t *wide_limbs)
{
    launcher stages;
    TRY(stages_launcher(call, args->vector->curve, &stages));
    for (uint64_t done = 0; done < args->count; done += PART_SCALARS)
        TRY(write_part(&stages, args, done, smaller(PART_SCALARS, args->count - done), wide_limbs));
    if (args->form == SPLUG_PLAIN)
        return SPLUG_OK;
    const gpu_address written = vector_address(args->vector, args->offset);
    return scale_scalars(&stages, written, written, args->count, (const uint64_t[SCALAR_LIMBS]){1});
}

static splug_status write_vector(gpu_call *call, const void *data)
{
    const splug_write_args *args = data;
    const bool scalars = args->vector->type == SPLUG_SCALARS;
    uint64_t wide_limbs = 0;
    if (scalars)
        TRY(write_scalars(call, args, &wide_limbs));
    else
        TRY(channel_upload(call, &call->lane->queue, vector_address(args->vector, args->offset),
                           args->source, args->count * element_bytes(args->vector->type)));
    TRY(vector_written(call, args->vector));
    if (scalars && args->form == SPLUG_PLAIN)
        ((gpu_vector *)args->vector)->narrow_count = args->count - wide_limbs / SCALAR_LIMBS;
    return end_stage(call, "upload");
}

splug_status backend_write(splug_lane *lane, const splug_write_args *args, splug_error *error)
{
    return run_on_lane(lane, write_vector, args, error);
}
