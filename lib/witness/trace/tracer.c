/* Runs a module once with symbols for its inputs, and records a graph that serves all inputs.
 *
 * Where the flow depends on a symbol, the tracer *forks*: it runs each arm from the same memory,
 * and where the arms join it merges what they wrote into selects. `path` is the condition under
 * which the code at hand really runs. An arm can also end by failing, which becomes a check that
 * its path is false, or by returning, which merges it with the function's other returns.
 *
 * Loops, recursion and indices have too many arms to run them all. There the samples choose, and a
 * *guard* checks that the inputs take an arm that was run. */
#include "lib/witness/trace/journal.h"

#include <stdlib.h>

enum {
    /* An index is tried at every value below this that it may have. Each costs two operations. */
    MAX_INDEX_ARMS = 1024,
    /* A larger index could wrap around the address space. */
    MAX_INDEX = 1 << 24,
    /* How many levels of a recursion may fork before the samples decide it. */
    MAX_BLIND_RECURSION = 8,
    MAX_REGIONS = 1 << 18
};

/* A fork, or the rest of a function that has a fork with a return in it. */
typedef struct region {
    const code_instruction *at;   /* What forked, or NULL for a function. */
    const code_instruction *join; /* Or NULL, if its arms end by returning. */
    uint32_t depth, mark, outer_path;

    uint32_t subject;             /* The condition, or the index. */
    ARRAY_OF(int32_t) arms;       /* The values of the subject that have yet to be run. */
    uint32_t arm_condition;       /* That of the arm being run. */
    ARRAY_OF(uint64_t) registers; /* As at the fork, and then as at the join. */

    bool reached;  /* Some arm has come to the end. */
    bool returned; /* Some arm of a fork has returned instead. */
    uint32_t reached_path;
    uint64_t result; /* A function's. */
    cell_list changes;
} region;

typedef struct circuit_tracer {
    wasm_machine machine; /* First, so that its callbacks can find the rest. */
    trace_graph *graph;
    memory_journal journal;
    graph_sample samples[TRACE_MAX_SAMPLES];
    size_t sample_count;
    uint32_t path;
    ARRAY_OF(region) regions; /* Those past `open` are kept for their arrays. */
    uint32_t open;
} circuit_tracer;

static snarkplug_status give_up(const circuit_tracer *t, const char *why)
{
    return FAIL(t->machine.error, SNARKPLUG_UNSUPPORTED, "%s: the circuit cannot be traced: %s",
                t->machine.module->info.name, why);
}

#define NEEDS_SAMPLE "a loop or an index depends on a signal, so it needs a sample of its inputs"
#define READS_STALE "it reads a variable that was never set"

/* ---- Conditions -------------------------------------------------------------------------- */

static uint32_t negation(circuit_tracer *t, uint32_t a)
{
    return graph_add(t->graph, OPERATOR_NOT, a, NODE_ZERO, NODE_ZERO);
}

static uint32_t conjunction(circuit_tracer *t, uint32_t a, uint32_t b)
{
    return a == NODE_ONE ? b : graph_add(t->graph, OPERATOR_AND, a, b, NODE_ZERO);
}

static uint32_t disjunction(circuit_tracer *t, uint32_t a, uint32_t b)
{
    return a == NODE_ZERO ? b : graph_add(t->graph, OPERATOR_OR, a, b, NODE_ZERO);
}

/* That the subject of the instruction `at` has this value. */
static uint32_t arm_condition(circuit_tracer *t, const code_instruction *at, uint32_t subject,
                              int32_t value)
{
    if (at->op != CODE_TO_INT)
        return value ? subject : negation(t, subject);
    const plain_number plain = plain_from_signed(&t->graph->fr->prime, value);
    return graph_add(t->graph, OPERATOR_EQ, subject, graph_constant(t->graph, &plain), NODE_ZERO);
}

/* Checks that the path implies the condition. */
static void require(circuit_tracer *t, uint32_t condition)
{
    if (t->path != NODE_ONE)
        condition = disjunction(t, negation(t, t->path), condition);
    graph_add(t->graph, GRAPH_CHECK, condition, NODE_ZERO, NODE_ZERO);
}

/* A node's value in sample s. False if that sample does not take the path. */
static bool sampled(circuit_tracer *t, size_t s, uint32_t node, plain_number *value)
{
    const plain_number on_path = sample_value(&t->samples[s], t->graph, t->path);
    *value = sample_value(&t->samples[s], t->graph, node);
    return !plain_is_zero(&on_path);
}

