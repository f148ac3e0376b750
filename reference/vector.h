/* A vector holds its elements as the caller would write them in plain form. */
#ifndef REFERENCE_VECTOR_H
#define REFERENCE_VECTOR_H

#include "reference/context.h"
#include "reference/curves.h"

void *element_at(const splug_vector *vector, uint64_t index);

/* The scalars of a vector from some offset on, or of a workspace. */
typedef struct scalars {
    const field *f;
    unsigned char *bytes;
} scalars;

scalars scalars_of(const splug_vector *vector, uint64_t offset);
element scalar_get(scalars s, uint64_t index);
void scalar_set(scalars s, uint64_t index, element value);
void scalars_copy(scalars target, scalars source, uint64_t count);

/* A scalar in an argument, where NULL stands for 1. */
element lone_scalar(const field *f, const void *plain);

#endif
