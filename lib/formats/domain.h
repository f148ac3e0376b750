/* The evaluation domains that snarkjs's keys and powers of tau are made for. */
#ifndef LIB_FORMATS_DOMAIN_H
#define LIB_FORMATS_DOMAIN_H

#include "arith/curve.h"

#include <splug.h>

/* The domain of size n is the subgroup {root^i}, and its coset is {shift * root^i}, for i < n. Both
 * numbers are plain scalars, as the plugins take them. */
typedef struct fft_domain {
    uint8_t root[SPLUG_SCALAR_BYTES];
    uint8_t shift[SPLUG_SCALAR_BYTES];
} fft_domain;

/* With n = 2^log2_size, and g the curve's quadratic non-residue (5 on both of snarkjs's curves):
 *
 *     root  = g^((r - 1) / n)
 *     shift = g^((r - 1) / 2n), so that the two together are the domain of size 2n.
 *
 * Where n is the largest power of two that divides r - 1, no domain of size 2n exists, and snarkjs
 * takes shift = g^2. In both cases shift^n is not 1, so the coset and the domain are disjoint.
 *
 * In: log2_size is at most the curve's two-adicity. */
fft_domain fft_domain_of(const arith_curve *curve, uint32_t log2_size);

#endif
