/* circom's operators on plain numbers below r. The interpreter, the tracer and the tape all compute
 * with these, so they cannot disagree.
 *
 * With b the bit length of r, a number above (r - 1) / 2 stands for a negative one in comparisons
 * and in the count of a shift. Everything else sees 0 to r - 1. The results of a left shift and of
 * the bitwise operators are cut to b bits, and then reduced. */
#ifndef LIB_WITNESS_WASM_OPERATORS_H
#define LIB_WITNESS_WASM_OPERATORS_H

#include "arith/field.h"
#include "arith/limbs.h"

typedef struct plain_number {
    uint64_t limbs[SCALAR_LIMBS];
} plain_number;

/* Tapes store these numbers. */
typedef enum circom_operator {
    OPERATOR_ADD,
    OPERATOR_SUB,
    OPERATOR_MUL,
    OPERATOR_DIV,      /* In the field. x / 0 = 0. */
    OPERATOR_POW,      /* 0^0 = 1. */
    OPERATOR_QUOTIENT, /* circom's \ and %. A zero divisor, which fails a circuit, gives 0. */
    OPERATOR_REMAINDER,
    OPERATOR_SHL, /* A negative count turns the direction, and one of b or more gives 0. */
    OPERATOR_SHR,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_EQ,
    OPERATOR_NE,
    OPERATOR_LT,
    OPERATOR_LE,
    OPERATOR_GT,
    OPERATOR_GE,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NEG, /* These three ignore the second operand. */
    OPERATOR_BIT_NOT,
    OPERATOR_NOT,
    OPERATORS
} circom_operator;

static inline bool operator_is_unary(circom_operator op)
{
    return op >= OPERATOR_NEG && op < OPERATORS;
}

static inline bool operator_traps_on_zero(circom_operator op)
{
    return op == OPERATOR_QUOTIENT || op == OPERATOR_REMAINDER;
}

/* Operands that are not below r give some number, and do no other harm. */
plain_number operator_apply(const arith_field *fr, circom_operator op, const plain_number *a,
                            const plain_number *b);

/* A number is small if, read as signed, its magnitude is below 2^SMALL_BITS. The sum of two then
 * fits an int64_t. */
enum { SMALL_BITS = 62 };

static inline bool is_small(__int128 value)
{
    return value > -(INT64_C(1) << SMALL_BITS) && value < INT64_C(1) << SMALL_BITS;
}

/* operator_apply for small operands. False where the result is not small, or takes more work. */
ARITH_INLINE bool operator_apply_small(circom_operator op, int64_t a, int64_t b, int64_t *result)
{
    const bool natural = (a | b) >= 0;
    __int128 r;
    /* clang-format off */
    switch (op) {
    case OPERATOR_ADD: r = a + b; break;
    case OPERATOR_SUB: r = a - b; break;
    case OPERATOR_MUL: r = (__int128)a * b; break;
    case OPERATOR_NEG: r = -a; break;
    case OPERATOR_EQ: r = a == b; break;
    case OPERATOR_NE: r = a != b; break;
    case OPERATOR_LT: r = a < b; break;
    case OPERATOR_LE: r = a <= b; break;
    case OPERATOR_GT: r = a > b; break;
    case OPERATOR_GE: r = a >= b; break;
    case OPERATOR_AND: r = a && b; break;
    case OPERATOR_OR: r = a || b; break;
    case OPERATOR_NOT: r = !a; break;
    case OPERATOR_BIT_AND: if (!natural) return false; r = a & b; break;
    case OPERATOR_BIT_OR: if (!natural) return false; r = a | b; break;
    case OPERATOR_BIT_XOR: if (!natural) return false; r = a ^ b; break;
    case OPERATOR_SHR: if (!natural) return false; r = b < 64 ? a >> b : 0; break;
    case OPERATOR_SHL: if (!natural || b >= 64) return false; r = (__int128)a << b; break;
    case OPERATOR_QUOTIENT: if (!natural || b == 0) return false; r = a / b; break;
    case OPERATOR_REMAINDER: if (!natural || b == 0) return false; r = a % b; break;
    default: return false;
    }
    /* clang-format on */
    *result = (int64_t)r;
    return is_small(r);
}

