/* Values keep the order in which the circuit computed them, which is good for the cache, and that
 * order is cut into tasks. A cut between two hashes lets them run side by side, while a task that
 * held the end of one and the start of the next would chain them. So the cuts are made first where
 * no value is passed a short way, and the pieces are then put together again wherever that keeps
 * nothing waiting. */
#include "lib/witness/optimise/schedule.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A value used within this many operations ties them to one piece. */
    NEARBY = 256,
    /* Costs are about in nanoseconds. Handing a task to a thread takes about one microsecond. */
    MIN_PIECE_COST = 1000,
    TASK_COST = 40000,
    /* Threads search the tasks for one that is ready, so a large circuit gets larger tasks. */
    USUAL_MOST_TASKS = 512,
    WIRE_COST = 3,
    INVERSE_WIRE_COST = 60
};

static uint64_t cost_of(const circuit_program *p, uint32_t value)
{
    const program_value *v = &p->values.items[value];
    switch (v->op) {
    case TAPE_SUM:
        return 2 + v->b;
    case TAPE_WIDE_SUM:
        return 8 + 7 * (uint64_t)v->b;
    case TAPE_WIDE_MULTIPLY:
        return 25;
    case TAPE_WIDE_OPERATOR:
        return v->x == OPERATOR_POW ? 8000 : 40;
    case TAPE_INVERT:
        return 600;
    default:
        return is_wide(p, value) ? 4 : 2;
    }
}

