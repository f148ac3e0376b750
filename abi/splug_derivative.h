/* The extension "derivative": the derivative of a product of two polynomials, on their own domain.
 * The rules of splug.h apply.
 *
 * Where A * B - C vanishes on the n-th roots of unity, its quotient by x^n - 1 takes the values
 * x * (A * B - C)'(x) / n there. A prover whose bases have absorbed the linear term C calls this
 * entry in place of `quotient`. It takes four transforms where that takes six, and its output is
 * zero wherever both inputs are, so the sum that follows has fewer terms. */
#ifndef SPLUG_DERIVATIVE_H
#define SPLUG_DERIVATIVE_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_DERIVATIVE_NAME "derivative"
#define SPLUG_DERIVATIVE_VERSION 1u

/* With n = 2^log2_size, the first n scalars of a and b are the values of polynomials A and B of
 * degree below n at root^i. Scalar i of `output` becomes x * (A * B' + B * A') at x = root^i. */
typedef struct splug_derivative_args {
    uint64_t size;
    splug_vector *a; /* a and b are different vectors. Their first n scalars are used up. */
    splug_vector *b;
    splug_vector *output; /* Any vector, one of the two included. */
    const void *root;     /* Of order exactly n. */
    uint32_t log2_size;
    uint32_t flags; /* 0. */
} splug_derivative_args;

typedef struct splug_derivative_table {
    uint64_t size;

    /* Queues. A budget that is enough for a quotient of the same size with no c is enough for it,
     * and the extension "cancel" watches it as it does a quotient. */
    splug_status (*derivative)(splug_lane *lane, const splug_derivative_args *args,
                               splug_error *error);
} splug_derivative_table;

#ifdef __cplusplus
}
#endif

#endif
