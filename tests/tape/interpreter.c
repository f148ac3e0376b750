/* The reader, the translator and the interpreter on small modules of our own: what WebAssembly
 * means at its edges, what is refused, and the limits. tests/witness runs circom's modules. */
#include "lib/witness/calculator.h"
#include "support/clock.h"
#include "tests/tape/assembler.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Constants from -64 to 63. */
#define I32(n) WASM_I32_CONST, ((n)&0x7f)
#define I64(n) WASM_I64_CONST, ((n)&0x7f)
#define LEAST_I32 WASM_I32_CONST, 0x80, 0x80, 0x80, 0x80, 0x78
#define PAGE_LESS(n) WASM_I32_CONST, 0x100 - (n), 0xff, 0x03
#define GET WASM_LOCAL_GET, 0
#define SET WASM_LOCAL_SET, 0

/* Code that makes the wire an i64, or an i32. */
#define WIRE64(...) BYTES(I32(ASSEMBLED_BUFFER), __VA_ARGS__, I64_STORE, 0, 0)
#define WIRE32(...) WIRE64(__VA_ARGS__, WASM_I64_EXTEND_I32_U)

enum {
    I64_LOAD = 0x29,
    I32_LOAD8_S = 0x2c,
    I64_LOAD32_S = 0x34,
    I64_STORE = 0x37,
    I32_LT_S = 0x48,
    I32_LT_U = 0x49,
    I64_GT_S = 0x55,
    I32_DIV_S = 0x6d,
    I32_REM_S = 0x6f,
    I32_REM_U = 0x70,
    I32_SHL = 0x74,
    I32_SHR_S = 0x75,
    I64_SHR_U = 0x88,
    F32_ADD = 0x92
};

static snarkplug_error error;

static snarkplug_status load(const uint8_t *bytes, size_t size, circom_module **module)
{
    const input_file file = {.name = "made.wasm", .data = bytes, .size = size};
    return module_load(&file, module, &error);
}

static assembled_module on_bn254(section circuit)
{
    return assemble_module(circuit, arith_curve_get(SPLUG_BN254)->fr.prime.modulus);
}

static snarkplug_status run(section circuit, const run_control *control, uint64_t *result)
{
    const assembled_module made = on_bn254(circuit);
    circom_module *module;
    TRY(load(made.bytes, made.size, &module));
    const uint64_t input[SCALAR_LIMBS] = {0x800000f0};
    uint64_t wire[SCALAR_LIMBS] = {0};
    const snarkplug_status status = module_interpret(module, input, wire, control, &error);
    module_free(module);
    *result = wire[0];
    return status;
}

static void gives(section circuit, uint64_t expected)
{
    uint64_t result = 0;
    if (run(circuit, NULL, &result) != SNARKPLUG_OK)
        fail_msg("%s", error.text);
    assert_int_equal(result, expected);
}

static void says(const char *words)
{
    if (!strstr(error.text, words) || strncmp(error.text, "made.wasm: ", 11) != 0)
        fail_msg("expected \"%s\" in: %s", words, error.text);
}

static void fails(section circuit, const run_control *control, snarkplug_status expected,
                  const char *words)
{
    uint64_t result;
    assert_int_equal(run(circuit, control, &result), expected);
    says(words);
}

static void integers_wrap_and_keep_their_signs(void **state)
{
    (void)state;
    gives(WIRE32(I32(3), I32(5), WASM_I32_SUB), 0xfffffffe);
    gives(WIRE32(I32(-1), I32(1), I32_LT_S), 1);
    gives(WIRE32(I32(-1), I32(1), I32_LT_U), 0);
    gives(WIRE32(I64(-1), I64(1), I64_GT_S), 0);
    gives(WIRE32(I32(-7), I32(2), I32_DIV_S), 0xfffffffd);
    gives(WIRE32(LEAST_I32, I32(-1), I32_REM_S), 0);
    gives(WIRE32(I32(3), I32(63), I32_SHL), 0x80000000);
    gives(WIRE32(LEAST_I32, I32(4), I32_SHR_S), 0xf8000000);
    gives(WIRE64(I64(-1), I64(60), I64_SHR_U), 15);
    gives(WIRE64(I32(-2), WASM_I64_EXTEND_I32_S), UINT64_MAX - 1);
    gives(WIRE32(I32(ASSEMBLED_BUFFER), I32_LOAD8_S, 0, 0), 0xfffffff0);
    gives(WIRE64(I32(0), I64_LOAD32_S, 0, ASSEMBLED_BUFFER), 0xffffffff800000f0);
}

