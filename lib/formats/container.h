/* snarkjs's container: a magic word, a version, and numbered sections in any order. */
#ifndef LIB_FORMATS_CONTAINER_H
#define LIB_FORMATS_CONTAINER_H

#include "lib/base/input.h"

#include <string.h>

typedef enum { CONTAINER_ZKEY, CONTAINER_WTNS, CONTAINER_PTAU } container_kind;

enum {
    CONTAINER_TYPES = 16,          /* Sections of higher types are skipped. */
    CONTAINER_MAX_SECTIONS = 1024, /* snarkjs writes fewer than 20. */
    CONTAINER_HEADER_BYTES = 12,
    SECTION_HEADER_BYTES = 12
};

#define CONTAINER_MAX_BYTES (UINT64_C(1) << 44)

typedef struct section {
    const uint8_t *data;
    uint64_t size;
} section;

typedef struct container {
    const char *name; /* The input's. */
    section sections[CONTAINER_TYPES];
    uint32_t occurrences[CONTAINER_TYPES];
} container;

/* input_open, with a container's limit. A cut file is named as such even if it cannot be mapped. */
snarkplug_status container_open(input_file *input, const snarkplug_source *source, const char *role,
                                snarkplug_error *error);

/* Whether the input starts with the magic word of `kind`. */
bool container_is(const input_file *input, container_kind kind);

#define UNKNOWN_DATA "data with no known header"

/* What the input seems to be, such as "a witness (.wtns)" or "an HTML page". */
const char *container_guess(const input_file *input);

/* Finds the sections, which point into `input`. Refuses another kind of file, saying what it seems
 * to be, and a cut one, with the sizes expected and found. Allocates nothing. */
snarkplug_status container_read(container *file, const input_file *input, container_kind kind,
                                snarkplug_error *error);

/* Refuses a section that is missing or repeated. `what`, such as "the H points", words that. */
snarkplug_status container_section(const container *file, uint32_t type, const char *what,
                                   section *found, snarkplug_error *error);

/* The same, and refuses any length but `bytes`. */
snarkplug_status container_section_sized(const container *file, uint32_t type, const char *what,
                                         uint64_t bytes, const uint8_t **data,
                                         snarkplug_error *error);

/* Takes `bytes` off the front of `rest`. NULL if it has fewer. */
const uint8_t *section_take(section *rest, uint64_t bytes);

static inline uint32_t load_u32(const void *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t load_u64(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

#endif