/* ---- Regions ----------------------------------------------------------------------------- */

static void note_write(wasm_machine *m, uint32_t address, uint32_t bytes)
{
    journal_note(&((circuit_tracer *)m)->journal, address, bytes);
}

static region *innermost(const circuit_tracer *t)
{
    return t->open ? &t->regions.items[t->open - 1] : NULL;
}

/* Has the machine stop where the innermost region ends. */
static void watch(circuit_tracer *t)
{
    const region *r = innermost(t);
    t->machine.join = r ? r->join : NULL;
    t->machine.watched_depth = r ? r->depth : 0;
    t->machine.before_write = r ? note_write : NULL;
}

/* The running function's own region, or NULL. */
static region *function_region(const circuit_tracer *t)
{
    for (uint32_t i = t->open; i-- > 0 && t->regions.items[i].depth == t->machine.depth;)
        if (!t->regions.items[i].at)
            return &t->regions.items[i];
    return NULL;
}

static uint64_t *frame_registers(const wasm_machine *m, size_t *count)
{
    const call_frame *frame = &m->frames[m->depth - 1];
    *count = m->module->code.functions[frame->function].registers;
    return frame->registers;
}

/* NULL, with the graph full, if there is no room. It may move the other regions. */
static region *open_region(circuit_tracer *t, const code_instruction *at,
                           const code_instruction *join, uint32_t subject)
{
    size_t count;
    const uint64_t *registers = frame_registers(&t->machine, &count);
    if (t->open == MAX_REGIONS ||
        (t->open == t->regions.count && !ARRAY_PUSH(t->regions, (region){0})) ||
        !ARRAY_RESERVE(t->regions.items[t->open].registers, 2 * count)) {
        t->graph->full = true;
        return NULL;
    }
    region *r = &t->regions.items[t->open++];
    *r = (region){.at = at,
                  .join = join,
                  .depth = t->machine.depth,
                  .mark = t->journal.entries.count,
                  .outer_path = t->path,
                  .subject = subject,
                  .arms = r->arms,
                  .registers = r->registers,
                  .changes = r->changes};
    r->arms.count = r->changes.count = 0;
    memcpy(r->registers.items, registers, count * sizeof *registers);
    return r;
}

/* Completes the instruction `at` as if its subject had this value. */
static void take_arm(circuit_tracer *t, const code_instruction *at, int32_t value)
{
    wasm_machine *m = &t->machine;
    m->pc = at + 1;
    if (at->op != CODE_BRANCH_ON_ELEMENT)
        m->frames[m->depth - 1].registers[at->d] = (uint32_t)value;
    else if (value == at->b)
        m->pc = m->module->code.instructions.items + at->x;
}

static void close_region(circuit_tracer *t, const region *r)
{
    wasm_machine *m = &t->machine;
    watch(t);
    for (uint32_t i = 0; i < r->changes.count; i++) {
        const memory_cell *c = &r->changes.items[i];
        if (t->open)
            journal_note(&t->journal, c->address, c->bytes);
        memcpy(m->memory + c->address, &c->content, c->bytes);
    }
    /* The arms that failed need not leave the path, since the checks see to them. */
    t->path = r->returned ? r->reached_path : r->outer_path;
    if (!r->at) {
        machine_return(m, r->result);
        return;
    }
    /* circom keeps nothing in registers from one statement to the next but what never changes. */
    size_t count;
    uint64_t *registers = frame_registers(m, &count);
    memcpy(registers, r->registers.items + count, count * sizeof *registers);
    m->pc = r->join;
}

/* Goes on after an arm has ended: with the next arm, or else with what the arms made together. */
static snarkplug_status advance(circuit_tracer *t)
{
    for (region *r; (r = innermost(t));) {
        journal_undo(&t->journal, r->mark);
        t->machine.depth = r->depth;
        if (r->arms.count > 0) {
            size_t count;
            uint64_t *registers = frame_registers(&t->machine, &count);
            memcpy(registers, r->registers.items, count * sizeof *registers);
            const int32_t value = r->arms.items[--r->arms.count];
            r->arm_condition = arm_condition(t, r->at, r->subject, value);
            t->path = conjunction(t, r->outer_path, r->arm_condition);
            take_arm(t, r->at, value);
            watch(t);
            return SNARKPLUG_OK;
        }
        t->open--;
        if (r->reached) {
            close_region(t, r);
            return SNARKPLUG_OK;
        }
    }
    return give_up(t, "it fails whatever its inputs are");
}

