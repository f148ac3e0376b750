#include "tools/check/workload.h"

#include "tools/harness/transforms.h"

/* Wire 0 and one public have no point in the set C. */
enum { INPUTS = 2 };

known_key make_key(scope *t, uint32_t log2_domain)
{
    known_key key = {.log2_domain = log2_domain, .rows = UINT64_C(1) << log2_domain};
    key.wires = key.rows - key.rows / 8 - 1;
    const uint64_t counts[SET_COUNT] = {key.wires, key.wires, key.wires - INPUTS, key.rows};
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        key.sets[i] = make_bases(t, i == SET_B ? SPLUG_G2 : SPLUG_G1, counts[i]);
        key.sets[i].job = i == SET_H ? SET_C : i;
        for (uint64_t k = 0; i <= SET_A && k < counts[i]; k++)
            if (random_below(t, 3) == 0)
                clear_base(&key.sets[i], k);
    }
    for (size_t i = 0; i < 2; i++)
        key.matrices[i] = make_circuit_matrix(t, key.rows, key.wires);
    return key;
}

known_key load_key(scope *t, const instance *s, const known_key *key, uint32_t flags)
{
    known_key loaded = *key;
    load_bases(t, s, loaded.sets, SET_COUNT, flags);
    for (size_t i = 0; i < 2; i++) {
        splug_matrix_args args = packed_args(t, &key->matrices[i]);
        args.flags = flags;
        loaded.loaded[i] = load_matrix(t, s, &args);
    }
    return loaded;
}

typedef struct proof_case {
    const instance *s;
    const known_key *key;
    shape kind;
} proof_case;

static void prove(scope *t, void *argument)
{
    const proof_case *p = argument;
    const known_key *key = p->key;
    const instance *s = p->s;
    const known_scalars witness = upload(t, s, make_scalars(t, key->wires, p->kind), key->wires);
    splug_vector *products[2];
    for (size_t i = 0; i < 2; i++) {
        products[i] = new_vector(t, s, SPLUG_SCALARS, key->rows);
        gather(t, s, key->loaded[i], witness.vector, products[i]);
    }
    const coset d = quotient_coset(&t->m, key->log2_domain);
    const splug_quotient_args quotient = {
        sizeof quotient, products[0], products[1], NULL, products[0],
        &d.root,         &d.shift,    d.log2_size, 0};
    CALL(t, s->table, quotient, s->lane, &quotient);

    const known_bases *sets = key->sets;
    known_job jobs[] = {{t->curve, SPLUG_G2, {{&sets[SET_B], 0, witness, 0, key->wires}}},
                        {t->curve, SPLUG_G1, {{&sets[SET_A], 0, witness, 0, key->wires}}},
                        {t->curve,
                         SPLUG_G1,
                         {{&sets[SET_C], 0, witness, INPUTS, key->wires - INPUTS},
                          {&sets[SET_H], 0, {NULL, products[0]}, 0, key->rows}}}};
    const splug_msm_args args = msm_args_of(t, jobs, sizeof jobs / sizeof *jobs);
    CALL(t, s->table, msm, s->lane, &args);

    const scalar *a = matrix_times(t, &key->matrices[0], witness.values);
    const scalar *b = matrix_times(t, &key->matrices[1], witness.values);
    jobs[SET_C].terms[1].scalars.values = expect_quotient(t, s, products[0], a, b, NULL, &d);
    expect_msm_results(t, jobs, &args);
}

void expect_proof(scope *t, const instance *s, const known_key *key, shape kind)
{
    scope_nest(t, prove, &(proof_case){s, key, kind});
}

splug_estimate estimate_key(scope *t, const known_key *key, uint32_t flags)
{
    const splug_estimate_table *table =
        need_extension(t, &t->subject, SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION);
    splug_base_set sets[SET_COUNT];
    for (size_t i = 0; i < SET_COUNT; i++)
        sets[i] = (splug_base_set){.size = sizeof *sets,
                                   .group = key->sets[i].group,
                                   .job = key->sets[i].job,
                                   .count = key->sets[i].count};
    const splug_bases_args bases = {sizeof bases, t->curve, flags, sets, SET_COUNT};
    const splug_estimate_args args = {.size = sizeof args,
                                      .bases = &bases,
                                      .matrix_rows = 2 * key->rows,
                                      .matrix_entries =
                                          key->matrices[0].entries + key->matrices[1].entries,
                                      .vector_scalars = key->wires + 2 * key->rows,
                                      .log2_domain = key->log2_domain};
    splug_estimate estimate = {.size = sizeof estimate};
    CALL(t, table, estimate, &args, &estimate);
    EXPECT(t, estimate.least > 0 && estimate.least <= estimate.preferred,
           "the least budget is %" PRIu64 " and the preferred one %" PRIu64, estimate.least,
           estimate.preferred);
    return estimate;
}
