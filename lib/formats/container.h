/* Reads snarkjs's container; container_writer.h writes it.
 *
 * A file starts with a magic word of four letters, a u32 version and a u32 count of sections. Each
 * section is a u32 type, a u64 length, and that many bytes. Sections come in any order. All numbers
 * are little-endian, and nothing is aligned. */
#ifndef LIB_FORMATS_CONTAINER_H
#define LIB_FORMATS_CONTAINER_H

#include "lib/base/file_kind.h"
#include "lib/base/framing.h"

#include <string.h>

typedef enum {
    CONTAINER_ZKEY,
    CONTAINER_WTNS,
    CONTAINER_PTAU,
    CONTAINER_R1CS,
    CONTAINER_OPTIMIZED
} container_kind;

enum { CONTAINER_TYPES = 16 }; /* Sections of higher types are skipped. */

typedef struct section {
    const uint8_t *data;
    uint64_t size;
} section;

typedef struct container {
    const char *name; /* The input's. */
    uint32_t version;
    section sections[CONTAINER_TYPES]; /* By type. */
    uint32_t occurrences[CONTAINER_TYPES];
    uint8_t order[CONTAINER_TYPES]; /* The types from 1 up, as they first occur, and then zeros. */
} container;

/* input_open, with a container's limit. A cut file is named as such even if it cannot be mapped,
 * and a pipe is read no further than its headers call for. */
snarkplug_status container_open(input_file *input, const snarkplug_source *source, const char *role,
                                snarkplug_error *error);

const char *container_magic(container_kind kind);

/* Whether the input starts with the magic word of `kind`. */
bool container_is(const input_file *input, container_kind kind);

#define UNKNOWN_DATA "data with no known header"

/* What the input seems to be, such as "a witness (.wtns)" or "an HTML page". */
const char *container_guess(const input_file *input);

/* Finds the sections, which point into `input`. Refuses another kind of file, saying what it seems
 * to be, and a cut one, with the sizes expected and found. Allocates nothing. */
snarkplug_status container_read(container *file, const input_file *input, container_kind kind,
                                snarkplug_error *error);

/* Refuses a section that is missing or repeated. `what`, such as "the H points", is for the
 * message. */
snarkplug_status container_section(const container *file, uint32_t type, const char *what,
                                   section *found, snarkplug_error *error);

/* The same, and refuses any length but `bytes`. */
snarkplug_status container_section_sized(const container *file, uint32_t type, const char *what,
                                         uint64_t bytes, const uint8_t **data,
                                         snarkplug_error *error);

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

/* Takes `bytes` off the front of `rest`. NULL if it has fewer. */
static inline const uint8_t *section_take(section *rest, uint64_t bytes)
{
    if (rest->size < bytes)
        return NULL;
    const uint8_t *taken = rest->data;
    rest->data += bytes;
    rest->size -= bytes;
    return taken;
}

/* The same for a u32. False if it is cut. */
static inline bool section_take_u32(section *rest, uint32_t *value)
{
    const uint8_t *bytes = section_take(rest, sizeof *value);
    *value = bytes ? load_u32(bytes) : 0;
    return bytes != NULL;
}

/* The same for a u32 length and that many bytes, which is how files hold a prime. */
static inline bool section_take_counted(section *rest, section *taken)
{
    uint32_t length = 0;
    taken->data = section_take_u32(rest, &length) ? section_take(rest, length) : NULL;
    taken->size = length;
    return taken->data != NULL;
}

#endif