static snarkplug_status abandon_arm(circuit_tracer *t)
{
    require(t, NODE_ZERO);
    return advance(t);
}

static snarkplug_status reach_end(circuit_tracer *t, region *r, uint32_t condition)
{
    /* The word at address 0 is the top of the stack, above which nothing matters between
     * statements. An index may join within one, while a call's arguments are being put there. */
    const bool within_statement = r->at && r->at->op == CODE_TO_INT;
    const uint32_t live_end = within_statement ? UINT32_MAX : load_u32(t->machine.memory);
    if (!journal_merge(&t->journal, r->mark, r->reached ? condition : NODE_ONE, live_end,
                       &r->changes))
        return give_up(t, "which components run depends on a signal");
    r->reached_path = disjunction(t, r->reached_path, t->path);
    r->reached = true;
    return advance(t);
}

static snarkplug_status reach_join(circuit_tracer *t)
{
    region *r = innermost(t);
    /* circom does not check indices, and a value past the array's end may reach anything. */
    if (r->at->op == CODE_TO_INT && journal_wrote_stale(&t->journal, r->mark)) {
        t->graph->guards++;
        return abandon_arm(t);
    }
    size_t count;
    const uint64_t *registers = frame_registers(&t->machine, &count);
    memcpy(r->registers.items + count, registers, count * sizeof *registers);
    return reach_end(t, r, r->arm_condition);
}

static snarkplug_status reach_return(circuit_tracer *t)
{
    const wasm_machine *m = &t->machine;
    const uint64_t result = m->frames[m->depth - 1].registers[m->pc->a];
    region *function = function_region(t);
    if (!function || (function->reached && function->result != result))
        return give_up(t, "its branches are not nested as circom nests them");
    function->result = result;
    for (region *fork = innermost(t); fork > function; fork--)
        fork->returned = true;
    return reach_end(t, function, t->path);
}

static region *open_fork(circuit_tracer *t, const code_instruction *join, bool may_return,
                         uint32_t subject)
{
    if (may_return && !function_region(t) && !open_region(t, NULL, NULL, NODE_ZERO))
        return NULL;
    return open_region(t, t->machine.pc, join, subject);
}

/* Arms are run from the last that was added. */
static void add_arm(circuit_tracer *t, region *r, int32_t value)
{
    t->graph->full |= !ARRAY_PUSH(r->arms, value);
}

/* ---- Branches ---------------------------------------------------------------------------- */

/* Counts the callers that are the running function, and have a region open. */
static bool recurses_deeply(const circuit_tracer *t)
{
    const call_frame *frames = t->machine.frames;
    uint32_t depth = t->machine.depth;
    const uint32_t function = frames[depth - 1].function;
    unsigned callers = 0;
    for (uint32_t i = t->open; i-- > 0 && callers < MAX_BLIND_RECURSION;) {
        callers += t->regions.items[i].depth < depth &&
                   frames[t->regions.items[i].depth - 1].function == function;
        depth = t->regions.items[i].depth;
    }
    return callers == MAX_BLIND_RECURSION;
}

static snarkplug_status trace_branch(circuit_tracer *t, uint32_t condition)
{
    const code_instruction *at = t->machine.pc;
    const bool jump = at->b, stay = !jump; /* The value of the condition for each arm. */
    bool run[2] = {true, true};
    bool guarded = false;
    if (at->d & BRANCH_ASSERTS) {
        run[stay] = false;
    } else if ((at->d & BRANCH_LEAVES_LOOP) || recurses_deeply(t)) {
        if (t->sample_count == 0)
            return give_up(t, NEEDS_SAMPLE);
        run[0] = run[1] = false;
        plain_number value;
        for (size_t s = 0; s < t->sample_count; s++)
            if (sampled(t, s, condition, &value))
                run[!plain_is_zero(&value)] = true;
        /* A loop may end at any turn from the samples' fewest to their most. */
        if (at->d & BRANCH_LEAVES_LOOP)
            run[jump] |= !run[stay] || (t->open && innermost(t)->at == at);
        guarded = !run[0] || !run[1];
    }
    t->graph->guards += guarded;
    if (!run[0] && !run[1])
        return abandon_arm(t);
    if (run[0] != run[1]) {
        require(t, arm_condition(t, at, condition, run[1]));
        take_arm(t, at, run[1]);
        return SNARKPLUG_OK;
    }
    const code_instruction *join = t->machine.module->code.instructions.items + at->z;
    region *r = open_fork(t, join, at->d & BRANCH_MAY_RETURN, condition);
    if (!r)
        return SNARKPLUG_OK;
    /* The arm that leaves a loop goes first, so that only one arm nests the later turns. */
    add_arm(t, r, at->d & BRANCH_LEAVES_LOOP ? stay : jump);
    add_arm(t, r, at->d & BRANCH_LEAVES_LOOP ? jump : stay);
    return advance(t);
}

