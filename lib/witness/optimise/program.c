#include "lib/witness/optimise/program.h"

#include <stdlib.h>
#include <string.h>

/* ---- The set of values ------------------------------------------------------------------- */

static bool has_terms(const program_value *v)
{
    return v->op == TAPE_SUM || v->op == TAPE_WIDE_SUM;
}

static uint32_t hash_of(const circuit_program *p, const program_value *v)
{
    uint64_t hash = hash_step(0, (uint64_t)v->c << 32 | (uint32_t)v->op << 24 |
                                     (uint32_t)v->x << 16 | (uint32_t)v->y << 8 | v->z);
    if (!has_terms(v))
        return (uint32_t)(hash_step(hash, (uint64_t)v->a << 32 | v->b) >> 32);
    for (const tape_term *t = p->terms.items + v->a; t < p->terms.items + v->a + v->b; t++) {
        hash = hash_step(hash, (uint64_t)t->slot << 16 | (unsigned)t->up << 8 | t->down);
        hash = hash_step(hash, (uint64_t)t->coefficient);
    }
    return (uint32_t)(hash >> 32);
}

static bool same_value(const circuit_program *p, const program_value *u, const program_value *v)
{
    if (u->op != v->op || u->x != v->x || u->y != v->y || u->z != v->z || u->b != v->b ||
        u->c != v->c)
        return false;
    if (!has_terms(u))
        return u->a == v->a;
    return memcmp(p->terms.items + u->a, p->terms.items + v->a, u->b * sizeof(tape_term)) == 0;
}

/* A bucket has a value's hash in its high half, and 1 + the value in its low one. The search starts
 * at a place that follows the newest operand, since most values use one that was just made, and
 * those buckets are in the cache. A value with very many users overflows to anywhere. */
enum { NEAR_BUCKETS = 64, NEAR_PROBES = 4 };

/* The bucket that holds the value, or the empty one where it belongs. */
static uint64_t *bucket_of(const circuit_program *p, const program_value *v, uint32_t hash)
{
    uint32_t newest = v->a > v->b ? v->a : v->b;
    if (has_terms(v))
        newest = v->b ? p->terms.items[v->a + v->b - 1].slot : 0;
    uint32_t at = 2 * newest + hash % NEAR_BUCKETS;
    for (unsigned probe = 0;; probe++, at++) {
        at = probe == NEAR_PROBES ? hash : at;
        uint64_t *bucket = &p->buckets[at & (p->bucket_count - 1)];
        if (*bucket == 0 ||
            (*bucket >> 32 == hash && same_value(p, &p->values.items[(uint32_t)*bucket - 1], v)))
            return bucket;
    }
}

static bool make_room(circuit_program *p)
{
    if (p->values.count >= p->bucket_count / 2) {
        const uint32_t count = p->bucket_count ? 2 * p->bucket_count : 1024;
        uint64_t *buckets = count ? calloc(count, sizeof *buckets) : NULL;
        if (!buckets)
            return false;
        free(p->buckets);
        p->buckets = buckets;
        p->bucket_count = count;
        for (uint32_t i = 0; i < p->values.count; i++) {
            const uint32_t hash = hash_of(p, &p->values.items[i]);
            *bucket_of(p, &p->values.items[i], hash) = (uint64_t)hash << 32 | (i + 1);
        }
    }
    return ARRAY_RESERVE(p->values, p->values.count + 1);
}

uint32_t program_add(circuit_program *p, program_value value)
{
    p->out_of_memory = p->out_of_memory || !make_room(p);
    if (p->out_of_memory)
        return VALUE_ZERO;
    const uint32_t hash = hash_of(p, &value);
    uint64_t *bucket = bucket_of(p, &value, hash);
    if (*bucket == 0) {
        p->values.items[p->values.count++] = value;
        *bucket = (uint64_t)hash << 32 | p->values.count;
    } else if (has_terms(&value)) {
        p->terms.count = value.a;
    }
    return (uint32_t)*bucket - 1;
}

uint32_t program_add_bit(circuit_program *p, tape_op op, uint32_t a, uint32_t b, unsigned x)
{
    return program_add(p, (program_value){.op = op, .x = (uint8_t)x, .a = a, .b = b, .high = 1});
}

uint32_t program_add_wide(circuit_program *p, tape_op op, uint32_t a, uint32_t b, unsigned x)
{
    return program_add(
        p, (program_value){.op = op, .x = (uint8_t)x, .a = a, .b = b, .high = p->fr->prime.bits});
}

void program_start(circuit_program *p, const arith_field *fr)
{
    *p = (circuit_program){.fr = fr};
    program_word(p, 0);
    program_word(p, 1);
}

void program_free(circuit_program *p)
{
    free(p->values.items);
    free(p->terms.items);
    free(p->tables.items);
    constants_free(&p->constants);
    free(p->buckets);
    free(p->sum.items);
    free(p->wires);
    *p = (circuit_program){0};
}

/* ---- Constants and types ----------------------------------------------------------------- */

