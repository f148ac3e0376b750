#include "lib/witness/trace/journal.h"

#include <stdlib.h>

uint32_t node_of_value(trace_graph *graph, const plain_number *value)
{
    if (!is_symbol(value))
        return graph_constant(graph, value);
    const bool known = value->limbs[0] < graph->nodes.count &&
                       graph->nodes.items[value->limbs[0]].op != GRAPH_CHECK;
    return known ? (uint32_t)value->limbs[0] : NODE_STALE;
}

void element_write_node(const trace_graph *graph, field_element *element, uint32_t node)
{
    const plain_number symbol = symbol_for(node);
    const plain_number *value = graph_value(graph, node);
    element_write(graph->fr, element, value ? value : &symbol);
}

void journal_free(memory_journal *journal)
{
    free(journal->entries.items);
    free(journal->seen.items);
}

static memory_cell cell_now(const memory_journal *journal, uint32_t address, uint32_t bytes)
{
    memory_cell cell = {.address = address, .bytes = bytes};
    if (bytes == sizeof cell.content)
        memcpy(&cell.content, journal->machine->memory + address, sizeof cell.content);
    else
        memcpy(&cell.content, journal->machine->memory + address, bytes);
    return cell;
}

void journal_note(memory_journal *journal, uint32_t address, uint32_t bytes)
{
    /* Arms may differ in what they leave in the buffers that serve log() and the field library.
     * Those lie between the stack's top, at address 0, and the end of the shared buffer. */
    const circom_module *module = journal->machine->module;
    if ((address > 0 && address < module->buffer + WIRE_BYTES) ||
        (module->message && address - module->message < sizeof(uint32_t) + MESSAGE_BYTES))
        return;
    trace_graph *graph = journal->graph;
    graph->full = graph->full || journal->entries.count >= graph->max_nodes ||
                  !ARRAY_PUSH(journal->entries, cell_now(journal, address, bytes));
}

void journal_undo(memory_journal *journal, uint32_t mark)
{
    while (journal->entries.count > mark) {
        const memory_cell *cell = &journal->entries.items[--journal->entries.count];
        memcpy(journal->machine->memory + cell->address, &cell->content, cell->bytes);
    }
}

/* Empties the set, and gives it room for `count` addresses. */
static bool forget_addresses(memory_journal *journal, uint64_t count)
{
    uint64_t buckets = 64;
    while (buckets < 2 * count)
        buckets *= 2;
    if (buckets > journal->seen.capacity || ++journal->generation == 0) {
        if (!ARRAY_RESERVE(journal->seen, buckets))
            return false;
        memset(journal->seen.items, 0, journal->seen.capacity * sizeof *journal->seen.items);
        journal->generation = 1;
    }
    journal->seen.count = (uint32_t)buckets;
    return true;
}

/* Adds the address to the set, and says whether it is new. */
static bool first_sight(memory_journal *journal, uint32_t address)
{
    for (uint32_t at = (uint32_t)(hash_step(0, address) >> 32);; at++) {
        uint64_t *bucket = &journal->seen.items[at & (journal->seen.count - 1)];
        if (*bucket >> 32 != journal->generation) {
            *bucket = (uint64_t)journal->generation << 32 | address;
            return true;
        }
        if ((uint32_t)*bucket == address)
            return false;
    }
}

static bool merge_cell(memory_journal *journal, uint32_t condition, uint32_t live_end,
                       memory_cell *earlier)
{
    const memory_cell now = cell_now(journal, earlier->address, earlier->bytes);
    if (condition == NODE_ONE) {
        *earlier = now;
        return true;
    }
    if (memcmp(&now.content, &earlier->content, sizeof now.content) == 0)
        return true;
    if (now.bytes != sizeof now.content)
        return false;
    trace_graph *graph = journal->graph;
    const plain_number a = element_read(graph->fr, &now.content);
    const plain_number b = element_read(graph->fr, &earlier->content);
    if (plain_equal(&a, &b))
        return true;
    uint32_t node = NODE_STALE;
    if (now.address < live_end) {
        const uint32_t this_arm = node_of_value(graph, &a), other_arms = node_of_value(graph, &b);
        node = graph_add(graph, GRAPH_SELECT, condition, this_arm, other_arms);
    }
    element_write_node(graph, &earlier->content, node);
    return true;
}

bool journal_merge(memory_journal *journal, uint32_t mark, uint32_t condition, uint32_t live_end,
                   cell_list *changes)
{
    const uint64_t most = (uint64_t)changes->count + (journal->entries.count - mark);
    if (!forget_addresses(journal, most) || !ARRAY_RESERVE(*changes, most)) {
        journal->graph->full = true;
        return true;
    }
    for (uint32_t i = 0; i < changes->count; i++)
        first_sight(journal, changes->items[i].address);
    /* A cell's first entry has its content at the mark, which the earlier arms left alone. */
    for (uint32_t i = mark; i < journal->entries.count; i++)
        if (first_sight(journal, journal->entries.items[i].address))
            changes->items[changes->count++] = journal->entries.items[i];
    journal->machine->steps += most / 4;
    for (uint32_t i = 0; i < changes->count; i++)
        if (!merge_cell(journal, condition, live_end, &changes->items[i]))
            return false;
    return true;
}

bool journal_wrote_stale(const memory_journal *journal, uint32_t mark)
{
    const plain_number stale = symbol_for(NODE_STALE);
    for (uint32_t i = mark; i < journal->entries.count; i++) {
        const memory_cell *entry = &journal->entries.items[i];
        const memory_cell now = cell_now(journal, entry->address, entry->bytes);
        const plain_number value = element_read(journal->graph->fr, &now.content);
        if (plain_equal(&value, &stale))
            return true;
    }
    return false;
}
