/* Witnesses from a user's circuit and inputs and, with a key, proofs from those inputs.
 *
 * The circuit is traced with the first input, and then all of them are used in turn. A timed run
 * goes from JSON text in memory to a wiped witness, or to a verified proof. Each witness must equal
 * the interpreter's, and each proof must have that witness's public signals. */
#include "apps/common/batch.h"
#include "lib/witness/circuit.h"
#include "support/clock.h"
#include "tools/bench/workloads.h"

#include <snarkplug_queue.h>
#include <string.h>
#include <unistd.h>

enum { TRACE_POLL_MICROSECONDS = 10000 };

typedef struct bench_input {
    struct input_bench *bench;
    input_file text;
    snarkplug_calculate_args calculate;
    snarkplug_witness *expected;
} bench_input;

typedef struct input_bench {
    const bench_request *request;
    json_t *report;
    const char *circuit_path, *key_path;
    const char *const *input_paths;
    size_t count;
    bench_input *inputs;
    snarkplug_circuit *circuit;
    snarkplug_key *key; /* NULL to time witnesses alone. */

    atomic_uint failure; /* The status of the first queued job that went wrong. */
    snarkplug_error failure_text;
} input_bench;

static const snarkplug_prove_args verified = {.size = sizeof verified,
                                              .verify = SNARKPLUG_VERIFY_ON};

static uint64_t processor_nanoseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000u + (uint64_t)used.tv_nsec;
}

static snarkplug_circuit_info circuit_info(const input_bench *b)
{
    snarkplug_circuit_info info = {.size = sizeof info};
    (void)snarkplug_circuit_describe(b->circuit, &info, NULL);
    return info;
}

/* One of `witness` and `proof` is NULL. */
static snarkplug_status check_result(const bench_input *input, const snarkplug_witness *witness,
                                     const snarkplug_proof *proof, snarkplug_error *error)
{
    const uint8_t *expected = input->expected->values;
    if (proof &&
        memcmp(proof->publics, expected + WIRE_BYTES, proof->public_count * WIRE_BYTES) == 0)
        return SNARKPLUG_OK;
    if (witness && memcmp(witness->values, expected, witness->wires * WIRE_BYTES) == 0)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_UNSATISFIED, "%s: the result differs from the interpreter's",
                input->text.name);
}

/* ---- Preparing -------------------------------------------------------------------------- */

static snarkplug_status interpret_all(input_bench *b, snarkplug_error *error)
{
    snarkplug_circuit_args args = {
        .size = sizeof args, .wasm.path = b->circuit_path, .flags = SNARKPLUG_CIRCUIT_NO_TAPE};
    TRY(snarkplug_circuit_load(b->request->engine, &args, &b->circuit, error));
    uint64_t least_ns = UINT64_MAX;
    for (size_t i = 0; i < b->count; i++) {
        bench_input *input = &b->inputs[i];
        const snarkplug_source file = {.path = b->input_paths[i]};
        TRY(input_open_with(&input->text, &file, "the inputs",
                            (input_rules){.limit = UINT32_MAX, .copy = true}, error));
        input->bench = b;
        input->calculate =
            (snarkplug_calculate_args){.size = sizeof input->calculate,
                                       .inputs = {file.path, input->text.data, input->text.size}};
        const uint64_t begun = clock_nanoseconds();
        TRY(snarkplug_calculate(b->circuit, &input->calculate, &input->expected, error));
        const uint64_t taken = clock_nanoseconds() - begun;
        least_ns = taken < least_ns ? taken : least_ns;
    }
    report_text(b->report, "curve", b->circuit->info->curve->name);
    report_count(b->report, "wires", b->circuit->info->wires);
    report_count(b->report, "inputs", b->count);
    report_real(b->report, "interpreter_ms", milliseconds(least_ns));

    snarkplug_circuit_free(b->circuit);
    args.flags = 0;
    return snarkplug_circuit_load(b->request->engine, &args, &b->circuit, error);
}

/* Brings the circuit to where a service would be in time: traced with the first input, and again
 * with any that the tape declines, as far as the library allows. */
static snarkplug_status trace_circuit(input_bench *b, snarkplug_error *error)
{
    const snarkplug_compile_args args = {.size = sizeof args,
                                         .sample = b->inputs->calculate.inputs};
    const uint64_t begun = clock_nanoseconds();
    const snarkplug_status status = snarkplug_circuit_compile(b->circuit, &args, error);
    report_real(b->report, "trace_ms", milliseconds(clock_nanoseconds() - begun));
    if (status != SNARKPLUG_UNSUPPORTED)
        TRY(status);
    for (size_t i = 0; i < 2 * b->count; i++) {
        snarkplug_witness *witness = NULL;
        TRY(snarkplug_calculate(b->circuit, &b->inputs[i % b->count].calculate, &witness, error));
        snarkplug_witness_free(witness);
        while (circuit_info(b).tracing)
            usleep(TRACE_POLL_MICROSECONDS);
    }
    const snarkplug_circuit_info info = circuit_info(b);
    report_count(b->report, "traces", info.traces);
    report_count(b->report, "operations", info.tape_operations);
    report_count(b->report, "guards", info.tape_guards);
    return SNARKPLUG_OK;
}

