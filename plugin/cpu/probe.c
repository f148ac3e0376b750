/* The entry probe, from the kernels that the other entries use. */
#include "arith/point.h"
#include "plugin/cpu/memory.h"
#include "plugin/cpu/packs.h"

#include <string.h>

/* Elements at a time. */
enum { PROBE_CHUNK = 64 };

typedef struct prober {
    uint32_t domain;
    const arith_field *field;
    const point_kernels *points;
    size_t bytes; /* Of an element. */
    pack_field scalars;
    void *workspace;
} prober;

static void apply_to_scalars(const prober *p, uint32_t operation, elementwise e)
{
    const scalar_kernels *kernels = p->scalars.kernels;
    if (operation == SPLUG_OP_ADD || operation == SPLUG_OP_SUBTRACT) {
        e.kernel = operation == SPLUG_OP_ADD ? kernels->add : kernels->sub;
    } else {
        e.kernel = kernels->mul;
        e.factor = &p->scalars.lift;
    }
    elementwise_here(&p->scalars, &e);
}

/* A sum, a difference, a product or a square. */
static void apply(const prober *p, uint32_t operation, uint8_t *r, const uint8_t *a,
                  const uint8_t *b, size_t count)
{
    if (p->domain == SPLUG_PROBE_FR) {
        apply_to_scalars(p, operation, (elementwise){.r = r, .a = a, .b = b, .count = count});
    } else if (p->domain <= SPLUG_PROBE_FQ2) {
        p->points->probe(p->field, operation, r, a, b, count);
    } else {
        addition list[PROBE_CHUNK];
        for (size_t i = 0; i < count; i++)
            list[i] = (addition){a + i * p->bytes, b + i * p->bytes, r + i * p->bytes,
                                 operation == SPLUG_OP_SUBTRACT, 0};
        p->points->add(p->field, list, count, 0, p->workspace);
    }
}

static void invert(const prober *p, uint8_t *r, const uint8_t *a, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t element[MAX_WORDS];
        memcpy(element, a + i * p->bytes, p->bytes);
        field_invert(p->field, element, element);
        memcpy(r + i * p->bytes, element, p->bytes);
    }
}

static void probe_chunk(const prober *p, const splug_probe_args *args, size_t first, size_t count)
{
    const uint8_t *in[4];
    for (size_t i = 0; i < 4; i++)
        in[i] = (const uint8_t *)args->operands[args->operands[i] ? i : 0] + first * p->bytes;
    uint8_t *r = (uint8_t *)args->results + first * p->bytes;
    uint8_t other[PROBE_CHUNK * MAX_POINT_BYTES] = {0};
    const bool cross = args->operation == SPLUG_OP_CROSS;
    switch (args->operation) {
    case SPLUG_OP_NEGATE:
        apply(p, SPLUG_OP_SUBTRACT, r, other, in[0], count);
        break;
    case SPLUG_OP_DOUBLE:
        apply(p, SPLUG_OP_ADD, r, in[0], in[0], count);
        break;
    case SPLUG_OP_INVERT:
        invert(p, r, in[0], count);
        break;
    case SPLUG_OP_SUM_FOUR:
    case SPLUG_OP_CROSS:
        apply(p, cross ? SPLUG_OP_MULTIPLY : SPLUG_OP_ADD, other, in[2], in[3], count);
        apply(p, cross ? SPLUG_OP_MULTIPLY : SPLUG_OP_ADD, r, in[0], in[1], count);
        apply(p, cross ? SPLUG_OP_SUBTRACT : SPLUG_OP_ADD, r, r, other, count);
        break;
    default:
        apply(p, args->operation, r, in[0], in[1], count);
    }
}

static void copy_constants(const arith_field *field, uint8_t *results)
{
    memcpy(results, field->prime.modulus, field->bytes);
    memcpy(results + field->bytes, field->prime.one, field->bytes);
    memcpy(results + 2 * field->bytes, field->prime.r_squared, field->bytes);
}

splug_status backend_probe(splug_lane *lane, const splug_probe_args *args, splug_error *error)
{
    cpu_context *context = context_of(lane);
    const arith_curve *curve = arith_curve_get(args->curve);
    const bool over_fq2 = args->domain == SPLUG_PROBE_FQ2 || args->domain == SPLUG_PROBE_G2;
    const arith_group *group = over_fq2 ? &curve->g2 : &curve->g1;
    prober p = {.domain = args->domain,
                .field = args->domain == SPLUG_PROBE_FR ? &curve->fr : group->field,
                .points = point_kernels_of(context->kernels, group),
                .scalars = pack_field_of(context, args->curve)};
    p.bytes = args->domain >= SPLUG_PROBE_G1 ? group->point_bytes : p.field->bytes;
    if (args->operation == SPLUG_OP_CONSTANTS) {
        copy_constants(p.field, args->results);
        return SPLUG_OK;
    }
    workspace *space;
    TRY(workspace_acquire(context, p.points->workspace_bytes(group->field, PROBE_CHUNK), 0, 1,
                          &space, error));
    p.workspace = space->shared;
    for (size_t first = 0; first < args->count; first += PROBE_CHUNK)
        probe_chunk(&p, args, first, MIN(args->count - first, PROBE_CHUNK));
    workspace_release(context, space);
    return SPLUG_OK;
}