/* ---- Indices ----------------------------------------------------------------------------- */

/* Follows an index through the arithmetic on addresses, to the field operation that uses it. Gives
 * the instruction after that, or NULL if the index goes anywhere else. */
static const code_instruction *index_join(const wasm_machine *m, bool *stores)
{
    const code_function *function = &m->module->code.functions[m->frames[m->depth - 1].function];
    uint16_t holder = m->pc->d;
    for (const code_instruction *i = m->pc + 1; holder >= FIRST_LOCAL + function->locals; i++) {
        if (i->op <= CODE_COPY) {
            *stores = i->d == holder;
            if (*stores || i->a == holder || i->b == holder)
                return i + 1;
        } else if (i->op == CODE_AFFINE || i->op == CODE_INTEGER || i->op == CODE_MOVE) {
            holder = i->a == holder || i->b == holder ? i->d : holder;
        } else if (i->op == CODE_TO_INT || i->op == CODE_LOAD32) {
            holder = i->a == holder ? i->d : holder;
        } else {
            break;
        }
    }
    return NULL;
}

/* The distinct values of an index in the samples that take the path. */
static size_t sampled_indices(circuit_tracer *t, uint32_t index, int32_t *values)
{
    size_t count = 0;
    for (size_t s = 0; s < t->sample_count; s++) {
        plain_number plain;
        int64_t value;
        if (!sampled(t, s, index, &plain) ||
            !plain_to_small(&t->graph->fr->prime, &plain, &value) || llabs(value) >= MAX_INDEX)
            continue;
        size_t i = 0;
        while (i < count && values[i] != value)
            i++;
        values[i] = (int32_t)value;
        count += i == count;
    }
    return count;
}

/* The arms are every value that the index can have if those are few, and else those up to the
 * samples' highest. Where the arms cannot join at once, they are only the samples' values. */
static snarkplug_status trace_index(circuit_tracer *t, uint32_t index)
{
    const code_instruction *at = t->machine.pc;
    if (at->op == CODE_IS_TRUE)
        index = graph_add(t->graph, OPERATOR_NE, index, NODE_ZERO, NODE_ZERO);
    bool stores = false;
    const code_instruction *join = index_join(&t->machine, &stores);
    const uint32_t bound = graph_upper_bound(t->graph, index);
    const bool complete = join && bound < MAX_INDEX_ARMS;
    if (!complete && t->sample_count == 0)
        return give_up(t, NEEDS_SAMPLE);

    int32_t values[TRACE_MAX_SAMPLES];
    const size_t count = complete ? 0 : sampled_indices(t, index, values);
    int32_t range = complete ? (int32_t)bound + 1 : 0;
    for (size_t i = 0; join && i < count; i++)
        if (values[i] >= range && values[i] < MAX_INDEX_ARMS)
            range = values[i] + 1;
    /* Reading past an array's end does no harm, so a load may guess that the array is longer. */
    while (!complete && !stores && (range & (range - 1)))
        range++;

    const region *outer = innermost(t);
    if (!join && outer && outer->depth == t->machine.depth)
        join = outer->join;
    region *r = open_fork(t, join, !join, index);
    if (!r)
        return SNARKPLUG_OK;
    for (int32_t value = 0; value < range; value++)
        add_arm(t, r, value);
    for (size_t i = 0; i < count; i++)
        if (values[i] < 0 || values[i] >= range)
            add_arm(t, r, values[i]);
    if (!complete) {
        uint32_t any = NODE_ZERO;
        for (uint32_t i = 0; i < r->arms.count; i++)
            any = disjunction(t, any, arm_condition(t, at, index, r->arms.items[i]));
        require(t, any);
        t->graph->guards++;
    }
    return advance(t);
}

/* ---- The run ----------------------------------------------------------------------------- */

