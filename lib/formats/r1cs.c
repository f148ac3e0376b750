/* Section 1 is the header: u32 n8, r, u32 wires, u32 outputs, u32 public inputs, u32 private
 * inputs, u64 labels, u32 constraints.
 *
 * Section 2 holds A, B and C for each row in turn, each as a u32 count and that many terms.
 * Section 3 gives each wire's label, which nothing here needs. Sections 4 and 5 list the custom
 * gates and their uses; each starts with a u32 count. */
#include "lib/formats/r1cs.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SECTION_ROWS = 2, SECTION_GATES = 4, SECTION_GATE_USES = 5 };

enum { HEADER_COUNTS_BYTES = 28, EMPTY_ROW_BYTES = R1CS_MATRICES * 4 };

/* Reads the count that starts a list, or gives 0 where the file has no such section. */
static snarkplug_status count_list(const container *file, uint32_t type, const char *what,
                                   uint32_t *count, snarkplug_error *error)
{
    *count = 0;
    if (file->occurrences[type] == 0)
        return SNARKPLUG_OK;
    section rest;
    TRY(container_section(file, type, what, &rest, error));
    if (!section_take_u32(&rest, count) || (*count == 0) != (rest.size == 0))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (%s) has the wrong length",
                    file->name, type, what);
    return SNARKPLUG_OK;
}

snarkplug_status r1cs_read(r1cs *circuit, const input_file *input, snarkplug_error *error)
{
    *circuit = (r1cs){.name = input->name};
    container file;
    TRY(container_read(&file, input, CONTAINER_R1CS, error));
    section counts;
    TRY(read_circom_header(&file, HEADER_COUNTS_BYTES, &circuit->curve, &counts, error));
    circuit->wires = load_u32(counts.data);
    circuit->outputs = load_u32(counts.data + 4);
    circuit->public_inputs = load_u32(counts.data + 8);
    circuit->private_inputs = load_u32(counts.data + 12);
    circuit->labels = load_u64(counts.data + 16);
    circuit->constraints = load_u32(counts.data + 24);

    const uint64_t publics = (uint64_t)circuit->outputs + circuit->public_inputs;
    if (publics >= circuit->wires)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: %" PRIu64 " publics do not fit in %u wires",
                    input->name, publics, circuit->wires);
    circuit->publics = (uint32_t)publics;

    TRY(container_section(&file, SECTION_ROWS, "the constraints", &circuit->rows, error));
    if (circuit->constraints > circuit->rows.size / EMPTY_ROW_BYTES)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: section 2 (the constraints) is too short for %u constraints", input->name,
                    circuit->constraints);
    TRY(count_list(&file, SECTION_GATES, "the custom gates", &circuit->custom_gates, error));
    return count_list(&file, SECTION_GATE_USES, "the uses of custom gates",
                      &circuit->custom_gate_uses, error);
}

snarkplug_status r1cs_check_no_custom_gates(const r1cs *circuit, snarkplug_error *error)
{
    if (circuit->custom_gate_uses == 0)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: the circuit has %u use%s of custom gates, which Groth16 cannot enforce",
                circuit->name, circuit->custom_gate_uses,
                circuit->custom_gate_uses == 1 ? "" : "s");
}

r1cs_cursor r1cs_walk(const r1cs_index *index, size_t first, size_t end)
{
    const r1cs *circuit = index->circuit;
    const r1cs_block *from = &index->blocks[first], *to = &index->blocks[end];
    const uint32_t rows = circuit->constraints;
    r1cs_cursor cursor = {
        .rest = {circuit->rows.data + from->offset, to->offset - from->offset},
        .next_row = first < index->block_count ? (uint32_t)(first * R1CS_BLOCK_ROWS) : rows,
        .end_row = end < index->block_count ? (uint32_t)(end * R1CS_BLOCK_ROWS) : rows,
        .wires = circuit->wires};
    for (int m = 0; m < R1CS_MATRICES; m++)
        cursor.terms_left[m] = to->terms_before[m] - from->terms_before[m];
    return cursor;
}

bool r1cs_next_row(r1cs_cursor *cursor, r1cs_row *row)
{
    if (cursor->next_row == cursor->end_row)
        return false;
    for (int m = 0; m < R1CS_MATRICES; m++) {
        uint32_t count = 0;
        const bool counted =
            section_take_u32(&cursor->rest, &count) && count <= cursor->terms_left[m];
        const uint8_t *terms =
            counted ? section_take(&cursor->rest, (uint64_t)count * R1CS_TERM_BYTES) : NULL;
        if (!terms) {
            cursor->end_row = cursor->next_row;
            return false;
        }
        cursor->terms_left[m] -= count;
        row->sums[m] = (linear_combination){terms, count, cursor->wires};
    }
    row->number = cursor->next_row++;
    return true;
}