/* value mod r, for any value. */
ARITH_INLINE plain_number plain_from_signed(const arith_prime *r, int64_t value)
{
    const uint64_t sign = (uint64_t)(value >> 63);
    const uint64_t low = (uint64_t)value + (r->modulus[0] & sign);
    /* The low limb of either r is above 2^62, so only the least values borrow from the next. */
    const uint64_t borrow = sign & (low > r->modulus[0]);
    return (plain_number){
        {low, (r->modulus[1] & sign) - borrow, r->modulus[2] & sign, r->modulus[3] & sign}};
}

/* Whether `a` is small, and then its signed value. */
ARITH_INLINE bool plain_to_small(const arith_prime *r, const plain_number *a, int64_t *value)
{
    const uint64_t *l = a->limbs;
    if ((l[1] | l[2] | l[3]) == 0) {
        *value = (int64_t)l[0];
        return l[0] >> SMALL_BITS == 0;
    }
    *value = (int64_t)(l[0] - r->modulus[0]);
    return limbs_equal(3, l + 1, r->modulus + 1) && l[0] < r->modulus[0] &&
           (r->modulus[0] - l[0]) >> SMALL_BITS == 0;
}

ARITH_INLINE bool plain_is_zero(const plain_number *a)
{
    return limbs_are_zero(SCALAR_LIMBS, a->limbs);
}

ARITH_INLINE bool plain_equal(const plain_number *a, const plain_number *b)
{
    return limbs_equal(SCALAR_LIMBS, a->limbs, b->limbs);
}

static inline unsigned plain_bit_length(const plain_number *a)
{
    return (unsigned)limbs_bit_length(SCALAR_LIMBS, a->limbs);
}

/* In: exponent < 256. */
static inline plain_number plain_power_of_two(unsigned exponent)
{
    plain_number power = {{0}};
    power.limbs[exponent / 64] = UINT64_C(1) << exponent % 64;
    return power;
}

/* Whether a > (r - 1) / 2, which is to say 2a > r. */
ARITH_INLINE bool plain_is_negative(const arith_prime *r, const plain_number *a)
{
    const uint64_t *l = a->limbs;
    const uint64_t twice[SCALAR_LIMBS] = {l[0] << 1, l[1] << 1 | l[0] >> 63, l[2] << 1 | l[1] >> 63,
                                          l[3] << 1 | l[2] >> 63};
    return limbs_below(SCALAR_LIMBS, r->modulus, twice);
}

/* a < b, both read as signed. */
ARITH_INLINE bool plain_is_less(const arith_prime *r, const plain_number *a, const plain_number *b)
{
    const bool a_negative = plain_is_negative(r, a);
    if (a_negative != plain_is_negative(r, b))
        return a_negative;
    plain_number difference = *a;
    return limbs_sub(SCALAR_LIMBS, false, difference.limbs, b->limbs) != 0;
}

/* Bits `shift` to `shift + width - 1` of `a`. In: shift < 256. */
ARITH_INLINE plain_number plain_slice(const plain_number *a, unsigned shift, unsigned width)
{
    const uint64_t padded[2 * SCALAR_LIMBS] = {a->limbs[0], a->limbs[1], a->limbs[2], a->limbs[3]};
    const uint64_t *from = padded + shift / 64;
    plain_number r;
    ARITH_UNROLL
    for (unsigned i = 0; i < SCALAR_LIMBS; i++) {
        const uint64_t limb = from[i] >> shift % 64 | from[i + 1] << 1 << (63 - shift % 64);
        r.limbs[i] = i < width / 64    ? limb
                     : i == width / 64 ? limb & ((UINT64_C(1) << width % 64) - 1)
                                       : 0;
    }
    return r;
}

/* The product as integers, if both factors are below 2^126, so that it needs no reduction. */
ARITH_INLINE bool plain_multiply_short(plain_number *product, const plain_number *a,
                                       const plain_number *b)
{
    const uint64_t *x = a->limbs, *y = b->limbs;
    if ((x[2] | x[3] | y[2] | y[3] | (x[1] | y[1]) >> 62) != 0)
        return false;
    const arith_wide low = (arith_wide)x[0] * y[0];
    const arith_wide middle = (arith_wide)x[0] * y[1] + (arith_wide)x[1] * y[0] + (low >> 64);
    const arith_wide high = (arith_wide)x[1] * y[1] + (middle >> 64);
    *product =
        (plain_number){{(uint64_t)low, (uint64_t)middle, (uint64_t)high, (uint64_t)(high >> 64)}};
    return true;
}

#endif
