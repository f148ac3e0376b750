/* Opening a JSON file, and saying what it is where it is not what was asked for. */
#ifndef LIB_FORMATS_JSON_DOCUMENT_H
#define LIB_FORMATS_JSON_DOCUMENT_H

#include "lib/base/input.h"
#include "lib/base/json_parser.h"

typedef struct json_document {
    input_file input;
    const char *role; /* Such as "the proof". */
    json_value root;
} json_document;

#define FAIL_DOCUMENT(d, error, format, ...)                                                       \
    FAIL(error, SNARKPLUG_BAD_INPUT, "%s: " format, (d)->input.name, __VA_ARGS__)

/* Reads a text of at most `limit` bytes, and checks its grammar. A file is copied, so nothing that
 * happens to it later matters. Close `input` also after a failure. */
snarkplug_status json_document_open(json_document *d, const snarkplug_source *source,
                                    const char *role, uint64_t limit, snarkplug_error *error);

/* json_find_members, which fails for a repeated key. */
snarkplug_status json_document_members(const json_document *d, json_value object,
                                       const char *const *keys, size_t count, json_value *values,
                                       snarkplug_error *error);

/* Fails with what the document is instead of its role. One of no known kind "lacks `wanted`". */
snarkplug_status json_document_refuse(const json_document *d, const char *wanted,
                                      snarkplug_error *error);

#endif
