/* Whether a witness satisfies a constraint system, and the facts in that system's header. */
#include "lib/base/sized.h"
#include "lib/engine/engine.h"
#include "lib/formats/r1cs.h"
#include "lib/formats/wtns.h"

#include <inttypes.h>
#include <snarkplug_witness.h>

#define NO_FAILED_ROW UINT64_MAX

typedef struct witness_check {
    input_file r1cs_file, witness_file;
    r1cs circuit;
    wtns witness;
    r1cs_index index;
    atomic_uint_fast64_t first_failed;
} witness_check;

/* The sum of c w / R over the terms: Montgomery's product of two plain numbers. */
static void evaluate(const witness_check *check, const linear_combination *sum, uint64_t *result)
{
    const arith_field *fr = &check->circuit.curve->fr;
    field_set_zero(fr, result);
    for (uint32_t k = 0; k < sum->count; k++) {
        uint64_t term[SCALAR_LIMBS], coefficient[SCALAR_LIMBS];
        memcpy(term, check->witness.values + (size_t)r1cs_wire(sum, k) * sizeof term, sizeof term);
        memcpy(coefficient, r1cs_coefficient(sum, k), sizeof coefficient);
        field_mul(fr, term, term, coefficient);
        field_add(fr, result, result, term);
    }
}

/* With a = A / R and so on, Montgomery's product of a and b is A B / R^3. Two products of c with
 * the plain 1 give C / R^3, so nothing needs converting. */
static bool row_holds(const witness_check *check, const r1cs_row *row)
{
    static const uint64_t plain_one[SCALAR_LIMBS] = {1};
    const arith_field *fr = &check->circuit.curve->fr;
    uint64_t a[SCALAR_LIMBS], b[SCALAR_LIMBS], c[SCALAR_LIMBS];
    evaluate(check, &row->sums[R1CS_A], a);
    evaluate(check, &row->sums[R1CS_B], b);
    evaluate(check, &row->sums[R1CS_C], c);
    field_mul(fr, a, a, b);
    field_mul(fr, c, c, plain_one);
    field_mul(fr, c, c, plain_one);
    return field_equal(fr, a, c);
}

static void check_block(void *argument, size_t block, unsigned worker)
{
    (void)worker;
    witness_check *check = argument;
    r1cs_cursor cursor = r1cs_walk(&check->index, block, block + 1);
    for (r1cs_row row; r1cs_next_row(&cursor, &row);) {
        uint_fast64_t first = check->first_failed;
        if (row.number > first)
            return;
        if (row_holds(check, &row))
            continue;
        while (row.number < first &&
               !atomic_compare_exchange_weak(&check->first_failed, &first, row.number)) {
        }
    }
}

static snarkplug_status check_values(const wtns *witness, const r1cs *circuit,
                                     snarkplug_error *error)
{
    TRY(wtns_check_shape(witness, circuit->name, circuit->curve, circuit->wires, error));
    for (uint64_t i = 0; i < witness->count; i++)
        if (!field_in_range(&witness->curve->fr, witness->values + i * SPLUG_SCALAR_BYTES))
            return wtns_refuse_wire(witness, i, error);
    return SNARKPLUG_OK;
}

static snarkplug_status check_files(witness_check *check, thread_pool *pool,
                                    const snarkplug_witness_check_args *args,
                                    snarkplug_error *error)
{
    TRY(container_open(&check->r1cs_file, &args->r1cs, "the constraint system", error));
    TRY(r1cs_read(&check->circuit, &check->r1cs_file, error));
    TRY(r1cs_check_no_custom_gates(&check->circuit, error));
    TRY(container_open(&check->witness_file, &args->witness, "the witness", error));
    TRY(wtns_read(&check->witness, &check->witness_file, error));
    TRY(check_values(&check->witness, &check->circuit, error));
    TRY(r1cs_index_build(&check->index, &check->circuit, pool, error));

    pool_run(pool, check->index.block_count, check_block, check);
    TRY(input_check_unchanged(&check->r1cs_file, error));
    TRY(input_check_unchanged(&check->witness_file, error));
    if (check->first_failed == NO_FAILED_ROW)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_UNSATISFIED,
                "%s fails constraint %" PRIu64 " of %s, which has %u, counted from 0",
                check->witness.name, (uint64_t)check->first_failed, check->circuit.name,
                check->circuit.constraints);
}

snarkplug_status snarkplug_witness_check(snarkplug_engine *engine,
                                         const snarkplug_witness_check_args *given,
                                         uint64_t *constraint, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(engine_check(engine, error));
    snarkplug_witness_check_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    witness_check check = {.first_failed = NO_FAILED_ROW};
    const snarkplug_status status = check_files(&check, engine->pool, &args, error);
    if (status == SNARKPLUG_UNSATISFIED && constraint)
        *constraint = check.first_failed;
    r1cs_index_free(&check.index);
    input_close(&check.witness_file);
    input_close(&check.r1cs_file);
    return status;
}

snarkplug_status snarkplug_r1cs_inspect(const snarkplug_source *source, snarkplug_r1cs_info *info,
                                        snarkplug_error *error)
{
    ENSURE_ERROR(error);
    input_file file;
    r1cs circuit;
    snarkplug_status status = container_open(&file, source, "the constraint system", error);
    if (status == SNARKPLUG_OK)
        status = r1cs_read(&circuit, &file, error);
    input_close(&file);
    TRY(status);
    const snarkplug_r1cs_info own = {.curve = circuit.curve->id,
                                     .custom_gates = circuit.custom_gates,
                                     .wires = circuit.wires,
                                     .constraints = circuit.constraints,
                                     .private_inputs = circuit.private_inputs,
                                     .public_inputs = circuit.public_inputs,
                                     .outputs = circuit.outputs,
                                     .labels = circuit.labels};
    return sized_write(info, &own, sizeof own, "info", error);
}
