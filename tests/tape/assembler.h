/* Makes small modules that have circom's interface, but no code of circom's. */
#ifndef TESTS_TAPE_ASSEMBLER_H
#define TESTS_TAPE_ASSEMBLER_H

#include "lib/formats/wasm.h"

#define BYTES(...)                                                                                 \
    ((section){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

/* The module has one input, "in", and one wire, and both are the 32 bytes at this address. */
enum { ASSEMBLED_BUFFER = 16, ASSEMBLED_MAX_BYTES = 2048 };

/* Its functions. The circuit has no parameters, an i32 local and an i64 one, and the table's only
 * entry. Its type is 0. */
enum { EXCEPTION_FUNCTION, CIRCUIT_FUNCTION };

typedef struct assembled_module {
    size_t size;
    uint8_t bytes[ASSEMBLED_MAX_BYTES];
} assembled_module;

/* `circuit` is the code that runs once the input is set, without its last `end`. The memory has one
 * page. `prime` has 32 bytes. */
assembled_module assemble_module(section circuit, const void *prime);

#endif