static snarkplug_status load_key(input_bench *b, snarkplug_error *error)
{
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey.path = b->key_path, .flags = request_key_flags(b->request)};
    const uint64_t begun = clock_nanoseconds();
    TRY(snarkplug_key_load(b->request->engine, &args, &b->key, error));
    report_real(b->report, "load_ms", milliseconds(clock_nanoseconds() - begun));
    report_flag(b->report, "optimized", current_health(b->request->engine).optimized_keys > 0);
    return SNARKPLUG_OK;
}

/* ---- One at a time ---------------------------------------------------------------------- */

/* The columns of the runs' times. */
enum { ON_CLOCK, ON_PROCESSORS, IN_WITNESS, IN_VERIFYING, TIME_COLUMNS };

static snarkplug_status run_once(const input_bench *b, const bench_input *input,
                                 uint64_t times[TIME_COLUMNS], snarkplug_error *error)
{
    snarkplug_witness *witness = NULL;
    snarkplug_proof *proof = NULL;
    times[ON_CLOCK] = -clock_nanoseconds();
    times[ON_PROCESSORS] = -processor_nanoseconds();
    TRY(b->key
            ? snarkplug_fullprove(b->key, b->circuit, &input->calculate, &verified, &proof, error)
            : snarkplug_calculate(b->circuit, &input->calculate, &witness, error));

    /* The clocks stand still during the comparison, and count the wiping after it. */
    times[ON_CLOCK] += clock_nanoseconds();
    times[ON_PROCESSORS] += processor_nanoseconds();
    const snarkplug_status status = check_result(input, witness, proof, error);
    times[ON_CLOCK] -= clock_nanoseconds();
    times[ON_PROCESSORS] -= processor_nanoseconds();
    snarkplug_witness_free(witness);
    times[ON_CLOCK] += clock_nanoseconds();
    times[ON_PROCESSORS] += processor_nanoseconds();

    times[IN_WITNESS] = proof ? proof->times->witness_ns : times[ON_CLOCK];
    times[IN_VERIFYING] = proof ? proof->times->verify_ns : 0;
    snarkplug_proof_free(proof);
    return status;
}

static snarkplug_status time_runs(const input_bench *b, snarkplug_error *error)
{
    const uint64_t runs = b->request->runs;
    uint64_t times[TIME_COLUMNS];
    double columns[TIME_COLUMNS][MAX_RUNS];
    TRY(run_once(b, b->inputs, times, error));
    report_real(b->report, "first_ms", milliseconds(times[ON_CLOCK]));
    const uint64_t taped = circuit_info(b).taped;
    for (uint64_t run = 0; run < runs; run++) {
        TRY(run_once(b, &b->inputs[(run + 1) % b->count], times, error));
        for (int column = 0; column < TIME_COLUMNS; column++)
            columns[column][run] = milliseconds(times[column]);
    }
    report_runs(b->report, columns[ON_CLOCK], runs);
    report_count(b->report, "taped_runs", circuit_info(b).taped - taped);
    report_real(b->report, "cpu_ms", median_of(columns[ON_PROCESSORS], runs));
    report_real(b->report, "min_cpu_ms", columns[ON_PROCESSORS][0]);
    report_real(b->report, "witness_ms", median_of(columns[IN_WITNESS], runs));
    if (b->key) {
        report_real(b->report, "verify_ms", median_of(columns[IN_VERIFYING], runs));
        report_device(b->report, b->request->engine);
    } else {
        report_count(b->report, "threads", current_health(b->request->engine).threads);
    }
    return SNARKPLUG_OK;
}

/* ---- Many in flight --------------------------------------------------------------------- */

static void check_job(void *user, snarkplug_job_result *result)
{
    const bench_input *input = user;
    snarkplug_status status = result->status;
    if (status == SNARKPLUG_OK)
        status = check_result(input, result->witness, result->proof, &result->error);
    unsigned none = SNARKPLUG_OK;
    if (status != SNARKPLUG_OK &&
        atomic_compare_exchange_strong(&input->bench->failure, &none, status))
        input->bench->failure_text = result->error;
    snarkplug_job_result_free(result);
}

