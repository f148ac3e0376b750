#include "tools/check/refusals.h"

#include <string.h>

/* How much longer a later version's struct is taken to be. */
enum { GROWTH = 24 };

static void resize(uint8_t *target, const void *source, size_t source_size, uint64_t size)
{
    memcpy(target, source, size < source_size ? size : source_size);
    memcpy(target, &size, sizeof size);
}

/* The struct, or the array of two, at another size. Nonzero bytes follow it. */
static uint8_t *laid_out(scope *t, const sample_call *call, const void *args, size_t size)
{
    const size_t bytes = call->first ? 2 * size : size;
    uint8_t *memory = scope_alloc(t, bytes + call->size, 1);
    memset(memory + bytes, 0xff, call->size);
    if (call->first)
        resize(memory, call->first, call->size, size);
    resize(memory + bytes - size, args, call->size, size);
    return memory;
}

static void expect_answer(scope *t, const sample_call *call, const void *args, splug_status wanted)
{
    const instance *s = &t->subject;
    splug_status status = call->invoke(t, args, call->extra, fresh_error(t));
    if (status == SPLUG_OK)
        status = s->table->wait(s->lane, fresh_error(t));
    expect_status(t, call->name, status, wanted);
}

void expect_growth(scope *t, const sample_call *call, size_t shorter)
{
    const size_t longer = call->size + GROWTH;
    scope_step(t, "a struct of %zu bytes in place of %zu", shorter, call->size);
    expect_answer(t, call, laid_out(t, call, call->args, shorter), SPLUG_OK);

    scope_step(t, "a longer struct");
    uint8_t *memory = laid_out(t, call, call->args, longer);
    expect_answer(t, call, memory, SPLUG_OK);

    scope_step(t, "a longer struct whose last byte is set");
    memory[(call->first ? 2 : 1) * longer - 1] = 1;
    expect_answer(t, call, memory, SPLUG_UNSUPPORTED);
    EXPECT(t, call->invoke(t, memory, call->extra, NULL) == SPLUG_UNSUPPORTED,
           "%s gives another status when `error` is NULL", call->name);

    scope_step(t, "a struct whose size is 0");
    memset(memory, 0, sizeof(uint64_t));
    expect_answer(t, call, memory, SPLUG_BAD_ARGUMENT);
}

void expect_refusal(scope *t, const sample_call *call, const void *changed, const char *change,
                    splug_status wanted)
{
    scope_step(t, "%s", change);
    expect_answer(t, call, laid_out(t, call, changed, call->size), wanted);
    EXPECT(t, !call->first || t->error.item == 1, "the error does not name the item at fault");
    CALL(t, t->subject.table, wait, t->subject.lane);
}

splug_vector *foreign_vector(scope *t, uint64_t count)
{
    const instance other = open_lane(t, &t->subject);
    return new_vector(t, &other, SPLUG_SCALARS, count);
}

splug_vector *other_curve_vector(scope *t, uint64_t count)
{
    const uint32_t own = t->curve, other = own % ARITH_CURVES + 1;
    if (!(t->curves >> other & 1))
        return NULL;
    scope_set_group(t, other, t->group);
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, count);
    scope_set_group(t, own, t->group);
    return vector;
}