/* In: the machine has checked the address. */
static uint32_t node_at(circuit_tracer *t, uint64_t base, uint32_t offset)
{
    const plain_number value =
        element_read(t->graph->fr, machine_element(&t->machine, base, offset));
    return node_of_value(t->graph, &value);
}

static snarkplug_status trace_instruction(circuit_tracer *t)
{
    wasm_machine *m = &t->machine;
    const code_instruction *i = m->pc;
    const uint64_t *r = m->frames[m->depth - 1].registers;
    const uint32_t a = node_at(t, r[i->a], i->y);
    if (i->op < OPERATORS) {
        const uint32_t b = operator_is_unary(i->op) ? NODE_ZERO : node_at(t, r[i->b], i->z);
        if (operator_traps_on_zero(i->op)) {
            if (b == NODE_STALE)
                return give_up(t, READS_STALE);
            if (b == NODE_ZERO || !graph_value(t->graph, b))
                require(t, b);
        }
        const uint32_t result = graph_add(t->graph, i->op, a, b, NODE_ZERO);
        element_write_node(t->graph, machine_element(m, r[i->d], i->x), result);
        m->pc++;
        return SNARKPLUG_OK;
    }
    if (a == NODE_STALE)
        return give_up(t, READS_STALE);
    if (i->op == CODE_BRANCH_ON_ELEMENT)
        return trace_branch(t, a);
    /* setInputSignal asks for an input's low bits, to see if they are all of it. They are not. */
    if ((uint32_t)(r[i->a] + i->y) == m->module->buffer - offsetof(field_element, limbs)) {
        take_arm(t, i, 0);
        return SNARKPLUG_OK;
    }
    return trace_index(t, a);
}

static snarkplug_status trace_call(wasm_machine *m)
{
    circuit_tracer *t = (circuit_tracer *)m;
    while (!t->graph->full) {
        switch (machine_resume(m)) {
        case MACHINE_FINISHED:
            return SNARKPLUG_OK;
        case MACHINE_MET_SYMBOL:
            TRY(trace_instruction(t));
            break;
        case MACHINE_AT_JOIN:
            TRY(reach_join(t));
            break;
        case MACHINE_AT_RETURN:
            TRY(reach_return(t));
            break;
        case MACHINE_FAILED:
            if (m->status == SNARKPLUG_BAD_INPUT && t->open)
                return give_up(t, "its branches pass the limit on steps, recursion or memory");
            if (m->status != SNARKPLUG_UNSATISFIED)
                return m->status;
            TRY(abandon_arm(t));
        }
    }
    return give_up(t, "it has more operations than the memory allows");
}

static snarkplug_status trace_circuit(circuit_tracer *t)
{
    wasm_machine *m = &t->machine;
    if (!m->module->code.native_library)
        return give_up(t, "its field library is not that of circom 2.0 to 2.2");
    m->tracing = true;
    TRY(machine_run_circuit(m, NULL, NODE_FIRST_INPUT, trace_call));
    for (uint32_t i = 0; i < m->module->info.wires; i++) {
        plain_number value;
        TRY(machine_read_wire(m, i, &value, trace_call));
        t->graph->wires[i] = node_of_value(t->graph, &value);
        if (t->graph->wires[i] == NODE_STALE)
            return give_up(t, READS_STALE);
    }
    return t->graph->full ? FAIL_MEMORY(m->error) : SNARKPLUG_OK;
}

snarkplug_status graph_trace(trace_graph *graph, const circom_module *module,
                             const trace_args *args, snarkplug_error *error)
{
    graph_start(graph, &module->info);
    circuit_tracer t = {.graph = graph, .sample_count = args->sample_count, .path = NODE_ONE};
    t.journal = (memory_journal){.machine = &t.machine, .graph = graph};
    for (size_t s = 0; s < args->sample_count; s++)
        t.samples[s].inputs = args->samples[s];
    snarkplug_status status = machine_open(&t.machine, module, &args->control, error);
    if (status == SNARKPLUG_OK)
        status = trace_circuit(&t);

    machine_close(&t.machine);
    journal_free(&t.journal);
    for (size_t s = 0; s < t.sample_count; s++)
        sample_free(&t.samples[s]);
    for (uint32_t i = 0; i < t.regions.count; i++) {
        free(t.regions.items[i].arms.items);
        free(t.regions.items[i].registers.items);
        free(t.regions.items[i].changes.items);
    }
    free(t.regions.items);
    return status;
}
