/* The undo log that lets the tracer run each arm of a branch from the same memory, and then make
 * one memory of their results. */
#ifndef LIB_WITNESS_TRACE_JOURNAL_H
#define LIB_WITNESS_TRACE_JOURNAL_H

#include "lib/witness/trace/graph.h"
#include "lib/witness/wasm/machine.h"

/* The content of an element, or of an integer that a template keeps. */
typedef struct memory_cell {
    uint32_t address, bytes;
    field_element content;
} memory_cell;

typedef ARRAY_OF(memory_cell) cell_list;

typedef struct memory_journal {
    wasm_machine *machine;
    trace_graph *graph; /* Its `full` is set when out of memory. */
    cell_list entries;  /* What each write replaced. A mark is a count of these. */
    /* A set of addresses, each with the `generation` that added it in the high half. */
    ARRAY_OF(uint64_t) seen;
    uint32_t generation;
} memory_journal;

void journal_free(memory_journal *journal);

/* Comes before a write. */
void journal_note(memory_journal *journal, uint32_t address, uint32_t bytes);

void journal_undo(memory_journal *journal, uint32_t mark);

/* Adds an arm to `changes`, which hold what the earlier arms made of the memory at `mark`. Each
 * cell that any of them wrote becomes `condition ? its content now : its content in theirs`. For
 * the first arm the condition is NODE_ONE. From the address `live_end`, cells that differ become
 * NODE_STALE instead. False if the arms disagree on an integer. */
bool journal_merge(memory_journal *journal, uint32_t mark, uint32_t condition, uint32_t live_end,
                   cell_list *changes);

/* Whether any element written since `mark` is NODE_STALE. */
bool journal_wrote_stale(const memory_journal *journal, uint32_t mark);

/* The node for a number or a symbol from the machine's memory, and the reverse. */
uint32_t node_of_value(trace_graph *graph, const plain_number *value);
void element_write_node(const trace_graph *graph, field_element *element, uint32_t node);

#endif
