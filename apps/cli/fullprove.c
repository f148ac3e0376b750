/* snarkplug groth16 fullprove. Starting a device and loading a key take most of a single command's
 * time, so they run on a thread of their own while the circuit is loaded and run. */
#include "apps/cli/circuit.h"
#include "apps/cli/commands.h"
#include "apps/common/batch.h"
#include "support/pool.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A trace costs about as much as a few interpreted witnesses, so fewer inputs would not repay it.
 */
enum { INPUTS_WORTH_TRACING = 8 };

typedef struct fullprove {
    batch batch;
    job_paths paths;
    snarkplug_witness *witness; /* Of a single input. */
    pthread_t key_loader;
    bool has_key_loader;
    snarkplug_status key_status;
    snarkplug_error key_error;
} fullprove;

/* With --out, the circuit and the key come last, as they follow snarkjs's one input. They may also
 * stand anywhere among the inputs, and are then known by their extensions. */
static snarkplug_status read_many_paths(job_paths *paths, const cli_call *call,
                                        snarkplug_error *error)
{
    const int count = call->operand_count;
    int circuit = count - 2, key = count - 1;
    for (int i = 0; i < count; i++) {
        circuit = cli_has_extension(call->operands[i], ".wasm") ? i : circuit;
        key = cli_has_extension(call->operands[i], ".zkey") ? i : key;
    }
    if (count < 3 || circuit == key)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--out takes inputs, a circuit and a key");
    const char **inputs = malloc((size_t)count * sizeof *inputs);
    if (!inputs)
        return FAIL_MEMORY(error);
    for (int i = 0; i < count; i++)
        if (i != circuit && i != key)
            inputs[paths->count++] = call->operands[i];
    paths->witnesses = inputs;
    paths->circuit = call->operands[circuit];
    paths->key = call->operands[key];
    return SNARKPLUG_OK;
}

static snarkplug_status read_paths(job_paths *paths, const cli_call *call, snarkplug_error *error)
{
    *paths = (job_paths){.folder = cli_value(call, "out")};
    if (paths->folder)
        return read_many_paths(paths, call, error);
    static const char *named[] = {"input.json", "circuit.wasm", "circuit_final.zkey", "proof.json",
                                  "public.json"};
    const size_t given = (size_t)call->operand_count;
    if (given > sizeof named / sizeof *named ||
        (given > 1 && cli_has_extension(call->operands[1], ".json")))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "several inputs take --out DIR");
    for (size_t i = 0; i < given; i++)
        named[i] = call->operands[i];
    *paths = (job_paths){.witnesses = named,
                         .count = 1,
                         .circuit = named[1],
                         .key = named[2],
                         .proof = named[3],
                         .publics = named[4]};
    return SNARKPLUG_OK;
}

static void *load_key(void *command)
{
    fullprove *f = command;
    f->key_status = batch_load_key(&f->batch, &f->key_error);
    return NULL;
}

static snarkplug_status wait_for_key(fullprove *f, snarkplug_error *error)
{
    if (f->has_key_loader)
        pthread_join(f->key_loader, NULL);
    else
        load_key(f);
    *error = f->key_error;
    return f->key_status;
}

static snarkplug_status load_circuit(fullprove *f, snarkplug_error *error)
{
    batch *b = &f->batch;
    const snarkplug_circuit_args args = {.size = sizeof args,
                                         .wasm.path = f->paths.circuit,
                                         .flags = f->paths.count >= INPUTS_WORTH_TRACING
                                                      ? SNARKPLUG_CIRCUIT_OFTEN
                                                      : SNARKPLUG_CIRCUIT_NO_TRACING};
    TRY(snarkplug_circuit_load(b->engine, &args, &b->circuit, error));
    const snarkplug_source key = job_list_key_args(&b->list).zkey;
    snarkplug_key_info info = {.size = sizeof info};
    TRY(snarkplug_key_inspect(&key, &info, error));
    return snarkplug_circuit_fits(b->circuit, &info, error);
}

static bool can_be_read_again(const char *path)
{
    struct stat file;
    return strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

static snarkplug_status prove_one(fullprove *f, snarkplug_proof **proof, snarkplug_error *error)
{
    batch *b = &f->batch;
    b->calculate.inputs.path = b->list.jobs->witness;
    TRY(snarkplug_calculate(b->circuit, &b->calculate, &f->witness, error));
    TRY(wait_for_key(f, error));
    const snarkplug_prove_args args = {
        .size = sizeof args,
        .witness = {f->paths.circuit, f->witness->wtns, f->witness->wtns_bytes}};
    const snarkplug_status status = snarkplug_prove(b->key, &args, proof, error);
    /* The tape may be at fault, and only a proof from the inputs asks the interpreter. */
    if (status == SNARKPLUG_UNSATISFIED && f->witness->taped &&
        can_be_read_again(b->calculate.inputs.path))
        return snarkplug_fullprove(b->key, b->circuit, &b->calculate, NULL, proof, error);
    return status;
}

static snarkplug_status prove_all(fullprove *f, snarkplug_error *error)
{
    batch *b = &f->batch;
    TRY(read_paths(&f->paths, b->call, error));
    TRY(circuit_options_read(b->call, &b->calculate, error));
    TRY(snarkplug_engine_open(&b->call->options, &b->engine, error));
    TRY(job_list_read(&b->list, &f->paths, error));
    b->listed = true;
    f->has_key_loader = thread_start(&f->key_loader, load_key, f);
    TRY(load_circuit(f, error));

    if (b->list.count > 1) {
        TRY(wait_for_key(f, error));
        batch_prove(b, batch_workers_for_inputs(b->engine, b->list.count));
        return SNARKPLUG_OK;
    }
    const prove_job *job = batch_take(b);
    snarkplug_proof *proof = NULL;
    const snarkplug_status status = prove_one(f, &proof, error);
    batch_write(b, job, status, proof, error);
    snarkplug_witness_free(f->witness);
    return SNARKPLUG_OK;
}

static int run(const cli_call *call)
{
    fullprove f = {.batch.call = call};
    snarkplug_error error;
    /* As `prove` does. It also ends a key's load after bad inputs, and a trace that is not done. */
    _exit(cli_flush(batch_end(&f.batch, prove_all(&f, &error), &error)));
}

const cli_command groth16_fullprove_command = {
    .name = "groth16 fullprove",
    .aliases = "fullprove",
    .usage = "[INPUT.json [CIRCUIT.wasm [KEY.zkey [PROOF.json [PUBLIC.json]]]]]\n"
             "INPUT.json... CIRCUIT.wasm KEY.zkey --out DIR",
    .summary = "Prove from a circuit's inputs, with no witness on the disk",
    .options = {{"out", "DIR",
                 "write NAME.proof.json and NAME.public.json there for each NAME.json"},
                {"split", NULL, "split each proof over the devices, also with many inputs"},
                CIRCUIT_OPTION_TIMEOUT,
                CIRCUIT_OPTION_QUIET,
                {"protocol", "NAME", "ignored, as it is by snarkjs"}},
    .max_operands = INT_MAX,
    .run = run,
};
