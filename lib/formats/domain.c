#include "lib/formats/domain.h"

#include "arith/scalar.h"

fft_domain fft_domain_of(const arith_curve *curve, uint32_t log2_size)
{
    uint64_t root[SCALAR_LIMBS], shift[SCALAR_LIMBS];
    scalar_root_of_unity(curve, root, log2_size);
    if (log2_size < curve->two_adicity)
        scalar_root_of_unity(curve, shift, log2_size + 1);
    else
        field_set_u64(&curve->fr, shift, (uint64_t)curve->nonresidue * curve->nonresidue);

    fft_domain domain;
    field_to_plain(&curve->fr, domain.root, root);
    field_to_plain(&curve->fr, domain.shift, shift);
    return domain;
}
