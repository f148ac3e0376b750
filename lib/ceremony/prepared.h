/* A prepared file while it is written: sections 1 to 7, which come from the input, and then the
 * four Lagrange sections, which the transforms fill in any order. */
#ifndef LIB_CEREMONY_PREPARED_H
#define LIB_CEREMONY_PREPARED_H

#include "lib/ceremony/scratch.h"
#include "lib/formats/ptau.h"

/* A header and its content for each section up to 7, the file's header, the ceremony's power, and
 * the Lagrange sections as one. */
enum { MAX_PIECES = 2 * PTAU_CONTRIBUTIONS + 3 };

typedef struct prepared_file {
    output_file output;
    file_mapping mapping;
    uint8_t *lagrange; /* What the offsets of runs count from. */
    uint8_t headers[PTAU_CONTRIBUTIONS + 1][SECTION_HEADER_BYTES];
    section pieces[MAX_PIECES]; /* What is still to be written in order, from `next_piece` on. */
    size_t piece_count;
    size_t next_piece;
} prepared_file;

/* Claims all the disk space that the work needs. A pipe or a device gets its Lagrange sections by
 * way of a scratch file. `file` outlives `prepared`, which does not move.
 * prepared_close discards what was not committed; it is safe after a failure. */
snarkplug_status prepared_open(prepared_file *prepared, const ptau *file, const char *path,
                               snarkplug_error *error);
void prepared_close(prepared_file *prepared);

/* Whether prepared_write has bytes to write. A pipe or a device gets none before the transforms
 * have `finished`, since a refusal could not take them back. */
bool prepared_can_write(const prepared_file *prepared, bool finished);

/* Writes the next few megabytes. */
snarkplug_status prepared_write(prepared_file *prepared, snarkplug_error *error);

snarkplug_status prepared_commit(prepared_file *prepared, snarkplug_error *error);

#endif
