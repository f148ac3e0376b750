#include "lib/ceremony/row_values.h"

#include "lib/formats/row_index.h"

#include <inttypes.h>

#define NO_MISMATCH UINT64_MAX

_Static_assert((int)MATRIX_A == R1CS_A && (int)MATRIX_B == R1CS_B, "one number names a matrix");

snarkplug_status circuit_check_counts(const r1cs *circuit, const zkey *key, snarkplug_error *error)
{
    if (circuit->curve != key->curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: it is on %s, but the key %s is on %s",
                    circuit->name, circuit->curve->name, key->name, key->curve->name);
    if (circuit->wires != key->wires || circuit->publics != key->publics)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s is not the circuit of %s: it has %u wires and %u publics, and the key has "
                    "%u and %u",
                    circuit->name, key->name, circuit->wires, circuit->publics, key->wires,
                    key->publics);
    if (key_constraints(circuit) > zkey_rows(key))
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s is not the circuit of %s: its %u constraints do not fit the key's domain "
                    "of %" PRIu64,
                    circuit->name, key->name, circuit->constraints, zkey_rows(key));
    return SNARKPLUG_OK;
}

typedef struct row_walk {
    const step *step;
    row_values *values;
    const r1cs_index *index;
    const zkey *key;
    row_index key_rows;
    atomic_uint_fast64_t mismatch; /* The least of MATRIX_COUNT * row + matrix that differs. */
} row_walk;

/* One row of one matrix. A product of two plain numbers comes out divided by R, and so does
 * `variable`. */
typedef struct row_sum {
    plain_scalar variable, constant;
} row_sum;

static void add_term(const weights *wires, row_sum *sum, uint32_t wire, const void *coefficient)
{
    plain_scalar term;
    memcpy(term, coefficient, sizeof term);
    if (wire != 0)
        field_mul(wires->fr, term, term, (const plain_scalar){random_weight(wires, wire)});
    uint64_t *total = wire == 0 ? sum->constant : sum->variable;
    field_add(wires->fr, total, total, term);
}

static void store_row(row_values *values, int matrix, uint64_t row, const row_sum *sum)
{
    const arith_field *fr = values->wires.fr;
    field_mul(fr, values->variable[matrix][row], sum->variable, fr->prime.r_squared);
    field_copy(fr, values->constant[matrix][row], sum->constant);
}

static void evaluate_circuit_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    const row_walk *w = argument;
    r1cs_cursor cursor = r1cs_walk(w->index, block, block + 1);
    for (r1cs_row row; !w->step->stopping && r1cs_next_row(&cursor, &row);) {
        for (int m = R1CS_A; m < R1CS_MATRICES; m++) {
            const linear_combination *terms = &row.sums[m];
            row_sum sum = {0};
            for (uint32_t k = 0; k < terms->count; k++)
                add_term(&w->values->wires, &sum, r1cs_wire(terms, k), r1cs_coefficient(terms, k));
            if (terms->count > 0)
                store_row(w->values, m, row.number, &sum);
        }
    }
}

/* A key's coefficients are times R^2, so here both parts come out times R. */
static bool key_row_matches(const row_walk *w, int matrix, uint64_t row)
{
    const row_values *values = w->values;
    const arith_field *fr = values->wires.fr;
    const uint64_t *starts = w->key_rows.row_starts[matrix];
    row_sum sum = {0};
    for (uint64_t k = starts[row]; k < starts[row + 1]; k++) {
        const uint8_t *record =
            w->key->records + (uint64_t)w->key_rows.order[matrix][k] * RECORD_BYTES;
        if (!field_in_range(fr, record + RECORD_COEFFICIENT))
            return false;
        add_term(&values->wires, &sum, load_u32(record + RECORD_WIRE), record + RECORD_COEFFICIENT);
    }
    if (starts[row] < starts[row + 1]) {
        field_to_plain(fr, sum.variable, sum.variable);
        field_to_plain(fr, sum.constant, sum.constant);
        field_to_plain(fr, sum.constant, sum.constant);
    }
    return field_equal(fr, sum.variable, values->variable[matrix][row]) &&
           field_equal(fr, sum.constant, values->constant[matrix][row]);
}

static void compare_key_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    row_walk *w = argument;
    const uint64_t end = at_most((block + 1) * R1CS_BLOCK_ROWS, zkey_rows(w->key)) * MATRIX_COUNT;
    uint64_t place = block * R1CS_BLOCK_ROWS * MATRIX_COUNT;
    if (w->step->stopping || w->mismatch < place)
        return;
    while (place < end && key_row_matches(w, (int)(place % MATRIX_COUNT), place / MATRIX_COUNT))
        place++;
    uint_fast64_t least = w->mismatch;
    while (place < end && place < least &&
           !atomic_compare_exchange_weak(&w->mismatch, &least, place))
        ;
}

static snarkplug_status walk_both(row_walk *w, snarkplug_error *error)
{
    const r1cs *circuit = w->index->circuit;
    thread_pool *pool = w->step->engine->pool;
    pool_run(pool, w->index->block_count, evaluate_circuit_block, w);
    /* A key has a further row for wire 0 and each public, in which A is that wire. */
    for (uint32_t wire = 0; wire <= circuit->publics; wire++) {
        row_sum sum = {0};
        add_term(&w->values->wires, &sum, wire, (const plain_scalar){1});
        store_row(w->values, R1CS_A, (uint64_t)circuit->constraints + wire, &sum);
    }

    TRY(row_index_build(&w->key_rows, w->key, pool, error));
    pool_run(pool, (zkey_rows(w->key) + R1CS_BLOCK_ROWS - 1) / R1CS_BLOCK_ROWS, compare_key_block,
             w);
    TRY(step_check_running(w->step, error));
    const uint64_t mismatch = w->mismatch;
    if (mismatch == NO_MISMATCH)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s is not the circuit of %s: their matrices %c differ in constraint %" PRIu64,
                circuit->name, w->key->name, "AB"[mismatch % MATRIX_COUNT],
                mismatch / MATRIX_COUNT);
}

snarkplug_status row_values_compute(step *s, row_values *values, const r1cs_index *index,
                                    const zkey *key, snarkplug_error *error)
{
    TRY(weights_random(&values->wires, &key->curve->fr, error));
    const uint64_t bytes = zkey_rows(key) * sizeof(plain_scalar);
    for (int m = R1CS_A; m < R1CS_MATRICES; m++) {
        TRY(step_allocate(s, bytes, (void *)&values->variable[m], error));
        TRY(step_allocate(s, bytes, (void *)&values->constant[m], error));
    }
    row_walk w = {.step = s, .values = values, .index = index, .key = key, .mismatch = NO_MISMATCH};
    const snarkplug_status status = walk_both(&w, error);
    row_index_free(&w.key_rows);
    return status;
}
