/* The code that the interpreter runs: WebAssembly, translated from a stack to registers.
 *
 * A function's registers are a zero, its parameters and locals, and its temporaries. Nearly all of
 * circom's code computes addresses and calls the field library with them, so an address is a
 * register plus a constant, and a call of the library is one instruction. */
#ifndef LIB_WITNESS_WASM_CODE_H
#define LIB_WITNESS_WASM_CODE_H

#include "lib/base/array.h"
#include "lib/formats/wasm.h"
#include "lib/witness/wasm/operators.h"

/* d, a and b are registers, and [d + x] is the field element at that address. */
typedef enum code_op {
    /* Below OPERATORS: [d + x] = [a + y] op [b + z]. */
    CODE_COPY = OPERATORS, /* [d + x] = [a + y] */
    CODE_MAKE_LONG,        /* Puts [a + y] in the long, plain form. */
    CODE_TO_INT,           /* d = the low 32 bits of [a + y], read as signed */
    CODE_IS_TRUE,          /* d = ([a + y] != 0) */
    /* Goes to x if ([a + y] != 0) equals b. d has the BRANCH_ flags, and both arms meet at z. */
    CODE_BRANCH_ON_ELEMENT,
    CODE_BRANCH,   /* Goes to x if (a != 0) equals b. */
    CODE_JUMP,     /* Goes to x. */
    CODE_AFFINE,   /* d = a x + b + y, in 32 bits */
    CODE_MOVE,     /* d = a */
    CODE_CONSTANT, /* d = x + 2^32 y */
    CODE_IS_ZERO,  /* d = (a == 0) */
    CODE_INTEGER,  /* d = a op b, for the numeric opcode x of WebAssembly */
    CODE_LOAD32,   /* d = the u32 at a + y + x, where a + y wraps as an i32 does */
    CODE_LOAD,     /* The same for b bytes, sign-extended to z bits unless z is 0. */
    CODE_STORE,    /* The low z bytes of b go to a + y + x. */
    CODE_MEMORY_SIZE,
    CODE_MEMORY_GROW,
    /* d = function x. Its registers start at the caller's register y, with the arguments set. */
    CODE_CALL,
    CODE_CALL_INDIRECT, /* The same for entry a of the table, which must be of type x. */
    CODE_IMPORT,        /* Calls the runtime_import x with a. */
    CODE_RETURN,        /* Returns a. */
    CODE_TRAP
} code_op;

/* What the tracer needs to know of a branch. */
enum {
    BRANCH_LEAVES_LOOP = 1, /* Otherwise it is an `if`, and jumps over the first arm. */
    BRANCH_ASSERTS = 2,     /* The first arm does nothing but fail. */
    BRANCH_MAY_RETURN = 4   /* Before z comes a return that is not a failure. */
};

typedef enum runtime_import {
    IMPORT_EXCEPTION,
    IMPORT_ERROR_MESSAGE,
    IMPORT_LOG_TEXT,
    IMPORT_LOG_NUMBER,
    RUNTIME_IMPORTS
} runtime_import;

typedef struct code_instruction {
    uint16_t op, d, a, b;
    uint32_t x, y, z;
} code_instruction;

enum { FIRST_LOCAL = 1, MAX_FUNCTION_REGISTERS = 1 << 14 };

typedef struct code_function {
    uint32_t entry;
    uint32_t parameters;
    uint32_t locals; /* With the parameters. */
    uint32_t registers;
} code_function;

typedef struct module_code {
    ARRAY_OF(code_instruction) instructions;
    code_function *functions; /* By WebAssembly's index. */
    bool native_library;      /* The field library is the known one, and its calls were replaced. */
    bool logs;
} module_code;

/* Validates and translates every function. code_free is safe after a failure. */
snarkplug_status code_translate(module_code *code, const wasm_file *file, const char *name,
                                snarkplug_error *error);
void code_free(module_code *code);

#endif
