/* Turns the traced graph into a program, node by node. A chain of additions whose partial results
 * serve nothing else becomes one linear combination. */
#include "lib/witness/optimise/program.h"

#include "lib/witness/wasm/machine.h"

#include <stdlib.h>

/* What needs a node. */
typedef enum node_need { NEEDED_NOWHERE, NEEDED_IN_ONE_SUM, NEEDED_AS_VALUE } node_need;

enum { NODES_PER_POLL = 1 << 13 };

/* Guesses are made only for arrays, whose many values say more than a single one does. */
enum { MIN_GUESSED_ARRAY = 8 };

typedef struct scaled_node {
    uint32_t node;
    plain_number factor;
} scaled_node;

typedef struct lowering {
    circuit_program *program;
    const trace_graph *graph;
    uint8_t *needs;
    uint32_t *values; /* Of the nodes. */
    ARRAY_OF(scaled_node) summands;
} lowering;

static bool is_linear(const trace_graph *graph, const graph_node *n)
{
    if (n->op == OPERATOR_MUL)
        return graph_value(graph, n->a) || graph_value(graph, n->b);
    return n->op == OPERATOR_ADD || n->op == OPERATOR_SUB || n->op == OPERATOR_NEG;
}

static void find_needs(lowering *l, uint32_t wires)
{
    const trace_graph *graph = l->graph;
    for (uint32_t i = 0; i < wires; i++)
        l->needs[graph->wires[i]] = NEEDED_AS_VALUE;
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        const graph_node *n = &graph->nodes.items[i];
        const bool linear = is_linear(graph, n);
        if (n->op == GRAPH_CHECK || (l->needs[i] && !linear))
            l->needs[i] = NEEDED_AS_VALUE;
        if (!l->needs[i] || n->op > GRAPH_CHECK)
            continue;
        const uint32_t operands[] = {n->a, n->b, n->c};
        for (unsigned j = 0; j < 3; j++) {
            uint8_t *need = &l->needs[operands[j]];
            /* A sum that is scaled is often a signal, and may be a bit, so it stands alone. */
            const bool merges = linear && (n->op != OPERATOR_MUL ||
                                           graph->nodes.items[operands[j]].op == OPERATOR_MUL);
            *need = merges && !*need ? NEEDED_IN_ONE_SUM : NEEDED_AS_VALUE;
        }
    }
}

static uint32_t value_of(const lowering *l, uint32_t node)
{
    uint32_t value = l->values[node];
    while (value_at(l->program, value).narrowed)
        value = value_at(l->program, value).narrowed;
    return value;
}

static void push_summand(lowering *l, uint32_t node, plain_number factor)
{
    if (l->needs[node] == NEEDED_IN_ONE_SUM)
        l->program->out_of_memory |= !ARRAY_PUSH(l->summands, (scaled_node){node, factor});
    else
        sum_add(l->program, value_of(l, node), &factor);
}

static uint32_t lower_sum(lowering *l, uint32_t root)
{
    const trace_graph *graph = l->graph;
    for (scaled_node s = {root, {{1}}};; s = l->summands.items[--l->summands.count]) {
        const graph_node *n = &graph->nodes.items[s.node];
        if (n->op == OPERATOR_MUL) {
            const bool constant_first = graph_value(graph, n->a);
            const plain_number *c = graph_value(graph, constant_first ? n->a : n->b);
            push_summand(l, constant_first ? n->b : n->a,
                         operator_apply(graph->fr, OPERATOR_MUL, &s.factor, c));
        } else {
            const plain_number negated =
                n->op == OPERATOR_ADD
                    ? s.factor
                    : operator_apply(graph->fr, OPERATOR_NEG, &s.factor, &s.factor);
            push_summand(l, n->a, n->op == OPERATOR_NEG ? negated : s.factor);
            push_summand(l, n->b, negated);
        }
        if (l->summands.count == 0)
            return sum_finish(l->program);
    }
}