/* The translator puts off computing these, and must still use the local's old value. */
static void operands_keep_their_values(void **state)
{
    (void)state;
    gives(WIRE32(I32(5), SET, GET, I32(3), WASM_I32_MUL, I32(9), SET, GET, WASM_I32_SUB), 6);
    gives(WIRE32(I32(5), SET, GET, I32(2), WASM_I32_MUL, GET, I32(7), WASM_I32_MUL, WASM_I32_ADD),
          45);
    gives(WIRE32(I32(5), SET, GET, GET, WASM_I32_MUL), 25);
    gives(WIRE32(I32(5), SET, GET, GET, WASM_I32_EQZ, WASM_IF, WASM_I32, I32(1), WASM_ELSE, I32(0),
                 SET, I32(20), WASM_END, WASM_I32_ADD),
          25);
    gives(WIRE32(WASM_BLOCK, WASM_I32, I32(4), WASM_BR, 0, WASM_I32_ADD, WASM_END), 4);
    gives(WIRE32(WASM_LOOP, WASM_VOID, GET, I32(1), WASM_I32_ADD, WASM_LOCAL_TEE, 0, I32(9),
                 I32_LT_U, WASM_BR_IF, 0, WASM_END, GET),
          9);
}

static void every_access_is_checked(void **state)
{
    (void)state;
    run_failure failure = {0};
    const run_control control = {.failure = &failure};
    gives(WIRE64(PAGE_LESS(8), I64_LOAD, 0, 0), 0);
    fails(WIRE64(PAGE_LESS(7), I64_LOAD, 0, 0), &control, SNARKPLUG_UNSATISFIED, "out of bounds");
    assert_string_equal(failure.text, "memory access out of bounds");
    fails(WIRE64(I32(-1), I64_LOAD, 0, 1), NULL, SNARKPLUG_UNSATISFIED, "out of bounds");
    fails(BYTES(PAGE_LESS(7), I64(0), I64_STORE, 0, 0), NULL, SNARKPLUG_UNSATISFIED,
          "out of bounds");
    gives(WIRE64(I32(1), WASM_MEMORY_GROW, 0, WASM_DROP, PAGE_LESS(7), I64_LOAD, 0, 0), 0);
    fails(BYTES(I32(1), WASM_CALL_INDIRECT, 0, 0), NULL, SNARKPLUG_UNSATISFIED, "out of bounds");
    fails(WIRE32(I32(0), WASM_CALL_INDIRECT, 3, 0), NULL, SNARKPLUG_UNSATISFIED, "out of bounds");
    fails(WIRE32(I32(1), I32(0), I32_REM_U), NULL, SNARKPLUG_UNSATISFIED, "division by zero");
    fails(WIRE32(LEAST_I32, I32(-1), I32_DIV_S), NULL, SNARKPLUG_UNSATISFIED, "division");
    fails(BYTES(I32(4), WASM_CALL, EXCEPTION_FUNCTION), &control, SNARKPLUG_UNSATISFIED, "assert");
    assert_true(failure.asserted);
}

static bool third_time(void *calls)
{
    return ++*(int *)calls == 3;
}

