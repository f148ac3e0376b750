/* Functions of a few bits.
 *
 * Circuits spell logic as polynomials, such as a + b - 2ab for XOR. Intervals cannot tell that the
 * result is a bit, but the eight cases of three bits can, and then the whole polynomial is one
 * operation.
 *
 * That operation is made on whole words. The function f(A_i, B_j, C_k) of bits of the words A, B
 * and C is bit i of f(A, B rotated by j - i, C rotated by k - i). Neighbouring bits of a hash's
 * state have the same rotations, so they all find the same operation, and a circuit written bit by
 * bit runs a word at a time. */
#include "lib/witness/optimise/program.h"

#include <string.h>

/* An operand has three bits at most, and a negated bit brings its source along. */
enum { MAX_SUPPORT = TABLE_BITS * (2 * MAX_TABLE_OPERANDS + MAX_TABLE_DEPTH) };

/* The cases in which each bit of a table is set. */
static const uint8_t case_masks[TABLE_BITS] = {0xaa, 0xcc, 0xf0};

/* The bits that some operands depend on, in rising order, so that a bit follows its sources. */
typedef struct bit_support {
    unsigned count;
    uint64_t bits[MAX_SUPPORT];
    uint8_t masks[MAX_SUPPORT];
} bit_support;

static uint64_t place_of(uint32_t word, uint64_t index)
{
    return (uint64_t)word * 64 + index % 64;
}

uint64_t bit_place(const circuit_program *p, uint32_t bit)
{
    const program_value *v = &p->values.items[bit];
    return v->op == TAPE_SLICE ? place_of(v->a, v->x) : place_of(bit, 0);
}

/* A word that is a single bit has only zeros above it, whatever operation made that bit. */
static uint64_t source_place(const circuit_program *p, uint32_t word, uint64_t index)
{
    return is_bit(p, word) && index % 64 > 0 ? place_of(VALUE_ZERO, 0) : place_of(word, index);
}

/* Whether a bit is a logic operation, and then its operands. Fewer than three repeat the first. */
static bool sources_of(const circuit_program *p, uint64_t bit, uint64_t sources[TABLE_BITS])
{
    const program_value *v = &p->values.items[bit / 64];
    if (v->op != TAPE_LOGIC && v->op != TAPE_BIT_LOGIC)
        return false;
    sources[0] = source_place(p, v->a, bit);
    sources[1] = source_place(p, v->b, bit + v->x);
    sources[2] = source_place(p, v->c, bit + v->y);
    return true;
}

static unsigned support_find(const bit_support *s, uint64_t bit)
{
    unsigned i = 0;
    while (i < s->count && s->bits[i] != bit)
        i++;
    return i;
}

static void support_insert(bit_support *s, uint64_t bit)
{
    if (support_find(s, bit) < s->count)
        return;
    unsigned i = s->count++;
    for (; i > 0 && s->bits[i - 1] > bit; i--)
        s->bits[i] = s->bits[i - 1];
    s->bits[i] = bit;
}

static void support_add(const circuit_program *p, bit_support *s, uint64_t bit)
{
    uint64_t sources[TABLE_BITS];
    support_insert(s, bit);
    if (sources_of(p, bit, sources) && sources[1] == sources[0] && sources[2] == sources[0])
        support_insert(s, sources[0]);
}

/* The cases in which bit i of the support is set, if the bits before it decide that. */
static bool derive_mask(const circuit_program *p, bit_support *s, unsigned i)
{
    uint64_t sources[TABLE_BITS], masks[TABLE_BITS];
    if (!sources_of(p, s->bits[i], sources))
        return false;
    for (unsigned j = 0; j < TABLE_BITS; j++) {
        const unsigned at = support_find(s, sources[j]);
        if (at >= i)
            return false;
        masks[j] = s->masks[at];
    }
    const uint8_t z = p->values.items[s->bits[i] / 64].z;
    s->masks[i] = (uint8_t)apply_truth_table(z, masks[0], masks[1], masks[2]);
    return true;
}

/* A constant, a bit, or a value that has a table. */
static bool table_of(const circuit_program *p, uint32_t value, bit_table *table)
{
    const program_value *v = &p->values.items[value];
    if (v->op == PROGRAM_WORD)
        *table = (bit_table){.count = 0, .cases = {v->low}};
    else if (is_bit(p, value))
        *table = (bit_table){.count = 1, .bits = {bit_place(p, value)}, .cases = {0, 1}};
    else if (v->table)
        *table = p->tables.items[v->table - 1];
    else
        return false;
    return true;
}

/* Adds the sources of the newest logic bit that is not derived yet. False if there is none. */
static bool support_deepen(const circuit_program *p, bit_support *s)
{
    uint64_t sources[TABLE_BITS];
    for (unsigned i = s->count; i-- > 0;) {
        const unsigned before = s->count;
        if (sources_of(p, s->bits[i], sources))
            for (unsigned j = 0; j < TABLE_BITS; j++)
                support_insert(s, sources[j]);
        if (s->count > before)
            return true;
    }
    return false;
}

