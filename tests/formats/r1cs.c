/* The reader of constraint systems, on circom's files and on longer ones made from them. */
#include "lib/formats/r1cs.h"

#include "lib/formats/wtns.h"
#include "tests/formats/fixtures.h"

/* The header's counts, from the start of section 1. */
enum { WIRES = 36, OUTPUTS = 40, CONSTRAINTS = 60 };

static void evaluate(const arith_field *fr, uint64_t *value, const linear_combination *sum,
                     const wtns *witness)
{
    field_set_zero(fr, value);
    for (uint32_t k = 0; k < sum->count; k++) {
        uint64_t coefficient[SCALAR_LIMBS], wire[SCALAR_LIMBS];
        field_from_plain(fr, coefficient, r1cs_coefficient(sum, k));
        field_from_plain(fr, wire, witness->values + (size_t)r1cs_wire(sum, k) * fr->bytes);
        field_mul(fr, wire, wire, coefficient);
        field_add(fr, value, value, wire);
    }
}

/* Walks block by block. Every row must hold, and the index must count what the walk finds. */
static void expect_satisfied(const input_file *input, const char *witness_path, thread_pool *pool)
{
    input_file witness_input = copy_of(witness_path);
    wtns witness;
    r1cs circuit;
    r1cs_index index;
    expect_ok(wtns_read(&witness, &witness_input, &error));
    expect_ok(r1cs_read(&circuit, input, &error));
    expect_ok(r1cs_check_no_custom_gates(&circuit, &error));
    expect_ok(r1cs_index_build(&index, &circuit, pool, &error));
    assert_ptr_equal(circuit.curve, witness.curve);
    assert_int_equal(circuit.wires, witness.count);

    const arith_field *fr = &circuit.curve->fr;
    uint64_t rows = 0, terms[R1CS_MATRICES] = {0}, values[R1CS_MATRICES][SCALAR_LIMBS];
    for (size_t block = 0; block < index.block_count; block++) {
        assert_memory_equal(index.blocks[block].terms_before, terms, sizeof terms);
        r1cs_cursor cursor = r1cs_walk(&index, block, block + 1);
        for (r1cs_row row; r1cs_next_row(&cursor, &row); rows++) {
            assert_int_equal(row.number, rows);
            for (int m = 0; m < R1CS_MATRICES; m++) {
                evaluate(fr, values[m], &row.sums[m], &witness);
                terms[m] += row.sums[m].count;
            }
            field_mul(fr, values[R1CS_A], values[R1CS_A], values[R1CS_B]);
            assert_true(field_equal(fr, values[R1CS_A], values[R1CS_C]));
        }
    }
    assert_int_equal(rows, circuit.constraints);
    assert_memory_equal(index.terms, terms, sizeof terms);
    r1cs_index_free(&index);
    input_close(&witness_input);
}

/* The cubic circuit with all its rows `times` over. */
static input_file repeated_cubic(uint32_t times)
{
    input_file input = copy_of(FIXTURES "cubic.r1cs");
    container file;
    expect_ok(container_read(&file, &input, CONTAINER_R1CS, &error));
    const section header = file.sections[1], rows = file.sections[2];
    overwrite_u32(header.data + CONSTRAINTS, times * load_u32(header.data + CONSTRAINTS));
    uint8_t *all = malloc(times * rows.size + 1);
    for (uint32_t i = 0; i < times; i++)
        memcpy(all + i * rows.size, rows.data, rows.size);
    container_layout layout = {.kind = CONTAINER_R1CS, .version = 1};
    layout_add(&layout, 1, header);
    layout_add(&layout, 2, (section){all, times * rows.size});
    const input_file made = written_to_memory(&layout);
    free(all);
    input_close(&input);
    return made;
}

static void circoms_witnesses_satisfy_its_circuits(void **pool)
{
    input_file input = copy_of(FIXTURES "range_check_bls12381.r1cs");
    expect_satisfied(&input, "tests/fixtures/groth16/range_check_bls12381/witness.wtns", *pool);
    input_close(&input);
    static const uint32_t times[] = {0, 1, R1CS_BLOCK_ROWS, R1CS_BLOCK_ROWS + 1};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        input = repeated_cubic(times[i]);
        expect_satisfied(&input, FIXTURES "cubic.wtns", *pool);
        input_close(&input);
    }
}

