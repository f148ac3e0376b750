/* Proofs on a key that is made for the purpose. */
#include "support/clock.h"
#include "tools/bench/proofs.h"
#include "tools/bench/workloads.h"
#include "tools/synthetic/keys.h"

void bench_circuit(scope *t, void *argument)
{
    const measurement *m = argument;
    const circuit c = {(circuit_kind)m->request->workload->variant, m->size.count, m->size.log2};
    if (t->curve == SPLUG_BLS12_377)
        scope_end(t, SKIPPED, "proofs are on bn254 or bls12-381");
    if (c.rows < 2)
        scope_end(t, SKIPPED, "a circuit has at least 2 rows");
    char name[32];
    snprintf(name, sizeof name, "%s%u", m->request->workload->name, c.log2_domain);
    report_text(m->report, "name", name);

    const uint64_t begun = clock_nanoseconds(), bytes = key_bytes(&t->m, &c);
    uint8_t *key = scope_alloc(t, bytes, 1);
    scalar *witness = scope_alloc(t, c.rows, sizeof *witness);
    if (!key_make(&t->m, &c, key, witness, &t->random))
        scope_out_of_memory(t);
    const double make_ms = milliseconds(clock_nanoseconds() - begun);

    const snarkplug_prove_args args = {.size = sizeof args,
                                       .witness = {NULL, witness, c.rows * sizeof *witness},
                                       .flags = SNARKPLUG_PROVE_BARE_WITNESS};
    snarkplug_error error;
    const snarkplug_status status =
        bench_proofs(m->request, &(snarkplug_source){NULL, key, bytes}, &args, m->report, &error);
    /* The key and the witness are known to fit. */
    EXPECT(t, status != SNARKPLUG_UNSATISFIED, "the proof is wrong");
    require(t, status, &error);
    report_real(m->report, "make_ms", make_ms);
}
