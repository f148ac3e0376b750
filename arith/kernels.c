/* Compiles kernels.inc four times: for 4 and for 6 limbs, in portable C and with ADX. The prime
 * stays a run-time value, so one set of functions serves every field of that width. */
#include "arith/kernels.h"

#include "arith/fp2.h"

#define LIMBS 4
#define ADX false
#define NAME(x) portable4_##x
#include "arith/kernels.inc"

#define LIMBS 6
#define ADX false
#define NAME(x) portable6_##x
#include "arith/kernels.inc"

#define LIMBS 4
#define ADX true
#define NAME(x) adx4_##x
#include "arith/kernels.inc"

#define LIMBS 6
#define ADX true
#define NAME(x) adx6_##x
#include "arith/kernels.inc"

field_kernels field_kernels_for(uint32_t limbs, uint32_t degree, arith_path path)
{
    if (path == ARITH_PORTABLE)
        return (limbs == 4 ? portable4_by_degree : portable6_by_degree)[degree - 1];
    return (limbs == 4 ? adx4_by_degree : adx6_by_degree)[degree - 1];
}