/* The one pass that cannot be parallel. It reads only the counts, and steps over the terms. */
static snarkplug_status find_blocks(r1cs_index *index, snarkplug_error *error)
{
    const r1cs *circuit = index->circuit;
    r1cs_cursor cursor = {.rest = circuit->rows,
                          .end_row = circuit->constraints,
                          .terms_left = {UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    for (size_t b = 1; b <= index->block_count; b++) {
        r1cs_row row;
        for (int i = 0; i < R1CS_BLOCK_ROWS; i++)
            if (!r1cs_next_row(&cursor, &row))
                break;
        index->blocks[b].offset = circuit->rows.size - cursor.rest.size;
        for (int m = 0; m < R1CS_MATRICES; m++)
            index->blocks[b].terms_before[m] = index->terms[m] = UINT64_MAX - cursor.terms_left[m];
    }
    if (cursor.next_row < circuit->constraints)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: section 2 (the constraints) ends within constraint %u of %u",
                    circuit->name, cursor.next_row, circuit->constraints);
    if (cursor.rest.size > 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: section 2 (the constraints) goes on after the header's %u constraints",
                    circuit->name, circuit->constraints);
    return SNARKPLUG_OK;
}

/* Refuses the block's first term whose wire or coefficient is out of range. */
static snarkplug_status check_block(const r1cs_index *index, size_t block, snarkplug_error *error)
{
    const r1cs *circuit = index->circuit;
    const arith_field *fr = &circuit->curve->fr;
    const uint64_t top_of_r = fr->prime.modulus[SCALAR_LIMBS - 1];
    r1cs_cursor cursor = r1cs_walk(index, block, block + 1);
    for (r1cs_row row; r1cs_next_row(&cursor, &row);) {
        for (int m = 0; m < R1CS_MATRICES; m++) {
            const linear_combination *sum = &row.sums[m];
            for (uint32_t k = 0; k < sum->count; k++) {
                const uint32_t wire = load_u32(sum->terms + (size_t)k * R1CS_TERM_BYTES);
                if (wire >= circuit->wires)
                    return FAIL(error, SNARKPLUG_BAD_INPUT,
                                "%s: constraint %u names wire %u in %c, but there are only %u",
                                circuit->name, row.number, wire, 'A' + m, circuit->wires);
                /* The top limb alone settles all but the small negative numbers. */
                const uint8_t *coefficient = r1cs_coefficient(sum, k);
                const uint64_t top = load_u64(coefficient + sizeof top * (SCALAR_LIMBS - 1));
                if (top >= top_of_r && !field_in_range(fr, coefficient))
                    return FAIL(error, SNARKPLUG_BAD_INPUT,
                                "%s: constraint %u has a coefficient in %c that is not below r",
                                circuit->name, row.number, 'A' + m);
            }
        }
    }
    return SNARKPLUG_OK;
}

typedef struct block_checks {
    const r1cs_index *index;
    atomic_size_t first_bad; /* A block, or SIZE_MAX. */
} block_checks;

static void check_block_task(void *argument, size_t block, unsigned worker)
{
    (void)worker;
    block_checks *checks = argument;
    snarkplug_error ignored;
    size_t known = checks->first_bad;
    if (block > known || check_block(checks->index, block, &ignored) == SNARKPLUG_OK)
        return;
    while (block < known && !atomic_compare_exchange_weak(&checks->first_bad, &known, block)) {
    }
}

snarkplug_status r1cs_index_build(r1cs_index *index, const r1cs *circuit, thread_pool *pool,
                                  snarkplug_error *error)
{
    const size_t blocks = ((size_t)circuit->constraints + R1CS_BLOCK_ROWS - 1) / R1CS_BLOCK_ROWS;
    *index = (r1cs_index){.circuit = circuit, .block_count = blocks};
    index->blocks = calloc(blocks + 1, sizeof *index->blocks);
    if (!index->blocks)
        return FAIL_MEMORY(error);
    TRY(find_blocks(index, error));

    /* The earliest bad block is checked again for its message, which then does not depend on the
     * order in which the threads ran. */
    block_checks checks = {index, SIZE_MAX};
    pool_run(pool, blocks, check_block_task, &checks);
    if (checks.first_bad == SIZE_MAX)
        return SNARKPLUG_OK;
    TRY(check_block(index, checks.first_bad, error));
    return FAIL(error, SNARKPLUG_FILE_CHANGED, "%s: the file was changed while in use",
                circuit->name);
}

void r1cs_index_free(r1cs_index *index)
{
    free(index->blocks);
    *index = (r1cs_index){0};
}
