/* A tape's instructions. Words wrap around, which the optimiser has shown to make no difference
 * unless a check fails. */
#include "lib/witness/tape/tape.h"

#include "arith/fp.h"
#include "arith/inverse.h"

#include <string.h>

enum { LIMBS = SCALAR_LIMBS };

/* Montgomery's trick, as in field_invert_batch, but on plain numbers. Each product divides by R, so
 * P_i is a_0 ... a_i / R^i, and the pass backwards cancels those powers again. */
void invert_together(const arith_field *fr, plain_number *values, size_t count)
{
    plain_number products[INVERSION_BATCH], *nonzero[INVERSION_BATCH];
    size_t n = 0;
    for (plain_number *a = values; a < values + count; a++) {
        if (plain_is_zero(a))
            continue;
        if (n == 0)
            products[0] = *a;
        else
            field_mul(fr, products[n].limbs, products[n - 1].limbs, a->limbs);
        nonzero[n++] = a;
    }
    if (n == 0)
        return;
    plain_number inverse = {{1}};
    modular_divide(&fr->prime, inverse.limbs, inverse.limbs, products[n - 1].limbs);
    while (--n > 0) {
        field_mul(fr, products[n].limbs, inverse.limbs, products[n - 1].limbs);
        field_mul(fr, inverse.limbs, inverse.limbs, nonzero[n]->limbs);
        *nonzero[n] = products[n];
    }
    *nonzero[0] = inverse;
}

static void invert_batch(const arith_field *fr, plain_number *wides, const tape_instruction *head)
{
    plain_number values[INVERSION_BATCH];
    for (unsigned k = 0; k < head->x; k++)
        values[k] = wides[head[k].a];
    invert_together(fr, values, head->x);
    for (unsigned k = 0; k < head->x; k++)
        wides[head[k].d] = values[k];
}

/* The sum of v c over the terms. With v_j the limbs of v, and c_j = c 2^(64 j + 128) mod r,
 *
 *     v c = (v_0 c_0 + v_1 c_1 + v_2 c_2 + v_3 c_3) / 2^128 mod r
 *
 * The numerators of all terms add up in six limbs, and two steps of Montgomery's reduction then
 * divide by 2^128. That leaves less than 2r. */
ARITH_INLINE void wide_sum(fp_spec f, uint64_t *result, const witness_tape *tape,
                           const plain_number *wides, const tape_term *term, uint32_t count)
{
    uint64_t t[LIMBS + 1] = {0};
    arith_wide top = 0;
    for (const tape_term *end = term + count; term < end; term++) {
        const uint64_t *v = wides[term->slot].limbs;
        const plain_number *c = tape->coefficients[term->coefficient].by_limb;
        ARITH_UNROLL
        for (unsigned j = 0; j < LIMBS; j++) {
            if (j == 2 && (v[2] | v[3]) == 0)
                break;
            limbs_add_row(LIMBS, f.adx, t, c[j].limbs, v[j]);
            top += t[LIMBS];
        }
    }
    ARITH_UNROLL
    for (unsigned step = 0; step < 2; step++) {
        limbs_add_row(LIMBS, f.adx, t, f.prime->modulus, t[0] * f.prime->inverse);
        top += t[LIMBS];
        limbs_copy(LIMBS - 1, t, t + 1);
        t[LIMBS - 1] = (uint64_t)top;
        top >>= 64;
    }
    fp_reduce(f, result, t);
}

ARITH_INLINE void wide_multiply(fp_spec f, plain_number *result, const plain_number *a,
                                const plain_number *b)
{
    plain_number t;
    if (!plain_multiply_short(&t, a, b)) {
        fp_mul(f, t.limbs, f.prime->r_squared, a->limbs);
        fp_mul(f, t.limbs, t.limbs, b->limbs);
    }
    limbs_copy(LIMBS, result->limbs, t.limbs);
}

/* The 64 bits of `a` from bit `shift`, which may be any number. */
ARITH_INLINE uint64_t limb_at(const plain_number *a, unsigned shift)
{
    const unsigned k = shift / 64;
    const uint64_t low = k < LIMBS ? a->limbs[k] : 0, high = k + 1 < LIMBS ? a->limbs[k + 1] : 0;
    return low >> shift % 64 | high << 1 << (63 - shift % 64);
}

/* The lowest `width` bits, from 1 to 64. */
ARITH_INLINE uint64_t low_bits(uint64_t a, unsigned width)
{
    return a & UINT64_MAX >> (0 - width) % 64;
}

ARITH_INLINE uint64_t rotate_right(uint64_t a, unsigned count)
{
    return a >> count % 64 | a << (0 - count) % 64;
}

static uint64_t word_operator(circom_operator op, uint64_t a, uint64_t b)
{
    int64_t result = 0;
    const bool done =
        (a | b) >> SMALL_BITS == 0 && operator_apply_small(op, (int64_t)a, (int64_t)b, &result);
    return done ? (uint64_t)result : 0;
}

