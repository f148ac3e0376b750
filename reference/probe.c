/* The entry probe: one operation of a field or a group, element by element. */
#include "reference/context.h"
#include "reference/point.h"

#include <string.h>

enum { OPERANDS = 4 };

static element field_operation(const field *f, uint32_t operation, const element *x)
{
    switch (operation) {
    case SPLUG_OP_ADD:
        return add(f, x[0], x[1]);
    case SPLUG_OP_SUBTRACT:
        return subtract(f, x[0], x[1]);
    case SPLUG_OP_NEGATE:
        return negate(f, x[0]);
    case SPLUG_OP_DOUBLE:
        return twice(f, x[0]);
    case SPLUG_OP_SUM_FOUR:
        return add(f, add(f, x[0], x[1]), add(f, x[2], x[3]));
    case SPLUG_OP_MULTIPLY:
        return multiply(f, x[0], x[1]);
    case SPLUG_OP_SQUARE:
        return square(f, x[0]);
    case SPLUG_OP_INVERT:
        return invert(f, x[0]);
    default: /* SPLUG_OP_CROSS */
        return subtract(f, multiply(f, x[0], x[1]), multiply(f, x[2], x[3]));
    }
}

static point group_operation(const group *g, uint32_t operation, const point *p)
{
    switch (operation) {
    case SPLUG_OP_ADD:
        return point_add(g, p[0], p[1]);
    case SPLUG_OP_SUBTRACT:
        return point_subtract(g, p[0], p[1]);
    case SPLUG_OP_NEGATE:
        return point_negate(g, p[0]);
    case SPLUG_OP_DOUBLE:
        return point_double(g, p[0]);
    default: /* SPLUG_OP_SUM_FOUR */
        return point_add(g, point_add(g, p[0], p[1]), point_add(g, p[2], p[3]));
    }
}

static void probe_field(const field *f, const splug_probe_args *args)
{
    char *results = args->results;
    if (args->operation == SPLUG_OP_CONSTANTS) {
        memcpy(results, f->modulus.limb, f->bytes);
        encode(f, results + f->bytes, ONE, SPLUG_MONTGOMERY);
        encode(f, results + 2 * f->bytes, ONE, SPLUG_MONTGOMERY_SQUARED);
        return;
    }
    for (uint64_t i = 0; i < args->count; i++) {
        element x[OPERANDS] = {0};
        for (unsigned k = 0; k < OPERANDS && args->operands[k]; k++)
            x[k] = decode(f, (const char *)args->operands[k] + i * f->bytes, SPLUG_MONTGOMERY);
        encode(f, results + i * f->bytes, field_operation(f, args->operation, x), SPLUG_MONTGOMERY);
    }
}

static void probe_group(const group *g, const splug_probe_args *args)
{
    for (uint64_t i = 0; i < args->count; i++) {
        point p[OPERANDS] = {0};
        for (unsigned k = 0; k < OPERANDS && args->operands[k]; k++)
            p[k] = point_get(g, args->operands[k], i);
        point_set(g, args->results, i, group_operation(g, args->operation, p));
    }
}

splug_status backend_probe(splug_lane *lane, const splug_probe_args *args, splug_error *error)
{
    (void)lane, (void)error;
    const group *g1 = group_of(args->curve, SPLUG_G1), *g2 = group_of(args->curve, SPLUG_G2);
    if (args->domain == SPLUG_PROBE_FR)
        probe_field(scalar_field(args->curve), args);
    else if (args->domain == SPLUG_PROBE_FQ || args->domain == SPLUG_PROBE_FQ2)
        probe_field(args->domain == SPLUG_PROBE_FQ ? &g1->coordinates : &g2->coordinates, args);
    else
        probe_group(args->domain == SPLUG_PROBE_G1 ? g1 : g2, args);
    return SPLUG_OK;
}
