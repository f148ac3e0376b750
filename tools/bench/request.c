#include "tools/bench/request.h"

#include "tools/bench/workloads.h"
#include "tools/synthetic/circuits.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 10, MAX_SECONDS = 86400, MAX_IN_FLIGHT = 256, MAX_LOG2 = 28 };

/* That of ML-DSA. */
enum { DEFAULT_MODULUS = 8380417 };

#define PROOF_OPTIONS " no-tables throughput in-flight "
#define CIRCUIT_OPTIONS PROOF_OPTIONS "circuit log2 count curve "
#define OP_OPTIONS " op log2 curve "
#define MSM_OPTIONS OP_OPTIONS "count shape no-tables "

static const workload files = {"a key", PROOF_OPTIONS, bench_files, 0};

static const workload witnesses = {"witnesses", " throughput in-flight ", bench_inputs,
                                   INPUTS_TO_WITNESS};
static const workload proofs_from_inputs = {"a key", PROOF_OPTIONS, bench_inputs, INPUTS_TO_PROOF};

static const workload circuits[CIRCUIT_KINDS] = {
    {"dense", CIRCUIT_OPTIONS, bench_circuit, CIRCUIT_DENSE},
    {"bits", CIRCUIT_OPTIONS, bench_circuit, CIRCUIT_BITS},
    {"limbs", CIRCUIT_OPTIONS, bench_circuit, CIRCUIT_LIMBS},
};

static const workload operations[] = {
    {"msm-g1", MSM_OPTIONS, bench_msm, SPLUG_G1},
    {"msm-g2", MSM_OPTIONS, bench_msm, SPLUG_G2},
    {"quotient", OP_OPTIONS, bench_quotient, 0},
    {"group-fft-g1", OP_OPTIONS, bench_group_fft, SPLUG_G1},
    {"group-fft-g2", OP_OPTIONS, bench_group_fft, SPLUG_G2},
    {"point-check-g1", OP_OPTIONS, bench_point_check, SPLUG_G1},
    {"point-check-g2", OP_OPTIONS, bench_point_check, SPLUG_G2},
    {"point-multiply-g1", OP_OPTIONS, bench_point_multiply, SPLUG_G1},
    {"point-multiply-g2", OP_OPTIONS, bench_point_multiply, SPLUG_G2},
    {"point-product-g1", OP_OPTIONS "shape ", bench_point_product, SPLUG_G1},
    {"point-product-g2", OP_OPTIONS "shape ", bench_point_product, SPLUG_G2},
    {"ntt", OP_OPTIONS "order inverse batch ", bench_ntt, 0},
    {"polymul", OP_OPTIONS, bench_polymul, 0},
    {"word-ntt", " op log2 order inverse batch modulus cyclic ", bench_word_ntt, 0},
};

enum { OPERATIONS = sizeof operations / sizeof *operations };

static const char *const order_names[] = {"NN", "NR", "RN", "RR"};

const char *request_order_name(const bench_request *r)
{
    return order_names[2 * r->input_order + r->output_order];
}

bool request_needs_device(const bench_request *r)
{
    return r->workload != &witnesses;
}

uint64_t request_key_flags(const bench_request *r)
{
    /* One proof is soonest done when split, and many when each has a device to itself. */
    return SNARKPLUG_KEY_BORROW | (r->tables ? SNARKPLUG_KEY_OFTEN : 0) |
           (r->seconds ? 0 : SNARKPLUG_KEY_SPLIT);
}

static snarkplug_status choose(bench_request *r, const char *option, const workload *list,
                               int count, snarkplug_error *error)
{
    const char *names[OPERATIONS];
    for (int i = 0; i < count; i++)
        names[i] = list[i].name;
    int position = -1;
    TRY(option_word(r->call, option, names, count, &position, error));
    if (position >= 0)
        r->workload = &list[position];
    return SNARKPLUG_OK;
}

