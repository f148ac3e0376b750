/* The entries that make, write and read vectors. */
#include "reference/vector.h"

#include <string.h>

typedef struct stored_vector {
    splug_vector head;
    unsigned char bytes[];
} stored_vector;

void *element_at(const splug_vector *vector, uint64_t index)
{
    return ((stored_vector *)vector)->bytes + index * element_bytes(vector->type);
}

scalars scalars_of(const splug_vector *vector, uint64_t offset)
{
    return (scalars){scalar_field(vector->curve), element_at(vector, offset)};
}

element scalar_get(scalars s, uint64_t index)
{
    element value = ZERO;
    memcpy(value.c0.limb, s.bytes + index * SPLUG_SCALAR_BYTES, SPLUG_SCALAR_BYTES);
    return value;
}

void scalar_set(scalars s, uint64_t index, element value)
{
    memcpy(s.bytes + index * SPLUG_SCALAR_BYTES, value.c0.limb, SPLUG_SCALAR_BYTES);
}

void scalars_copy(scalars target, scalars source, uint64_t count)
{
    memmove(target.bytes, source.bytes, count * SPLUG_SCALAR_BYTES);
}

element lone_scalar(const field *f, const void *plain)
{
    return plain ? decode(f, plain, SPLUG_PLAIN) : ONE;
}

splug_status backend_vector_create(splug_lane *lane, const splug_vector_args *args,
                                   splug_vector **vector, splug_error *error)
{
    const uint64_t bytes = sizeof(stored_vector) + args->count * element_bytes(args->type);
    *vector = allocate(lane->context, bytes, error);
    return *vector ? SPLUG_OK : SPLUG_OUT_OF_MEMORY;
}

void backend_vector_free(splug_vector *vector)
{
    release(vector->lane->context, vector);
}

splug_status backend_write(splug_lane *lane, const splug_write_args *args, splug_error *error)
{
    const splug_vector *vector = args->vector;
    if (vector->type != SPLUG_SCALARS) {
        memcpy(element_at(vector, args->offset), args->source,
               args->count * element_bytes(vector->type));
        return SPLUG_OK;
    }
    const uint64_t start = stage_begin(lane);
    const scalars target = scalars_of(vector, args->offset);
    for (uint64_t i = 0; i < args->count; i++) {
        const char *source = (const char *)args->source + i * SPLUG_SCALAR_BYTES;
        if (!is_reduced(target.f, source))
            return FAIL_SCALAR(error, i);
        scalar_set(target, i, decode(target.f, source, args->form));
    }
    stage_end(lane, "write", start);
    return SPLUG_OK;
}

splug_status backend_read(splug_lane *lane, const splug_read_args *args, splug_error *error)
{
    (void)lane, (void)error;
    const splug_vector *vector = args->vector;
    if (vector->type != SPLUG_SCALARS) {
        memcpy(args->target, element_at(vector, args->offset),
               args->count * element_bytes(vector->type));
        return SPLUG_OK;
    }
    const scalars source = scalars_of(vector, args->offset);
    for (uint64_t i = 0; i < args->count; i++)
        encode(source.f, (char *)args->target + i * SPLUG_SCALAR_BYTES, scalar_get(source, i),
               args->form);
    return SPLUG_OK;
}
