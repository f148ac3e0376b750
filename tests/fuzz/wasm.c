/* Loads the input as a module, runs it, and traces it. A tape that comes out has given the
 * interpreter's witness for its sample. */
#include "tests/fuzz/fuzz.h"

#include "lib/witness/calculator.h"

enum { MAX_VALUES = 1024, MAX_STEPS = 20000 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* Most changes keep every length and spare the field library, which ends before this offset, so
 * that they reach the interpreter and the tracer. */
enum { PAST_LIBRARY = 24500, WINDOW_BYTES = 2 };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (seed % 4 == 0 || size <= PAST_LIBRARY + WINDOW_BYTES)
        return LLVMFuzzerMutate(data, size, max_size);
    const size_t place = PAST_LIBRARY + seed / 4 % (size - PAST_LIBRARY - WINDOW_BYTES);
    LLVMFuzzerMutate(data + place, WINDOW_BYTES, WINDOW_BYTES);
    return size;
}

static void take_line(void *user, const char *line)
{
    (void)user;
    require(!strchr(line, '\n'), "a line of the log has a line end");
}

static void run(const circom_module *module)
{
    static uint64_t inputs[MAX_VALUES][SCALAR_LIMBS], wires[MAX_VALUES][SCALAR_LIMBS];
    for (size_t i = 0; i < MAX_VALUES; i++)
        inputs[i][0] = i % 3 + 1;
    const void *samples[] = {inputs};
    const trace_args args = {.samples = samples,
                             .sample_count = 1,
                             .speculate = true,
                             .control = {.log = take_line, .max_steps = MAX_STEPS}};
    snarkplug_error error;
    if (!accepted(module_interpret(module, inputs, wires, &args.control, &error), &error))
        return;
    witness_tape *tape;
    const snarkplug_status status = tape_trace(module, &args, &tape, &error);
    if (status != SNARKPLUG_UNSUPPORTED && accepted(status, &error))
        tape_free(tape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const input_file file = fuzzed_file(data, size);
    circom_module *module;
    snarkplug_error error;
    if (!accepted(module_load(&file, &module, &error), &error))
        return 0;
    const module_info *info = module_describe(module);
    if (info->inputs <= MAX_VALUES && info->wires <= MAX_VALUES)
        run(module);
    module_free(module);
    return 0;
}
