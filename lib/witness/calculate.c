/* The calls that run a circuit: calculating a witness, proving from inputs, and compiling. */
#include "lib/base/sized.h"
#include "lib/groth16/key.h"
#include "lib/groth16/proof.h"
#include "lib/witness/circuit.h"
#include "support/clock.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* One witness gains from several threads only by spending more of their time. So a call uses the
 * pool where it is alone, or where there are this many threads for each call. */
enum { THREADS_PER_PARALLEL_CALL = 4 };

/* A wire takes 32 bytes in the witness, and its few signals 40 each in the interpreter. */
enum { WORKING_BYTES_PER_WIRE = 192, MEMORY_POLL_MICROSECONDS = 10000 };

static thread_pool *pool_if_idle(const snarkplug_circuit *circuit)
{
    const uint64_t calls = circuit->engine->witness_calls,
                   threads = engine_threads(circuit->engine);
    const bool idle = calls <= 1 || calls <= threads / THREADS_PER_PARALLEL_CALL;
    return idle && threads > 1 ? circuit->engine->pool : NULL;
}

/* One run of a circuit on a caller's behalf. */
typedef struct circuit_run {
    snarkplug_circuit *circuit;
    snarkplug_calculate_args args;
    circuit_inputs inputs;
    run_control control;
    run_failure failure;
    snarkplug_input_fault fault;
    uint64_t admitted_bytes; /* Its part of the engine's witness_bytes. */
} circuit_run;

static bool asks_to_stop(void *run)
{
    const snarkplug_calculate_args *args = &((const circuit_run *)run)->args;
    return args->progress && args->progress(args->progress_user, 0, 1);
}

static void print_line(void *run, const char *line)
{
    const snarkplug_calculate_args *args = &((const circuit_run *)run)->args;
    args->print(args->print_user, line);
}

/* In: the circuit and the arguments are set. */
static void prepare_control(circuit_run *run)
{
    run->control = (run_control){.cancelled = asks_to_stop,
                                 .log = run->args.print ? print_line : NULL,
                                 .user = run,
                                 .deadline = deadline_after(run->args.timeout_ns),
                                 .failure = &run->failure};
}

static snarkplug_status read_inputs(circuit_run *run, snarkplug_error *error)
{
    return circuit_inputs_read(&run->inputs, run->circuit->module, run->circuit->names,
                               &run->args.inputs, &run->fault, error);
}

/* The public status for one of the interpreter or the tracer. */
static snarkplug_status blame_inputs(circuit_run *run, snarkplug_status status,
                                     snarkplug_error *error)
{
    if (status != SNARKPLUG_UNSATISFIED && status != SNARKPLUG_BAD_INPUT)
        return status;
    /* The module has loaded, so SNARKPLUG_BAD_INPUT means that the inputs led past a limit. */
    run->fault.kind = run->failure.asserted ? SNARKPLUG_FAULT_ASSERT : SNARKPLUG_FAULT_TRAP;
    snprintf(run->fault.detail, sizeof run->fault.detail, "%s",
             status == SNARKPLUG_UNSATISFIED ? run->failure.text : error->text);
    if (run->inputs.values && run->args.inputs.path)
        error_set(error, "%s: %s", run->inputs.name, error->text);
    return SNARKPLUG_CIRCUIT_FAILED;
}

/* A queue has a worker for each thread, and that many witnesses of a huge circuit may not fit. So a
 * call waits while it would take the calls in progress past their part of the memory. */
static snarkplug_status wait_for_memory(circuit_run *run, snarkplug_error *error)
{
    snarkplug_engine *engine = run->circuit->engine;
    const uint64_t bytes = (uint64_t)run->circuit->info->wires * WORKING_BYTES_PER_WIRE;
    for (;;) {
        if (asks_to_stop(run))
            return FAIL(error, SNARKPLUG_CANCELLED, "cancelled");
        if (clock_nanoseconds() >= run->control.deadline)
            return FAIL(error, SNARKPLUG_TIMED_OUT,
                        "%s: the time ran out before the witness was begun",
                        run->circuit->info->name);
        uint_fast64_t taken = engine->witness_bytes;
        if (taken > 0 && taken + bytes > run->circuit->memory_limit)
            usleep(MEMORY_POLL_MICROSECONDS);
        else if (atomic_compare_exchange_strong(&engine->witness_bytes, &taken, taken + bytes))
            break;
    }
    run->admitted_bytes = bytes;
    engine->witness_calls++;
    return SNARKPLUG_OK;
}

