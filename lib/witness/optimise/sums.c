/* Linear combinations, each as one operation or a few.
 *
 * Circuits take numbers apart into bits and add the bits up again, so the terms are kept as slices
 * of their roots, and neighbouring slices join: c x_[i, j) + c 2^(j - i) x_[j, k) = c x_[i, k). */
#include "lib/witness/optimise/program.h"

#include <stdlib.h>

static const plain_number one = {{1}};

static plain_number times(const circuit_program *p, const plain_number *a, const plain_number *b)
{
    return plain_equal(a, &one) ? *b : operator_apply(p->fr, OPERATOR_MUL, a, b);
}

static void accumulate(const circuit_program *p, plain_number *total, const plain_number *a)
{
    *total = operator_apply(p->fr, OPERATOR_ADD, total, a);
}

void sum_add(circuit_program *p, uint32_t value, const plain_number *coefficient)
{
    pending_term term = {{value, 0, 0}, *coefficient};
    plain_number factor, constant = {{0}};
    const program_value v = value_at(p, value);
    const bool is_constant = value_is_constant(p, value, &constant);
    if (!is_constant && v.op == TAPE_MULTIPLY_ADD && value_is_constant(p, v.b, &factor) &&
        value_is_constant(p, v.c, &constant))
        term = (pending_term){{v.a, 0, 0}, times(p, coefficient, &factor)};
    if (!plain_is_zero(&constant)) {
        constant = times(p, coefficient, &constant);
        accumulate(p, &p->sum_constant, &constant);
    }
    if (is_constant)
        return;
    value_as_slice(p, term.slice.root, &term.slice);
    p->out_of_memory |= !ARRAY_PUSH(p->sum, term);
}

/* ---- Joining terms ----------------------------------------------------------------------- */

static uint64_t term_key(const pending_term *t)
{
    return (uint64_t)t->slice.root << 32 | (uint32_t)t->slice.shift << 16 | t->slice.width;
}

static int compare_terms(const void *a, const void *b)
{
    return (term_key(a) > term_key(b)) - (term_key(a) < term_key(b));
}

static bool continues(const circuit_program *p, const pending_term *low, const pending_term *high)
{
    const bit_slice a = low->slice, b = high->slice;
    if (a.root != b.root || a.width == 0 || b.shift != a.shift + a.width ||
        (!is_wide(p, a.root) && a.width + b.width > SMALL_BITS))
        return false;
    const plain_number weight = plain_power_of_two(a.width);
    const plain_number expected = times(p, &low->coefficient, &weight);
    return plain_equal(&expected, &high->coefficient);
}

/* Leaves each term with a whole value as its root, and a coefficient that is not zero. */
static void join_terms(circuit_program *p)
{
    pending_term *terms = p->sum.items;
    if (p->sum.count > 1)
        qsort(terms, p->sum.count, sizeof *terms, compare_terms);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->sum.count;) {
        pending_term term = terms[i++];
        while (i < p->sum.count && term_key(&terms[i]) == term_key(&term))
            accumulate(p, &term.coefficient, &terms[i++].coefficient);
        if (kept > 0 && continues(p, &terms[kept - 1], &term))
            terms[kept - 1].slice.width += term.slice.width;
        else if (!plain_is_zero(&term.coefficient))
            terms[kept++] = term;
    }
    p->sum.count = kept;
    for (uint32_t i = 0; i < kept; i++)
        if (terms[i].slice.width > 0)
            terms[i].slice.root = value_unwidened(p, program_cut(p, terms[i].slice));
}

/* ---- Words ------------------------------------------------------------------------------- */

/* The terms that can be added up in a word, which come first in the sum. */
typedef struct word_part {
    uint32_t count;
    int64_t constant, low, high;
} word_part;

static int64_t small_coefficient(const circuit_program *p, const pending_term *term)
{
    int64_t small;
    return plain_to_small(&p->fr->prime, &term->coefficient, &small) ? small : 0;
}

static word_part take_word_part(circuit_program *p)
{
    word_part part = {0};
    if (plain_to_small(&p->fr->prime, &p->sum_constant, &part.constant))
        p->sum_constant = (plain_number){{0}};
    else
        part.constant = 0;
    part.low = part.high = part.constant;
    for (uint32_t i = 0; i < p->sum.count; i++) {
        const pending_term term = p->sum.items[i];
        const program_value v = value_at(p, term.slice.root);
        const __int128 c = small_coefficient(p, &term);
        const __int128 low = part.low + c * (c < 0 ? v.high : v.low);
        const __int128 high = part.high + c * (c < 0 ? v.low : v.high);
        if (c == 0 || is_wide(p, term.slice.root) || !is_small(low) || !is_small(high))
            continue;
        part.low = (int64_t)low;
        part.high = (int64_t)high;
        p->sum.items[i] = p->sum.items[part.count];
        p->sum.items[part.count++] = term;
    }
    return part;
}

