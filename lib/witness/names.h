/* The names of a module's inputs, for messages. A module holds only their hashes, so a name is
 * known either because some caller has given it, or because it is short enough to work out. */
#ifndef LIB_WITNESS_NAMES_H
#define LIB_WITNESS_NAMES_H

#include "lib/witness/calculator.h"

#include <stdatomic.h>

/* One for each entry of module_info.names. It starts zeroed, and any thread may use it. */
typedef struct input_name {
    _Atomic(char *) text; /* From malloc, and set once. */
    atomic_bool searched;
} input_name;

/* Keeps a copy of `text`, unless the name is known already or memory has run out. */
void input_name_learn(input_name *name, const char *text);

/* The name with this hash, or NULL. The first call may search for some tens of milliseconds. */
const char *input_name_find(input_name *name, uint64_t hash);

#endif
