/* A setup has two phases. In the first the devices check the .ptau's points, while the host
 * transposes the matrices and writes the sections that it only rearranges. In the second the
 * devices compute the products, and the circuit's hash follows them. */
#include "lib/ceremony/setup.h"

#include "lib/ceremony/stray.h"
#include "lib/ceremony/transcript.h"

/* The first phase's tasks. Those before these transpose the matrices. */
enum { TASK_RECORDS = R1CS_MATRICES, TASK_H, ARRANGING_TASKS };

/* The second phase's jobs, in the order in which the hash needs them. */
enum { JOB_K, JOB_A, JOB_B1, JOB_B2, JOB_CHECK_H, PRODUCT_JOBS };

/* snarkjs hashes the differences in whole chunks of this many, once there is more than one. */
enum { DIFFERENCE_CHUNK = 1 << 14 };

static point_array bases_of(const setup *plan, uint32_t type)
{
    return array_slice(ptau_level_array(plan->powers, type, plan->key.log2_domain), 0,
                       key_constraints(&plan->circuit));
}

static point_array written_array(const setup *plan, uint32_t type)
{
    point_array array = zkey_array(&plan->key, zkey_points(&plan->key, type));
    array.points = container_body(plan->writer, type);
    return array;
}

/* Where H lies in the .ptau: the odd points of the next level or, where that level's domain is two
 * cosets, its second half. */
static point_array h_source(const setup *plan)
{
    const uint64_t n = zkey_rows(&plan->key);
    const uint32_t level = plan->key.log2_domain + 1;
    const bool two_cosets = level > plan->key.curve->two_adicity;
    point_array array =
        array_slice(ptau_level_array(plan->powers, PTAU_TAU_G1, level), two_cosets ? n : 1, n);
    array.spacing = two_cosets ? 1 : 2;
    return array;
}

/* ---- The first phase -------------------------------------------------------------------- */

typedef struct record_writing {
    const step *step;
    const r1cs_index *index;
    uint8_t *records;
    uint64_t r_cubed[SCALAR_LIMBS]; /* A Montgomery product with it multiplies by R^2. */
} record_writing;

static void write_record_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    const record_writing *w = argument;
    const arith_field *fr = &w->index->circuit->curve->fr;
    const uint64_t *before = w->index->blocks[block].terms_before;
    uint8_t *record = w->records + (before[R1CS_A] + before[R1CS_B]) * RECORD_BYTES;
    r1cs_cursor cursor = r1cs_walk(w->index, block, block + 1);
    for (r1cs_row row; !w->step->stopping && r1cs_next_row(&cursor, &row);) {
        for (uint32_t m = R1CS_A; m <= R1CS_B; m++) {
            for (uint32_t k = 0; k < row.sums[m].count; k++) {
                uint64_t value[SCALAR_LIMBS];
                memcpy(value, r1cs_coefficient(&row.sums[m], k), sizeof value);
                field_mul(fr, value, value, w->r_cubed);
                record = zkey_put_record(record, m, row.number, r1cs_wire(&row.sums[m], k), value);
            }
        }
    }
}

static void write_records(const step *s, const setup *plan)
{
    const r1cs *circuit = &plan->circuit;
    const arith_field *fr = &circuit->curve->fr;
    record_writing w = {s, &plan->index, container_body(plan->writer, ZKEY_RECORDS), {0}};
    field_square(fr, w.r_cubed, fr->prime.r_squared);
    pool_run(s->engine->pool, plan->index.block_count, write_record_block, &w);

    const uint64_t *terms = plan->index.terms;
    uint8_t *record = w.records + (terms[R1CS_A] + terms[R1CS_B]) * RECORD_BYTES;
    for (uint32_t wire = 0; wire <= circuit->publics; wire++)
        record =
            zkey_put_record(record, R1CS_A, circuit->constraints + wire, wire, fr->prime.r_squared);
}

