/* The derived part of each curve's descriptor. curve.c adds the sizes, links and kernels. */
#ifndef ARITH_CONSTANTS_H
#define ARITH_CONSTANTS_H

#include "arith/curve.h"

extern const arith_curve curve_constants[ARITH_CURVES];

#endif
