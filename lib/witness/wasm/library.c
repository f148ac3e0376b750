#include "lib/witness/wasm/library.h"

enum { LIBRARY_FUNCTIONS = 81, LIBRARY_MAX_LOCALS = 256 };

runtime_import library_import(const wasm_file *file, uint32_t index)
{
    static const char *const names[RUNTIME_IMPORTS] = {"exceptionHandler", "printErrorMessage",
                                                       "writeBufferMessage", "showSharedRWMemory"};
    const wasm_function *function = &file->functions[index];
    const wasm_type *type = &file->types[function->type];
    for (runtime_import i = 0; i < RUNTIME_IMPORTS; i++)
        if (wasm_name_is(function->name, names[i]) && type->result == WASM_VOID &&
            type->parameters.size == (i == IMPORT_EXCEPTION))
            return i;
    return RUNTIME_IMPORTS;
}

/* Modules need not name their functions, so the library is known by a hash of its instructions.
 * Calls are counted from the library's start, since the number of imports varies. */
bool library_is_known(const wasm_file *file)
{
    if (file->function_count - file->import_count < LIBRARY_FUNCTIONS)
        return false;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < LIBRARY_FUNCTIONS; i++) {
        section body = file->functions[file->import_count + i].body;
        uint8_t types[LIBRARY_MAX_LOCALS];
        uint32_t locals;
        if (!wasm_take_locals(&body, types, LIBRARY_MAX_LOCALS, &locals))
            return false;
        for (wasm_instruction next; wasm_next(&body, &next);) {
            if (next.opcode == WASM_CALL)
                next.immediate -= file->import_count;
            hash = (hash ^ hash >> 29 ^ next.opcode) * 0x9e3779b97f4a7c15 + next.immediate;
        }
    }
    const uint64_t bn254 = 0x372efafbef30d81b, bls12_381 = 0x44375e1c54cdc69b;
    return hash == bn254 || hash == bls12_381;
}

code_op library_replacement(uint32_t position)
{
    static const struct {
        uint8_t position, op;
    } replaced[] = {
        {33, CODE_COPY},          {35, CODE_IS_TRUE},     {39, CODE_MAKE_LONG},
        {41, OPERATOR_NEG},       {43, CODE_TO_INT},      {44, OPERATOR_ADD},
        {45, OPERATOR_SUB},       {48, OPERATOR_EQ},      {49, OPERATOR_NE},
        {50, OPERATOR_GT},        {51, OPERATOR_GE},      {52, OPERATOR_LT},
        {53, OPERATOR_LE},        {54, OPERATOR_MUL},     {55, OPERATOR_QUOTIENT},
        {56, OPERATOR_REMAINDER}, {58, OPERATOR_DIV},     {59, OPERATOR_POW},
        {68, OPERATOR_SHL},       {69, OPERATOR_SHR},     {71, OPERATOR_BIT_AND},
        {73, OPERATOR_BIT_OR},    {75, OPERATOR_BIT_XOR}, {77, OPERATOR_BIT_NOT},
        {78, OPERATOR_AND},       {79, OPERATOR_OR},      {80, OPERATOR_NOT},
    };
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++)
        if (replaced[i].position == position)
            return replaced[i].op;
    return CODE_CALL;
}

unsigned library_operands(code_op op)
{
    if (op > CODE_COPY)
        return 1;
    return op == CODE_COPY || operator_is_unary((circom_operator)op) ? 2 : 3;
}
