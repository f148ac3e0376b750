/* The inline field layer, compiled once for each width and path to serve arith/field.h. */
#ifndef ARITH_KERNELS_H
#define ARITH_KERNELS_H

#include "arith/field.h"
#include "arith/path.h"

/* In: limbs is 4 or 6, and degree 1 or 2. */
field_kernels field_kernels_for(uint32_t limbs, uint32_t degree, arith_path path);

#endif