static void limits_end_a_run(void **state)
{
    (void)state;
    const section for_ever = BYTES(WASM_LOOP, WASM_VOID, WASM_BR, 0, WASM_END);
    int calls = 0;
    fails(for_ever, &(run_control){.max_steps = 100000}, SNARKPLUG_BAD_INPUT, "100000 steps");
    fails(for_ever, &(run_control){.cancelled = third_time, .user = &calls}, SNARKPLUG_CANCELLED,
          "cancelled");
    fails(for_ever, &(run_control){.deadline = clock_nanoseconds() + 1000000}, SNARKPLUG_TIMED_OUT,
          "deadline");
    /* A call and 4094 jumps back leave the 4096th step to the reading of the wire. */
    fails(BYTES(WASM_LOOP, WASM_VOID, GET, I32(1), WASM_I32_ADD, WASM_LOCAL_TEE, 0, WASM_I32_CONST,
                0xff, 0x1f, I32_LT_U, WASM_BR_IF, 0, WASM_END),
          &(run_control){.max_steps = 1}, SNARKPLUG_BAD_INPUT, "1 steps");
    fails(BYTES(WASM_CALL, CIRCUIT_FUNCTION), NULL, SNARKPLUG_BAD_INPUT, "20000 calls");
    fails(BYTES(I32(0), WASM_CALL_INDIRECT, 0, 0), NULL, SNARKPLUG_BAD_INPUT, "20000 calls");
    fails(WIRE32(I32(-1), WASM_MEMORY_GROW, 0), NULL, SNARKPLUG_BAD_INPUT, "1 GiB");
}

static void invalid_code_is_refused(void **state)
{
    (void)state;
    const section bodies[] = {
        BYTES(WASM_DROP),
        BYTES(I32(1)),
        BYTES(I64(1), SET),
        BYTES(WASM_LOCAL_GET, 2, WASM_DROP),
        BYTES(WASM_BR, 1),
        BYTES(WASM_CALL, 99),
        BYTES(WASM_ELSE),
        BYTES(WASM_END),
        BYTES(WASM_BLOCK, WASM_VOID),
        BYTES(I32(1), WASM_BLOCK, WASM_VOID, WASM_DROP, WASM_END),
        BYTES(I32(1), WASM_IF, WASM_I32, I32(1), WASM_END, WASM_DROP),
        BYTES(F32_ADD),
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        fails(bodies[i], NULL, SNARKPLUG_BAD_INPUT, "function 1 is not valid");
}

static void other_files_are_named(void **state)
{
    (void)state;
    const assembled_module good = on_bn254(BYTES(WASM_NOP));
    circom_module *module;
    for (size_t size = 0; size < good.size; size++) {
        assert_int_equal(load(good.bytes, size, &module), SNARKPLUG_BAD_INPUT);
        says(size < 4 ? "expected a circuit" : "cut short");
    }
    const assembled_module other =
        assemble_module(BYTES(WASM_NOP), arith_curve_get(SPLUG_BN254)->fq.prime.modulus);
    assert_int_equal(load(other.bytes, other.size, &module), SNARKPLUG_BAD_INPUT);
    says("another prime, grumpkin");
    static const char first[] = "\0asm\1\0\0\0\2\17\1\3env\6memory\2\0\1";
    assert_int_equal(load((const uint8_t *)first, sizeof first - 1, &module), SNARKPLUG_BAD_INPUT);
    says("circom 1");
}

static void an_unknown_library_is_not_traced(void **state)
{
    (void)state;
    const assembled_module made = on_bn254(BYTES(WASM_NOP));
    circom_module *module;
    assert_int_equal(load(made.bytes, made.size, &module), SNARKPLUG_OK);
    assert_ptr_equal(module_find_input(module, "in", 2), module_describe(module)->names);
    assert_null(module_find_input(module, "in", 1));
    witness_tape *tape;
    assert_int_equal(tape_trace(module, &(trace_args){0}, &tape, &error), SNARKPLUG_UNSUPPORTED);
    says("field library");
    module_free(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_and_keep_their_signs),
        cmocka_unit_test(operands_keep_their_values),
        cmocka_unit_test(every_access_is_checked),
        cmocka_unit_test(limits_end_a_run),
        cmocka_unit_test(invalid_code_is_refused),
        cmocka_unit_test(other_files_are_named),
        cmocka_unit_test(an_unknown_library_is_not_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
