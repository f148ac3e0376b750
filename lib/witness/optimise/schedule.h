/* Which values of a program a tape computes, in what order, and in which tasks. */
#ifndef LIB_WITNESS_OPTIMISE_SCHEDULE_H
#define LIB_WITNESS_OPTIMISE_SCHEDULE_H

#include "lib/witness/optimise/program.h"

typedef struct task_edge {
    uint32_t from, to;
} task_edge;

typedef struct program_schedule {
    const circuit_program *program;
    uint8_t *needed;           /* By value. */
    uint32_t *task_of;         /* By value; NO_VALUE for a constant. */
    ARRAY_OF(uint32_t) order;  /* The needed values but the constants, task by task. */
    ARRAY_OF(wire_run) runs;   /* With values for slots. */
    ARRAY_OF(tape_task) tasks; /* Without `successor_end`. */
    ARRAY_OF(task_edge) edges;
} program_schedule;

/* False when out of memory. schedule_free is safe after that. */
bool schedule_program(program_schedule *s, const circuit_program *p, uint32_t wires);
void schedule_free(program_schedule *s);

/* Operand i of a value that is no constant, or NO_VALUE past the last. */
static inline uint32_t value_operand(const circuit_program *p, uint32_t value, uint32_t i)
{
    const program_value *v = &p->values.items[value];
    if (v->op == TAPE_SUM || v->op == TAPE_WIDE_SUM)
        return i < v->b                         ? p->terms.items[v->a + i].slot
               : i == v->b && v->op == TAPE_SUM ? v->c
                                                : NO_VALUE;
    const uint32_t operands[] = {v->a, v->b, v->c};
    return i < 3 && tape_signatures[v->op].operands[i] != SLOT_NONE ? operands[i] : NO_VALUE;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `operand`. */
#define FOR_EACH_OPERAND(operand, p, value)                                                        \
    for (uint32_t operand, operand##_index = 0;                                                    \
         ((operand) = value_operand(p, value, operand##_index)) != NO_VALUE; operand##_index++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