static bool tabulate(const circuit_program *p, const word_part *part, unsigned depth,
                     bit_table *table)
{
    uint32_t operands[MAX_TABLE_OPERANDS];
    int64_t cases[MAX_TABLE_OPERANDS][TABLE_CASES];
    if (part->count > MAX_TABLE_OPERANDS)
        return false;
    for (uint32_t i = 0; i < part->count; i++)
        operands[i] = p->sum.items[i].slice.root;
    if (!table_start(p, operands, part->count, depth, table, cases))
        return false;
    for (unsigned k = 0; k < TABLE_CASES; k++)
        table->cases[k] = part->constant;
    for (uint32_t i = 0; i < part->count; i++) {
        const int64_t coefficient = small_coefficient(p, &p->sum.items[i]);
        for (unsigned k = 0; k < TABLE_CASES; k++)
            table->cases[k] += coefficient * cases[i][k];
    }
    return true;
}

static uint32_t add_word_sum(circuit_program *p, const word_part *part)
{
    const pending_term *terms = p->sum.items;
    program_value sum = {.op = TAPE_MULTIPLY_ADD, .low = part->low, .high = part->high};
    sum.c = program_word(p, part->constant);
    /* One term and a constant, or two terms of which one has no factor, are a b + c. */
    for (uint32_t i = 0; i < part->count && part->count <= 2; i++) {
        const pending_term *other = &terms[part->count - 1 - i];
        if (part->count == 2 && (part->constant != 0 || !plain_equal(&other->coefficient, &one) ||
                                 value_at(p, other->slice.root).op == TAPE_SLICE))
            continue;
        sum.a = terms[i].slice.root;
        sum.b = program_word(p, small_coefficient(p, &terms[i]));
        sum.c = part->count == 2 ? other->slice.root : sum.c;
        return sum.b == VALUE_ONE && sum.c == VALUE_ZERO ? sum.a : program_add(p, sum);
    }
    sum.op = TAPE_SUM;
    sum.a = p->terms.count;
    sum.b = part->count;
    for (uint32_t i = 0; i < part->count; i++) {
        tape_term term = {.slot = terms[i].slice.root};
        const program_value v = value_at(p, term.slot);
        if (v.op == TAPE_SLICE)
            term = (tape_term){v.a, (uint8_t)(64 - v.x - v.y), (uint8_t)(64 - v.y), 0, 0};
        term.coefficient = small_coefficient(p, &terms[i]);
        p->out_of_memory |= !ARRAY_PUSH(p->terms, term);
    }
    return program_add(p, sum);
}

static uint32_t sum_of_words(circuit_program *p, const word_part *part)
{
    if (part->count == 0)
        return program_word(p, part->constant);
    bit_table table;
    const bool tabulated = tabulate(p, part, 0, &table);
    uint32_t sum = tabulated ? table_to_value(p, &table) : NO_VALUE;
    /* Two bits may exclude each other, as bc and a (b xor c) do, whose sum is the majority. */
    bit_table deeper;
    for (unsigned depth = 1; depth <= MAX_TABLE_DEPTH && part->high - part->low == 2; depth++)
        if (sum == NO_VALUE && tabulate(p, part, depth, &deeper))
            sum = table_to_value(p, &deeper);
    if (sum != NO_VALUE)
        return sum;
    sum = add_word_sum(p, part);
    if (tabulated)
        table_attach(p, sum, &table);
    return sum;
}

/* ---- Wides ------------------------------------------------------------------------------- */

static uint32_t add_wides(circuit_program *p, uint32_t total, uint32_t term, bool subtract)
{
    if (term == VALUE_ZERO || (total == VALUE_ZERO && !subtract))
        return total == VALUE_ZERO ? term : total;
    const uint32_t a = program_widen(p, total), b = program_widen(p, term);
    return program_add_wide(p, subtract ? TAPE_WIDE_SUBTRACT : TAPE_WIDE_ADD, a, b, 0);
}

/* The terms from `first` on, and then `words` and the constant. */
static uint32_t sum_of_wides(circuit_program *p, uint32_t first, uint32_t words)
{
    const pending_term *terms = p->sum.items;
    const uint32_t start = p->terms.count;
    for (uint32_t i = first; i < p->sum.count; i++) {
        if (llabs(small_coefficient(p, &terms[i])) == 1)
            continue;
        uint32_t index = 0;
        const uint32_t wide = program_widen(p, terms[i].slice.root);
        p->out_of_memory |= !constants_intern(&p->constants, &terms[i].coefficient, &index) ||
                            !ARRAY_PUSH(p->terms, (tape_term){.slot = wide, .coefficient = index});
    }
    uint32_t total = VALUE_ZERO;
    if (p->terms.count > start)
        total = program_add_wide(p, TAPE_WIDE_SUM, start, p->terms.count - start, 0);
    total = add_wides(p, total, words, false);
    total = add_wides(p, total, program_constant(p, &p->sum_constant), false);
    for (int sign = 1; sign >= -1; sign -= 2)
        for (uint32_t i = first; i < p->sum.count; i++)
            if (small_coefficient(p, &terms[i]) == sign)
                total = add_wides(p, total, terms[i].slice.root, sign < 0);
    return total;
}

uint32_t sum_finish(circuit_program *p)
{
    join_terms(p);
    const word_part part = take_word_part(p);
    uint32_t sum = sum_of_words(p, &part);
    if (part.count < p->sum.count || !plain_is_zero(&p->sum_constant))
        sum = sum_of_wides(p, part.count, sum);
    p->sum.count = 0;
    p->sum_constant = (plain_number){{0}};
    return sum;
}