/* A call counts until its proof is done. */
static void run_end(circuit_run *run)
{
    circuit_inputs_free(&run->inputs);
    run->circuit->engine->witness_bytes -= run->admitted_bytes;
    run->circuit->engine->witness_calls -= run->admitted_bytes > 0;
}

/* The tape goes first. Where it declines, the interpreter gives the witness or the exact error. */
static snarkplug_status run_circuit(circuit_run *run, snarkplug_witness **witness,
                                    snarkplug_error *error)
{
    snarkplug_circuit *circuit = run->circuit;
    prepare_control(run);
    TRY(read_inputs(run, error));
    TRY(wait_for_memory(run, error));
    *witness = witness_take(circuit->buffers);
    if (!*witness)
        return FAIL_MEMORY(error);
    void *wires = (void *)(*witness)->values;

    const bool may_use_tape = !(run->args.print && circuit->info->logs);
    uint64_t declined_by = 0;
    (*witness)->taped = may_use_tape && tape_keeper_run(&circuit->tapes, pool_if_idle(circuit),
                                                        run->inputs.values, wires, &declined_by);
    if ((*witness)->taped) {
        circuit->taped++;
        return SNARKPLUG_OK;
    }
    const snarkplug_status status =
        module_interpret(circuit->module, run->inputs.values, wires, &run->control, error);
    TRY(blame_inputs(run, status, error));
    circuit->interpreted++;
    if (may_use_tape)
        tape_keeper_offer(&circuit->tapes, &run->inputs, declined_by);
    return SNARKPLUG_OK;
}

static snarkplug_status report_fault(const circuit_run *run, snarkplug_error *error)
{
    return run->args.fault
               ? sized_write(run->args.fault, &run->fault, sizeof run->fault, "args->fault", error)
               : SNARKPLUG_OK;
}

/* Checks the arguments, and clears the caller's fault. */
static snarkplug_status run_begin(circuit_run *run, snarkplug_circuit *circuit,
                                  const snarkplug_calculate_args *args, snarkplug_error *error)
{
    *run = (circuit_run){.circuit = circuit};
    TRY(sized_read(&run->args, sizeof run->args, args, "args", error));
    TRY(report_fault(run, error));
    return circuit_check(circuit, error);
}

/* `*witness` starts as NULL, and is NULL again after a failure. */
static snarkplug_status make_witness(circuit_run *run, snarkplug_witness **witness,
                                     snarkplug_error *error)
{
    const snarkplug_status status = run_circuit(run, witness, error);
    if (status != SNARKPLUG_OK) {
        (void)report_fault(run, error);
        snarkplug_witness_free(*witness);
        *witness = NULL;
    }
    return status;
}

snarkplug_status snarkplug_calculate(snarkplug_circuit *circuit,
                                     const snarkplug_calculate_args *args,
                                     snarkplug_witness **witness, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!witness)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "witness is NULL");
    *witness = NULL;
    circuit_run run;
    TRY(run_begin(&run, circuit, args, error));
    const snarkplug_status status = make_witness(&run, witness, error);
    run_end(&run);
    return status;
}

/* ---- Proving from inputs ---------------------------------------------------------------- */

static snarkplug_status read_prove_args(snarkplug_prove_args *own,
                                        const snarkplug_prove_args *given, snarkplug_error *error)
{
    *own = (snarkplug_prove_args){0};
    if (given)
        TRY(sized_read(own, sizeof *own, given, "prove", error));
    own->size = sizeof *own;
    if (own->witness.path || own->witness.data || own->flags & SNARKPLUG_PROVE_BARE_WITNESS)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a proof from inputs takes no witness");
    return SNARKPLUG_OK;
}

static snarkplug_status check_fits(const snarkplug_circuit *circuit, const snarkplug_key *key,
                                   snarkplug_error *error)
{
    snarkplug_key_info info = {.size = sizeof info};
    TRY(snarkplug_key_describe(key, &info, error));
    return snarkplug_circuit_fits(circuit, &info, error);
}

static snarkplug_status prove_witness(const key_choice *key, const circuit_run *run,
                                      const snarkplug_witness *witness, snarkplug_prove_args args,
                                      snarkplug_proof **proof, snarkplug_error *error)
{
    args.witness = (snarkplug_source){run->circuit->info->name, witness->wtns, witness->wtns_bytes};
    return key->cache ? snarkplug_cache_prove(key->cache, key->zkey, &args, proof, error)
                      : snarkplug_prove(key->key, &args, proof, error);
}

/* The proof of a tape's witness has failed its checks, as `error` says. If the interpreter gives
 * the same wires, that failure stands. Otherwise the tape is dropped, and `*witness` is replaced.
 */
