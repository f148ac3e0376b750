/* Reads the part of WebAssembly 1.0's binary format that circom uses: integers only, one memory,
 * one table, and no globals. It checks the sections and the indices in them. Function bodies are
 * left for the caller to step through with wasm_next. Everything points into the input. */
#ifndef LIB_FORMATS_WASM_H
#define LIB_FORMATS_WASM_H

#include "lib/formats/container.h"

enum { WASM_PAGE_BYTES = 1 << 16, WASM_MAX_PAGES = 1 << 16, WASM_MAX_PARAMETERS = 32 };

#define WASM_NO_FUNCTION UINT32_MAX

typedef enum wasm_value_type { WASM_VOID = 0x40, WASM_I64 = 0x7e, WASM_I32 = 0x7f } wasm_value_type;

/* The opcodes that have a meaning of their own, and the ends of the ranges of numeric ones. */
typedef enum wasm_opcode {
    WASM_UNREACHABLE = 0x00,
    WASM_NOP = 0x01,
    WASM_BLOCK = 0x02,
    WASM_LOOP = 0x03,
    WASM_IF = 0x04,
    WASM_ELSE = 0x05,
    WASM_END = 0x0b,
    WASM_BR = 0x0c,
    WASM_BR_IF = 0x0d,
    WASM_RETURN = 0x0f,
    WASM_CALL = 0x10,
    WASM_CALL_INDIRECT = 0x11,
    WASM_DROP = 0x1a,
    WASM_LOCAL_GET = 0x20,
    WASM_LOCAL_SET = 0x21,
    WASM_LOCAL_TEE = 0x22,
    WASM_I32_LOAD = 0x28,
    WASM_I64_STORE32 = 0x3e,
    WASM_MEMORY_SIZE = 0x3f,
    WASM_MEMORY_GROW = 0x40,
    WASM_I32_CONST = 0x41,
    WASM_I64_CONST = 0x42,
    WASM_I32_EQZ = 0x45,
    WASM_I32_EQ = 0x46, /* Ten comparisons start here, */
    WASM_I64_EQZ = 0x50,
    WASM_I64_EQ = 0x51,
    WASM_I32_ADD = 0x6a, /* and thirteen arithmetic operations here. */
    WASM_I32_SUB = 0x6b,
    WASM_I32_MUL = 0x6c,
    WASM_I64_ADD = 0x7c,
    WASM_I32_WRAP_I64 = 0xa7,
    WASM_I64_EXTEND_I32_S = 0xac,
    WASM_I64_EXTEND_I32_U = 0xad
} wasm_opcode;

typedef struct wasm_type {
    section parameters; /* A wasm_value_type each. */
    wasm_value_type result;
} wasm_type;

typedef struct wasm_function {
    uint32_t type;
    section name; /* An import's, or from the name section, or empty. */
    section body; /* Empty for an import. */
} wasm_function;

typedef struct wasm_export {
    section name;
    uint32_t function; /* Or WASM_NO_FUNCTION. */
} wasm_export;

typedef struct wasm_segment {
    uint32_t address;
    section bytes; /* They lie within the first `pages` pages. */
} wasm_segment;

typedef struct wasm_file {
    wasm_type *types;
    wasm_function *functions; /* The imports come first. */
    wasm_export *exports;
    wasm_segment *segments;
    uint32_t *table; /* Functions, or WASM_NO_FUNCTION. */
    uint32_t type_count, function_count, import_count, export_count, segment_count, table_size;
    uint32_t pages, max_pages;
} wasm_file;

/* For input_rules: a stream is read on only if it starts like a module. */
uint64_t wasm_least_bytes(const input_file *so_far);

/* wasm_free is safe after a failure. */
snarkplug_status wasm_read(wasm_file *file, const input_file *input, snarkplug_error *error);
void wasm_free(wasm_file *file);

/* WASM_NO_FUNCTION if no function is exported by that name. */
uint32_t wasm_exported(const wasm_file *file, const char *name);

bool wasm_name_is(section name, const char *text);

/* Takes the declarations off the front of a body, and writes the type of each local. False if they
 * are malformed, or declare more than `capacity`. */
bool wasm_take_locals(section *body, uint8_t *types, uint32_t capacity, uint32_t *count);

typedef struct wasm_instruction {
    uint8_t opcode;
    uint64_t immediate; /* An index, a block's type, a constant, or the offset of an access. */
} wasm_instruction;

/* Takes one instruction off the front of a body. False if it is cut or malformed. An opcode that is
 * not listed above is taken to have no immediate. */
bool wasm_next(section *body, wasm_instruction *instruction);

#endif
