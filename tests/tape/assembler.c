#include "tests/tape/assembler.h"

enum { VOID_TYPE, I32_PARAMETER_TYPE, THREE_PARAMETERS_TYPE, I32_RESULT_TYPE };

static void put(assembled_module *out, section bytes)
{
    if (bytes.size > 0)
        memcpy(out->bytes + out->size, bytes.data, bytes.size);
    out->size += bytes.size;
}

/* A length, as two bytes of LEB128, and then the bytes. */
static void put_counted(assembled_module *out, section bytes)
{
    put(out, BYTES((uint8_t)(bytes.size | 0x80), (uint8_t)(bytes.size >> 7)));
    put(out, bytes);
}

static section text(const char *string)
{
    return (section){(const uint8_t *)string, strlen(string)};
}

static section whole(const assembled_module *part)
{
    return (section){part->bytes, part->size};
}

static void put_section(assembled_module *out, uint8_t kind, section content)
{
    put(out, BYTES(kind));
    put_counted(out, content);
}

static void put_body(assembled_module *code, section instructions)
{
    assembled_module body = {0};
    put(&body, BYTES(2, 1, WASM_I32, 1, WASM_I64));
    put(&body, instructions);
    put(&body, BYTES(WASM_END));
    put_counted(code, whole(&body));
}

assembled_module assemble_module(section circuit, const void *prime)
{
    const section nothing = {0};
    const struct {
        const char *name;
        uint8_t type;
        section code;
    } exported[] = {
        {"getVersion", I32_RESULT_TYPE, BYTES(WASM_I32_CONST, 2)},
        {"getFieldNumLen32", I32_RESULT_TYPE, BYTES(WASM_I32_CONST, 8)},
        {"getSharedRWMemoryStart", I32_RESULT_TYPE, BYTES(WASM_I32_CONST, ASSEMBLED_BUFFER)},
        {"getInputSize", I32_RESULT_TYPE, BYTES(WASM_I32_CONST, 1)},
        {"getWitnessSize", I32_RESULT_TYPE, BYTES(WASM_I32_CONST, 1)},
        {"getRawPrime", VOID_TYPE, nothing}, /* The buffer starts out with it. */
        {"init", I32_PARAMETER_TYPE, nothing},
        {"setInputSignal", THREE_PARAMETERS_TYPE, BYTES(WASM_CALL, CIRCUIT_FUNCTION)},
        {"getWitness", I32_PARAMETER_TYPE, nothing},
    };
    const uint8_t count = sizeof exported / sizeof *exported;
    assembled_module imports = {0}, functions = {0}, exports = {0}, code = {0}, data = {0};
    put(&imports, BYTES(1));
    put_counted(&imports, text("runtime"));
    put_counted(&imports, text("exceptionHandler"));
    put(&imports, BYTES(0, I32_PARAMETER_TYPE));
    put(&functions, BYTES(count + 1, VOID_TYPE));
    put(&exports, BYTES(count));
    put(&code, BYTES(count + 1));
    put_body(&code, circuit);
    for (uint8_t i = 0; i < count; i++) {
        put(&functions, BYTES(exported[i].type));
        put_counted(&exports, text(exported[i].name));
        put(&exports, BYTES(0, (uint8_t)(CIRCUIT_FUNCTION + 1 + i)));
        put_body(&code, exported[i].code);
    }
    put(&data, BYTES(2, 0, WASM_I32_CONST, ASSEMBLED_BUFFER, WASM_END));
    put_counted(&data, (section){prime, 32});
    /* The table of inputs: the hash of "in", and its signal. */
    put(&data, BYTES(0, WASM_I32_CONST, ASSEMBLED_BUFFER + 40, WASM_END));
    put_counted(&data, BYTES(0xbe, 0x4b, 0x5c, 0xb5, 0x07, 0x38, 0xb7, 0x08, 1, 0, 0, 0));

    assembled_module out = {0};
    put(&out, BYTES(0, 'a', 's', 'm', 1, 0, 0, 0));
    put_section(&out, 1,
                BYTES(4, 0x60, 0, 0, 0x60, 1, WASM_I32, 0, 0x60, 3, WASM_I32, WASM_I32, WASM_I32, 0,
                      0x60, 0, 1, WASM_I32));
    put_section(&out, 2, whole(&imports));
    put_section(&out, 3, whole(&functions));
    put_section(&out, 4, BYTES(1, 0x70, 0, 1));
    put_section(&out, 5, BYTES(1, 0, 1));
    put_section(&out, 7, whole(&exports));
    put_section(&out, 9, BYTES(1, 0, WASM_I32_CONST, 0, WASM_END, 1, CIRCUIT_FUNCTION));
    put_section(&out, 10, whole(&code));
    put_section(&out, 11, whole(&data));
    return out;
}
