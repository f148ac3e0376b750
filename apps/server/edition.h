/* A circuit's files, loaded and warm. */
#ifndef APPS_SERVER_EDITION_H
#define APPS_SERVER_EDITION_H

#include "lib/base/input.h"

#include <snarkplug_witness.h>
#include <stdatomic.h>

typedef enum { FILE_KEY, FILE_OPTIMIZED, FILE_WASM, FILE_SAMPLE, FILE_KINDS } file_kind;

/* What tells one version of each file from another. It is all zeros for a missing file. */
typedef struct file_stamps {
    struct {
        int64_t device, inode, bytes;
        struct timespec written, changed;
    } of[FILE_KINDS];
} file_stamps;

typedef struct edition {
    file_stamps stamps;
    input_file key_bytes;
    snarkplug_key *key;
    snarkplug_key_info key_info;
    snarkplug_circuit *circuit; /* NULL without a .wasm. */
    uint64_t input_values;
    char *verification_key;
    /* These two are the catalog's. */
    uint64_t references;
    struct edition *next_retired;
} edition;

/* `stem` is FOLDER/NAME. Setting `*stop` ends the tracing and the warming early. */
snarkplug_status edition_load(snarkplug_engine *engine, const char *stem, atomic_bool *stop,
                              edition **loaded, snarkplug_error *error);
void edition_free(edition *e);

/* Whether the files are still those that were loaded. */
bool edition_is_current(const edition *e, const char *stem);

/* Uses the key once, so that no request pays for kernels, tables or a move to the CPU. */
snarkplug_status edition_warm(edition *e, atomic_bool *stop, snarkplug_error *error);

#endif
