/* The entries that make, write and read vectors. A vector holds plain scalars below r, so `write`
 * checks and converts them as it copies. */
#include "arith/limbs.h"
#include "plugin/common/first_fault.h"
#include "plugin/cpu/memory.h"
#include "plugin/cpu/packs.h"

#include <stdlib.h>
#include <string.h>

enum { SCALARS_PER_TASK = 8192 };

splug_status backend_vector_create(splug_lane *lane, const splug_vector_args *args,
                                   splug_vector **vector, splug_error *error)
{
    cpu_vector *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_HOST_MEMORY(error);
    const size_t bytes = args->count * element_bytes(args->type);
    splug_status status = memory_take(context_of(lane), bytes, &made->elements, error);
    if (status == SPLUG_OK)
        status = memory_fill(lane, made->elements, NULL, bytes, error);
    if (status != SPLUG_OK) {
        memory_release(context_of(lane), made->elements, bytes);
        free(made);
        return status;
    }
    *vector = &made->head;
    return SPLUG_OK;
}

void backend_vector_free(splug_vector *head)
{
    cpu_vector *vector = (cpu_vector *)head;
    const size_t bytes = head->count * element_bytes(head->type);
    memory_wipe(context_of(head->lane), vector->elements, bytes);
    memory_release(context_of(head->lane), vector->elements, bytes);
    free(vector);
}

typedef struct write_call {
    const splug_write_args *args;
    pack_field field;
    first_fault fault;
} write_call;

static void write_scalars(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    write_call *call = argument;
    const splug_write_args *args = call->args;
    const size_t first = index * SCALARS_PER_TASK;
    const size_t count = MIN(args->count - first, SCALARS_PER_TASK);
    scalar *target = (scalar *)scalars_at(args->vector, args->offset + first);
    memcpy(target, (const uint8_t *)args->source + first * sizeof(scalar), count * sizeof(scalar));
    for (size_t i = 0; i < count; i++)
        if (!limbs_below(SCALAR_LIMBS, target[i].limb, call->field.prime->modulus)) {
            note_fault(&call->fault, first + i);
            /* Other entries rely on reduced scalars. */
            memset(target, 0, count * sizeof(scalar));
            return;
        }
    if (args->form == SPLUG_MONTGOMERY)
        elementwise_here(&call->field, &(elementwise){.factor = &call->field.from_montgomery,
                                                      .r = target,
                                                      .a = target,
                                                      .count = count});
}

splug_status backend_write(splug_lane *lane, const splug_write_args *args, splug_error *error)
{
    cpu_context *context = context_of(lane);
    const splug_vector *vector = args->vector;
    if (vector->type != SPLUG_SCALARS)
        return memory_fill(lane, elements_at(vector, args->offset), args->source,
                           args->count * element_bytes(vector->type), error);
    const uint64_t start = stage_begin(lane);
    write_call call = {args, pack_field_of(context, vector->curve), SPLUG_NO_INDEX};
    TRY(lane_run(lane, howmany(args->count, SCALARS_PER_TASK), write_scalars, &call, error));
    stage_end(lane, "write", start);
    return call.fault == SPLUG_NO_INDEX ? SPLUG_OK : FAIL_SCALAR(error, call.fault);
}

splug_status backend_read(splug_lane *lane, const splug_read_args *args, splug_error *error)
{
    (void)error;
    cpu_context *context = context_of(lane);
    const uint8_t *source = elements_at(args->vector, args->offset);
    if (args->form == SPLUG_PLAIN) {
        memory_copy(context, args->target, source, args->count * element_bytes(args->vector->type));
        return SPLUG_OK;
    }
    const pack_field f = pack_field_of(context, args->vector->curve);
    elementwise_run(
        context, &f,
        &(elementwise){
            .factor = &f.to_montgomery, .r = args->target, .a = source, .count = args->count});
    return SPLUG_OK;
}
