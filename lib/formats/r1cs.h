/* circom's constraint system. A witness w satisfies it if (A_i . w) (B_i . w) = C_i . w for every
 * row i of the three sparse matrices.
 *
 * The rows have no fixed length, so a file can only be read from its start. One pass therefore
 * makes an index of where each block of rows begins. After that, threads walk the blocks side by
 * side and read the terms where they lie:
 *
 *     r1cs_cursor cursor = r1cs_walk(&index, block, block + 1);
 *     for (r1cs_row row; r1cs_next_row(&cursor, &row);)
 *         for (uint32_t k = 0; k < row.sums[R1CS_A].count; k++)
 *             use(row.number, r1cs_wire(&row.sums[R1CS_A], k), r1cs_coefficient(...));
 */
#ifndef LIB_FORMATS_R1CS_H
#define LIB_FORMATS_R1CS_H

#include "lib/formats/curves.h"
#include "support/pool.h"

enum { R1CS_A, R1CS_B, R1CS_C, R1CS_MATRICES };

enum {
    R1CS_TERM_BYTES = 36, /* A u32 wire and a plain coefficient. */
    /* Long enough to hide a task's cost, and short enough to spread a small file over threads. */
    R1CS_BLOCK_ROWS = 1024
};

/* Its pointers lead into the input. */
typedef struct r1cs {
    const char *name;
    const arith_curve *curve;
    uint32_t wires; /* Wire 0 is the constant 1. The outputs and the public inputs follow it. */
    uint32_t outputs;
    uint32_t public_inputs;
    uint32_t private_inputs; /* As declared: circom gives no wire to one that is unused. */
    uint32_t publics;        /* The outputs and the public inputs together. */
    uint64_t labels;
    uint32_t constraints;
    uint32_t custom_gates;     /* How many kinds the file declares. */
    uint32_t custom_gate_uses; /* Constraints that are not in the matrices. */
    section rows;
} r1cs;

/* Checks the header and counts the custom gates. It reads no row, and allocates nothing. */
snarkplug_status r1cs_read(r1cs *circuit, const input_file *input, snarkplug_error *error);

/* Refuses a circuit that uses custom gates. Groth16 has none, so a key or a check made from the
 * matrices alone would leave those constraints out. */
snarkplug_status r1cs_check_no_custom_gates(const r1cs *circuit, snarkplug_error *error);

/* A key has the circuit's constraints, and then one more for wire 0 and for each public. */
static inline uint64_t key_constraints(const r1cs *circuit)
{
    return (uint64_t)circuit->constraints + circuit->publics + 1;
}

/* The key's domain is the least power of two that holds them, and at least 2. */
static inline uint32_t key_log2_domain(const r1cs *circuit)
{
    return 64 - (uint32_t)__builtin_clzll((key_constraints(circuit) - 1) | 1);
}

/* Where a block of rows starts in the file, and how many terms each matrix has before it. */
typedef struct r1cs_block {
    uint64_t offset;
    uint64_t terms_before[R1CS_MATRICES];
} r1cs_block;

typedef struct r1cs_index {
    const r1cs *circuit;
    size_t block_count; /* Block b starts at row b * R1CS_BLOCK_ROWS. */
    r1cs_block *blocks; /* There is one more after the last, which marks the end. */
    uint64_t terms[R1CS_MATRICES];
} r1cs_index;

/* Checks every row: that the rows fill their section exactly, that each wire exists, and that each
 * coefficient is below r. The refusal names the first bad row, counted from 0. The index takes 32
 * bytes a block. r1cs_index_free is safe after a failure, and on a zeroed struct. */
snarkplug_status r1cs_index_build(r1cs_index *index, const r1cs *circuit, thread_pool *pool,
                                  snarkplug_error *error);
void r1cs_index_free(r1cs_index *index);

/* One matrix's part of a row. Its terms are in no order, a coefficient may be zero, and the terms
 * of a wire that is repeated add up. */
typedef struct linear_combination {
    const uint8_t *terms;
    uint32_t count;
    uint32_t wires; /* The circuit's. */
} linear_combination;

typedef struct r1cs_row {
    uint32_t number;
    linear_combination sums[R1CS_MATRICES];
} r1cs_row;

typedef struct r1cs_cursor {
    section rest;
    uint32_t next_row, end_row, wires;
    uint64_t terms_left[R1CS_MATRICES];
} r1cs_cursor;

/* Starts a walk over the blocks from `first` up to, but not including, `end`.
 *
 * Another process may write to a mapped file after it was indexed. A walk then gives wrong terms or
 * ends early, which input_check_unchanged reveals. But it never leaves the file, names a wire that
 * does not exist, or gives more terms than the index counted. */
r1cs_cursor r1cs_walk(const r1cs_index *index, size_t first, size_t end);

/* False after the last row. */
bool r1cs_next_row(r1cs_cursor *cursor, r1cs_row *row);

static inline uint32_t r1cs_wire(const linear_combination *sum, uint32_t term)
{
    const uint32_t wire = load_u32(sum->terms + (size_t)term * R1CS_TERM_BYTES);
    return wire < sum->wires ? wire : 0;
}

/* A plain scalar, at no particular alignment. */
static inline const uint8_t *r1cs_coefficient(const linear_combination *sum, uint32_t term)
{
    return sum->terms + (size_t)term * R1CS_TERM_BYTES + sizeof(uint32_t);
}

#endif
