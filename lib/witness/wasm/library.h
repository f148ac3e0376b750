/* What a call in circom's code reaches: the runtime's imports, and the field library. */
#ifndef LIB_WITNESS_WASM_LIBRARY_H
#define LIB_WITNESS_WASM_LIBRARY_H

#include "lib/witness/wasm/code.h"

/* Which import function `index` is, or RUNTIME_IMPORTS for an unknown name or type. */
runtime_import library_import(const wasm_file *file, uint32_t index);

/* Whether the first functions are the field library of circom 2.0 to 2.2, on either curve. */
bool library_is_known(const wasm_file *file);

/* The instruction that does the work of the library's function at `position`, counted after the
 * imports, or CODE_CALL if there is none. */
code_op library_replacement(uint32_t position);

/* How many addresses that instruction takes. */
unsigned library_operands(code_op op);

#endif
