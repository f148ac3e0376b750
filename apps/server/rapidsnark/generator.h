/* Running the witness generator that circom's C++ gives. */
#ifndef APPS_SERVER_RAPIDSNARK_GENERATOR_H
#define APPS_SERVER_RAPIDSNARK_GENERATOR_H

#include "lib/base/input.h"

#include <stdatomic.h>

/* Runs `PROGRAM INPUT.json WITNESS.wtns` with no shell, on files in a fresh private folder, which
 * is gone when this returns. What the program prints may be secret, and is dropped. Only a program
 * that exits with 0 gives a witness. Setting `*stop` kills it and its children. */
snarkplug_status generator_run(const char *program, const snarkplug_source *inputs,
                               const atomic_bool *stop, input_file *witness,
                               snarkplug_error *error);

#endif
