/* Fills a struct of function pointers from an open library. */
#ifndef PLUGIN_GPU_UNITS_SYMBOLS_H
#define PLUGIN_GPU_UNITS_SYMBOLS_H

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

typedef struct library_symbol {
    const char *name;
    size_t offset; /* Of its pointer in the struct. */
} library_symbol;

/* Returns NULL, or the name of the first symbol that the library lacks. */
static inline const char *symbols_find(void *library, const library_symbol *symbols, size_t count,
                                       void *functions)
{
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return symbols[i].name;
        memcpy((char *)functions + symbols[i].offset, &address, sizeof address);
    }
    return NULL;
}

#endif
