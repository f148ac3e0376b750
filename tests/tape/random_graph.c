#include "tests/tape/random_graph.h"

#include <stdlib.h>

static uint64_t below(random_graph *g, uint64_t bound)
{
    g->state = hash_step(g->state, 1) + 1;
    return (g->state >> 20) % bound;
}

static void must(bool done)
{
    if (!done)
        abort();
}

static unsigned edge_width(random_graph *g)
{
    static const unsigned widths[] = {1,  1,  2,  3,  8,  8,   31,  32, 33,
                                      61, 62, 63, 64, 65, 121, 128, 253};
    return widths[below(g, sizeof widths / sizeof *widths)];
}

/* Below 2^width: all ones, a power of two, zero or anything. */
static plain_number natural(random_graph *g, unsigned width)
{
    const uint64_t kind = below(g, 8);
    plain_number value = kind == 0 ? plain_power_of_two(width - 1) : (plain_number){{0}};
    for (unsigned i = 0; i < SCALAR_LIMBS && kind > 1; i++)
        value.limbs[i] = kind < 4 ? UINT64_MAX : below(g, 1ULL << 32) << 32 | below(g, 1ULL << 32);
    return plain_slice(&value, 0, width);
}

static plain_number any_number(random_graph *g)
{
    const plain_number value = natural(g, edge_width(g));
    return below(g, 4) ? value : operator_apply(g->graph.fr, OPERATOR_NEG, &value, &value);
}

/* ---- Nodes ------------------------------------------------------------------------------- */

static uint32_t apply(random_graph *g, circom_operator op, uint32_t a, uint32_t b)
{
    return graph_add(&g->graph, op, a, operator_is_unary(op) ? NODE_ZERO : b, NODE_ZERO);
}

static uint32_t integer(random_graph *g, int64_t value)
{
    const plain_number plain = plain_from_signed(&g->graph.fr->prime, value);
    return graph_constant(&g->graph, &plain);
}

static uint32_t power_of_two(random_graph *g, unsigned exponent)
{
    const plain_number plain = plain_power_of_two(exponent);
    return graph_constant(&g->graph, &plain);
}

static uint32_t any_constant(random_graph *g)
{
    const plain_number plain = any_number(g);
    return below(g, 2) ? graph_constant(&g->graph, &plain) : integer(g, (int64_t)below(g, 70) - 3);
}

/* Mostly a recent one. */
static uint32_t pick(random_graph *g, const uint32_t *nodes, uint32_t count)
{
    return nodes[count - 1 - below(g, count > 6 && below(g, 4) ? 6 : count)];
}

static uint32_t a_bit(random_graph *g)
{
    return pick(g, g->bits.items, g->bits.count);
}

static uint32_t a_number(random_graph *g)
{
    return below(g, 5) ? pick(g, g->numbers.items, g->numbers.count) : a_bit(g);
}

static uint32_t keep(random_graph *g, uint32_t node, bool is_a_bit)
{
    must(is_a_bit ? ARRAY_PUSH(g->bits, node) : ARRAY_PUSH(g->numbers, node));
    if (below(g, 3))
        must(ARRAY_PUSH(g->wires, node));
    return node;
}

/* ---- Shapes ------------------------------------------------------------------------------ */

/* Bits `first` and up of x, added up again, with a slip now and then unless `exact`. */
static uint32_t bits_and_their_sum(random_graph *g, uint32_t x, unsigned first, unsigned count,
                                   bool exact)
{
    const bool falling = below(g, 4) == 0;
    uint32_t sum = NODE_ZERO;
    for (unsigned i = 0; i < count; i++) {
        const unsigned k = falling ? count - 1 - i : i;
        const unsigned slip = !exact && below(g, 40) == 0;
        const uint32_t shifted = apply(g, OPERATOR_SHR, x, integer(g, first + k));
        const uint32_t bit = keep(g, apply(g, OPERATOR_BIT_AND, shifted, NODE_ONE), true);
        sum = apply(g, OPERATOR_ADD, sum, apply(g, OPERATOR_MUL, bit, power_of_two(g, k + slip)));
    }
    return sum;
}

static void check_range(random_graph *g, uint32_t x, unsigned width)
{
    uint32_t holds;
    if (width == 1 && below(g, 2))
        holds = apply(g, OPERATOR_EQ,
                      apply(g, OPERATOR_MUL, x, apply(g, OPERATOR_SUB, x, NODE_ONE)), NODE_ZERO);
    else
        holds = apply(g, OPERATOR_EQ, bits_and_their_sum(g, x, 0, width, true), x);
    graph_add(&g->graph, GRAPH_CHECK, holds, NODE_ZERO, NODE_ZERO);
}

