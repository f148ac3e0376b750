/* The one transform over scalars, which serves the quotient and the extension "poly".
 *
 * It has three phases, each optional: down from natural to bit-reversed order, a scaling, and up
 * again. An inverse transform followed by a forward one on a coset is all three, and needs no
 * permutation. */
#ifndef PLUGIN_CPU_TRANSFORM_H
#define PLUGIN_CPU_TRANSFORM_H

#include "plugin/cpu/packs.h"

enum { MAX_TRANSFORM_VECTORS = 3 };

/* The points x_i = shift * root^i. */
typedef struct domain {
    scalar root;
    scalar shift;
} domain;

/* Element i is multiplied by first * ratio^i. */
typedef struct scaling {
    scalar first;
    scalar ratio;
} scaling;

typedef struct transform {
    unsigned log2_size;
    size_t batch;           /* How many transforms lie one after another in each vector. */
    const domain *down;     /* Element i becomes the sum over j of x_i^j * element j. */
    const scaling *scaling; /* While the elements are in bit-reversed order. */
    const domain *up;       /* Element j becomes the sum over i of x_i^j * element i. */
    const uint64_t *inputs[MAX_TRANSFORM_VECTORS];
    uint64_t *outputs[MAX_TRANSFORM_VECTORS]; /* Each is its input, or apart from all inputs. */

    /* NULL to transform one vector. Otherwise there are three, a, b and c, whose outputs are
     * scratch, and this takes a * b - c. Without an input, c starts as the product of the others,
     * and without an output it lives in the workspace. */
    uint64_t *quotient;
} transform;

splug_status transform_run(cpu_context *context, const pack_field *f, const transform *t,
                           splug_error *error);

/* The most workspace that a quotient takes, with no room of the caller's for c. */
size_t transform_workspace_bytes(unsigned log2_size, unsigned workers);

#endif
