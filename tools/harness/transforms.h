/* Domains for the cases, and checks of transforms that take linear time. */
#ifndef TOOLS_HARNESS_TRANSFORMS_H
#define TOOLS_HARNESS_TRANSFORMS_H

#include "tools/harness/handles.h"
#include "tools/synthetic/polynomials.h"

/* A random root of this order, and a random shift. */
coset any_coset(trial *t, uint32_t log2_size);

/* The vector starts with the quotient of a, b and c, which may be NULL. Returns those scalars. */
const scalar *expect_quotient(trial *t, const side *s, const splug_vector *vector, const scalar *a,
                              const scalar *b, const scalar *c, const coset *d);

typedef struct ordered {
    const scalar *elements;
    uint32_t order;
} ordered;

/* Each of the `batch` runs of the output is the transform of that of the input. */
void expect_transforms(trial *t, ordered input, ordered output, uint64_t batch, uint32_t direction,
                       const coset *d);

/* A group FFT as in a ceremony, between powers of tau and their Lagrange basis.
 */
typedef struct known_fft {
    splug_fft_job job;
    const void *wanted;
} known_fft;

known_fft make_ceremony_fft(trial *t, uint32_t log2_size, uint32_t direction);
void expect_fft_result(trial *t, const known_fft *fft);

/* The points of these logarithms, in the trial's group. */
void *points_with_logs(trial *t, const scalar *logs, uint64_t count);

#endif