/* The x of a condition x (x - 1) == 0, in any order, or else NODE_ZERO. */
static uint32_t forced_bit(const trace_graph *graph, uint32_t condition)
{
    const graph_node *nodes = graph->nodes.items, *test = &nodes[condition];
    if (test->op != OPERATOR_EQ || (test->a != NODE_ZERO && test->b != NODE_ZERO))
        return NODE_ZERO;
    const graph_node *product = &nodes[test->a + test->b];
    for (unsigned i = 0; i < 2 && product->op == OPERATOR_MUL; i++) {
        const uint32_t x = i ? product->a : product->b;
        const graph_node *other = &nodes[i ? product->b : product->a];
        if (other->op == OPERATOR_SUB &&
            ((other->a == x && other->b == NODE_ONE) || (other->a == NODE_ONE && other->b == x)))
            return x;
    }
    return NODE_ZERO;
}

static uint32_t lower_node(lowering *l, uint32_t node)
{
    circuit_program *p = l->program;
    const graph_node *n = &l->graph->nodes.items[node];
    switch (n->op) {
    case GRAPH_CONSTANT:
        return program_constant(p, graph_value(l->graph, node));
    case GRAPH_INPUT:
        return program_add_wide(p, TAPE_INPUT, n->a, VALUE_ZERO, 0);
    case GRAPH_SELECT:
        return program_select(p, value_of(l, n->a), value_of(l, n->b), value_of(l, n->c));
    case GRAPH_CHECK: {
        const uint32_t bit = forced_bit(l->graph, n->a);
        program_check(p, bit ? program_fits(p, value_of(l, bit), 1) : value_of(l, n->a));
        return VALUE_ZERO;
    }
    default:
        if (is_linear(l->graph, n))
            return lower_sum(l, node);
        return program_operator(p, n->op, value_of(l, n->a), value_of(l, n->b));
    }
}

/* A width that the samples suggest for an array of inputs, with room to spare; or 0. */
static unsigned guessed_bits(const module_input *name, const trace_args *args)
{
    unsigned seen = 0;
    for (size_t s = 0; s < args->sample_count; s++)
        for (size_t i = name->first; i < (size_t)name->first + name->count; i++) {
            plain_number value;
            memcpy(&value, (const uint8_t *)args->samples[s] + i * WIRE_BYTES, sizeof value);
            seen = plain_bit_length(&value) > seen ? plain_bit_length(&value) : seen;
        }
    return seen <= 1 ? 1 : seen <= 8 ? 16 : seen <= 32 ? 32 : 0;
}

static void guess_inputs(lowering *l, const module_info *info, const trace_args *args)
{
    circuit_program *p = l->program;
    for (const module_input *name = info->names; name < info->names + info->name_count; name++) {
        const unsigned bits = name->count < MIN_GUESSED_ARRAY ? 0 : guessed_bits(name, args);
        p->guards += bits > 0;
        for (uint32_t i = name->first; bits > 0 && i < name->first + name->count; i++)
            program_check(p, program_fits(p, lower_node(l, NODE_FIRST_INPUT + i), bits));
    }
}

static snarkplug_status lower_all(lowering *l, const module_info *info, const trace_args *args,
                                  snarkplug_error *error)
{
    circuit_program *p = l->program;
    find_needs(l, info->wires);
    if (args->speculate && args->sample_count > 0)
        guess_inputs(l, info, args);
    for (uint32_t i = 0; i < l->graph->nodes.count && !p->out_of_memory; i++) {
        if (i % NODES_PER_POLL == 0)
            TRY(control_poll(&args->control, info->name, error));
        if (l->needs[i] == NEEDED_AS_VALUE)
            l->values[i] = lower_node(l, i);
    }
    for (uint32_t i = 0; i < info->wires; i++)
        p->wires[i] = value_of(l, l->graph->wires[i]);
    return p->out_of_memory ? FAIL_MEMORY(error) : SNARKPLUG_OK;
}

snarkplug_status program_lower(circuit_program *p, const trace_graph *graph,
                               const module_info *info, const trace_args *args,
                               snarkplug_error *error)
{
    program_start(p, graph->fr);
    p->guards = graph->guards;
    p->wires = malloc(info->wires * sizeof *p->wires);
    lowering l = {.program = p,
                  .graph = graph,
                  .needs = calloc(graph->nodes.count, sizeof *l.needs),
                  .values = calloc(graph->nodes.count, sizeof *l.values)};
    const snarkplug_status status = p->wires && l.needs && l.values && !p->out_of_memory
                                        ? lower_all(&l, info, args, error)
                                        : FAIL_MEMORY(error);
    free(l.needs);
    free(l.values);
    free(l.summands.items);
    return status;
}
