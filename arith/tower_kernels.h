/* The operations in Fq12 on which a pairing spends its time, for each path.
 *
 * The Miller loop and the final exponentiation are written once, on a tower_value, whose form is
 * the path's own: that of arith/fq12.h, or the lanes of arith/tower_ifma.c. A result may be any
 * operand. */
#ifndef ARITH_TOWER_KERNELS_H
#define ARITH_TOWER_KERNELS_H

#include "arith/fq12.h"

#include <stdalign.h>

/* Its alignment is more than malloc's, so keep it on the stack. */
typedef union tower_value {
    arith_fq12 limbs;
    alignas(64) uint64_t lanes[2][8][8]; /* By part of Fq2, digit and lane. */
} tower_value;

typedef void tower_unary_fn(const arith_curve *curve, tower_value *r, const tower_value *a);

/* Each is the function of arith/fq12.h with its name. But mul_by_line may also multiply by a
 * nonzero number in Fq, which the final exponentiation removes. */
typedef struct tower_kernels {
    void (*load)(const arith_curve *curve, tower_value *r, const arith_fq12 *a);
    void (*store)(const arith_curve *curve, arith_fq12 *r, const tower_value *a);
    void (*mul)(const arith_curve *curve, tower_value *r, const tower_value *a,
                const tower_value *b);
    tower_unary_fn *square;
    tower_unary_fn *cyclotomic_square;
    tower_unary_fn *conjugate;
    void (*mul_by_line)(const arith_curve *curve, tower_value *a, const line_value *line);
} tower_kernels;

/* In: pairing_supported accepts the curve. */
const tower_kernels *tower_kernels_of(const arith_curve *curve);

/* arith/tower_ifma.c, compiled for 4 and for 6 limbs. Only x86-64 has them. */
extern const tower_kernels tower_ifma_4, tower_ifma_6;

#endif
