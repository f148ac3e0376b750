#include "lib/formats/tape.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CHECKSUM_BYTES = sizeof(XXH128_hash_t), HEAD_BYTES = CHECKSUM_BYTES + sizeof(tape_header) };

static const char magic[4] = {'t', 'a', 'p', 'e'};

static uint64_t array_bytes(const tape_header *header, tape_array array)
{
    static const size_t item_bytes[TAPE_ARRAYS] = {
        [TAPE_WORD_CONSTANTS] = sizeof(int64_t),
        [TAPE_WIDE_CONSTANTS] = 32,
        [TAPE_COEFFICIENTS] = 32,
        [TAPE_TERMS] = sizeof(tape_term),
        [TAPE_INSTRUCTIONS] = sizeof(tape_instruction),
        [TAPE_RUNS] = sizeof(wire_run),
        [TAPE_TASKS] = sizeof(tape_task),
        [TAPE_SUCCESSORS] = sizeof(uint32_t),
    };
    return (uint64_t)header->counts[array] * item_bytes[array];
}

/* The library's version is the seed, so that no release runs the tapes of another. */
static XXH128_hash_t checksum(const uint8_t *file, uint64_t bytes)
{
    const uint64_t seed = XXH3_64bits(SNARKPLUG_VERSION, sizeof SNARKPLUG_VERSION);
    return XXH3_128bits_withSeed(file + CHECKSUM_BYTES, bytes - CHECKSUM_BYTES, seed);
}

uint64_t tape_content_bytes(const tape_content *content)
{
    uint64_t bytes = HEAD_BYTES;
    for (tape_array a = 0; a < TAPE_ARRAYS; a++)
        bytes += array_bytes(&content->header, a);
    return bytes;
}

void tape_content_write(const tape_content *content, void *buffer)
{
    tape_header header = content->header;
    memcpy(header.magic, magic, sizeof magic);
    header.version = TAPE_VERSION;
    uint8_t *file = buffer;
    memcpy(file + CHECKSUM_BYTES, &header, sizeof header);
    uint64_t at = HEAD_BYTES;
    for (tape_array a = 0; a < TAPE_ARRAYS; at += array_bytes(&header, a++))
        if (header.counts[a] > 0)
            memcpy(file + at, content->arrays[a], array_bytes(&header, a));
    const XXH128_hash_t sum = checksum(file, at);
    memcpy(file, &sum, sizeof sum);
}

snarkplug_status tape_content_read(tape_content *content, const input_file *input,
                                   snarkplug_error *error)
{
    *content = (tape_content){0};
    tape_header *header = &content->header;
    if (input->size >= HEAD_BYTES)
        memcpy(header, input->data + CHECKSUM_BYTES, sizeof *header);
    if (memcmp(header->magic, magic, sizeof magic) != 0 || header->version != TAPE_VERSION)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: not a tape of this version", input->name);
    if (input->size != tape_content_bytes(content))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the tape is cut short or damaged",
                    input->name);
    const XXH128_hash_t sum = checksum(input->data, input->size);
    if (memcmp(&sum, input->data, sizeof sum) != 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: the tape's checksum is wrong", input->name);
    uint64_t at = HEAD_BYTES;
    for (tape_array a = 0; a < TAPE_ARRAYS; at += array_bytes(header, a++)) {
        content->arrays[a] = malloc(array_bytes(header, a) + 1);
        if (!content->arrays[a])
            return FAIL_MEMORY(error);
        memcpy(content->arrays[a], input->data + at, array_bytes(header, a));
    }
    return SNARKPLUG_OK;
}

void tape_content_free(tape_content *content)
{
    for (tape_array a = 0; a < TAPE_ARRAYS; a++)
        free(content->arrays[a]);
    *content = (tape_content){0};
}
