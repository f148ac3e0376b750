/* Matrices shaped like those of real circuits, as the records of a .zkey. */
#ifndef TOOLS_SYNTHETIC_CIRCUITS_H
#define TOOLS_SYNTHETIC_CIRCUITS_H

#include "tools/synthetic/shapes.h"

typedef enum circuit_kind {
    CIRCUIT_DENSE, /* A chain of squarings. */
    CIRCUIT_BITS,  /* A hash: gates on a few bits, and now and then a sum of words. */
    CIRCUIT_LIMBS, /* Big integers: gates, and polynomials of limbs at a point. */
    CIRCUIT_KINDS
} circuit_kind;

/* It has as many wires as rows: at least two, of which wire 1 is public. */
typedef struct circuit {
    circuit_kind kind;
    uint64_t rows;
    uint32_t log2_domain;
} circuit;

uint64_t circuit_record_count(const circuit *c);

void circuit_make_witness(const maker *m, const circuit *c, scalar *witness, uint64_t *state);

/* Writes the records, and the first `rows` scalars of each matrix times the witness. */
void circuit_make_records(const maker *m, const circuit *c, uint8_t *records, const scalar *witness,
                          scalar *a, scalar *b, uint64_t *state);

#endif
