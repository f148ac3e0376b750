/* The number-theoretic transform over scalars, which serves the quotient, the derivative and
 * the extension "poly".
 *
 * A call has three phases, each of which is optional. "Down" is a transform that takes elements in
 * natural order and leaves them in bit-reversed order. A scaling follows. "Up" is a transform from
 * bit-reversed order back to natural order. An inverse transform followed by a forward one on a
 * coset uses all three, and so never has to permute its elements. */
#ifndef PLUGIN_CPU_TRANSFORM_H
#define PLUGIN_CPU_TRANSFORM_H

#include "plugin/cpu/memory.h"
#include "plugin/cpu/packs.h"

enum { MAX_TRANSFORM_VECTORS = 3 };

/* The points x_i = shift * root^i. */
typedef struct transform_domain {
    scalar root;
    scalar shift;
} transform_domain;

/* Element i is multiplied by first * ratio^i. */
typedef struct scaling {
    scalar first;
    scalar ratio;
} scaling;

/* output[i] = weights[i] * result[i] / P + addend[i], where P is as in kernels.h. */
typedef struct weighted_result {
    const uint64_t *weights;
    const uint64_t *addend; /* May be NULL. */
    uint64_t *output;       /* It may be any vector that the transform reads. */
} weighted_result;

typedef struct scalar_transform {
    unsigned log2_size;
    size_t batch;                 /* How many transforms lie one after another in each vector. */
    const transform_domain *down; /* Element i becomes the sum over j of x_i^j * element j. */
    const scaling *scaling;       /* While the elements are in bit-reversed order. */
    const scalar *slope;          /* In place of a scaling: element i is multiplied by i * slope. */
    const transform_domain *up;   /* Element j becomes the sum over i of x_i^j * element i. */
    const uint64_t *inputs[MAX_TRANSFORM_VECTORS];
    uint64_t *outputs[MAX_TRANSFORM_VECTORS]; /* Each is its input, or apart from all inputs. */

    /* NULL to transform one vector. Otherwise three vectors a, b and c are transformed, their
     * outputs serve as scratch, and this takes the elementwise a * b - c of the results. Where c
     * has no input, it starts as the elementwise product of a and b. Where it has no output, its
     * scratch is in the workspace. */
    uint64_t *quotient;

    /* Optional, for one vector, whose output then serves as scratch. */
    weighted_result weighted;
} scalar_transform;

/* In: the elements are plain and below r, and each root has order 2^log2_size. It fails only for
 * lack of memory, or where the lane's callback cancels. */
splug_status transform_run(splug_lane *lane, const pack_field *f, const scalar_transform *t,
                           splug_error *error);

/* The workspace of a transform, for callers that run several of one shape in it. */
typedef struct transform_space {
    workspace *whole; /* For workspace_release. */
    pack *down_twiddles;
    pack *up_twiddles;
    uint64_t *spare; /* As many scalars as a transform has, if they were asked for. */
} transform_space;

splug_status transform_space_acquire(splug_lane *lane, const scalar_transform *t, bool with_spare,
                                     transform_space *space, splug_error *error);

/* transform_run in that workspace. Every vector has an output. */
splug_status transform_run_in(splug_lane *lane, const pack_field *f, const scalar_transform *t,
                              const transform_space *space, splug_error *error);

/* The most workspace that a quotient takes, which is when c's scratch is a part of it. */
size_t transform_workspace_bytes(unsigned log2_size, unsigned workers);

#endif