static void the_header_agrees_with_snarkjss_key(void **pool)
{
    input_file input = copy_of(FIXTURES "cubic.r1cs");
    input_file key_input = copy_of(FIXTURES "initial.zkey");
    r1cs circuit;
    r1cs_index index;
    zkey key;
    expect_ok(r1cs_read(&circuit, &input, &error));
    expect_ok(r1cs_index_build(&index, &circuit, *pool, &error));
    expect_ok(zkey_read(&key, &key_input, &error));
    assert_int_equal(circuit.publics, key.publics);
    assert_int_equal(index.terms[R1CS_A] + index.terms[R1CS_B] + key.publics + 1, key.record_count);
    expect_refusal(r1cs_read(&circuit, &key_input, &error), "found a proving key");
    r1cs_index_free(&index);
    input_close(&key_input);
    input_close(&input);
}

static void custom_gates_are_counted_and_refused(void **pool)
{
    (void)pool;
    input_file input = copy_of(FIXTURES "custom_gates.r1cs");
    r1cs circuit;
    expect_ok(r1cs_read(&circuit, &input, &error));
    assert_int_equal(circuit.custom_gates, 1);
    assert_int_equal(circuit.custom_gate_uses, 1);
    expect_refusal(r1cs_check_no_custom_gates(&circuit, &error), "1 use of custom gates");
    input_close(&input);
}

static snarkplug_status read_and_index(const input_file *input, thread_pool *pool)
{
    r1cs circuit;
    r1cs_index index;
    TRY(r1cs_read(&circuit, input, &error));
    const snarkplug_status status = r1cs_index_build(&index, &circuit, pool, &error);
    r1cs_index_free(&index);
    return status;
}

static void wrong_counts_are_refused(void **pool)
{
    static const struct {
        uint32_t type, offset, value;
        const char *words;
    } faults[] = {{1, 0, 8, "the header) has the wrong length"},
                  {1, 4, 7, "neither bn254 nor bls12-381"},
                  {1, WIRES, 0, "do not fit in 0 wires"},
                  {1, OUTPUTS, UINT32_MAX, "do not fit"},
                  {1, CONSTRAINTS, UINT32_MAX, "is too short for"},
                  {1, CONSTRAINTS, 20, "ends within constraint"},
                  {1, CONSTRAINTS, 1, "goes on after"},
                  {2, 0, UINT32_MAX, "ends within constraint 0"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        input_file input = repeated_cubic(1);
        container file;
        expect_ok(container_read(&file, &input, CONTAINER_R1CS, &error));
        overwrite_u32(file.sections[faults[i].type].data + faults[i].offset, faults[i].value);
        expect_refusal(read_and_index(&input, *pool), faults[i].words);
        input_close(&input);
    }
}

/* The first term of a block's first row. */
static const uint8_t *first_term(const r1cs_index *index, size_t block)
{
    r1cs_cursor cursor = r1cs_walk(index, block, block + 1);
    r1cs_row row;
    assert_true(r1cs_next_row(&cursor, &row));
    int m = 0;
    while (m < R1CS_C && row.sums[m].count == 0)
        m++;
    return row.sums[m].terms;
}

static void the_first_bad_term_is_named_and_walks_stay_in_bounds(void **pool)
{
    input_file input = repeated_cubic(2 * R1CS_BLOCK_ROWS);
    r1cs circuit;
    r1cs_index index;
    expect_ok(r1cs_read(&circuit, &input, &error));
    expect_ok(r1cs_index_build(&index, &circuit, *pool, &error));
    const uint8_t *late = first_term(&index, 3), *early = first_term(&index, 1);
    memcpy((uint8_t *)late + 4, circuit.curve->fr.prime.modulus, SPLUG_SCALAR_BYTES);
    expect_refusal(read_and_index(&input, *pool), "constraint 3072 has a coefficient");
    overwrite_u32(early, circuit.wires);
    expect_refusal(read_and_index(&input, *pool), "constraint 1024 names wire");

    /* The old index now has a file that was changed under it. */
    assert_int_equal(r1cs_wire(&(linear_combination){early, 1, circuit.wires}, 0), 0);
    overwrite_u32(circuit.rows.data, (uint32_t)index.terms[R1CS_A] + 1);
    r1cs_cursor cursor = r1cs_walk(&index, 0, index.block_count);
    assert_false(r1cs_next_row(&cursor, &(r1cs_row){0}));
    r1cs_index_free(&index);
    input_close(&input);
}

static int start_pool(void **pool)
{
    *pool = pool_create(3);
    return *pool == NULL;
}

static int stop_pool(void **pool)
{
    pool_destroy(*pool);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circoms_witnesses_satisfy_its_circuits),
        cmocka_unit_test(the_header_agrees_with_snarkjss_key),
        cmocka_unit_test(custom_gates_are_counted_and_refused),
        cmocka_unit_test(wrong_counts_are_refused),
        cmocka_unit_test(the_first_bad_term_is_named_and_walks_stay_in_bounds),
    };
    return cmocka_run_group_tests(tests, start_pool, stop_pool);
}