static snarkplug_status submit_job(input_bench *b, snarkplug_queue *queue, uint64_t task,
                                   bench_input *input, snarkplug_error *error)
{
    const bool ready = task == SNARKPLUG_TASK_PROVE;
    snarkplug_prove_args prove = verified;
    if (ready)
        prove.witness =
            (snarkplug_source){NULL, input->expected->wtns, input->expected->wtns_bytes};
    const snarkplug_job_args args = {.size = sizeof args,
                                     .done = check_job,
                                     .user = input,
                                     .flags = SNARKPLUG_JOB_WAIT,
                                     .task = task,
                                     .key = b->key,
                                     .prove = b->key ? &prove : NULL,
                                     .circuit = ready ? NULL : b->circuit,
                                     .calculate = ready ? NULL : &input->calculate};
    return snarkplug_queue_submit(queue, &args, NULL, error);
}

/* Gives jobs a second, from an empty queue to an empty queue. A first round, which is not timed,
 * makes the workers, the lanes and the buffers. */
static snarkplug_status count_jobs(input_bench *b, uint64_t task, size_t in_flight, double *rate,
                                   snarkplug_error *error)
{
    const snarkplug_queue_options options = {.size = sizeof options,
                                             .capacity = (uint32_t)in_flight + 1,
                                             .workers = (uint32_t)in_flight};
    snarkplug_queue *queue = NULL;
    snarkplug_status status = snarkplug_queue_open(b->request->engine, &options, &queue, error);
    for (int timed = 0; timed <= 1 && status == SNARKPLUG_OK; timed++) {
        const uint64_t begun = clock_nanoseconds();
        const uint64_t end = timed ? begun + b->request->seconds * 1000000000 : 0;
        size_t jobs = 0;
        while (status == SNARKPLUG_OK && !b->failure &&
               (jobs < in_flight || clock_nanoseconds() < end))
            status = submit_job(b, queue, task, &b->inputs[jobs++ % b->count], error);
        (void)snarkplug_queue_drain(queue, 0, NULL);
        *rate = (double)jobs * 1000 / milliseconds(clock_nanoseconds() - begun);
    }
    snarkplug_queue_close(queue);
    return b->failure ? FAIL(error, b->failure, "%s", b->failure_text.text) : status;
}

static snarkplug_status time_throughput(input_bench *b, snarkplug_error *error)
{
    const bench_request *r = b->request;
    size_t in_flight = r->in_flight;
    if (in_flight == 0)
        in_flight = b->key ? batch_workers_for_inputs(r->engine, SIZE_MAX)
                           : current_health(r->engine).threads;
    json_t *result = json_object();
    json_object_set_new(b->report, "throughput", result);
    report_count(result, "in_flight", in_flight);
    double rate = 0;
    TRY(count_jobs(b, b->key ? SNARKPLUG_TASK_FULLPROVE : SNARKPLUG_TASK_CALCULATE, in_flight,
                   &rate, error));
    report_real(result, b->key ? "proofs_per_second" : "witnesses_per_second", rate);
    if (!b->key)
        return SNARKPLUG_OK;
    TRY(count_jobs(b, SNARKPLUG_TASK_PROVE, batch_workers(r->engine, SIZE_MAX), &rate, error));
    report_real(result, "ready_proofs_per_second", rate);
    return SNARKPLUG_OK;
}

/* ---- The workload ----------------------------------------------------------------------- */

static snarkplug_status measure_inputs(input_bench *b, snarkplug_error *error)
{
    TRY(interpret_all(b, error));
    if (b->key_path)
        TRY(load_key(b, error));
    TRY(trace_circuit(b, error));
    TRY(time_runs(b, error));
    if (b->request->seconds)
        TRY(time_throughput(b, error));
    if (current_health(b->request->engine).retries > 0)
        return FAIL(error, SNARKPLUG_INVALID_PROOF, "a proof was wrong, and had to be repeated");
    return SNARKPLUG_OK;
}

void bench_inputs(scope *t, void *argument)
{
    const measurement *m = argument;
    const cli_call *call = m->request->call;
    const int keys = m->request->workload->variant == INPUTS_TO_PROOF;
    input_bench b = {.request = m->request,
                     .report = m->report,
                     .key_path = keys ? call->operands[0] : NULL,
                     .circuit_path = call->operands[keys],
                     .input_paths = call->operands + keys + 1,
                     .count = (size_t)(call->operand_count - keys - 1)};
    b.inputs = scope_alloc(t, b.count, sizeof *b.inputs);
    report_file_name(m->report, b.circuit_path);

    snarkplug_error error;
    const snarkplug_status status = measure_inputs(&b, &error);
    for (size_t i = 0; i < b.count; i++) {
        input_close(&b.inputs[i].text);
        snarkplug_witness_free(b.inputs[i].expected);
    }
    snarkplug_circuit_free(b.circuit);
    snarkplug_key_free(b.key);
    require(t, status, &error);
}
