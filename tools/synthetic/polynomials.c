#include "tools/synthetic/polynomials.h"

#include "lib/formats/domain.h"

#include <string.h>

coset quotient_coset(const maker *m, uint32_t log2_size)
{
    const fft_domain domain = fft_domain_of(m->curve, log2_size);
    coset made = {.log2_size = log2_size};
    memcpy(&made.root, domain.root, sizeof made.root);
    memcpy(&made.shift, domain.shift, sizeof made.shift);
    return made;
}

/* With y = z / shift, the Lagrange polynomial of the coset's point i is, at z,
 *
 *     L_i(z) = (y^n - 1) / (n (y root^-i - 1)).
 *
 * So weight i is factor / (y * ratio^i - 1), with factor = (y^n - 1) / n and ratio = 1 / root. */
typedef struct basis {
    scalar *weights;
    scalar factor, y, ratio;
} basis;

/* Montgomery's trick inverts all of a chunk's denominators with one inversion. Everything is in
 * Montgomery form until `running` is multiplied by the plain factor; the weights come out plain. */
static void basis_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const basis *b = argument;
    const arith_field *f = &m->curve->fr;
    const scalar ratio = fr_montgomery(m, b->ratio), one = fr_montgomery(m, fr_of(1));
    scalar *weights = b->weights + first, denominators[CHUNK], running = one;
    scalar point = fr_montgomery(m, fr_mul(m, b->y, fr_pow(m, b->ratio, first)));
    for (size_t i = 0; i < count; i++) {
        weights[i] = running;
        field_sub(f, denominators[i].limb, point.limb, one.limb);
        field_mul(f, running.limb, running.limb, denominators[i].limb);
        field_mul(f, point.limb, point.limb, ratio.limb);
    }
    field_invert(f, running.limb, running.limb);
    field_mul(f, running.limb, running.limb, b->factor.limb);
    for (size_t i = count; i-- > 0;) {
        field_mul(f, weights[i].limb, weights[i].limb, running.limb);
        field_mul(f, running.limb, running.limb, denominators[i].limb);
    }
}

void lagrange_basis(const maker *m, scalar *weights, const coset *d, scalar z)
{
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar y = fr_div(m, z, d->shift);
    const scalar factor = fr_div(m, fr_sub(m, fr_pow(m, y, n), fr_of(1)), fr_of(n));
    each_chunk(m, n, basis_chunk, &(basis){weights, factor, y, fr_div(m, fr_of(1), d->root)});
}

scalar coefficients_at(const maker *m, const scalar *coefficients, uint64_t count, scalar z,
                       scalar *scratch)
{
    fr_powers(m, scratch, count, fr_of(1), z);
    return fr_dot(m, coefficients, scratch, count);
}

scalar values_at(const maker *m, const scalar *values, const coset *d, scalar z, scalar *scratch)
{
    lagrange_basis(m, scratch, d, z);
    return fr_dot(m, values, scratch, UINT64_C(1) << d->log2_size);
}

/* P = A * B - C has degree below 2n, so it is fixed by the polynomials D and H of degree below n
 * that agree with it on the domain and on the coset:
 *     (shift^n - 1) * P(z) = (z^n - 1) * H(z) - (z^n - shift^n) * D(z). */
scalar quotient_at(const maker *m, const scalar *a, const scalar *b, const scalar *c,
                   const coset *d, scalar z, scalar *scratch)
{
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar a_z = values_at(m, a, &(coset){d->log2_size, d->root, fr_of(1)}, z, scratch);
    const scalar b_z = fr_dot(m, b, scratch, n), given_z = c ? fr_dot(m, c, scratch, n) : fr_of(0);
    fr_products(m, scratch, scratch, a, n);
    const scalar product_z = fr_dot(m, b, scratch, n), c_z = c ? given_z : product_z;

    const scalar p_z = fr_sub(m, fr_mul(m, a_z, b_z), c_z), d_z = fr_sub(m, product_z, c_z);
    const scalar z_n = fr_pow(m, z, n), shift_n = fr_pow(m, d->shift, n);
    const scalar scaled = fr_add(m, fr_mul(m, fr_sub(m, shift_n, fr_of(1)), p_z),
                                 fr_mul(m, fr_sub(m, z_n, shift_n), d_z));
    return fr_div(m, scaled, fr_sub(m, z_n, fr_of(1)));
}

uint64_t bits_reversed(uint64_t index, uint32_t bits)
{
    uint64_t reversed = 0;
    for (; bits > 0; bits--, index >>= 1)
        reversed = reversed << 1 | (index & 1);
    return reversed;
}

typedef struct reversal {
    scalar *target;
    const scalar *source;
    uint32_t bits;
} reversal;

static void reverse_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    const reversal *r = argument;
    for (uint64_t i = first; i < first + count; i++)
        r->target[i] = r->source[bits_reversed(i, r->bits)];
}

void copy_bit_reversed(const maker *m, scalar *target, const scalar *source, uint32_t log2_size)
{
    each_chunk(m, UINT64_C(1) << log2_size, reverse_chunk, &(reversal){target, source, log2_size});
}
