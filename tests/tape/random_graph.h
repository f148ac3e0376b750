/* Seeded random graphs, made of the shapes that the optimiser looks for and of near misses. */
#ifndef TESTS_TAPE_RANDOM_GRAPH_H
#define TESTS_TAPE_RANDOM_GRAPH_H

#include "lib/witness/optimise/program.h"

enum { RANDOM_INPUTS = 8 };

typedef struct random_graph {
    uint64_t state;
    module_info info;
    trace_graph graph;
    unsigned input_bits[RANDOM_INPUTS]; /* What the graph checks each input against, or 0. */
    ARRAY_OF(uint32_t) numbers, bits, wires;
} random_graph;

/* Odd seeds are on BLS12-381. */
void random_graph_make(random_graph *g, uint64_t seed, unsigned shapes);
void random_graph_free(random_graph *g);

/* Inputs at the edges of their ranges, and now and then past them. */
void random_graph_inputs(random_graph *g, plain_number inputs[RANDOM_INPUTS]);

/* Computes each node with operator_apply. False if a check fails. */
bool graph_evaluate(const random_graph *g, const plain_number *inputs, plain_number *wires);

/* Aborts on a failure. */
tape_content graph_compile(const random_graph *g);

#endif
