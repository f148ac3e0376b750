#include "tools/check/poly_steps.h"

const splug_poly_table *poly_of(scope *t, const instance *s)
{
    return need_extension(t, s, SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
}

typedef struct comparison {
    poly_step step;
    const void *how;
    uint64_t length;
    shape kind;
} comparison;

static void compare_sides(scope *t, void *argument)
{
    const comparison *c = argument;
    splug_vector *own[2], *judges[2];
    for (size_t i = 0; i < 2; i++) {
        const scalar *values = make_scalars(t, c->length, c->kind);
        own[i] = vector_of(t, &t->subject, values, c->length);
        judges[i] = vector_of(t, &t->reference, values, c->length);
    }
    c->step(t, &t->subject, own, c->how);
    c->step(t, &t->reference, judges, c->how);
    for (size_t i = 0; i < 2; i++)
        expect_scalars(t, &t->subject, own[i], read_scalars(t, &t->reference, judges[i], c->length),
                       c->length);
}

void compare_step(scope *t, poly_step step, const void *how, uint64_t length)
{
    const shape kind = random_below(t, 4) ? SHAPE_DENSE : (shape)random_below(t, SHAPE_COUNT);
    scope_nest(t, compare_sides, &(comparison){step, how, length, kind});
}
