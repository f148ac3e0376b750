/* Evaluation and interpolation on a coset. A polynomial F has the same values at shift * root^i as
 * F(shift * X) has at root^i, so a coset only scales coefficient j by shift^j. */
#include "reference/domain.h"

reference_domain domain_of(const field *f, uint32_t log2_size, const void *root, const void *shift)
{
    return (reference_domain){log2_size, UINT64_C(1) << log2_size, lone_scalar(f, root),
                              lone_scalar(f, shift)};
}

uint64_t reverse_bits(uint64_t index, uint32_t bits)
{
    uint64_t reversed = 0;
    for (uint32_t bit = 0; bit < bits; bit++)
        reversed = 2 * reversed + (index >> bit & 1);
    return reversed;
}

void reverse_order(scalars s, uint32_t log2_size)
{
    for (uint64_t i = 0; i < UINT64_C(1) << log2_size; i++) {
        const uint64_t j = reverse_bits(i, log2_size);
        if (i < j) {
            const element held = scalar_get(s, i);
            scalar_set(s, i, scalar_get(s, j));
            scalar_set(s, j, held);
        }
    }
}

/* s[j] becomes the sum over i of root^(i * j) * s[i], by radix-2 decimation in time. */
static void transform(const reference_domain *d, element root, scalars s)
{
    const field *f = s.f;
    reverse_order(s, d->log2_size);
    for (uint64_t half = 1; half < d->n; half *= 2) {
        const element step = power(f, root, element_of(d->n / half / 2).c0);
        element twiddle = ONE;
        for (uint64_t j = 0; j < half; j++, twiddle = multiply(f, twiddle, step)) {
            for (uint64_t i = j; i < d->n; i += 2 * half) {
                const element even = scalar_get(s, i);
                const element odd = multiply(f, scalar_get(s, i + half), twiddle);
                scalar_set(s, i, add(f, even, odd));
                scalar_set(s, i + half, subtract(f, even, odd));
            }
        }
    }
}

/* Multiplies s[i] by factor * ratio^i. */
static void scale(const reference_domain *d, scalars s, element factor, element ratio)
{
    for (uint64_t i = 0; i < d->n; i++, factor = multiply(s.f, factor, ratio))
        scalar_set(s, i, multiply(s.f, scalar_get(s, i), factor));
}

void evaluate(const reference_domain *d, scalars s)
{
    scale(d, s, ONE, d->shift);
    transform(d, d->root, s);
}

void interpolate(const reference_domain *d, scalars s)
{
    transform(d, invert(s.f, d->root), s);
    scale(d, s, invert(s.f, element_of(d->n)), invert(s.f, d->shift));
}