bool table_start(const circuit_program *p, const uint32_t *operands, unsigned count, unsigned depth,
                 bit_table *table, int64_t cases[][TABLE_CASES])
{
    bit_table own[MAX_TABLE_OPERANDS];
    bit_support s;
    s.count = 0;
    memset(s.masks, 0, sizeof s.masks);
    for (unsigned i = 0; i < count; i++) {
        if (!table_of(p, operands[i], &own[i]))
            return false;
        for (unsigned j = 0; j < own[i].count; j++)
            support_add(p, &s, own[i].bits[j]);
    }
    while (depth-- > 0)
        if (!support_deepen(p, &s))
            return false;
    table->count = 0;
    for (unsigned i = 0; i < s.count; i++) {
        if (derive_mask(p, &s, i))
            continue;
        if (table->count == TABLE_BITS)
            return false;
        s.masks[i] = case_masks[table->count];
        table->bits[table->count++] = s.bits[i];
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned masks[TABLE_BITS] = {0};
        for (unsigned j = 0; j < own[i].count; j++)
            masks[j] = s.masks[support_find(&s, own[i].bits[j])];
        for (unsigned k = 0; k < TABLE_CASES; k++)
            cases[i][k] = own[i].cases[(masks[0] >> k & 1) | (masks[1] >> k & 1) << 1 |
                                       (masks[2] >> k & 1) << 2];
    }
    return true;
}

/* Leaves out the bits that make no difference. */
static bit_table without_idle_bits(const bit_table *table)
{
    bit_table kept = {0};
    unsigned weights[TABLE_BITS] = {0};
    for (unsigned j = 0; j < table->count; j++) {
        bool matters = false;
        for (unsigned k = 0; k < TABLE_CASES; k++)
            matters |= table->cases[k] != table->cases[k ^ 1U << j];
        if (matters) {
            weights[kept.count] = 1U << j;
            kept.bits[kept.count++] = table->bits[j];
        }
    }
    for (unsigned k = 0; k < TABLE_CASES; k++)
        kept.cases[k] =
            table->cases[(k & 1) * weights[0] + (k >> 1 & 1) * weights[1] + (k >> 2) * weights[2]];
    return kept;
}

uint32_t table_to_value(circuit_program *p, const bit_table *table)
{
    const bit_table t = without_idle_bits(table);
    if (t.count == 0)
        return program_word(p, t.cases[0]);
    unsigned z = 0;
    for (unsigned k = 0; k < TABLE_CASES; k++) {
        if (t.cases[k] != 0 && t.cases[k] != 1)
            return NO_VALUE;
        z |= (unsigned)t.cases[k] << k;
    }
    const uint64_t first = t.bits[0], second = t.count > 1 ? t.bits[1] : first,
                   third = t.count > 2 ? t.bits[2] : first;
    program_value logic = {.op = TAPE_LOGIC,
                           .x = (uint8_t)((second - first) % 64),
                           .y = (uint8_t)((third - first) % 64),
                           .z = (uint8_t)z,
                           .a = (uint32_t)(first / 64),
                           .b = (uint32_t)(second / 64),
                           .c = (uint32_t)(third / 64),
                           .low = INT64_MIN,
                           .high = INT64_MAX};
    if (is_bit(p, logic.a) && is_bit(p, logic.b) && is_bit(p, logic.c)) {
        logic.op = TAPE_BIT_LOGIC;
        logic.low = 0;
        logic.high = 1;
    }
    const uint32_t word = z == case_masks[0] ? logic.a : program_add(p, logic);
    return program_cut(p, (bit_slice){word, (uint16_t)(first % 64), 1});
}

void table_attach(circuit_program *p, uint32_t value, const bit_table *table)
{
    program_value *v = &p->values.items[value];
    if (v->table || v->op == PROGRAM_WORD || is_wide(p, value) || is_bit(p, value))
        return;
    p->out_of_memory |= !ARRAY_PUSH(p->tables, without_idle_bits(table));
    if (p->out_of_memory)
        return;
    v->table = p->tables.count;
    v->low = v->high = table->cases[0];
    for (unsigned k = 1; k < TABLE_CASES; k++) {
        v->low = table->cases[k] < v->low ? table->cases[k] : v->low;
        v->high = table->cases[k] > v->high ? table->cases[k] : v->high;
    }
}

uint32_t program_logic(circuit_program *p, uint8_t z, uint32_t a, uint32_t b)
{
    /* A bit that only one operand can have is in the result only if z lets it through. */
    const uint64_t a_mask = (UINT64_C(1) << value_bits(p, a)) - 1;
    const uint64_t b_mask = (UINT64_C(1) << value_bits(p, b)) - 1;
    const int64_t high = (int64_t)((a_mask & b_mask) | (z & 2 ? a_mask : 0) | (z & 4 ? b_mask : 0));
    const uint32_t word = program_add(
        p, (program_value){.op = TAPE_LOGIC, .z = z, .a = a, .b = b, .c = a, .high = high});
    /* table_to_value may have made the same word, only to hold bits. */
    if (!p->out_of_memory && p->values.items[word].low < 0) {
        p->values.items[word].low = 0;
        p->values.items[word].high = high;
    }
    return word;
}