static uint64_t most(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* ---- What is needed ---------------------------------------------------------------------- */

/* A wire takes its bit from the word that holds it. An inverse that nothing else needs is left to
 * the writing of the wires, which has a table for small ones, and inverts the rest together. */
static wire_run run_for(const program_schedule *s, uint32_t value)
{
    const circuit_program *p = s->program;
    const program_value *v = &p->values.items[value];
    if (v->op == TAPE_SLICE && v->y == 1)
        return (wire_run){WIRES_BITS_UP, v->x, 1, v->a};
    if (v->op == TAPE_INVERT && !s->needed[value]) {
        const uint32_t x = value_unwidened(p, v->a);
        return (wire_run){is_wide(p, x) ? WIRES_WIDE_INVERSE : WIRES_WORD_INVERSE, 0, 1, x};
    }
    return (wire_run){is_wide(p, value) ? WIRES_WIDE : WIRES_WORD, 0, 1, value};
}

static bool extend_run(wire_run *run, wire_run next)
{
    if (run->slot != next.slot || run->count == UINT16_MAX)
        return false;
    if (next.kind == WIRES_BITS_UP && run->kind == WIRES_BITS_UP && run->count == 1 &&
        next.bit + 1 == run->bit)
        run->kind = WIRES_BITS_DOWN;
    const int step = run->kind == WIRES_BITS_UP ? 1 : run->kind == WIRES_BITS_DOWN ? -1 : 0;
    if (next.kind != (step ? WIRES_BITS_UP : run->kind) || next.bit != run->bit + step * run->count)
        return false;
    run->count++;
    return true;
}

static bool find_needed(program_schedule *s, uint32_t wires)
{
    const circuit_program *p = s->program;
    for (uint32_t i = 0; i < wires; i++)
        s->needed[run_for(s, p->wires[i]).slot] = true;
    for (uint32_t value = p->values.count; value-- > 0;) {
        s->needed[value] |= p->values.items[value].op == TAPE_CHECK;
        if (s->needed[value] && p->values.items[value].op < TAPE_OPS)
            FOR_EACH_OPERAND (operand, p, value)
                s->needed[operand] = true;
    }
    for (uint32_t value = 0; value < p->values.count; value++)
        if (s->needed[value] && p->values.items[value].op < TAPE_OPS &&
            !ARRAY_PUSH(s->order, value))
            return false;
    for (uint32_t i = 0; i < wires; i++) {
        const wire_run run = run_for(s, p->wires[i]);
        if ((i == 0 || !extend_run(&s->runs.items[s->runs.count - 1], run)) &&
            !ARRAY_PUSH(s->runs, run))
            return false;
    }
    return true;
}

/* ---- Tasks ------------------------------------------------------------------------------- */

/* When a task could start if there were threads enough. */
typedef struct task_timing {
    uint64_t start, cost;
    uint32_t last_successor;
} task_timing;

typedef struct task_cutter {
    program_schedule *schedule;
    uint64_t limit;
    ARRAY_OF(task_timing) timings;
} task_cutter;

static bool begin_task(task_cutter *c)
{
    program_schedule *s = c->schedule;
    const tape_task empty = s->tasks.count ? s->tasks.items[s->tasks.count - 1] : (tape_task){0};
    return ARRAY_PUSH(s->tasks, empty) && ARRAY_PUSH(c->timings, (task_timing){0});
}

/* Makes the last task wait for a value. */
static bool depend_on(task_cutter *c, uint32_t value)
{
    program_schedule *s = c->schedule;
    const uint32_t from = s->task_of[value], to = s->tasks.count - 1;
    if (from == NO_VALUE || from == to || c->timings.items[from].last_successor == to)
        return true;
    task_timing *before = &c->timings.items[from], *after = &c->timings.items[to];
    before->last_successor = to;
    after->start = most(after->start, before->start + before->cost);
    return ARRAY_PUSH(s->edges, (task_edge){from, to});
}

/* Whether the piece from `first` to `end` of the order can join the last task without making either
 * of them wait much longer. */
static bool fits_last_task(const task_cutter *c, uint32_t first, uint32_t end, uint64_t cost)
{
    const program_schedule *s = c->schedule;
    if (c->timings.count == 0)
        return false;
    const uint32_t last = c->timings.count - 1;
    const task_timing *task = &c->timings.items[last];
    if (task->cost + cost > c->limit || cost < MIN_PIECE_COST)
        return task->cost + cost <= c->limit;
    uint64_t ready = 0;
    bool follows = false;
    for (uint32_t i = first; i < end; i++)
        FOR_EACH_OPERAND (operand, s->program, s->order.items[i]) {
            const uint32_t from = s->task_of[operand];
            follows |= from == last;
            if (from < last)
                ready = most(ready, c->timings.items[from].start + c->timings.items[from].cost);
        }
    return ready <= task->start + c->limit && (follows || task->start <= ready + c->limit);
}

/* tied[i] says that some value is passed a short distance across the place before item i of the
 * order. `task_of` lends its memory for the values' places. */
static uint8_t *find_ties(const program_schedule *s)
{
    uint8_t *tied = calloc((size_t)s->order.count + 1, 1);
    uint32_t *place = s->task_of;
    memset(place, 0xff, s->program->values.count * sizeof *place);
    for (uint32_t i = 0; i < s->order.count; i++)
        place[s->order.items[i]] = i;
    uint32_t earliest = NO_VALUE;
    for (uint32_t i = s->order.count; tied && i-- > 0;) {
        FOR_EACH_OPERAND (operand, s->program, s->order.items[i])
            if (place[operand] < earliest && i - place[operand] <= NEARBY)
                earliest = place[operand];
        tied[i] = earliest < i;
    }
    memset(place, 0xff, s->program->values.count * sizeof *place);
    return tied;
}

static bool cut_operations(task_cutter *c, const uint8_t *tied)
{
    program_schedule *s = c->schedule;
    for (uint32_t first = 0, end = 0; first < s->order.count; first = end) {
        uint64_t cost = 0;
        do
            cost += cost_of(s->program, s->order.items[end++]);
        while (tied[end] && cost < c->limit);
        if (!fits_last_task(c, first, end, cost) && !begin_task(c))
            return false;
        const uint32_t last = s->tasks.count - 1;
        for (uint32_t i = first; i < end; i++) {
            s->task_of[s->order.items[i]] = last;
            FOR_EACH_OPERAND (operand, s->program, s->order.items[i])
                if (!depend_on(c, operand))
                    return false;
        }
        s->tasks.items[last].instruction_end = end;
        c->timings.items[last].cost += cost;
    }
    return true;
}

static bool cut_wires(task_cutter *c)
{
    program_schedule *s = c->schedule;
    for (uint32_t i = 0; i < s->runs.count; i++) {
        const wire_run *run = &s->runs.items[i];
        if ((i == 0 || c->timings.items[s->tasks.count - 1].cost >= c->limit) && !begin_task(c))
            return false;
        if (!depend_on(c, run->slot))
            return false;
        const uint32_t last = s->tasks.count - 1;
        s->tasks.items[last].run_end = i + 1;
        s->tasks.items[last].wire_end += run->count;
        c->timings.items[last].cost +=
            (uint64_t)run->count *
            (run->kind == WIRES_WIDE_INVERSE ? INVERSE_WIRE_COST : WIRE_COST);
    }
    return true;
}

static bool cut_tasks(program_schedule *s, uint32_t wires)
{
    uint64_t total = (uint64_t)wires * WIRE_COST;
    for (uint32_t i = 0; i < s->order.count; i++)
        total += cost_of(s->program, s->order.items[i]);
    task_cutter c = {.schedule = s, .limit = most(TASK_COST, total / USUAL_MOST_TASKS)};
    uint8_t *tied = find_ties(s);
    const bool done = tied && cut_operations(&c, tied) && cut_wires(&c);
    for (uint32_t t = 0; done && t < c.timings.count; t++)
        s->tasks.items[t].cost = (uint32_t)c.timings.items[t].cost;
    free(tied);
    free(c.timings.items);
    return done;
}

/* ---- Inversions -------------------------------------------------------------------------- */

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* A value's stage is the most inversions on any chain that leads to it within its task. Sorting a
 * task by stage, with the inversions last in each, puts independent ones side by side. */
static bool gather_inversions(program_schedule *s)
{
    const circuit_program *p = s->program;
    /* Twice the stage, and one more for an inversion. */
    uint32_t *rank = calloc(p->values.count, sizeof *rank);
    uint64_t *keys = malloc(((size_t)s->order.count + 1) * sizeof *keys);
    const bool allocated = rank && keys;
    for (uint32_t t = 0, first = 0; allocated && t < s->tasks.count; t++) {
        const uint32_t count = s->tasks.items[t].instruction_end - first;
        uint32_t inversions = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t value = s->order.items[first + i];
            FOR_EACH_OPERAND (operand, p, value)
                if (s->task_of[operand] == t)
                    rank[value] = (uint32_t)most(rank[value], rank[operand] + rank[operand] % 2);
            rank[value] += p->values.items[value].op == TAPE_INVERT;
            inversions += rank[value] % 2;
            keys[i] = (uint64_t)rank[value] << 32 | value;
        }
        if (inversions > 1)
            qsort(keys, count, sizeof *keys, compare_keys);
        for (uint32_t i = 0; i < count; i++)
            s->order.items[first++] = (uint32_t)keys[i];
    }
    free(rank);
    free(keys);
    return allocated;
}

bool schedule_program(program_schedule *s, const circuit_program *p, uint32_t wires)
{
    *s = (program_schedule){.program = p,
                            .needed = calloc(p->values.count, sizeof *s->needed),
                            .task_of = malloc(p->values.count * sizeof *s->task_of)};
    return s->needed && s->task_of && find_needed(s, wires) && cut_tasks(s, wires) &&
           gather_inversions(s);
}

void schedule_free(program_schedule *s)
{
    free(s->needed);
    free(s->task_of);
    free(s->order.items);
    free(s->runs.items);
    free(s->tasks.items);
    free(s->edges.items);
}
