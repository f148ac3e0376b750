/* Moves scalars into and out of packs, and runs elementwise operations a chunk at a time. */
#include "plugin/cpu/packs.h"

#include <string.h>

/* Enough to outweigh handing out a task. */
enum { SCALARS_PER_TASK = 4096 };

pack_field pack_field_of(const cpu_context *context, uint32_t curve)
{
    const arith_field *fr = &arith_curve_get(curve)->fr;
    pack_field f = {.kernels = context->kernels->scalars, .fr = fr, .prime = &fr->prime};
    field_set_one(fr, f.one.limb);
    field_copy(fr, f.to_montgomery.limb, fr->prime.r_squared);
    f.from_montgomery = (scalar){{1}};
    field_set_u64(fr, f.lift.limb, UINT64_C(1) << f.kernels->radix_bits);
    f.radix = scalar_mul(&f, f.to_montgomery, f.lift);
    return f;
}

scalar scalar_from_plain(const pack_field *f, const void *plain)
{
    scalar r;
    field_from_plain(f->fr, r.limb, plain);
    return r;
}

scalar scalar_mul(const pack_field *f, scalar a, scalar b)
{
    field_mul(f->fr, a.limb, a.limb, b.limb);
    return a;
}

scalar scalar_pow(const pack_field *f, scalar a, uint64_t exponent)
{
    field_pow(f->fr, a.limb, a.limb, &exponent, 1);
    return a;
}

scalar scalar_invert(const pack_field *f, scalar a)
{
    field_invert(f->fr, a.limb, a.limb);
    return a;
}

scalar scalar_inverse_size(const pack_field *f, unsigned bits)
{
    scalar size;
    field_set_u64(f->fr, size.limb, UINT64_C(1) << bits);
    return scalar_invert(f, size);
}

void factor_of_lanes(const pack_field *f, pack *factor, const scalar values[PACK_SCALARS])
{
    scalar lifted[PACK_SCALARS];
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++)
        lifted[lane] = scalar_mul(f, values[lane], f->lift);
    packs_load(f, factor, lifted, PACK_SCALARS);
}

void factor_of(const pack_field *f, pack *factor, scalar value)
{
    scalar lifted = scalar_mul(f, value, f->lift);
    pack_rows rows = {.count = 1};
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++)
        rows.lanes[lane] = (uint8_t *)&lifted;
    f->kernels->load(factor, &rows);
}

static pack_rows consecutive(const void *scalars, size_t packs)
{
    pack_rows rows = {.row_stride = PACK_SCALARS * sizeof(scalar), .count = packs};
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++)
        rows.lanes[lane] = (uint8_t *)scalars + lane * sizeof(scalar);
    return rows;
}

void packs_load(const pack_field *f, pack *packs, const void *scalars, size_t count)
{
    const size_t whole = count / PACK_SCALARS;
    const size_t rest = count % PACK_SCALARS;
    pack_rows rows = consecutive(scalars, whole);
    f->kernels->load(packs, &rows);
    if (rest == 0)
        return;
    scalar last[PACK_SCALARS] = {0};
    memcpy(last, (const uint8_t *)scalars + whole * sizeof last, rest * sizeof(scalar));
    rows = consecutive(last, 1);
    f->kernels->load(pack_at(f, packs, whole), &rows);
    explicit_bzero(last, sizeof last);
}

void packs_store(const pack_field *f, void *scalars, const pack *packs, size_t count)
{
    const size_t whole = count / PACK_SCALARS;
    const size_t rest = count % PACK_SCALARS;
    pack_rows rows = consecutive(scalars, whole);
    f->kernels->store(&rows, packs);
    if (rest == 0)
        return;
    scalar last[PACK_SCALARS];
    rows = consecutive(last, 1);
    f->kernels->store(&rows, pack_at(f, packs, whole));
    memcpy((uint8_t *)scalars + whole * sizeof last, last, rest * sizeof(scalar));
    explicit_bzero(last, sizeof last);
}

static void elementwise_range(const pack_field *f, const elementwise *e, size_t first, size_t end)
{
    pack_room rooms[2][CHUNK_PACKS];
    pack_room factor;
    pack *a = (pack *)rooms[0];
    pack *b = (pack *)rooms[1];
    if (e->factor)
        factor_of(f, (pack *)&factor, *e->factor);
    for (; first < end; first += CHUNK_SCALARS) {
        const size_t count = MIN(end - first, CHUNK_SCALARS);
        const size_t packs = howmany(count, PACK_SCALARS);
        const size_t offset = first * sizeof(scalar);
        packs_load(f, a, (const uint8_t *)e->a + offset, count);
        if (e->kernel) {
            packs_load(f, b, (const uint8_t *)e->b + offset, count);
            e->kernel(f->prime, a, a, b, packs);
        }
        if (e->factor)
            f->kernels->scale(f->prime, a, a, (pack *)&factor, packs);
        packs_store(f, (uint8_t *)e->r + offset, a, count);
    }
    explicit_bzero(rooms, sizeof rooms);
}

void elementwise_here(const pack_field *f, const elementwise *e)
{
    elementwise_range(f, e, 0, e->count);
}

typedef struct elementwise_call {
    const pack_field *f;
    const elementwise *e;
} elementwise_call;

static void elementwise_task(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const elementwise_call *call = argument;
    const size_t first = index * SCALARS_PER_TASK;
    elementwise_range(call->f, call->e, first, MIN(first + SCALARS_PER_TASK, call->e->count));
}

void elementwise_run(cpu_context *context, const pack_field *f, const elementwise *e)
{
    elementwise_call call = {f, e};
    pool_run(context->pool, howmany(e->count, SCALARS_PER_TASK), elementwise_task, &call);
}
