/* What tracing records: each operation of the circuit that depends on its inputs, in order, with no
 * branch or loop left. A node is named by its index, and its operands come before it. */
#ifndef LIB_WITNESS_TRACE_GRAPH_H
#define LIB_WITNESS_TRACE_GRAPH_H

#include "lib/witness/calculator.h"
#include "lib/witness/trace/constants.h"

/* Below OPERATORS: a op b. Any number but zero counts as true. */
enum {
    GRAPH_SELECT = OPERATORS, /* a ? b : c */
    GRAPH_CHECK,              /* The tape declines the inputs unless a. */
    GRAPH_CONSTANT,           /* Constant a. */
    GRAPH_INPUT               /* Input a. */
};

/* The first nodes. NODE_STALE stands for what an arm of a branch left above the top of the stack,
 * and for whatever is computed from that. Copying it is common and harmless, but no wire or check
 * may depend on it. */
enum { NODE_ZERO, NODE_ONE, NODE_STALE, NODE_FIRST_INPUT };

/* An operand that the operation lacks is NODE_ZERO. */
typedef struct graph_node {
    uint32_t op, a, b, c;
} graph_node;

typedef struct trace_graph {
    const arith_field *fr;
    ARRAY_OF(graph_node) nodes;
    constant_pool constants;
    ARRAY_OF(uint32_t) constant_nodes;
    uint32_t *wires; /* The node of each. */
    uint32_t guards;
    uint32_t max_nodes;
    bool full; /* A node was past the limit or the memory, and NODE_ZERO stood in for it. */
} trace_graph;

/* Runs the module on symbols. graph_free is safe after a failure. In: the samples satisfy it. */
snarkplug_status graph_trace(trace_graph *graph, const circom_module *module,
                             const trace_args *args, snarkplug_error *error);

void graph_start(trace_graph *graph, const module_info *info);
void graph_free(trace_graph *graph);

uint32_t graph_add(trace_graph *graph, uint32_t op, uint32_t a, uint32_t b, uint32_t c);
uint32_t graph_constant(trace_graph *graph, const plain_number *value);

/* NULL unless the node is a constant. */
static inline const plain_number *graph_value(const trace_graph *graph, uint32_t node)
{
    const graph_node *n = &graph->nodes.items[node];
    return n->op == GRAPH_CONSTANT ? &graph->constants.values.items[n->a] : NULL;
}

/* A number that the node's value, from 0 to r - 1, never passes. UINT32_MAX if none is evident. */
uint32_t graph_upper_bound(const trace_graph *graph, uint32_t node);

/* ---- Samples ----------------------------------------------------------------------------- */

/* The values of the nodes for one array of inputs, computed as far as they have been asked for. */
typedef struct graph_sample {
    const void *inputs;
    ARRAY_OF(int64_t) values; /* A small value, or else 2^SMALL_BITS + its index in `large`. */
    ARRAY_OF(plain_number) large;
} graph_sample;

/* Sets `full` when out of memory. */
plain_number sample_value(graph_sample *sample, trace_graph *graph, uint32_t node);

/* Wipes it. */
void sample_free(graph_sample *sample);

#endif
