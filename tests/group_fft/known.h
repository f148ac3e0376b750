/* Group FFTs whose answers are known: the points are multiples of the generator, so a transform of
 * their logarithms on the host gives every output. */
#ifndef TESTS_GROUP_FFT_KNOWN_H
#define TESTS_GROUP_FFT_KNOWN_H

#include "arith/curve.h"

#include <splug.h>

typedef struct known_shape {
    uint32_t curve;
    uint32_t group;
    uint32_t log2_size;
    bool two_cosets;
} known_shape;

typedef struct known_transform {
    known_shape shape;
    size_t bytes;      /* Of each array. */
    uint8_t *sides[2]; /* The input of SPLUG_FORWARD, and that of SPLUG_INVERSE. */
    uint8_t *outputs[2];
    uint8_t root[SPLUG_SCALAR_BYTES];
    uint8_t shift[SPLUG_SCALAR_BYTES];
} known_transform;

void known_create(known_transform *known, known_shape shape);
void known_free(known_transform *known);

/* Also spoils the job's output, so that an earlier result cannot pass for it. */
splug_fft_job known_job(known_transform *known, uint32_t direction);

bool known_is_right(const known_transform *known, uint32_t direction);

#endif
