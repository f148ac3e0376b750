/* Finding and opening plugins. */
#ifndef LIB_ENGINE_LOADER_H
#define LIB_ENGINE_LOADER_H

#include "lib/base/error.h"

typedef struct plugin {
    void *library;
    const splug_table *table; /* Has every entry of the first version of the ABI. */
    char *path;
    splug_table *completed; /* Stands in for a table that ends early. */
} plugin;

/* Opens `name`: a path if it holds a slash, else NAME.so in the first of these that has it:
 * - the folders of `search_path`, split by ":", which may be NULL;
 * - snarkplug/ beside the library that holds this code, or in the lib folder beside its program;
 * - snarkplug/ in each folder of the dynamic linker's search path, and in the install prefix.
 * A table may end after `msm`, which is all that a proof needs; the rest is then unsupported.
 * plugin_close is safe after a failure, and on a zeroed struct. */
snarkplug_status plugin_open(plugin *opened, const char *name, const char *search_path,
                             snarkplug_error *error);
void plugin_close(plugin *opened);

#endif
