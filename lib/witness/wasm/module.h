/* A loaded module, as the interpreter and the tracer see it. */
#ifndef LIB_WITNESS_WASM_MODULE_H
#define LIB_WITNESS_WASM_MODULE_H

#include "lib/witness/calculator.h"
#include "lib/witness/wasm/code.h"

/* The pending message is a u32 cursor and then this many bytes of text. */
enum { MESSAGE_BYTES = 256 };

struct circom_module {
    module_info info;
    uint8_t *bytes; /* A copy of the file, into which `file` points. */
    wasm_file file;
    module_code code;
    uint32_t init, set_input, get_witness; /* Exported functions. */
    uint32_t buffer;  /* The address of the 32 bytes through which values enter and leave. */
    uint32_t message; /* The address of the pending message, or 0 if that is unknown. */
};

#endif