static snarkplug_status correct_witness(circuit_run *run, snarkplug_witness **witness,
                                        snarkplug_error *error)
{
    snarkplug_circuit *circuit = run->circuit;
    snarkplug_witness *right = witness_take(circuit->buffers);
    if (!right)
        return FAIL_MEMORY(error);
    const snarkplug_error proof_failure = *error;
    prepare_control(run);
    snarkplug_status status = module_interpret(circuit->module, run->inputs.values,
                                               (void *)right->values, &run->control, error);
    const bool same =
        status == SNARKPLUG_OK && memcmp(right->wtns, (*witness)->wtns, right->wtns_bytes) == 0;
    snarkplug_witness_free(*witness);
    *witness = right;
    right->taped = false;
    if (same)
        return FAIL(error, SNARKPLUG_UNSATISFIED, "%s", proof_failure.text);
    if (status == SNARKPLUG_OK || status == SNARKPLUG_UNSATISFIED)
        tape_keeper_drop(&circuit->tapes);
    circuit->interpreted += status == SNARKPLUG_OK;
    status = blame_inputs(run, status, error);
    (void)report_fault(run, error);
    return status;
}

snarkplug_status fullprove_with(const key_choice *key, snarkplug_circuit *circuit,
                                const snarkplug_calculate_args *calculate,
                                const snarkplug_prove_args *prove, snarkplug_proof **proof,
                                snarkplug_error *error)
{
    const uint64_t begun = clock_nanoseconds();
    circuit_run run;
    snarkplug_prove_args args;
    TRY(run_begin(&run, circuit, calculate, error));
    TRY(read_prove_args(&args, prove, error));

    snarkplug_witness *witness = NULL;
    /* A key that a cache has yet to find is compared with the witness instead. */
    snarkplug_status status = key->cache ? SNARKPLUG_OK : check_fits(circuit, key->key, error);
    if (status == SNARKPLUG_OK)
        status = make_witness(&run, &witness, error);
    uint64_t proving_ns = 0;
    if (status == SNARKPLUG_OK) {
        uint64_t calculated = clock_nanoseconds();
        status = prove_witness(key, &run, witness, args, proof, error);
        if (status == SNARKPLUG_UNSATISFIED && witness->taped) {
            status = correct_witness(&run, &witness, error);
            calculated = clock_nanoseconds();
            if (status == SNARKPLUG_OK)
                status = prove_witness(key, &run, witness, args, proof, error);
        }
        proving_ns = clock_nanoseconds() - calculated;
        witness_give_back(witness, pool_if_idle(circuit));
    } else {
        engine_count_failure(circuit->engine, status);
    }
    run_end(&run);
    TRY(status);

    const uint64_t witness_ns = clock_nanoseconds() - begun - proving_ns;
    proof_times(*proof)->witness_ns += witness_ns;
    proof_times(*proof)->total_ns += witness_ns;
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_fullprove(snarkplug_key *key, snarkplug_circuit *circuit,
                                     const snarkplug_calculate_args *calculate,
                                     const snarkplug_prove_args *prove, snarkplug_proof **proof,
                                     snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!proof)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof is NULL");
    *proof = NULL;
    return fullprove_with(&(key_choice){.key = key}, circuit, calculate, prove, proof, error);
}

/* ---- Compiling -------------------------------------------------------------------------- */

snarkplug_status snarkplug_circuit_compile(snarkplug_circuit *circuit,
                                           const snarkplug_compile_args *given,
                                           snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(circuit_check(circuit, error));
    snarkplug_compile_args args = {0};
    if (given)
        TRY(sized_read(&args, sizeof args, given, "args", error));
    if (args.flags & ~(uint64_t)SNARKPLUG_COMPILE_STORE)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->flags: unknown flag");
    if (circuit->flags & SNARKPLUG_CIRCUIT_NO_TAPE)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "the circuit was loaded to use no tape");

    circuit_run run = {.circuit = circuit,
                       .args = {.inputs = args.sample,
                                .timeout_ns = args.timeout_ns,
                                .progress = args.progress,
                                .progress_user = args.progress_user}};
    prepare_control(&run);
    snarkplug_status status =
        args.sample.path || args.sample.data ? read_inputs(&run, error) : SNARKPLUG_OK;
    if (status == SNARKPLUG_OK)
        status = tape_keeper_compile(&circuit->tapes, run.inputs.values,
                                     args.flags & SNARKPLUG_COMPILE_STORE, &run.control, error);
    status = blame_inputs(&run, status, error);
    circuit_inputs_free(&run.inputs);
    return status;
}
