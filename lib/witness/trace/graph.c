#include "lib/witness/trace/graph.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Tracing and optimising take about this much for each node, and may use half of the memory. */
enum { BYTES_PER_NODE = 100, MAX_NODES = 1 << 30 };

static uint32_t append(trace_graph *graph, graph_node node)
{
    if (graph->nodes.count < graph->max_nodes && ARRAY_PUSH(graph->nodes, node))
        return graph->nodes.count - 1;
    graph->full = true;
    return NODE_ZERO;
}

void graph_start(trace_graph *graph, const module_info *info)
{
    const uint64_t affordable = usable_memory() / 2 / BYTES_PER_NODE;
    *graph = (trace_graph){.fr = &info->curve->fr,
                           .wires = calloc(info->wires, sizeof *graph->wires),
                           .max_nodes = affordable < MAX_NODES ? (uint32_t)affordable : MAX_NODES};
    graph->full = !graph->wires;
    graph_constant(graph, &(plain_number){{0}});
    graph_constant(graph, &(plain_number){{1}});
    /* A sample gives NODE_STALE the value 0. */
    append(graph, (graph_node){.op = OPERATOR_ADD});
    for (uint32_t i = 0; i < info->inputs; i++)
        append(graph, (graph_node){.op = GRAPH_INPUT, .a = i});
}

void graph_free(trace_graph *graph)
{
    free(graph->nodes.items);
    constants_free(&graph->constants);
    free(graph->constant_nodes.items);
    free(graph->wires);
    *graph = (trace_graph){0};
}

uint32_t graph_add(trace_graph *graph, uint32_t op, uint32_t a, uint32_t b, uint32_t c)
{
    if (a == NODE_STALE || b == NODE_STALE || c == NODE_STALE)
        return NODE_STALE;
    return append(graph, (graph_node){op, a, b, c});
}

uint32_t graph_constant(trace_graph *graph, const plain_number *value)
{
    uint32_t index = 0;
    graph->full = graph->full || !constants_intern(&graph->constants, value, &index);
    if (!graph->full && index == graph->constant_nodes.count) {
        const uint32_t node = append(graph, (graph_node){.op = GRAPH_CONSTANT, .a = index});
        graph->full |= !ARRAY_PUSH(graph->constant_nodes, node);
    }
    return graph->full ? NODE_ZERO : graph->constant_nodes.items[index];
}

/* Looks at most `depth` operations back. Each bound is below 2^32, so none of this wraps. */
static uint64_t upper_bound(const trace_graph *graph, uint32_t node, unsigned depth)
{
    const uint64_t none = UINT32_MAX;
    const graph_node *n = &graph->nodes.items[node];
    const plain_number *value = graph_value(graph, node);
    if (value)
        return plain_bit_length(value) <= 32 ? value->limbs[0] : none;
    if ((n->op >= OPERATOR_EQ && n->op <= OPERATOR_OR) || n->op == OPERATOR_NOT)
        return 1;
    if (depth == 0 || n->op > GRAPH_SELECT)
        return none;
    const uint64_t a = upper_bound(graph, n->op == GRAPH_SELECT ? n->c : n->a, depth - 1);
    const uint64_t b = upper_bound(graph, n->b, depth - 1);
    const uint64_t least = a < b ? a : b, most = a < b ? b : a;
    switch (n->op) {
    case OPERATOR_ADD:
        return a + b < none ? a + b : none;
    case OPERATOR_MUL:
        return most < none && a * b < none ? a * b : none;
    case OPERATOR_BIT_AND:
        return least;
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR:
        return UINT64_MAX >> __builtin_clzll(most | 1);
    case OPERATOR_REMAINDER:
        return b > 0 && b < none && b <= a ? b - 1 : a;
    case OPERATOR_QUOTIENT:
        return a;
    case OPERATOR_SHR:
        return b < none ? a : none;
    case GRAPH_SELECT:
        return most;
    default:
        return none;
    }
}

uint32_t graph_upper_bound(const trace_graph *graph, uint32_t node)
{
    return (uint32_t)upper_bound(graph, node, 6);
}

/* ---- Samples ----------------------------------------------------------------------------- */

static plain_number stored_value(const graph_sample *sample, const arith_field *fr, uint32_t node)
{
    const int64_t value = sample->values.items[node];
    return is_small(value) ? plain_from_signed(&fr->prime, value)
                           : sample->large.items[(uint32_t)value];
}

static bool evaluate(graph_sample *sample, const trace_graph *graph, uint32_t node)
{
    const graph_node *n = &graph->nodes.items[node];
    int64_t *values = sample->values.items;
    plain_number value;
    if (n->op == GRAPH_SELECT || n->op == GRAPH_CHECK) {
        values[node] = values[values[n->a] ? n->b : n->c];
        return true;
    }
    if (n->op == GRAPH_CONSTANT) {
        value = *graph_value(graph, node);
    } else if (n->op == GRAPH_INPUT) {
        memcpy(&value, (const uint8_t *)sample->inputs + (size_t)n->a * WIRE_BYTES, sizeof value);
    } else if (is_small(values[n->a]) && is_small(values[n->b]) &&
               operator_apply_small(n->op, values[n->a], values[n->b], &values[node])) {
        return true;
    } else {
        const plain_number a = stored_value(sample, graph->fr, n->a);
        const plain_number b = stored_value(sample, graph->fr, n->b);
        value = operator_apply(graph->fr, n->op, &a, &b);
    }
    if (plain_to_small(&graph->fr->prime, &value, &values[node]))
        return true;
    values[node] = (INT64_C(1) << SMALL_BITS) + sample->large.count;
    return ARRAY_PUSH(sample->large, value);
}

plain_number sample_value(graph_sample *sample, trace_graph *graph, uint32_t node)
{
    graph->full = graph->full || !ARRAY_RESERVE(sample->values, node + 1);
    while (!graph->full && sample->values.count <= node)
        graph->full = !evaluate(sample, graph, sample->values.count++);
    return graph->full ? (plain_number){{0}} : stored_value(sample, graph->fr, node);
}

void sample_free(graph_sample *sample)
{
    if (sample->values.items)
        explicit_bzero(sample->values.items, sample->values.count * sizeof(int64_t));
    if (sample->large.items)
        explicit_bzero(sample->large.items, sample->large.count * sizeof(plain_number));
    free(sample->values.items);
    free(sample->large.items);
}