static snarkplug_status arrange(step *s, void *user, size_t task, snarkplug_error *error)
{
    setup *plan = user;
    if (task < R1CS_MATRICES)
        return wire_matrix_build(s, &plan->matrices[task], &plan->index, (int)task, error);
    if (task == TASK_RECORDS) {
        write_records(s, plan);
        return step_check_running(s, error);
    }
    const point_array h = h_source(plan);
    uint8_t *out = container_body(plan->writer, ZKEY_H);
    for (uint64_t i = 0; i < h.count && !s->stopping; i++)
        out = mempcpy(out, array_point(&h, i * h.spacing), h.group->point_bytes);
    return step_check_running(s, error);
}

/* ---- The second phase ------------------------------------------------------------------- */

static product_piece whole_section(const setup *plan, uint32_t type)
{
    return (product_piece){container_body(plan->writer, type),
                           zkey_points(&plan->key, type)->count};
}

/* The key has the K of wire 0 and the publics in one section, and the rest in another. */
static snarkplug_status compute_k(step_worker *w, const setup *plan, snarkplug_error *error)
{
    const product_term terms[] = {{&plan->matrices[R1CS_A], bases_of(plan, PTAU_BETA_TAU)},
                                  {&plan->matrices[R1CS_B], bases_of(plan, PTAU_ALPHA_TAU)},
                                  {&plan->matrices[R1CS_C], bases_of(plan, PTAU_TAU_G1)}};
    const product_piece pieces[] = {whole_section(plan, ZKEY_INPUTS), whole_section(plan, ZKEY_C)};
    return product_compute(w, terms, R1CS_MATRICES, pieces, 2, error);
}

static snarkplug_status multiply(step_worker *w, void *user, size_t job, snarkplug_error *error)
{
    const setup *plan = user;
    if (job == JOB_K)
        return compute_k(w, plan, error);
    if (job == JOB_CHECK_H) {
        point_array h = h_source(plan);
        h.points = container_body(plan->writer, ZKEY_H);
        return array_check(w, &h, error);
    }
    const product_term term = {&plan->matrices[job == JOB_A ? R1CS_A : R1CS_B],
                               bases_of(plan, job == JOB_B2 ? PTAU_TAU_G2 : PTAU_TAU_G1)};
    const product_piece piece = whole_section(plan, job == JOB_A    ? ZKEY_A
                                                    : job == JOB_B1 ? ZKEY_B1
                                                                    : ZKEY_B2);
    return product_compute(w, &term, 1, &piece, 1, error);
}

static void hash_add_count(hasher *h, uint64_t count)
{
    hash_add(h, &(uint32_t){__builtin_bswap32((uint32_t)count)}, sizeof(uint32_t));
}

static snarkplug_status hash_section(step *s, hasher *h, const setup *plan, uint32_t type,
                                     size_t job, snarkplug_error *error)
{
    const point_array array = written_array(plan, type);
    TRY(step_await_jobs(s, job + 1, error));
    hash_add_count(h, array.count);
    return hash_add_array(s, h, &array, error);
}

/* In place of H, the hash takes the points tau^i (tau^n - 1) for i < n - 1. stray.h explains why
 * one more may follow. */
