/* Gives a scheduled program its slots, and writes it as a tape.
 *
 * Within a task a slot is used again once its value has been read for the last time, which keeps
 * the work in the cache. Tasks never share slots to write, since they may run at the same time. */
#include "lib/witness/optimise/schedule.h"

#include <stdlib.h>
#include <string.h>

/* As a last use: another task or a wire reads the value, so it keeps its slot. */
#define KEPT UINT32_MAX

typedef struct slot_bank {
    uint32_t count;
    ARRAY_OF(uint32_t) spare;
} slot_bank;

typedef struct tape_emitter {
    const circuit_program *program;
    program_schedule schedule;
    uint32_t *slot_of;  /* By value. */
    uint32_t *last_use; /* By value: a place in the order, or KEPT. */
    slot_bank banks[2]; /* Words and wides. */
    ARRAY_OF(int64_t) word_constants;
    ARRAY_OF(plain_number) wide_constants;
    constant_pool coefficients;
    ARRAY_OF(tape_term) terms;
    tape_instruction *instructions;
    uint32_t *successors;
} tape_emitter;

static bool place_constants(tape_emitter *e)
{
    const circuit_program *p = e->program;
    for (uint32_t value = 0; value < p->values.count; value++) {
        const program_value *v = &p->values.items[value];
        if (!e->schedule.needed[value] || v->op < PROGRAM_WORD)
            continue;
        e->slot_of[value] = e->banks[is_wide(p, value)].count++;
        if (v->op == PROGRAM_WORD ? !ARRAY_PUSH(e->word_constants, v->low)
                                  : !ARRAY_PUSH(e->wide_constants, p->constants.values.items[v->a]))
            return false;
    }
    return true;
}

static void find_last_uses(tape_emitter *e)
{
    const program_schedule *s = &e->schedule;
    for (uint32_t i = 0; i < s->runs.count; i++)
        e->last_use[s->runs.items[i].slot] = KEPT;
    for (uint32_t i = 0; i < s->order.count; i++) {
        const uint32_t value = s->order.items[i];
        FOR_EACH_OPERAND (operand, e->program, value)
            if (e->last_use[operand] != KEPT)
                e->last_use[operand] = s->task_of[operand] == s->task_of[value] ? i : KEPT;
    }
}

static bool emit_terms(tape_emitter *e, const program_value *sum)
{
    const circuit_program *p = e->program;
    for (uint32_t i = 0; i < sum->b; i++) {
        tape_term term = p->terms.items[sum->a + i];
        term.slot = e->slot_of[term.slot];
        if (sum->op == TAPE_WIDE_SUM) {
            uint32_t index;
            if (!constants_intern(&e->coefficients, &p->constants.values.items[term.coefficient],
                                  &index))
                return false;
            term.coefficient = index;
        }
        if (!ARRAY_PUSH(e->terms, term))
            return false;
    }
    return true;
}

/* Every operation reads all its operands before it writes, so the result may take their slots. */
static bool emit_instruction(tape_emitter *e, uint32_t place)
{
    const circuit_program *p = e->program;
    const uint32_t value = e->schedule.order.items[place];
    const program_value *v = &p->values.items[value];
    const tape_signature *signature = &tape_signatures[v->op];
    tape_instruction *out = &e->instructions[place];
    *out = (tape_instruction){v->op, v->x, v->y, v->z, 0, v->a, v->b, v->c};
    uint32_t *operands[] = {&out->a, &out->b, &out->c};
    for (unsigned i = 0; i < 3; i++)
        if (signature->operands[i] != SLOT_NONE)
            *operands[i] = e->slot_of[*operands[i]];
    if (v->op == TAPE_SUM || v->op == TAPE_WIDE_SUM) {
        out->a = e->terms.count;
        if (!emit_terms(e, v))
            return false;
    }
    FOR_EACH_OPERAND (operand, p, value) {
        if (e->last_use[operand] != place)
            continue;
        e->last_use[operand] = KEPT;
        if (!ARRAY_PUSH(e->banks[is_wide(p, operand)].spare, e->slot_of[operand]))
            return false;
    }
    slot_bank *bank = &e->banks[signature->result == SLOT_WIDE];
    if (signature->result != SLOT_NONE)
        out->d = bank->spare.count ? bank->spare.items[--bank->spare.count] : bank->count++;
    e->slot_of[value] = out->d;
    return true;
}

