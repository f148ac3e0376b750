/* Writable memory that a file backs, so that the system can page out any amount of it. */
#ifndef LIB_BASE_MAPPING_H
#define LIB_BASE_MAPPING_H

#include "lib/base/output.h"

typedef struct file_mapping {
    uint8_t *data;
    uint64_t size;
} file_mapping;

/* Reserves `size` bytes of an output that is not in place, and maps them. */
snarkplug_status mapping_of_output(file_mapping *mapping, output_file *output, uint64_t size,
                                   snarkplug_error *error);

/* The same for a nameless file in $TMPDIR, or else in /var/tmp. */
snarkplug_status mapping_of_scratch(file_mapping *mapping, uint64_t size, snarkplug_error *error);

/* Safe after a failure, and on a zeroed struct. */
void mapping_close(file_mapping *mapping);

/* Takes a mapping's pages out of the process's resident set, by which batch systems and the
 * out-of-memory killer judge it. Their content stays in the page cache, and then in the file. */
void mapping_shed(const void *data, uint64_t size);

#endif
