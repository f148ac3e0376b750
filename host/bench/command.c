/* snarkplug bench */
#include "host/bench/proofs.h"
#include "host/bench/report.h"
#include "host/check/options.h"
#include "host/cli/commands.h"
#include "host/engine/engine.h"
#include "host/formats/container.h"
#include "support/clock.h"

#include <stdlib.h>

enum { DEFAULT_RUNS = 10, MAX_SECONDS = 86400, MAX_IN_FLIGHT = 256 };

static snarkplug_status read_request(request *r, snarkplug_error *error)
{
    r->runs = DEFAULT_RUNS;
    r->tables = !cli_value(r->call, "no-tables");
    TRY(option_count(r->call, "runs", 1, MAX_RUNS, &r->runs, error));
    TRY(option_count(r->call, "throughput", 1, MAX_SECONDS, &r->seconds, error));
    return option_count(r->call, "in-flight", 1, MAX_IN_FLIGHT, &r->in_flight, error);
}

/* Once started, the work stays where it is, so that all figures are of one device. */
static snarkplug_status start(request *r, snarkplug_error *error)
{
    device_group *group = NULL;
    TRY(snarkplug_engine_open(&r->call->options, &r->engine, error));
    TRY(engine_start(r->engine, INFINITY, &group, error));
    r->engine->settings.fallback = SNARKPLUG_FALLBACK_NEVER;
    return SNARKPLUG_OK;
}

/* The witness is copied out of its mapping, to lie where a witness generator would leave it. */
static snarkplug_status bench_files(const request *r, json_t *report, snarkplug_error *error)
{
    const snarkplug_source key = {.path = r->call->operands[0]};
    snarkplug_source witness = {.path = r->call->operands[1]};
    input_file file = {0}, copy = {0};
    snarkplug_status status = input_open(&file, &witness, "", CONTAINER_MAX_BYTES, error);
    witness.data = file.data;
    witness.bytes = file.size;
    if (status == SNARKPLUG_OK)
        status = input_open(&copy, &witness, "", CONTAINER_MAX_BYTES, error);
    if (status == SNARKPLUG_OK && copy.kind == INPUT_BORROWED)
        status = input_keep(&copy, error);
    witness.data = copy.data;
    report_text(report, "name", key.path);
    if (status == SNARKPLUG_OK)
        status = bench_proofs(r, &key, &witness, report, error);
    input_close(&copy);
    input_close(&file);
    return status;
}

static snarkplug_status bench(request *r, json_t *report, snarkplug_error *error)
{
    TRY(read_request(r, error));
    const uint64_t begun = clock_nanoseconds();
    TRY(start(r, error));
    report_real(report, "start_ms", milliseconds(clock_nanoseconds() - begun));
    TRY(bench_files(r, report, error));
    report_print(r, report);
    return SNARKPLUG_OK;
}

static int run(const cli_call *call)
{
    request r = {.call = call};
    snarkplug_error error;
    json_t *report = json_object();
    const snarkplug_status status = bench(&r, report, &error);
    json_decref(report);
    snarkplug_engine_close(r.engine);
    return cli_finish(status, &error);
}

const cli_command bench_command = {
    .name = "bench",
    .usage = "KEY.zkey WITNESS.wtns",
    .summary = "Time proofs or single operations, and check each result",
    .options = {{"runs", "N", "timed runs, after one to warm up (default 10)"},
                {"no-tables", NULL, "load bases as for a single proof, without tables"},
                {"throughput", "SECONDS", "also count proofs a second, with many in flight"},
                {"in-flight", "N", "how many (default: as `prove` with many witnesses)"}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
