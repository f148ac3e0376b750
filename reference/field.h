/* Prime fields and their quadratic extensions, on GMP's limb functions.
 *
 * Elements are plain residues, always reduced, and pass by value. Montgomery form exists only in
 * the caller's bytes. */
#ifndef REFERENCE_FIELD_H
#define REFERENCE_FIELD_H

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>

enum { RESIDUE_LIMBS = 384 / GMP_LIMB_BITS };

typedef struct residue {
    mp_limb_t limb[RESIDUE_LIMBS];
} residue;

/* c0 + c1 * u, where c1 is 0 in a prime field. */
typedef struct element {
    residue c0, c1;
} element;

typedef struct field {
    residue modulus;
    mp_size_t limbs;
    unsigned degree;   /* 1 or 2. */
    size_t bytes;      /* Of an element in the caller's memory. */
    residue u_squared; /* In degree 2. */
    residue radix;     /* R, of the Montgomery form. */
    residue inverse_radix;
} field;

#define ZERO ((element){{{0}}, {{0}}})
#define ONE element_of(1)

/* In: the value is below the modulus of whatever field it will serve. */
static inline element element_of(mp_limb_t value)
{
    return (element){.c0 = {{value}}};
}

field prime_field(const char *modulus_in_hex);

/* base[u] / (u^2 + k) */
field quadratic_field(const field *base, unsigned k);

element add(const field *f, element a, element b);
element subtract(const field *f, element a, element b);
element negate(const field *f, element a);
element twice(const field *f, element a);
element multiply(const field *f, element a, element b);
element square(const field *f, element a);
element invert(const field *f, element a); /* 0 for 0. */
element divide(const field *f, element a, element b);
element power(const field *f, element a, residue exponent);
bool equal(element a, element b);

/* The number of bits up to the highest one, and `width` bits from bit `first` up. */
unsigned bit_length(residue number);
unsigned bits_at(residue number, unsigned first, unsigned width);

/* Between elements and bytes at any alignment. `form` is SPLUG_PLAIN or one of the Montgomery
 * forms, whose values count the factors R. Decoding reduces. */
bool is_reduced(const field *f, const void *bytes);
element decode(const field *f, const void *bytes, uint32_t form);
void encode(const field *f, void *bytes, element a, uint32_t form);

#endif
