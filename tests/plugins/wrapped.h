/* For test plugins that stand in front of a real one, which WRAPPED_PLUGIN names. */
#ifndef TESTS_PLUGINS_WRAPPED_H
#define TESTS_PLUGINS_WRAPPED_H

#include <dlfcn.h>
#include <splug.h>
#include <stdlib.h>

#define EXPORTED __attribute__((visibility("default")))

/* NULL if there is none. The real plugin is never unloaded. */
static inline const splug_table *wrapped_table(uint32_t major)
{
    const char *path = getenv("WRAPPED_PLUGIN");
    void *library = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    const splug_get_table_fn entry =
        library ? (splug_get_table_fn)dlsym(library, SPLUG_ENTRY_NAME) : NULL;
    return entry ? entry(major) : NULL;
}

#endif