/* XOR, majority and choice as circomlib spells them, and any polynomial. */
static void add_gate(random_graph *g)
{
    const uint32_t a = a_bit(g), b = a_bit(g), c = a_bit(g);
    const uint32_t both = keep(g, apply(g, OPERATOR_MUL, b, c), true);
    const uint64_t kind = below(g, 5);
    const uint32_t factor = integer(g, kind == 4 ? (int64_t)below(g, 7) - 3 : 2);
    const uint32_t either =
        apply(g, OPERATOR_SUB, apply(g, OPERATOR_ADD, b, c), apply(g, OPERATOR_MUL, factor, both));
    if (kind == 0)
        keep(g, either, true);
    else if (kind == 1)
        keep(g, apply(g, OPERATOR_SUB, NODE_ONE, a), true);
    else if (kind == 2)
        keep(g, apply(g, OPERATOR_ADD, apply(g, OPERATOR_MUL, a, apply(g, OPERATOR_SUB, b, c)), c),
             true);
    else
        keep(g, apply(g, OPERATOR_ADD, apply(g, OPERATOR_MUL, a, either), both), kind == 3);
}

/* Bitwise operators on words of unequal widths, and then a sum of two bits of the results. */
static void add_bitwise_gate(random_graph *g)
{
    const uint32_t word = apply(g, OPERATOR_BIT_AND, a_number(g), integer(g, 7)), bit = a_bit(g);
    const uint32_t operands[] = {bit, apply(g, OPERATOR_NOT, bit, NODE_ZERO), a_bit(g),
                                 apply(g, OPERATOR_BIT_AND, a_number(g), integer(g, 3))};
    const uint32_t place = integer(g, (int64_t)below(g, 3));
    uint32_t bits[2];
    for (unsigned i = 0; i < 2; i++) {
        const circom_operator op = (circom_operator)(OPERATOR_BIT_AND + below(g, 3));
        const uint32_t result = keep(g, apply(g, op, word, operands[below(g, 4)]), false);
        const uint32_t shifted = apply(g, OPERATOR_SHR, result, place);
        bits[i] = keep(g, apply(g, OPERATOR_BIT_AND, shifted, NODE_ONE), true);
    }
    keep(g, apply(g, below(g, 2) ? OPERATOR_ADD : OPERATOR_SUB, bits[0], bits[1]), false);
}

static void add_is_zero(random_graph *g)
{
    const uint32_t x = a_number(g), divisor = below(g, 8) ? x : a_number(g);
    const uint32_t inverse = graph_add(&g->graph, GRAPH_SELECT, apply(g, OPERATOR_NE, x, NODE_ZERO),
                                       apply(g, OPERATOR_DIV, NODE_ONE, divisor), NODE_ZERO);
    const uint32_t product = apply(g, OPERATOR_MUL, apply(g, OPERATOR_NEG, x, NODE_ZERO), inverse);
    const uint32_t out = keep(g, apply(g, OPERATOR_ADD, product, NODE_ONE), divisor == x);
    must(ARRAY_PUSH(g->wires, inverse) && ARRAY_PUSH(g->wires, apply(g, OPERATOR_MUL, x, out)));
}

static void add_sum(random_graph *g)
{
    uint32_t sum = any_constant(g);
    for (uint64_t terms = 1 + below(g, 5); terms-- > 0;) {
        uint32_t term = a_number(g);
        if (below(g, 2))
            term = apply(g, OPERATOR_MUL, any_constant(g), term);
        sum = apply(g, below(g, 3) ? OPERATOR_ADD : OPERATOR_SUB, sum, term);
    }
    keep(g, sum, false);
}

static void add_operator(random_graph *g)
{
    const circom_operator op = (circom_operator)below(g, OPERATORS);
    const uint32_t a = below(g, 8) ? a_number(g) : any_constant(g);
    const uint32_t b = below(g, 2) ? a_number(g) : any_constant(g);
    keep(g, apply(g, op, a, b), (op >= OPERATOR_EQ && op <= OPERATOR_OR) || op == OPERATOR_NOT);
}

/* Any operator on numbers of a few bits, so that most results have truth tables. */
static void add_small_shape(random_graph *g)
{
    const uint32_t a = below(g, 2) ? a_number(g) : a_bit(g), other = a_number(g);
    const uint32_t constant = integer(g, (int64_t)below(g, 7) - 2);
    const uint32_t b = below(g, 3) ? (below(g, 2) ? other : a_bit(g)) : constant;
    const circom_operator op = (circom_operator)below(g, below(g, 2) ? OPERATORS : OPERATOR_DIV);
    switch (below(g, 8)) {
    case 0:
        bits_and_their_sum(g, a, 0, 1 + (unsigned)below(g, 3), false);
        break;
    case 1:
        keep(g, apply(g, OPERATOR_BIT_AND, a, integer(g, (int64_t)below(g, 8))), false);
        break;
    case 2:
        keep(g, graph_add(&g->graph, GRAPH_SELECT, a_bit(g), a, b), false);
        break;
    case 3:
        add_bitwise_gate(g);
        break;
    default:
        keep(g, apply(g, op, a, b), (op >= OPERATOR_EQ && op <= OPERATOR_OR) || op == OPERATOR_NOT);
    }
}

