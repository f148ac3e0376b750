/* Domains for the cases, and checks of transforms that take linear time. */
#ifndef TOOLS_HARNESS_TRANSFORMS_H
#define TOOLS_HARNESS_TRANSFORMS_H

#include "tools/harness/handles.h"
#include "tools/synthetic/polynomials.h"

/* A random root of this order, and a random shift. */
coset any_coset(scope *t, uint32_t log2_size);

/* The vector starts with the quotient of a, b and c, which may be NULL. Returns those scalars. */
const scalar *expect_quotient(scope *t, const instance *s, const splug_vector *vector,
                              const scalar *a, const scalar *b, const scalar *c, const coset *d);

typedef struct ordered {
    const scalar *elements;
    uint32_t order;
} ordered;

/* Each of the `batch` runs of the output is the transform of that of the input. */
void expect_transforms(scope *t, ordered input, ordered output, uint64_t batch, uint32_t direction,
                       const coset *d);

/* A group FFT as in a ceremony, between powers of tau and their Lagrange basis.
 */
typedef struct known_fft {
    splug_fft_job job;
    const void *wanted;
} known_fft;

known_fft make_ceremony_fft(scope *t, uint32_t log2_size, uint32_t direction);
void expect_fft_result(scope *t, const known_fft *fft);

/* The points of these logarithms, in the scope's group. */
void *points_with_logs(scope *t, const scalar *logs, uint64_t count);

#endif
