#include "lib/ceremony/product.h"

/* ---- Transposing ------------------------------------------------------------------------ */

/* A circuit uses few coefficients many times, and a plugin prepares each of its table only once.
 * More slots merge more repeats, but leave the processor's nearest caches. */
enum { SLOT_BITS = 12 };

/* The coefficient that last hashed to each slot, and its place in the table, counted from 1. */
typedef struct coefficient_cache {
    uint64_t values[1 << SLOT_BITS][SCALAR_LIMBS];
    uint32_t places[1 << SLOT_BITS];
    uint64_t count;
} coefficient_cache;

/* Until `m` has its arrays, this only counts. */
static void add_entry(wire_matrix *m, coefficient_cache *cache, uint32_t row, uint32_t wire,
                      const void *coefficient)
{
    uint64_t value[SCALAR_LIMBS];
    memcpy(value, coefficient, sizeof value);
    const uint64_t mixed = value[0] + 3 * value[1] + 5 * value[2] + 7 * value[3];
    const uint64_t slot = (mixed * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - SLOT_BITS);
    if (!cache->places[slot] || memcmp(cache->values[slot], value, sizeof value) != 0) {
        memcpy(cache->values[slot], value, sizeof value);
        if (cache->count < m->coefficient_count)
            memcpy(m->coefficients + cache->count * sizeof value, value, sizeof value);
        cache->places[slot] = (uint32_t)++cache->count;
    }
    if (!m->rows) {
        m->starts[wire + 2]++;
        return;
    }
    /* These tests and the one above fail only if the file changed between the two passes. */
    const uint64_t entry = m->starts[wire + 1];
    if (entry < m->entries) {
        m->starts[wire + 1]++;
        m->rows[entry] = row;
        m->coefficient_indices[entry] = cache->places[slot] - 1;
    }
}

static snarkplug_status add_entries(step *s, wire_matrix *m, coefficient_cache *cache,
                                    snarkplug_error *error)
{
    static const uint64_t one[SCALAR_LIMBS] = {1};
    const r1cs *circuit = m->index->circuit;
    memset(cache, 0, sizeof *cache);
    for (size_t block = 0; block < m->index->block_count; block++) {
        TRY(step_check_running(s, error));
        r1cs_cursor cursor = r1cs_walk(m->index, block, block + 1);
        for (r1cs_row row; r1cs_next_row(&cursor, &row);) {
            const linear_combination *sum = &row.sums[m->matrix];
            for (uint32_t k = 0; k < sum->count; k++)
                add_entry(m, cache, row.number, r1cs_wire(sum, k), r1cs_coefficient(sum, k));
        }
    }
    for (uint32_t wire = 0; m->matrix == R1CS_A && wire <= circuit->publics; wire++)
        add_entry(m, cache, circuit->constraints + wire, wire, one);
    return SNARKPLUG_OK;
}

/* A counting sort by wire. The first pass counts wire j's entries in starts[j + 2], so that after
 * the running sum starts[j + 1] is where they begin. The second pass moves that on to their end. */
snarkplug_status wire_matrix_build(step *s, wire_matrix *m, const r1cs_index *index, int matrix,
                                   snarkplug_error *error)
{
    const uint64_t wires = index->circuit->wires;
    *m = (wire_matrix){.index = index, .matrix = matrix};
    coefficient_cache cache;
    TRY(step_allocate(s, (wires + 2) * sizeof *m->starts, (void *)&m->starts, error));
    TRY(add_entries(s, m, &cache, error));
    for (uint64_t j = 2; j < wires + 2; j++)
        m->starts[j] += m->starts[j - 1];

    m->entries = m->starts[wires + 1];
    m->coefficient_count = cache.count;
    TRY(step_allocate(s, cache.count * SPLUG_SCALAR_BYTES, (void *)&m->coefficients, error));
    TRY(step_allocate(s, 2 * m->entries * sizeof *m->rows, (void *)&m->rows, error));
    m->coefficient_indices = m->rows + m->entries;
    return add_entries(s, m, &cache, error);
}

/* ---- Multiplying ------------------------------------------------------------------------ */

/* The weights M w: for row i, the sum over the wires of m_ij w_j. They are read from the circuit's
 * file, so the check covers the transposing too. */
