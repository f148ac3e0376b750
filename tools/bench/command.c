/* snarkplug bench */
#include "lib/engine/engine.h"
#include "support/clock.h"
#include "tools/bench/workloads.h"
#include "tools/commands.h"

#include <limits.h>

void require(scope *t, snarkplug_status status, const snarkplug_error *error)
{
    const bool wrong = status == SNARKPLUG_INVALID_PROOF || status == SNARKPLUG_UNSATISFIED;
    if (status != SNARKPLUG_OK)
        scope_end(t, wrong ? FAILED : SKIPPED, "%s", error->text);
}

/* Once started, the work stays where it is, so that all figures are of one device. */
static snarkplug_status start(bench_request *r, scope *model, snarkplug_error *error)
{
    device_group *group = NULL;
    TRY(snarkplug_engine_open(&r->call->options, &r->engine, error));
    if (!request_needs_device(r))
        return SNARKPLUG_OK;
    TRY(engine_pin(r->engine, &group, error));
    if (group->count > 1 && cli_value(r->call, "op"))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--op runs on one device");
    model->subject = (instance){.table = group->devices->table, .context = group->devices->context};
    model->m.pool = pool_create(engine_threads(r->engine));
    return model->m.pool ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

static int measure(const bench_request *r, const scope *model, bench_size size, double start_ms)
{
    measurement m = {r, size, json_object()};
    report_text(m.report, "name", r->workload->name);
    if (size.count > 0) {
        report_text(m.report, "curve", model->m.curve->name);
        report_count(m.report, "log2", size.log2);
        report_count(m.report, "count", size.count);
    }
    const outcome result = scope_run(model, r->workload->body, &m);
    report_real(m.report, "start_ms", start_ms);
    if (result.verdict == PASSED)
        report_print(r, m.report);
    json_decref(m.report);
    if (result.verdict == PASSED)
        return EXIT_DONE;
    if (size.count > 0)
        cli_say("%s of %" PRIu64 ": %s", r->workload->name, size.count, result.text);
    else
        cli_say("%s", result.text);
    return result.verdict == FAILED && result.status == SPLUG_OK ? EXIT_INVALID : EXIT_ERROR;
}

static int run(const cli_call *call)
{
    bench_request r;
    snarkplug_error error;
    if (request_read(&r, call, &error) != SNARKPLUG_OK)
        return cli_misuse(call, "%s", error.text);
    scope model = {0};
    scope_set_group(&model, r.curve, SPLUG_G1);
    const uint64_t begun = clock_nanoseconds();
    int status = cli_finish(start(&r, &model, &error), &error);
    const double start_ms = milliseconds(clock_nanoseconds() - begun);
    for (size_t i = 0; i < r.size_count && status == EXIT_DONE; i++)
        status = measure(&r, &model, r.sizes[i], start_ms);
    if (model.m.pool)
        pool_destroy(model.m.pool);
    snarkplug_engine_close(r.engine);
    return status;
}

const cli_command bench_command = {
    .name = "bench",
    .topic = TOPIC_TOOLS,
    .usage = "KEY.zkey WITNESS.wtns\n"
             "[KEY.zkey] CIRCUIT.wasm INPUT.json...\n"
             "--circuit dense|bits|limbs --log2 N\n"
             "--op OPERATION --log2 N",
    .summary = "Time proofs, witnesses or single operations, and check them",
    .options =
        {{"circuit", "KIND", "prove on a throw-away key: dense, bits or limbs"},
         {"op", "OPERATION", "msm-g1|g2, quotient, group-fft-g1|g2, point-product-g1|g2, ntt..."},
         {"log2", "N[-M][,...]", "the sizes, as powers of two"},
         {"count", "N[,...]", "the points of an MSM or the rows of a circuit"},
         {"curve", "CURVE", "bn254 (default), bls12-381 or, with --op, bls12-377"},
         {"runs", "N", "timed runs, after one to warm up (default 10)"},
         {"no-tables", NULL, "load bases as for a single proof, without tables"},
         {"throughput", "SECONDS", "also count proofs a second, with many in flight"},
         {"in-flight", "N", "how many (default: as `prove` has with many witnesses)"},
         {"shape", "SHAPE", "scalars or coefficients: dense (default), bits, limbs, small..."},
         {"inverse", NULL, "the inverse ntt or word-ntt"},
         {"order", "ORDER", "in and out, natural or reversed: NN, NR (default), RN (inverse), RR"},
         {"batch", "N", "transforms in one call (default: 1, or 2^26 words)"},
         {"modulus", "P", "word-ntt's prime (default 8380417)"},
         {"cyclic", NULL, "word-ntt is cyclic, and not negacyclic"}},
    .max_operands = INT_MAX,
    .run = run,
};
