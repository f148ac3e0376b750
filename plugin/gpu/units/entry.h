/* One compiled unit in a file, of the cache or of a store. */
#ifndef PLUGIN_GPU_UNITS_ENTRY_H
#define PLUGIN_GPU_UNITS_ENTRY_H

#include "plugin/gpu/units/compile.h"

#include <sys/types.h>

/* What an entry was made from. The compiler's version is no part of it, since finding an entry must
 * not need the compiler. */
typedef struct entry_key {
    const compile_job *job; /* Its name and text. */
    const char *options;
    const char *architecture;
} entry_key;

typedef enum entry_state { ENTRY_FOUND, ENTRY_ABSENT, ENTRY_DAMAGED } entry_state;

/* Fills `image`, from malloc, and `format` only for ENTRY_FOUND. */
entry_state cache_entry_read(const char *folder, const entry_key *key, unit_image *image,
                             image_format *format);

/* Writes the job's image and renames it into place. On failure errno says why. */
bool cache_entry_write(const char *folder, const entry_key *key, image_format format, mode_t mode);

#endif