static void add_shape(random_graph *g)
{
    const uint32_t x = a_number(g);
    const unsigned width = edge_width(g);
    switch (below(g, 14)) {
    case 0: {
        const unsigned first = below(g, 2) ? 0 : (unsigned)below(g, 130);
        const uint32_t sum = keep(g, bits_and_their_sum(g, x, first, width % 100, false), false);
        keep(g, apply(g, OPERATOR_EQ, sum, x), true);
        break;
    }
    case 1:
    case 2:
        keep(g, apply(g, OPERATOR_REMAINDER, x, power_of_two(g, width)), false);
        break;
    case 3:
    case 4:
        add_gate(g);
        break;
    case 5:
        add_is_zero(g);
        break;
    case 6:
        add_sum(g);
        break;
    case 7: {
        const uint32_t a = a_number(g), b = below(g, 2) ? a_number(g) : any_constant(g);
        keep(g, graph_add(&g->graph, GRAPH_SELECT, below(g, 4) ? a_bit(g) : x, a, b), false);
        break;
    }
    case 8:
    case 9:
        add_bitwise_gate(g);
        break;
    default:
        add_operator(g);
    }
}

void random_graph_make(random_graph *g, uint64_t seed, unsigned shapes)
{
    *g = (random_graph){.state = seed,
                        .info = {.name = "random",
                                 .curve = arith_curve_get(seed % 2 ? SPLUG_BLS12_381 : SPLUG_BN254),
                                 .inputs = RANDOM_INPUTS,
                                 .wires = 1}};
    graph_start(&g->graph, &g->info);
    must(ARRAY_PUSH(g->wires, NODE_ONE));
    keep(g, apply(g, OPERATOR_LT, NODE_FIRST_INPUT, NODE_FIRST_INPUT + 1), true);
    for (unsigned i = 0; i < RANDOM_INPUTS; i++) {
        uint32_t x = keep(g, NODE_FIRST_INPUT + i, false);
        g->input_bits[i] = below(g, 4) ? edge_width(g) : 0;
        /* Some are checked a second time, as words that may be negative or too long. */
        if (g->input_bits[i] && g->input_bits[i] < 33 && below(g, 3) == 0) {
            check_range(g, x, 40);
            const uint32_t zero = apply(g, OPERATOR_EQ, x, integer(g, -1));
            x = keep(g, apply(g, OPERATOR_SUB, x, below(g, 2) ? a_bit(g) : zero), false);
        }
        if (g->input_bits[i])
            check_range(g, x, g->input_bits[i]);
    }
    while (shapes-- > 0)
        (seed % 4 < 2 ? add_shape : add_small_shape)(g);
    must(!g->graph.full);
    free(g->graph.wires);
    g->graph.wires = g->wires.items;
    g->info.wires = g->wires.count;
}

void random_graph_free(random_graph *g)
{
    graph_free(&g->graph);
    free(g->numbers.items);
    free(g->bits.items);
}

void random_graph_inputs(random_graph *g, plain_number inputs[RANDOM_INPUTS])
{
    for (unsigned i = 0; i < RANDOM_INPUTS; i++)
        inputs[i] = g->input_bits[i] && below(g, 50) ? natural(g, g->input_bits[i]) : any_number(g);
}

bool graph_evaluate(const random_graph *g, const plain_number *inputs, plain_number *wires)
{
    const trace_graph *graph = &g->graph;
    plain_number *values = calloc(graph->nodes.count, sizeof *values);
    must(values != NULL);
    bool passed = true;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const graph_node *n = &graph->nodes.items[i];
        if (n->op == GRAPH_CONSTANT || n->op == GRAPH_INPUT)
            values[i] = n->op == GRAPH_INPUT ? inputs[n->a] : *graph_value(graph, i);
        else if (n->op == GRAPH_SELECT)
            values[i] = values[plain_is_zero(&values[n->a]) ? n->c : n->b];
        else if (n->op == GRAPH_CHECK)
            passed = passed && !plain_is_zero(&values[n->a]);
        else
            values[i] = operator_apply(graph->fr, n->op, &values[n->a], &values[n->b]);
    }
    for (uint32_t i = 0; i < g->info.wires; i++)
        wires[i] = values[graph->wires[i]];
    free(values);
    return passed;
}

tape_content graph_compile(const random_graph *g)
{
    circuit_program program;
    tape_content content;
    snarkplug_error error;
    must(program_lower(&program, &g->graph, &g->info, &(trace_args){0}, &error) == SNARKPLUG_OK &&
         program_emit(&program, &g->info, &content));
    program_free(&program);
    return content;
}
