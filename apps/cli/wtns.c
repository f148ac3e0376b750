/* snarkplug wtns calculate, compile and check */
#include "apps/cli/circuit.h"
#include "apps/cli/commands.h"
#include "lib/base/output.h"

#include <inttypes.h>

/* What a command holds until it ends. */
typedef struct wtns_command {
    const cli_call *call;
    snarkplug_engine *engine;
    snarkplug_circuit *circuit;
    snarkplug_witness *witness;
    output_file output;
} wtns_command;

typedef snarkplug_status (*wtns_steps)(wtns_command *command, snarkplug_error *error);

static int run_steps(const cli_call *call, wtns_steps steps)
{
    wtns_command command = {.call = call};
    snarkplug_error error;
    snarkplug_status status = snarkplug_engine_open(&call->options, &command.engine, &error);
    if (status == SNARKPLUG_OK)
        status = steps(&command, &error);
    output_close(&command.output);
    snarkplug_witness_free(command.witness);
    snarkplug_circuit_free(command.circuit);
    snarkplug_engine_close(command.engine);
    const int exit_status = cli_finish(status, &error);
    return status == SNARKPLUG_UNSATISFIED ? EXIT_INVALID : exit_status;
}

static snarkplug_status load_circuit(wtns_command *command, snarkplug_error *error)
{
    const snarkplug_circuit_args args = {.size = sizeof args,
                                         .wasm.path = command->call->operands[0],
                                         .flags = SNARKPLUG_CIRCUIT_NO_TRACING};
    return snarkplug_circuit_load(command->engine, &args, &command->circuit, error);
}

static snarkplug_status calculate(wtns_command *command, snarkplug_error *error)
{
    const char *const *paths = command->call->operands;
    snarkplug_calculate_args args;
    TRY(circuit_options_read(command->call, &args, error));
    args.inputs.path = paths[1];
    TRY(output_check_distinct(paths[2], paths[0], error));
    TRY(output_check_distinct(paths[2], paths[1], error));
    TRY(load_circuit(command, error));
    TRY(output_open_binary(&command->output, paths[2], "wtns", error));
    TRY(snarkplug_calculate(command->circuit, &args, &command->witness, error));

    const snarkplug_witness *witness = command->witness;
    TRY(output_write(&command->output, witness->wtns, witness->wtns_bytes, error));
    TRY(output_commit(&command->output, error));
    if (command->call->json)
        cli_print_json(json_pack("{so sI sb}", "witness", cli_json_path(paths[2]), "wires",
                                 (json_int_t)witness->wires, "taped", (int)witness->taped));
    return SNARKPLUG_OK;
}

static snarkplug_status compile(wtns_command *command, snarkplug_error *error)
{
    const cli_call *call = command->call;
    snarkplug_calculate_args options;
    TRY(circuit_options_read(call, &options, error));
    TRY(load_circuit(command, error));
    const snarkplug_compile_args args = {.size = sizeof args,
                                         .sample.path =
                                             call->operand_count > 1 ? call->operands[1] : NULL,
                                         .flags = SNARKPLUG_COMPILE_STORE,
                                         .timeout_ns = options.timeout_ns};
    const snarkplug_status status = snarkplug_circuit_compile(command->circuit, &args, error);
    if (status == SNARKPLUG_UNSUPPORTED)
        error_set(error, "%s; %s", error->text,
                  args.sample.path ? "the interpreter will calculate its witnesses"
                                   : "name one after the circuit, as SAMPLE.json");
    TRY(status);

    snarkplug_circuit_info info = {.size = sizeof info};
    TRY(snarkplug_circuit_describe(command->circuit, &info, error));
    if (call->json) {
        cli_print_json(json_pack("{sI sI sI}", "wires", (json_int_t)info.wires, "operations",
                                 (json_int_t)info.tape_operations, "guards",
                                 (json_int_t)info.tape_guards));
        return SNARKPLUG_OK;
    }
    printf("Cached a tape of %" PRIu64 " operations for %" PRIu64 " wires.\n", info.tape_operations,
           info.wires);
    if (info.tape_guards > 0)
        printf("It has %" PRIu64
               " guards, which reveal something of the sample to whoever can read the cache.\n",
               info.tape_guards);
    if (info.logs)
        puts("The circuit has a log(), so commands use the tape only with --quiet.");
    return SNARKPLUG_OK;
}

static snarkplug_status check(wtns_command *command, snarkplug_error *error)
{
    const cli_call *call = command->call;
    const snarkplug_witness_check_args args = {
        .size = sizeof args, .r1cs.path = call->operands[0], .witness.path = call->operands[1]};
    uint64_t constraint = 0;
    const snarkplug_status status =
        snarkplug_witness_check(command->engine, &args, &constraint, error);
    if (status != SNARKPLUG_OK && status != SNARKPLUG_UNSATISFIED)
        return status;
    if (!call->json)
        puts(status == SNARKPLUG_OK ? "WITNESS IS CORRECT" : "WITNESS IS NOT CORRECT");
    else if (status == SNARKPLUG_OK)
        cli_print_json(json_pack("{sb}", "valid", true));
    else
        cli_print_json(json_pack("{sb sI so}", "valid", false, "constraint", (json_int_t)constraint,
                                 "error", cli_json_text(error->text)));
    return status;
}

static int run_calculate(const cli_call *call)
{
    return run_steps(call, calculate);
}

static int run_compile(const cli_call *call)
{
    return run_steps(call, compile);
}

static int run_check(const cli_call *call)
{
    return run_steps(call, check);
}

const cli_command wtns_calculate_command = {
    .name = "wtns calculate",
    .topic = TOPIC_CIRCUITS,
    .usage = "[CIRCUIT.wasm [INPUT.json [WITNESS.wtns]]]",
    .summary = "Calculate a witness from a circuit's inputs",
    .options = {CIRCUIT_OPTION_TIMEOUT, CIRCUIT_OPTION_QUIET},
    .max_operands = 3,
    .defaults = {"circuit.wasm", "input.json", "witness.wtns"},
    .run = run_calculate,
};

const cli_command wtns_compile_command = {
    .name = "wtns compile",
    .topic = TOPIC_CIRCUITS,
    .usage = "[CIRCUIT.wasm [SAMPLE.json]]",
    .summary = "Trace a circuit into the cache, which makes its witnesses fast",
    .options = {CIRCUIT_OPTION_TIMEOUT},
    .max_operands = 2,
    .defaults = {"circuit.wasm"},
    .run = run_compile,
};

const cli_command wtns_check_command = {
    .name = "wtns check",
    .topic = TOPIC_CIRCUITS,
    .usage = "[CIRCUIT.r1cs [WITNESS.wtns]]",
    .summary = "Check that a witness satisfies every constraint",
    .max_operands = 2,
    .defaults = {"circuit.r1cs", "witness.wtns"},
    .run = run_check,
};