uint32_t program_word(circuit_program *p, int64_t constant)
{
    return program_add(p, (program_value){.op = PROGRAM_WORD,
                                          .a = (uint32_t)constant,
                                          .b = (uint32_t)(constant >> 32),
                                          .low = constant,
                                          .high = constant});
}

static uint32_t wide_constant(circuit_program *p, const plain_number *constant)
{
    uint32_t index = 0;
    p->out_of_memory |= !constants_intern(&p->constants, constant, &index);
    return program_add(
        p, (program_value){.op = PROGRAM_WIDE, .a = index, .high = plain_bit_length(constant)});
}

uint32_t program_constant(circuit_program *p, const plain_number *constant)
{
    int64_t small;
    return plain_to_small(&p->fr->prime, constant, &small) ? program_word(p, small)
                                                           : wide_constant(p, constant);
}

bool value_is_constant(const circuit_program *p, uint32_t value, plain_number *constant)
{
    const program_value *v = &p->values.items[value];
    if (v->op == PROGRAM_WORD)
        *constant = plain_from_signed(&p->fr->prime, v->low);
    else if (v->op == PROGRAM_WIDE)
        *constant = p->constants.values.items[v->a];
    return v->op >= PROGRAM_WORD;
}

uint32_t program_widen(circuit_program *p, uint32_t value)
{
    plain_number constant;
    if (is_wide(p, value))
        return value;
    if (value_is_constant(p, value, &constant))
        return wide_constant(p, &constant);
    return program_add(p,
                       (program_value){.op = TAPE_WIDEN, .a = value, .high = value_bits(p, value)});
}

uint32_t value_unwidened(const circuit_program *p, uint32_t value)
{
    return value_at(p, value).op == TAPE_WIDEN ? value_at(p, value).a : value;
}

unsigned value_bits(const circuit_program *p, uint32_t value)
{
    const program_value *v = &p->values.items[value];
    if (is_wide(p, value))
        return (unsigned)v->high;
    const uint64_t high = (uint64_t)v->high;
    return v->low < 0 ? p->fr->prime.bits : (unsigned)limbs_bit_length(1, &high);
}

/* ---- Slices ------------------------------------------------------------------------------ */

bool value_as_slice(const circuit_program *p, uint32_t value, bit_slice *slice)
{
    const program_value *v = &p->values.items[value];
    if (v->op != TAPE_SLICE && v->op != TAPE_WIDE_BITS && v->op != TAPE_WIDE_SLICE)
        return false;
    *slice = (bit_slice){v->a, v->x, v->y};
    const program_value *limb = &p->values.items[v->a];
    if (limb->op == TAPE_WIDE_BITS && limb->y == 64)
        *slice = (bit_slice){limb->a, (uint16_t)(limb->x + v->x), v->y};
    return true;
}

static uint32_t add_slice(circuit_program *p, tape_op op, uint32_t of, unsigned shift,
                          unsigned width)
{
    program_value v = {.op = op, .x = (uint8_t)shift, .y = (uint8_t)width, .a = of};
    v.low = width == 64 && op == TAPE_WIDE_BITS ? INT64_MIN : 0;
    v.high = op == TAPE_WIDE_SLICE ? width : width == 64 ? INT64_MAX : (INT64_C(1) << width) - 1;
    return program_add(p, v);
}

uint32_t program_cut(circuit_program *p, bit_slice slice)
{
    const bool wide = is_wide(p, slice.root);
    const unsigned bits = wide || is_natural_word(p, slice.root) ? value_bits(p, slice.root) : 64;
    const unsigned shift = slice.shift;
    if (shift >= bits || slice.width == 0)
        return VALUE_ZERO;
    const unsigned width = slice.width < bits - shift ? slice.width : bits - shift;
    if (width == bits && (!wide || width > SMALL_BITS))
        return slice.root;
    if (!wide)
        return add_slice(p, TAPE_SLICE, slice.root, shift, width);
    if (width > SMALL_BITS)
        return add_slice(p, TAPE_WIDE_SLICE, slice.root, shift, width);
    if (shift % 64 + width > 64)
        return add_slice(p, TAPE_WIDE_BITS, slice.root, shift, width);
    /* The bits of one limb go through one word, so that they can be handled together. */
    const uint32_t limb = add_slice(p, TAPE_WIDE_BITS, slice.root, shift / 64 * 64, 64);
    return add_slice(p, TAPE_SLICE, limb, shift % 64, width);
}

uint32_t program_slice(circuit_program *p, uint32_t value, unsigned shift, unsigned width)
{
    bit_slice outer;
    if (!value_as_slice(p, value, &outer)) {
        /* The bits of a negative word are those of r less its magnitude. */
        const uint32_t root = is_natural_word(p, value) ? value : program_widen(p, value);
        outer = (bit_slice){root, 0, (uint16_t)p->fr->prime.bits};
    }
    if (shift >= outer.width)
        return VALUE_ZERO;
    width = width < outer.width - shift ? width : outer.width - shift;
    const bit_slice inner = {outer.root, (uint16_t)(outer.shift + shift), (uint16_t)width};
    return value_unwidened(p, program_cut(p, inner));
}