static void fill_row_weights(const weights *w, uint64_t first, size_t count,
                             uint64_t (*out)[SCALAR_LIMBS])
{
    const wire_matrix *m = w->source;
    const r1cs *circuit = m->index->circuit;
    const arith_field *fr = w->fr;
    const uint64_t end = first + count;
    memset(out, 0, count * sizeof *out);

    const size_t blocks = m->index->block_count;
    r1cs_cursor cursor = r1cs_walk(m->index, at_most(first / R1CS_BLOCK_ROWS, blocks), blocks);
    for (r1cs_row row; r1cs_next_row(&cursor, &row) && row.number < end;) {
        const linear_combination *sum = &row.sums[m->matrix];
        if (row.number < first || sum->count == 0)
            continue;
        /* Each product of two plain numbers comes out divided by R, which the last one undoes. */
        uint64_t *total = out[row.number - first];
        for (uint32_t k = 0; k < sum->count; k++) {
            uint64_t term[SCALAR_LIMBS];
            const uint64_t weight[SCALAR_LIMBS] = {random_weight(w, r1cs_wire(sum, k))};
            memcpy(term, r1cs_coefficient(sum, k), sizeof term);
            field_mul(fr, term, term, weight);
            field_add(fr, total, total, term);
        }
        field_mul(fr, total, total, fr->prime.r_squared);
    }
    for (uint64_t row = first; m->matrix == R1CS_A && row < end; row++)
        if (row >= circuit->constraints)
            out[row - first][0] = random_weight(w, row - circuit->constraints);
}

uint64_t product_cost(const r1cs_index *index, int first, int last, const arith_group *group)
{
    uint64_t cost = point_cost(COST_SUM, group, index->circuit->wires);
    for (int matrix = first; matrix <= last; matrix++)
        cost += point_cost(COST_ADD, group, index->terms[matrix]) +
                point_cost(COST_SUM, group, key_constraints(index->circuit));
    return cost;
}

static snarkplug_status call_product(step_worker *w, const product_term *terms, size_t term_count,
                                     uint64_t first_wire, product_piece piece,
                                     snarkplug_error *error)
{
    const arith_group *g = terms[0].input.group;
    splug_points_term given[R1CS_MATRICES];
    uint64_t entries = 0;
    for (size_t i = 0; i < term_count; i++) {
        const wire_matrix *m = terms[i].matrix;
        given[i] = (splug_points_term){.size = sizeof *given,
                                       .input = terms[i].input.points,
                                       .column_count = terms[i].input.count,
                                       .row_starts = m->starts + first_wire,
                                       .columns = m->rows,
                                       .coefficient_indices = m->coefficient_indices,
                                       .coefficients = m->coefficients,
                                       .coefficient_count = m->coefficient_count};
        entries += m->starts[first_wire + piece.count] - m->starts[first_wire];
    }
    const splug_points_table *table = NULL;
    TRY(worker_points_table(w, &table, error));
    const splug_points_product_args args = {.size = sizeof args,
                                            .curve = g->curve->id,
                                            .group = g->id,
                                            .terms = given,
                                            .term_count = term_count,
                                            .output = piece.output,
                                            .row_count = piece.count,
                                            .progress = worker_progress,
                                            .progress_user = w};
    splug_error cause;
    worker_begin_call(w, point_cost(COST_ADD, g, entries));
    return worker_end_call(w, table->product(w->lane->handle, &args, &cause), &cause, error);
}

/* Has the plugin compute Q = M^T P, and checks with a random weight w_j for each wire that
 *
 *     sum of w_j Q_j = sum of (M w)_i P_i. */
snarkplug_status product_compute(step_worker *w, const product_term *terms, size_t term_count,
                                 const product_piece *pieces, size_t piece_count,
                                 snarkplug_error *error)
{
    const arith_group *g = terms[0].input.group;
    weights random;
    TRY(weights_random(&random, &g->curve->fr, error));
    arith_point found = {0}, expected = {0};
    for (uint64_t i = 0, wire = 0; i < piece_count; wire += pieces[i++].count) {
        const point_array output = {
            .group = g, .points = pieces[i].output, .count = pieces[i].count};
        TRY(call_product(w, terms, term_count, wire, pieces[i], error));
        if (!array_on_curve(w->step, &output))
            return worker_found_fault(w, "gave a sum that is not on the curve", error);
        TRY(array_add_sum(w, &output, &random, wire, &found, error));
    }
    for (size_t i = 0; i < term_count; i++) {
        weights rows = random;
        rows.fill = fill_row_weights;
        rows.source = terms[i].matrix;
        TRY(array_add_sum(w, &terms[i].input, &rows, 0, &expected, error));
    }
    if (!point_equal(g, &found, &expected))
        return worker_found_fault(w, "multiplied a matrix and points wrongly", error);
    return SNARKPLUG_OK;
}