/* Inversions that follow one another make a batch, unless one needs another's result. */
static void mark_batches(tape_emitter *e, uint32_t first, uint32_t end)
{
    tape_instruction *head = NULL;
    for (tape_instruction *i = e->instructions + first; i < e->instructions + end; i++) {
        bool joins = head && i->op == TAPE_INVERT && head->x < INVERSION_BATCH;
        for (const tape_instruction *member = head; joins && member < i; member++)
            joins = member->d != i->a;
        if (!joins)
            head = i->op == TAPE_INVERT ? i : NULL;
        if (head)
            head->x++;
    }
}

static bool emit_tasks(tape_emitter *e)
{
    const program_schedule *s = &e->schedule;
    tape_task *tasks = s->tasks.items;
    for (uint32_t t = 0, first = 0; t < s->tasks.count; first = tasks[t++].instruction_end) {
        e->banks[0].spare.count = e->banks[1].spare.count = 0;
        for (uint32_t place = first; place < tasks[t].instruction_end; place++)
            if (!emit_instruction(e, place))
                return false;
        mark_batches(e, first, tasks[t].instruction_end);
    }
    for (uint32_t i = 0; i < s->runs.count; i++)
        s->runs.items[i].slot = e->slot_of[s->runs.items[i].slot];

    /* A counting sort: each task's end starts as its beginning, and moves as it is filled. */
    for (uint32_t i = 0; i < s->edges.count; i++)
        tasks[s->edges.items[i].from].successor_end++;
    for (uint32_t t = 0, start = 0; t < s->tasks.count; t++) {
        const uint32_t count = tasks[t].successor_end;
        tasks[t].successor_end = start;
        start += count;
    }
    for (uint32_t i = 0; i < s->edges.count; i++)
        e->successors[tasks[s->edges.items[i].from].successor_end++] = s->edges.items[i].to;
    return true;
}

#define HAND_OVER(content, which, array)                                                           \
    ((content)->arrays[which] = (array).items, (content)->header.counts[which] = (array).count,    \
     (array).items = NULL)

bool program_emit(const circuit_program *p, const module_info *info, tape_content *content)
{
    tape_emitter e = {.program = p};
    program_schedule *s = &e.schedule;
    bool done = schedule_program(s, p, info->wires);
    e.slot_of = calloc(p->values.count, sizeof *e.slot_of);
    e.last_use = calloc(p->values.count, sizeof *e.last_use);
    e.instructions = calloc((size_t)s->order.count + 1, sizeof *e.instructions);
    e.successors = calloc((size_t)s->edges.count + 1, sizeof *e.successors);
    done = done && e.slot_of && e.last_use && e.instructions && e.successors && place_constants(&e);
    if (done) {
        find_last_uses(&e);
        done = emit_tasks(&e);
    }

    *content = (tape_content){
        .header =
            {.inputs = info->inputs,
             .wires = info->wires,
             .guards = p->guards,
             .word_slots = e.banks[0].count,
             .wide_slots = e.banks[1].count,
             .counts = {[TAPE_INSTRUCTIONS] = s->order.count, [TAPE_SUCCESSORS] = s->edges.count}},
        .arrays = {[TAPE_INSTRUCTIONS] = e.instructions, [TAPE_SUCCESSORS] = e.successors}};
    memcpy(content->header.digest, info->digest, sizeof info->digest);
    HAND_OVER(content, TAPE_WORD_CONSTANTS, e.word_constants);
    HAND_OVER(content, TAPE_WIDE_CONSTANTS, e.wide_constants);
    HAND_OVER(content, TAPE_COEFFICIENTS, e.coefficients.values);
    HAND_OVER(content, TAPE_TERMS, e.terms);
    HAND_OVER(content, TAPE_RUNS, s->runs);
    HAND_OVER(content, TAPE_TASKS, s->tasks);

    schedule_free(s);
    constants_free(&e.coefficients);
    free(e.slot_of);
    free(e.last_use);
    free(e.banks[0].spare.items);
    free(e.banks[1].spare.items);
    return done;
}
