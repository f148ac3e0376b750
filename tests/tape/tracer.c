/* Tapes of circom's modules against the interpreter, on every input of three numbers below 8. A
 * tape must never be wrong, and must serve the inputs that docs/tracing.md says it does. */
#include "lib/witness/calculator.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { VALUES = 8, MAX_WIRES = 32 };

typedef uint64_t three_inputs[3][SCALAR_LIMBS];

static snarkplug_error error;

static circom_module *load(const char *path)
{
    input_file file;
    circom_module *module;
    assert_int_equal(input_open(&file, &(snarkplug_source){.path = path}, "the circuit",
                                MODULE_MAX_BYTES, &error),
                     SNARKPLUG_OK);
    assert_int_equal(module_load(&file, &module, &error), SNARKPLUG_OK);
    input_close(&file);
    assert_true(module_describe(module)->wires <= MAX_WIRES);
    return module;
}

/* Frees the tape. Gives how many of the inputs fail the circuit. */
static unsigned compare_all(const circom_module *module, witness_tape *tape,
                            bool (*served)(uint64_t a, uint64_t b, uint64_t c))
{
    tape_workspace *workspace = tape_workspace_create(tape);
    unsigned failures = 0;
    for (uint64_t i = 0; i < VALUES * VALUES * VALUES; i++) {
        const three_inputs in = {{i % VALUES}, {i / VALUES % VALUES}, {i / VALUES / VALUES}};
        uint8_t expected[MAX_WIRES * WIRE_BYTES] = {0}, found[MAX_WIRES * WIRE_BYTES] = {0};
        const bool valid = module_interpret(module, in, expected, NULL, &error) == SNARKPLUG_OK;
        const bool done = tape_run(tape, workspace, NULL, in, found) == TAPE_DONE;
        if (done != (valid && served(in[0][0], in[1][0], in[2][0])) ||
            (done && memcmp(expected, found, sizeof found) != 0))
            fail_msg("inputs %03o, from the last: the tape %s", (unsigned)i,
                     done ? "answers wrongly" : "declines");
        failures += !valid;
    }
    tape_workspace_free(workspace);
    tape_free(tape);
    return failures;
}

static witness_tape *trace(const circom_module *module, const void *const *samples, size_t count)
{
    witness_tape *tape = NULL;
    if (tape_trace(module, &(trace_args){.samples = samples, .sample_count = count}, &tape,
                   &error) != SNARKPLUG_OK)
        fail_msg("%s", error.text);
    return tape;
}

static bool always(uint64_t a, uint64_t b, uint64_t c)
{
    return a < VALUES && b < VALUES && c < VALUES;
}

static void branches_need_no_sample(void **state)
{
    (void)state;
    circom_module *module = load(MODULES "/branches.wasm");
    witness_tape *tape = trace(module, NULL, 0);
    assert_int_equal(tape_describe(tape)->guards, 0);
    assert_in_range(compare_all(module, tape, always), 1, VALUES * VALUES * 2);

    const three_inputs failing = {{1}, {1}, {0}};
    const void *samples[] = {failing};
    trace_args args = {.samples = samples, .sample_count = 1};
    assert_int_equal(tape_trace(module, &args, &tape, &error), SNARKPLUG_UNSATISFIED);
    args.samples_only_judge = true;
    assert_int_equal(tape_trace(module, &args, &tape, &error), SNARKPLUG_UNSATISFIED);
    assert_non_null(strstr(error.text, "division by zero, in template Main"));
    module_free(module);
}

/* The loop's turns are the sample's, the recursion goes eight deep unless the sample goes deeper, a
 * value's index may reach the next power of two, and a row's index is the sample's. */
static bool like_one_sample(uint64_t a, uint64_t b, uint64_t c)
{
    return a == 2 && b < 4 && c < 4;
}

static bool like_two_samples(uint64_t a, uint64_t b, uint64_t c)
{
    return a >= 2 && a <= 5 && (b < 4 || b == 6) && c < VALUES;
}

static void samples_decide_the_rest(void **state)
{
    (void)state;
    circom_module *module = load(MODULES "/guards.wasm");
    witness_tape *tape;
    assert_int_equal(tape_trace(module, &(trace_args){0}, &tape, &error), SNARKPLUG_UNSUPPORTED);
    assert_non_null(strstr(error.text, "needs a sample"));

    const three_inputs one = {{2}, {1}, {2}}, other = {{5}, {6}, {5}};
    const void *samples[] = {one, other};
    const trace_args judged = {.samples = samples, .sample_count = 2, .samples_only_judge = true};
    assert_int_equal(tape_trace(module, &judged, &tape, &error), SNARKPLUG_UNSUPPORTED);
    tape = trace(module, samples, 1);
    assert_true(tape_describe(tape)->guards > 0);
    assert_int_equal(compare_all(module, tape, like_one_sample), 0);
    assert_int_equal(compare_all(module, trace(module, samples, 2), like_two_samples), 0);
    module_free(module);
}

int main(void)
{
    if (access(MODULES "/guards.wasm", R_OK) != 0)
        return 77;
    const struct CMUnitTest tests[] = {cmocka_unit_test(branches_need_no_sample),
                                       cmocka_unit_test(samples_decide_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
