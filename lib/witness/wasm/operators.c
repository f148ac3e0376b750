#include "lib/witness/wasm/operators.h"

#include "arith/fp.h"
#include "arith/inverse.h"

enum { LIMBS = SCALAR_LIMBS };

static const plain_number zero = {{0}};

static fp_spec spec_of(const arith_field *fr)
{
    return (fp_spec){&fr->prime, LIMBS, false};
}

static plain_number negate(const arith_field *fr, const plain_number *a)
{
    plain_number r;
    fp_neg(spec_of(fr), r.limbs, a->limbs);
    return r;
}

/* Montgomery's product of a plain number and one in Montgomery form is plain. */
static plain_number multiply(const arith_field *fr, const plain_number *a, const plain_number *b)
{
    plain_number r;
    if (plain_multiply_short(&r, a, b))
        return r;
    field_mul(fr, r.limbs, fr->prime.r_squared, a->limbs);
    field_mul(fr, r.limbs, r.limbs, b->limbs);
    return r;
}

static plain_number power(const arith_field *fr, const plain_number *a, const plain_number *b)
{
    plain_number r;
    if (plain_bit_length(b) <= 8) {
        /* Such powers are mostly of small numbers, whose products need no Montgomery form. */
        r = (plain_number){{1}};
        for (unsigned bit = plain_bit_length(b); bit-- > 0;) {
            r = multiply(fr, &r, &r);
            if (limbs_bit(b->limbs, bit))
                r = multiply(fr, &r, a);
        }
        return r;
    }
    uint64_t base[MAX_WORDS];
    field_from_plain(fr, base, a->limbs);
    field_pow(fr, base, base, b->limbs, LIMBS);
    field_to_plain(fr, r.limbs, base);
    return r;
}

/* a << count, in LIMBS + 1 limbs. In: count < 64. */
static void shift_limbs_up(uint64_t *r, const uint64_t *a, unsigned count)
{
    uint64_t carry = 0;
    for (unsigned i = 0; i < LIMBS; i++) {
        r[i] = a[i] << count | carry;
        carry = a[i] >> 1 >> (63 - count);
    }
    r[LIMBS] = carry;
}

/* Long division in base 2^64 (Knuth's Algorithm D). Both numbers are shifted until the divisor's
 * top bit is set. The top two limbs of the remainder, divided by the divisor's top limb, then give
 * each digit of the quotient or a number at most two above it. In: b is not zero. */
static void divide(const plain_number *a, const plain_number *b, plain_number *quotient,
                   plain_number *remainder)
{
    const unsigned n = (plain_bit_length(b) + 63) / 64;
    const unsigned shift = 64 * n - plain_bit_length(b);
    uint64_t u[LIMBS + 1], v[LIMBS + 1];
    shift_limbs_up(u, a->limbs, shift);
    shift_limbs_up(v, b->limbs, shift);
    *quotient = zero;
    for (unsigned j = LIMBS - n + 1; j-- > 0;) {
        const arith_wide top = (arith_wide)u[j + n] << 64 | u[j + n - 1];
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the top bit of v is set. */
        uint64_t digit = u[j + n] >= v[n - 1] ? UINT64_MAX : (uint64_t)(top / v[n - 1]);
        arith_wide borrow = 0;
        for (unsigned i = 0; i <= n; i++) {
            borrow += (arith_wide)digit * v[i];
            borrow = (borrow >> 64) + __builtin_sub_overflow(u[j + i], (uint64_t)borrow, &u[j + i]);
        }
        for (bool negative = borrow != 0; negative; digit--) {
            arith_wide carry = 0;
            for (unsigned i = 0; i <= n; i++, carry >>= 64) {
                carry += (arith_wide)u[j + i] + v[i];
                u[j + i] = (uint64_t)carry;
            }
            negative = carry == 0;
        }
        quotient->limbs[j] = digit;
    }
    *remainder = plain_slice(&(plain_number){{u[0], u[1], u[2], u[3]}}, shift, 64 * LIMBS);
}

static plain_number cut_and_reduce(const arith_field *fr, plain_number a)
{
    a.limbs[LIMBS - 1] &= UINT64_MAX >> (64 * LIMBS - fr->prime.bits);
    fp_reduce(spec_of(fr), a.limbs, a.limbs);
    return a;
}

static plain_number shift(const arith_field *fr, const plain_number *a, const plain_number *b,
                          bool left)
{
    int64_t count;
    if (!plain_to_small(&fr->prime, b, &count))
        return zero;
    if (count < 0) {
        count = -count;
        left = !left;
    }
    if (count >= fr->prime.bits)
        return zero;
    if (!left)
        return plain_slice(a, (unsigned)count, 64 * LIMBS);
    uint64_t t[2 * LIMBS] = {0};
    shift_limbs_up(t + count / 64, a->limbs, (unsigned)count % 64);
    return cut_and_reduce(fr, (plain_number){{t[0], t[1], t[2], t[3]}});
}

static plain_number bitwise(const arith_field *fr, circom_operator op, const plain_number *a,
                            const plain_number *b)
{
    plain_number r;
    for (unsigned i = 0; i < LIMBS; i++) {
        const uint64_t x = a->limbs[i], y = b->limbs[i];
        r.limbs[i] = op == OPERATOR_BIT_AND   ? x & y
                     : op == OPERATOR_BIT_OR  ? x | y
                     : op == OPERATOR_BIT_XOR ? x ^ y
                                              : ~x;
    }
    return cut_and_reduce(fr, r);
}

static bool holds(const arith_prime *r, circom_operator op, const plain_number *a,
                  const plain_number *b)
{
    /* clang-format off */
    switch (op) {
    case OPERATOR_EQ: return plain_equal(a, b);
    case OPERATOR_NE: return !plain_equal(a, b);
    case OPERATOR_LT: return plain_is_less(r, a, b);
    case OPERATOR_LE: return !plain_is_less(r, b, a);
    case OPERATOR_GT: return plain_is_less(r, b, a);
    case OPERATOR_GE: return !plain_is_less(r, a, b);
    case OPERATOR_AND: return !plain_is_zero(a) && !plain_is_zero(b);
    case OPERATOR_OR: return !plain_is_zero(a) || !plain_is_zero(b);
    default: return plain_is_zero(a);
    }
    /* clang-format on */
}

plain_number operator_apply(const arith_field *fr, circom_operator op, const plain_number *a,
                            const plain_number *b)
{
    plain_number r = zero, other;
    switch (op) {
    case OPERATOR_ADD:
        fp_add(spec_of(fr), r.limbs, a->limbs, b->limbs);
        return r;
    case OPERATOR_SUB:
        fp_sub(spec_of(fr), r.limbs, a->limbs, b->limbs);
        return r;
    case OPERATOR_NEG:
        return negate(fr, a);
    case OPERATOR_MUL:
        return multiply(fr, a, b);
    case OPERATOR_DIV:
        modular_divide(&fr->prime, r.limbs, a->limbs, b->limbs);
        return r;
    case OPERATOR_POW:
        return power(fr, a, b);
    case OPERATOR_QUOTIENT:
    case OPERATOR_REMAINDER:
        if (plain_is_zero(b))
            return zero;
        divide(a, b, &r, &other);
        return op == OPERATOR_QUOTIENT ? r : other;
    case OPERATOR_SHL:
    case OPERATOR_SHR:
        return shift(fr, a, b, op == OPERATOR_SHL);
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR:
    case OPERATOR_BIT_NOT:
        return bitwise(fr, op, a, b);
    default:
        return (plain_number){{holds(&fr->prime, op, a, b)}};
    }
}
