/* A strict reader of JSON (RFC 8259) that neither allocates nor recurses.
 *
 * json_parse checks the grammar of a whole text in one pass. After that a value is only a stretch
 * of that text, and the other functions walk over it, with no syntax error left to report. Numbers
 * stay text, so none is rounded. Should the bytes change after the check, as a mapped file's can,
 * a walk gives nonsense but stays inside the text and ends. */
#ifndef LIB_BASE_JSON_PARSER_H
#define LIB_BASE_JSON_PARSER_H

#include "lib/base/error.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_JSON_DEPTH = 2048 };

typedef enum {
    JSON_KIND_ABSENT, /* A zeroed json_value. Every function takes it. */
    JSON_KIND_NULL,
    JSON_KIND_FALSE,
    JSON_KIND_TRUE,
    JSON_KIND_NUMBER,
    JSON_KIND_STRING,
    JSON_KIND_ARRAY,
    JSON_KIND_OBJECT
} json_kind;

typedef struct json_value {
    json_kind kind;
    /* As it is written, with no NUL after it. An array or object has its brackets, and so is JSON
     * by itself. A string lacks its quotes, and still has its escapes. */
    const char *text;
    size_t size;
} json_value;

/* Checks a text, and gives its value, which points into it. A byte order mark may come first, and
 * NULs last, which is how rapidsnark pads its files. A fault is SNARKPLUG_BAD_INPUT with
 * "NAME: not valid JSON: line L, column C: CAUSE". It never quotes the text, which may be secret.
 */
snarkplug_status json_parse(json_value *root, const void *text, size_t size, const char *name,
                            snarkplug_error *error);

/* "a string", "an array" and so on, for messages. */
const char *json_kind_text(json_kind kind);

/* ---- Arrays and objects ------------------------------------------------------------------ */

typedef struct json_cursor {
    const char *at, *end;
} json_cursor;

/* A cursor before the first item of an array or member of an object. Other values have none. */
json_cursor json_enter(json_value container);

/* These give the next one, or false at the end. A step takes time in the length of what it gives.
 */
bool json_next_item(json_cursor *array, json_value *item);
bool json_next_member(json_cursor *object, json_value *key, json_value *value);

/* The same for the items of nested arrays as if they were one flat list, so it gives no array. */
bool json_next_leaf(json_cursor *array, json_value *leaf);

/* The items of an array; 0 for any other value. */
size_t json_count_items(json_value array);

/* Finds the members called `keys[0]` to `keys[count - 1]` in one pass. One that is not there is
 * absent. Returns NULL, or a key that occurs twice: readers differ on what that means. */
const char *json_find_members(json_value object, const char *const *keys, size_t count,
                              json_value *values);

/* ---- Strings and numbers ----------------------------------------------------------------- */

/* Writes what a string stands for, or any other value's own text, as snprintf would: it is cut to
 * fit `capacity` > 0 bytes with a NUL, and the whole length is returned. That is never more than
 * `value.size`. The result may hold NULs of its own; half a surrogate pair becomes U+FFFD. */
size_t json_copy_text(json_value value, char *buffer, size_t capacity);

/* Whether `value` is a string that stands for exactly `text`. */
bool json_text_is(json_value value, const char *text);

#endif
