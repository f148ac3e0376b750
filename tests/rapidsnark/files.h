/* The fixtures in memory, as rapidsnark's callers hold them. */
#ifndef TESTS_RAPIDSNARK_FILES_H
#define TESTS_RAPIDSNARK_FILES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Followed by a NUL that `size` does not count. */
typedef struct content {
    char *data;
    size_t size;
} content;

typedef struct circuit {
    char zkey_path[128];
    content zkey;
    content witness;
    content verification_key;
} circuit;

circuit circuit_read(const char *name);
void circuit_free(circuit *c);

#endif
