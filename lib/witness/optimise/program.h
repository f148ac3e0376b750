/* The optimiser's form of a circuit: a tape's operations as typed values, before they have slots.
 *
 * Each function that makes a value first simplifies it, and then gives an equal one that exists
 * already, if there is one. Values that nothing needs are dropped only at the end, so a value can
 * serve merely as a description that later ones look through. */
#ifndef LIB_WITNESS_OPTIMISE_PROGRAM_H
#define LIB_WITNESS_OPTIMISE_PROGRAM_H

#include "lib/witness/tape/tape.h"
#include "lib/witness/trace/graph.h"

/* Beside the tape's operations. A word has its value in `low`, and a wide is constant a. */
enum { PROGRAM_WORD = TAPE_OPS, PROGRAM_WIDE };

/* The first values. */
enum { VALUE_ZERO, VALUE_ONE };

#define NO_VALUE UINT32_MAX

typedef struct program_value {
    uint8_t op, x, y, z; /* As in tape_instruction, but with values for slots. */
    uint32_t a, b, c;
    /* A word lies from `low` to `high`, which are small unless it only holds bits for others to cut
     * out. A wide is below 2^high. */
    int64_t low, high;
    uint32_t table;    /* 1 + the index of its bit_table, or 0. */
    uint32_t narrowed; /* An equal value of a smaller range, given the checks so far; or 0. */
} program_value;

/* A function of up to three bits, each of which is 64 word + index. Bit j of a case is the value of
 * `bits[j]` in it, and the cases past the last repeat the first ones. */
enum { TABLE_BITS = 3, TABLE_CASES = 1 << TABLE_BITS };

typedef struct bit_table {
    unsigned count;
    uint64_t bits[TABLE_BITS];
    int64_t cases[TABLE_CASES];
} bit_table;

/* Bits `shift` to `shift + width - 1` of `root`, read from 0 to r - 1. */
typedef struct bit_slice {
    uint32_t root;
    uint16_t shift, width;
} bit_slice;

typedef struct pending_term {
    bit_slice slice; /* Of width 0 for the whole of the root. */
    plain_number coefficient;
} pending_term;

typedef struct circuit_program {
    const arith_field *fr;
    ARRAY_OF(program_value) values;
    ARRAY_OF(tape_term) terms; /* With values for slots, and constants for coefficients. */
    ARRAY_OF(bit_table) tables;
    constant_pool constants;
    uint64_t *buckets; /* A hash table of the values. */
    uint32_t bucket_count;
    ARRAY_OF(pending_term) sum; /* The sum being gathered, and its constant term. */
    plain_number sum_constant;
    uint32_t *wires;
    uint32_t guards;
    bool out_of_memory; /* VALUE_ZERO has stood in for something. */
} circuit_program;

/* Turns a graph into a program. program_free is safe after a failure. */
snarkplug_status program_lower(circuit_program *p, const trace_graph *graph,
                               const module_info *info, const trace_args *args,
                               snarkplug_error *error);

/* Lays out the values that the wires and the checks need. False when out of memory. */
bool program_emit(const circuit_program *p, const module_info *info, tape_content *content);

/* ---- Values (program.c) ------------------------------------------------------------------ */

void program_start(circuit_program *p, const arith_field *fr);
void program_free(circuit_program *p);

/* Adds a value as it is, unless it exists. A sum's terms are the last of `terms`. */
uint32_t program_add(circuit_program *p, program_value value);

/* The same for the commonest shapes: a bit, and a wide of any size. */
uint32_t program_add_bit(circuit_program *p, tape_op op, uint32_t a, uint32_t b, unsigned x);
uint32_t program_add_wide(circuit_program *p, tape_op op, uint32_t a, uint32_t b, unsigned x);

static inline program_value value_at(const circuit_program *p, uint32_t value)
{
    return p->values.items[value];
}

static inline bool is_wide(const circuit_program *p, uint32_t value)
{
    const uint8_t op = p->values.items[value].op;
    return op == PROGRAM_WIDE || (op >= TAPE_INPUT && op < TAPE_CHECK);
}

static inline bool is_natural_word(const circuit_program *p, uint32_t value)
{
    return !is_wide(p, value) && p->values.items[value].low >= 0;
}

static inline bool is_bit(const circuit_program *p, uint32_t value)
{
    return is_natural_word(p, value) && p->values.items[value].high <= 1;
}

uint32_t program_word(circuit_program *p, int64_t constant);
uint32_t program_constant(circuit_program *p, const plain_number *constant);
bool value_is_constant(const circuit_program *p, uint32_t value, plain_number *constant);

/* The value as a wide, to be an operand; and the reverse. */
uint32_t program_widen(circuit_program *p, uint32_t value);
uint32_t value_unwidened(const circuit_program *p, uint32_t value);

/* A b for which the value, read from 0 to r - 1, is below 2^b. */
unsigned value_bits(const circuit_program *p, uint32_t value);

/* (value >> shift) mod 2^width. It is a word wherever it fits one. */
uint32_t program_slice(circuit_program *p, uint32_t value, unsigned shift, unsigned width);

/* The same for a root that value_as_slice gave, which may be a word that only holds bits. */
uint32_t program_cut(circuit_program *p, bit_slice slice);

bool value_as_slice(const circuit_program *p, uint32_t value, bit_slice *slice);

/* ---- Functions of a few bits (bits.c) ---------------------------------------------------- */

enum { MAX_TABLE_OPERANDS = 6, MAX_TABLE_DEPTH = 2 };

/* If the operands depend on at most three bits between them, this lists those in `table`, and gives
 * each operand's value in each case. The caller fills in the table's own cases. It first looks
 * through `depth` logic operations, to the bits behind them. */
bool table_start(const circuit_program *p, const uint32_t *operands, unsigned count, unsigned depth,
                 bit_table *table, int64_t cases[][TABLE_CASES]);

/* The constant or the bit that the table describes, or NO_VALUE if it is neither. */
uint32_t table_to_value(circuit_program *p, const bit_table *table);

/* Remembers that a value, made in some other manner, equals the table. */
void table_attach(circuit_program *p, uint32_t value, const bit_table *table);

/* The truth table z on every bit of words that are not negative. */
uint32_t program_logic(circuit_program *p, uint8_t z, uint32_t a, uint32_t b);

/* The place of a bit, as in bit_table. */
uint64_t bit_place(const circuit_program *p, uint32_t bit);

/* ---- Linear combinations (sums.c) -------------------------------------------------------- */

/* sum_finish gives the sum of the terms that were added since it last did. */
void sum_add(circuit_program *p, uint32_t value, const plain_number *coefficient);
uint32_t sum_finish(circuit_program *p);

/* ---- circom's operators (operations.c) --------------------------------------------------- */

uint32_t program_operator(circuit_program *p, circom_operator op, uint32_t a, uint32_t b);
uint32_t program_select(circuit_program *p, uint32_t condition, uint32_t a, uint32_t b);

/* value < 2^bits, read from 0 to r - 1. */
uint32_t program_fits(circuit_program *p, uint32_t value, unsigned bits);

/* Later values may rely on the condition, since the tape declines where it is false. */
void program_check(circuit_program *p, uint32_t condition);

#endif
