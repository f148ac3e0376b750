/* Writes snarkjs's container to a file, a pipe or memory.
 *
 * The length of every section is settled first, in a layout, which zkey_lay_out, wtns_lay_out and
 * ptau_lay_out make from a file's model. Each section's body is either *given*, as bytes that exist
 * already, or *blank*, for the caller to fill once the writer is open. Blank bodies may be filled
 * in any order and by any threads, and a file backs them, so they may be larger than the memory.
 *
 *     zkey_lay_out(&layout, &key);
 *     TRY(container_writer_open(&writer, &layout, path, error));
 *     compute(container_body(&writer, ZKEY_H));
 *     TRY(container_commit(&writer, error));
 *     container_writer_close(&writer);
 */
#ifndef LIB_FORMATS_CONTAINER_WRITER_H
#define LIB_FORMATS_CONTAINER_WRITER_H

#include "arith/field.h"
#include "lib/base/mapping.h"
#include "lib/formats/container.h"

/* The longest is a key's header on BLS12-381, with 964 bytes. */
enum { MAX_SECTION_PREFIX_BYTES = 1024 };

/* A section to be written: a few counts and the like, which it holds itself, and then a body. */
typedef struct section_layout {
    uint32_t type;
    uint32_t prefix_bytes;
    uint8_t prefix[MAX_SECTION_PREFIX_BYTES];
    section body; /* Blank where `data` is NULL. */
} section_layout;

typedef struct container_layout {
    container_kind kind;
    uint32_t version;
    uint32_t count;
    section_layout sections[CONTAINER_TYPES]; /* In the file's order. */
} container_layout;

/* Appends a section. In: its type is below CONTAINER_TYPES, and is not in the layout yet. */
section_layout *layout_add(container_layout *layout, uint32_t type, section body);

/* These append to the section's prefix. A prime is written as a u32 length and then its bytes. */
void layout_put(section_layout *s, const void *data, size_t bytes);
void layout_put_u32(section_layout *s, uint32_t value);
void layout_put_prime(section_layout *s, const arith_field *field);

/* The length of the whole file. */
uint64_t layout_bytes(const container_layout *layout);

/* A stretch of the file that the writer has yet to write, and where it belongs. */
typedef struct file_extent {
    section rest;
    uint64_t offset;
} file_extent;

typedef struct container_writer {
    output_file output;               /* Closed where the writer serves memory. */
    file_mapping mapping;             /* The whole of a file, or the blank bodies of a pipe. */
    uint8_t *bodies[CONTAINER_TYPES]; /* The blank ones, by type. */
    /* The file's header, and then each section's header and prefix. */
    uint8_t framing[CONTAINER_HEADER_BYTES +
                    CONTAINER_TYPES * (SECTION_HEADER_BYTES + MAX_SECTION_PREFIX_BYTES)];
    file_extent extents[1 + 2 * CONTAINER_TYPES];
    size_t extent_count;
    size_t next_extent;
} container_writer;

/* Opens `path` as output_open_binary does, and claims all the disk space that the work needs. For a
 * pipe or a device, the blank bodies lie in a scratch file until the commit. The given bodies must
 * outlive the writer, which must not move; the layout need not outlive it.
 *
 * container_writer_close discards what was not committed. It is safe after a failure, and on a
 * zeroed struct. */
snarkplug_status container_writer_open(container_writer *writer, const container_layout *layout,
                                       const char *path, snarkplug_error *error);
void container_writer_close(container_writer *writer);

/* Writes all but the blank bodies to `buffer`, which has layout_bytes(layout) bytes. The buffer is
 * complete once those are filled: this writer needs neither a commit nor a close. */
void container_writer_in_memory(container_writer *writer, const container_layout *layout,
                                void *buffer);

/* The memory of a blank body, at no particular alignment. It can be read back as well. */
static inline uint8_t *container_body(const container_writer *writer, uint32_t type)
{
    return writer->bodies[type];
}

/* Fills part of a blank body from elsewhere. For a file this is a positioned write, which spares
 * the page faults of writing through container_body. Any thread may call it.
 *
 * In: the range lies within the body. */
snarkplug_status container_fill(const container_writer *writer, uint32_t type, uint64_t offset,
                                const void *data, size_t bytes, snarkplug_error *error);

/* For callers that report progress, or copy the given bodies while others compute: whether
 * container_write_some has anything to write. A pipe or a device gets nothing until the blank
 * bodies are `filled`, since a failure could not take it back. */
bool container_can_write(const container_writer *writer, bool filled);

/* The bytes that container_write_some has yet to write. */
uint64_t container_unwritten(const container_writer *writer);

/* Writes the next few megabytes. In: container_can_write. */
snarkplug_status container_write_some(container_writer *writer, snarkplug_error *error);

/* Writes whatever is left, and puts the file in its place. In: the blank bodies are filled. */
snarkplug_status container_commit(container_writer *writer, snarkplug_error *error);

/* Opens, commits and closes, for a layout with no blank body. */
snarkplug_status container_write(const container_layout *layout, const char *path,
                                 snarkplug_error *error);

#endif
