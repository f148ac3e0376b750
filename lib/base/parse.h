/* The values of options, as flags and environment variables spell them. `name` is the flag or the
 * variable, for the message. */
#ifndef LIB_BASE_PARSE_H
#define LIB_BASE_PARSE_H

#include "lib/base/error.h"

#include <stdbool.h>

enum { MAX_DEVICES = 64, MAX_THREADS = 4096 };

snarkplug_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                             uint64_t *value, snarkplug_error *error);
/* Bytes such as "8G", "1.5GiB" or "512m". Every unit is a power of 1024. */
snarkplug_status parse_bytes(const char *name, const char *text, uint64_t *value,
                             snarkplug_error *error);
snarkplug_status parse_fallback(const char *name, const char *text, uint32_t *value,
                                snarkplug_error *error);
snarkplug_status parse_log_level(const char *name, const char *text, uint32_t *value,
                                 snarkplug_error *error);

/* ---- Parts for other parsers ------------------------------------------------------------- */

typedef struct keyword {
    const char *text;
    uint32_t value;
} keyword;

/* Looks `text` up in any letter case. The list ends in a keyword with no text. */
bool parse_word(const keyword *words, const char *text, uint32_t *value);

/* Reads the digits at `*text`, and steps past them. */
bool parse_digits(const char **text, uint64_t *value);

/* Fails with "NAME: expected EXPECTED, found TEXT". */
snarkplug_status parse_refuse(const char *name, const char *text, const char *expected,
                              snarkplug_error *error);

#endif