static snarkplug_status read_workload(bench_request *r, snarkplug_error *error)
{
    TRY(choose(r, "circuit", circuits, CIRCUIT_KINDS, error));
    TRY(choose(r, "op", operations, OPERATIONS, error));
    const int given = r->call->operand_count;
    const bool from_files = r->workload == &files;
    if (from_files && given >= 2 && cli_has_extension(r->call->operands[0], ".wasm"))
        r->workload = &witnesses;
    else if (from_files && given >= 3 && cli_has_extension(r->call->operands[1], ".wasm"))
        r->workload = &proofs_from_inputs;
    else if (given != (from_files ? 2 : 0))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "give a key and a witness, a circuit and its inputs, --circuit, or --op");
    for (const cli_option *o = r->call->command->options; o->name; o++) {
        char word[32];
        snprintf(word, sizeof word, " %s ", o->name);
        if (cli_value(r->call, o->name) && strcmp(o->name, "runs") != 0 &&
            !strstr(r->workload->options, word))
            return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--%s does not apply to %s", o->name,
                        r->workload->name);
    }
    return SNARKPLUG_OK;
}

static int by_count(const void *a, const void *b)
{
    const uint64_t x = ((const bench_size *)a)->count, y = ((const bench_size *)b)->count;
    return (x > y) - (x < y);
}

static snarkplug_status read_sizes(bench_request *r, snarkplug_error *error)
{
    option_list logs = {0}, counts = {0};
    TRY(option_counts(r->call, "log2", 1, MAX_LOG2, &logs, error));
    const uint64_t most = UINT64_C(1) << (logs.count == 1 ? logs.values[0] : MAX_LOG2);
    TRY(option_counts(r->call, "count", 1, most, &counts, error));
    if (counts.count > 0 && logs.count > 1)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--count goes with one --log2, or none");
    r->size_count = counts.count ? counts.count : logs.count;
    if (r->size_count == 0)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s needs --log2", r->workload->name);
    for (size_t i = 0; i < r->size_count; i++) {
        bench_size *size = &r->sizes[i];
        size->count = counts.count ? counts.values[i] : UINT64_C(1) << logs.values[i];
        size->log2 = logs.count == 1 ? (uint32_t)logs.values[0] : 1;
        while (UINT64_C(1) << size->log2 < size->count)
            size->log2++;
    }
    /* The peak of memory so far is then always that of the size at hand. */
    qsort(r->sizes, r->size_count, sizeof *r->sizes, by_count);
    return SNARKPLUG_OK;
}

static snarkplug_status read_transform(bench_request *r, snarkplug_error *error)
{
    const bool inverse = cli_value(r->call, "inverse");
    int order = inverse ? 2 * SPLUG_BIT_REVERSED : SPLUG_BIT_REVERSED;
    TRY(option_word(r->call, "order", order_names, 4, &order, error));
    r->direction = inverse ? SPLUG_INVERSE : SPLUG_FORWARD;
    r->input_order = (uint32_t)order / 2;
    r->output_order = (uint32_t)order % 2;
    r->wrap = cli_value(r->call, "cyclic") ? SPLUG_CYCLIC : SPLUG_NEGACYCLIC;
    TRY(option_count(r->call, "batch", 1, UINT64_C(1) << MAX_LOG2, &r->batch, error));
    return option_count(r->call, "modulus", 3, UINT64_MAX, &r->modulus, error);
}

snarkplug_status request_read(bench_request *r, const cli_call *call, snarkplug_error *error)
{
    *r = (bench_request){.call = call,
                         .workload = &files,
                         .runs = DEFAULT_RUNS,
                         .curve = SPLUG_BN254,
                         .size_count = 1,
                         .tables = !cli_value(call, "no-tables"),
                         .modulus = DEFAULT_MODULUS};
    TRY(read_workload(r, error));
    if (call->operand_count == 0)
        TRY(read_sizes(r, error));
    int kind = SHAPE_DENSE;
    TRY(option_word(call, "shape", shape_names, SHAPE_COUNT, &kind, error));
    r->shape = (shape)kind;
    TRY(option_curve(call, &r->curve, error));
    TRY(option_count(call, "runs", 1, MAX_RUNS, &r->runs, error));
    TRY(option_count(call, "throughput", 1, MAX_SECONDS, &r->seconds, error));
    TRY(option_count(call, "in-flight", 1, MAX_IN_FLIGHT, &r->in_flight, error));
    if (r->in_flight && !r->seconds)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--in-flight needs --throughput");
    return read_transform(r, error);
}