static snarkplug_status hash_differences(step *s, hasher *h, const setup *plan,
                                         snarkplug_error *error)
{
    const uint64_t n = zkey_rows(&plan->key), count = n > DIFFERENCE_CHUNK ? n : n - 1;
    const point_array powers = ptau_array(plan->powers, PTAU_TAU_G1);
    const point_array upper = array_slice(powers, n, count);
    hash_add_count(h, n - 1);
    TRY(hash_add_differences(s, h, &upper, powers.points, error));
    if (upper.count < count) {
        const section after = plan->powers->after_tau_g1;
        packed_point stray = {0}, difference;
        memcpy(stray.bytes, after.data, at_most(after.size, powers.group->point_bytes));
        stray_difference(powers.group, difference.bytes, stray.bytes, array_point(&powers, n - 1));
        hash_add_point(h, powers.group, difference.bytes);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status hash_circuit(step *s, void *user, size_t task, snarkplug_error *error)
{
    (void)task;
    setup *plan = user;
    const zkey *key = &plan->key;
    const arith_group *g1 = &key->curve->g1, *g2 = &key->curve->g2;
    hasher h;
    hash_start(&h);
    hash_add_point(&h, g1, key->alpha1);
    hash_add_point(&h, g1, key->beta1);
    hash_add_point(&h, g2, key->beta2);
    hash_add_point(&h, g2, key->gamma2);
    hash_add_point(&h, g1, key->delta1);
    hash_add_point(&h, g2, key->delta2);
    TRY(hash_section(s, &h, plan, ZKEY_INPUTS, JOB_K, error));
    TRY(hash_differences(s, &h, plan, error));
    TRY(hash_section(s, &h, plan, ZKEY_C, JOB_K, error));
    TRY(hash_section(s, &h, plan, ZKEY_A, JOB_A, error));
    TRY(hash_section(s, &h, plan, ZKEY_B1, JOB_B1, error));
    TRY(hash_section(s, &h, plan, ZKEY_B2, JOB_B2, error));
    hash_finish(&h, plan->circuit_hash);
    return SNARKPLUG_OK;
}

snarkplug_status setup_run(step *s, setup *plan, const container_writer *writer,
                           snarkplug_error *error)
{
    const zkey *key = &plan->key;
    plan->writer = writer;
    TRY(step_run(s, (step_tasks){arrange, plan, ARRANGING_TASKS, NULL},
                 sum_list_jobs(s, &plan->checks), error));
    TRY(step_run(s, (step_tasks){hash_circuit, plan, 1, NULL},
                 (step_jobs){multiply, plan, PRODUCT_JOBS}, error));
    zkey_contributions_write(container_body(writer, ZKEY_CONTRIBUTIONS),
                             &(zkey_contributions){.circuit_hash = plan->circuit_hash}, key->curve);
    return SNARKPLUG_OK;
}

/* ---- Planning --------------------------------------------------------------------------- */

snarkplug_status ptau_check_fits(const ptau *powers, const char *name, const arith_curve *curve,
                                 uint32_t log2_domain, snarkplug_error *error)
{
    if (powers->curve != curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: it is on %s, but %s needs powers of tau on %s",
                    powers->name, powers->curve->name, name, curve->name);
    if (log2_domain > ptau_max_power(curve))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: it needs power %u, past the limit of %u on %s",
                    name, log2_domain, ptau_max_power(curve), curve->name);
    if (powers->power < log2_domain)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: it is too small: it has power %u, but %s needs power %u or more",
                    powers->name, powers->power, name, log2_domain);
    return SNARKPLUG_OK;
}

static snarkplug_status lay_out_key(setup *plan, uint32_t log2_domain, snarkplug_error *error)
{
    const r1cs *circuit = &plan->circuit;
    const uint64_t *terms = plan->index.terms;
    const uint64_t records = terms[R1CS_A] + terms[R1CS_B] + circuit->publics + 1;
    if (records > MAX_KEY_COUNT || terms[R1CS_C] > MAX_KEY_COUNT)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: its coefficients are past the limit of %u",
                    circuit->name, MAX_KEY_COUNT);
    zkey *key = &plan->key;
    *key = zkey_of_size(circuit->curve, circuit->wires, circuit->publics, log2_domain,
                        (uint32_t)records);
    zkey_take_setup_order(key);
    plan->g1 = pack_generator(&key->curve->g1);
    plan->g2 = pack_generator(&key->curve->g2);
    key->alpha1 = plan->powers->sections[PTAU_ALPHA_TAU].data;
    key->beta1 = plan->powers->sections[PTAU_BETA_TAU].data;
    key->beta2 = plan->powers->sections[PTAU_BETA_G2].data;
    key->gamma2 = key->delta2 = plan->g2.bytes;
    key->delta1 = plan->g1.bytes;
    key->contributions.size = zkey_contributions_write(NULL, &(zkey_contributions){0}, key->curve);
    zkey_lay_out(&plan->layout, key);
    return SNARKPLUG_OK;
}