static inline __attribute__((always_inline)) bool execute(const tape_workspace *workspace,
                                                          const tape_instruction *i,
                                                          const tape_instruction *end,
                                                          const uint8_t *inputs, bool adx)
{
    const witness_tape *tape = workspace->tape;
    const fp_spec f = {&tape->fr->prime, LIMBS, adx};
    const tape_term *terms = tape->content.arrays[TAPE_TERMS];
    uint64_t *w = (uint64_t *)workspace->words;
    plain_number *wides = workspace->wides;
    plain_number t;
    for (; i < end; i++) {
        switch ((tape_op)i->op) {
        case TAPE_MULTIPLY_ADD:
            w[i->d] = w[i->a] * w[i->b] + w[i->c];
            break;
        case TAPE_SUM: {
            uint64_t sum = w[i->c];
            for (const tape_term *s = terms + i->a, *last = s + i->b; s < last; s++)
                sum += (w[s->slot] << s->up % 64 >> s->down % 64) * (uint64_t)s->coefficient;
            w[i->d] = sum;
            break;
        }
        case TAPE_SLICE:
            w[i->d] = low_bits(w[i->a] >> i->x % 64, i->y);
            break;
        case TAPE_LOGIC:
            w[i->d] = apply_truth_table(i->z, w[i->a], rotate_right(w[i->b], i->x),
                                        rotate_right(w[i->c], i->y));
            break;
        case TAPE_BIT_LOGIC:
            w[i->d] = (uint64_t)i->z >> (w[i->a] + 2 * w[i->b] + 4 * w[i->c]) % 64 & 1;
            break;
        case TAPE_EQUAL:
            w[i->d] = w[i->a] == w[i->b];
            break;
        case TAPE_LESS:
            w[i->d] = (int64_t)w[i->a] < (int64_t)w[i->b];
            break;
        case TAPE_SELECT:
            w[i->d] = w[i->c] ^ ((w[i->b] ^ w[i->c]) & (0 - w[i->a]));
            break;
        case TAPE_OPERATOR:
            w[i->d] = word_operator(i->x, w[i->a], w[i->b]);
            break;
        case TAPE_WIDE_BITS:
            w[i->d] = low_bits(limb_at(&wides[i->a], i->x), i->y);
            break;
        case TAPE_WIDE_FITS: {
            const uint64_t *a = wides[i->a].limbs;
            uint64_t above = a[i->x / 64] >> i->x % 64;
            for (unsigned k = i->x / 64U + 1; k < LIMBS; k++)
                above |= a[k];
            w[i->d] = above == 0;
            break;
        }
        case TAPE_WIDE_EQUAL:
            w[i->d] = plain_equal(&wides[i->a], &wides[i->b]);
            break;
        case TAPE_WIDE_LESS:
            w[i->d] = plain_is_less(f.prime, &wides[i->a], &wides[i->b]);
            break;
        case TAPE_INPUT:
            memcpy(&wides[i->d], inputs + (size_t)i->a * WIRE_BYTES, WIRE_BYTES);
            break;
        case TAPE_WIDEN:
            t = plain_from_signed(f.prime, (int64_t)w[i->a]);
            limbs_copy(LIMBS, wides[i->d].limbs, t.limbs);
            break;
        case TAPE_WIDE_SLICE: {
            uint64_t limbs[LIMBS];
            ARITH_UNROLL
            for (unsigned k = 0; k < LIMBS; k++) {
                limbs[k] = 64 * k < i->y ? limb_at(&wides[i->a], i->x + 64 * k) : 0;
                if (i->y < 64 * k + 64)
                    limbs[k] = low_bits(limbs[k], i->y);
            }
            limbs_copy(LIMBS, wides[i->d].limbs, limbs);
            break;
        }
        case TAPE_WIDE_ADD:
            fp_add(f, wides[i->d].limbs, wides[i->a].limbs, wides[i->b].limbs);
            break;
        case TAPE_WIDE_SUBTRACT:
            fp_sub(f, wides[i->d].limbs, wides[i->a].limbs, wides[i->b].limbs);
            break;
        case TAPE_WIDE_MULTIPLY:
            wide_multiply(f, &wides[i->d], &wides[i->a], &wides[i->b]);
            break;
        case TAPE_WIDE_SUM:
            wide_sum(f, wides[i->d].limbs, tape, wides, terms + i->a, i->b);
            break;
        case TAPE_WIDE_SELECT: {
            const uint32_t chosen = i->c ^ ((i->b ^ i->c) & (0 - (uint32_t)(w[i->a] & 1)));
            limbs_copy(LIMBS, wides[i->d].limbs, wides[chosen].limbs);
            break;
        }
        case TAPE_WIDE_OPERATOR: {
            /* Copies, since in a damaged tape another thread may be writing the slots. */
            const plain_number a = wides[i->a], b = wides[i->b];
            wides[i->d] = operator_apply(tape->fr, i->x, &a, &b);
            break;
        }
        case TAPE_INVERT:
            invert_batch(tape->fr, wides, i);
            i += i->x - 1;
            break;
        case TAPE_CHECK:
            if (!(w[i->a] >> i->x % 64 & 1))
                return false;
            break;
        default:
            __builtin_unreachable();
        }
    }
    return true;
}

bool tape_execute(const tape_workspace *workspace, const tape_instruction *first,
                  const tape_instruction *end, const void *inputs)
{
    return workspace->tape->adx ? execute(workspace, first, end, inputs, true)
                                : execute(workspace, first, end, inputs, false);
}
