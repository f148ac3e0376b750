/* Compiles a unit for the processor. */
#ifndef TESTS_EMULATOR_TRANSLATE_H
#define TESTS_EMULATOR_TRANSLATE_H

#include <limits.h>
#include <stdbool.h>

/* Stores the path of a shared library for the text, under the -D options among `options`. Each is
 * compiled once for all processes, and kept. On failure `log` takes the compiler's messages, from
 * malloc. */
bool translate(const char *text, int option_count, const char *const *options,
               char library[PATH_MAX], char **log);

#endif