static void expect_work(step *s, setup *plan)
{
    const arith_group *g1 = &plan->key.curve->g1, *g2 = &plan->key.curve->g2;
    const uint64_t n = zkey_rows(&plan->key), wires = plan->key.wires;
    const weights none = {0};
    plan->checks = sum_list_in(plan->check_storage);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        sum_list_add(&plan->checks, bases_of(plan, type), POINTS_FOREIGN, none);
    sum_list_add(&plan->checks, array_slice(ptau_array(plan->powers, PTAU_TAU_G1), 0, 2 * n),
                 POINTS_FOREIGN, none);

    const r1cs_index *index = &plan->index;
    step_expect(
        s, PROGRESS_DEVICES,
        sum_list_cost(&plan->checks) + point_cost(COST_CHECK, g1, n) +
            product_cost(index, R1CS_A, R1CS_C, g1) + product_cost(index, R1CS_A, R1CS_A, g1) +
            product_cost(index, R1CS_B, R1CS_B, g1) + product_cost(index, R1CS_B, R1CS_B, g2));
    step_expect(s, PROGRESS_HOST, (n + 3 * wires) * g1->point_bytes + wires * g2->point_bytes);
}

snarkplug_status setup_plan(step *s, setup *plan, const input_file *input, const ptau *powers,
                            snarkplug_error *error)
{
    const r1cs *circuit = &plan->circuit;
    plan->powers = powers;
    TRY(r1cs_read(&plan->circuit, input, error));
    TRY(r1cs_check_no_custom_gates(circuit, error));
    if (circuit->wires > MAX_KEY_COUNT || circuit->publics > MAX_PUBLICS)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: %u wires and %u publics are past the limits of %u and %u", circuit->name,
                    circuit->wires, circuit->publics, MAX_KEY_COUNT, MAX_PUBLICS);
    const uint32_t log2_domain = key_log2_domain(circuit);
    TRY(ptau_check_fits(powers, circuit->name, circuit->curve, log2_domain, error));
    TRY(ptau_check_prepared(powers, error));
    for (uint32_t type = PTAU_ALPHA_TAU; type <= PTAU_BETA_G2; type++)
        TRY(ptau_check_point(powers, type, 0, error));

    TRY(r1cs_index_build(&plan->index, circuit, s->engine->pool, error));
    TRY(lay_out_key(plan, log2_domain, error));
    expect_work(s, plan);
    return SNARKPLUG_OK;
}

void setup_free(setup *plan)
{
    r1cs_index_free(&plan->index);
}

/* ---- The public call -------------------------------------------------------------------- */

static snarkplug_status write_key(step *s, setup *plan, const snarkplug_setup_args *args,
                                  snarkplug_transcript **transcript, snarkplug_error *error)
{
    const input_file *circuit = NULL, *input = NULL;
    ptau powers;
    TRY(step_open_input(s, &args->r1cs, "the circuit", &circuit, error));
    TRY(step_open_input(s, &args->ptau, "the powers of tau", &input, error));
    TRY(ptau_read(&powers, input, error));
    TRY(setup_plan(s, plan, circuit, &powers, error));
    TRY(step_open_output(s, &s->writer, &plan->layout, args->output, error));
    TRY(setup_run(s, plan, &s->writer, error));
    const zkey_contributions none = {.circuit_hash = plan->circuit_hash};
    TRY(transcript_of_zkey(&plan->key, &none, transcript, error));
    return step_commit(s, error);
}

snarkplug_status snarkplug_groth16_setup(snarkplug_engine *engine, const snarkplug_setup_args *args,
                                         snarkplug_transcript **transcript, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_setup_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    step s;
    setup plan = {0};
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, write_key(&s, &plan, &own, &made, error), error);
    setup_free(&plan);
    return transcript_hand_over(status, made, transcript);
}
