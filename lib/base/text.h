/* Making text from files and users fit to be shown: on one line, harmless to a terminal, and short.
 */
#ifndef LIB_BASE_TEXT_H
#define LIB_BASE_TEXT_H

#include <stddef.h>

/* What text_escape writes as \xNN, besides bytes that are not UTF-8. */
enum {
    /* Control characters, line separators, and the marks that reverse the direction of writing.
     * Escaping these a second time changes nothing, so a message can be put into another. */
    ESCAPE_CONTROLS = 1,
    /* A backslash before an x, so that different texts stay different. */
    ESCAPE_LOOKALIKES = 2
};

/* Copies `text` with those bytes escaped. As with snprintf, the copy is cut to fit `capacity` bytes
 * with its NUL, and the whole length is returned. */
size_t text_escape(char *buffer, size_t capacity, const char *text, unsigned flags);

/* An escaped copy to be freed, or NULL when memory runs out. */
char *text_escaped(const char *text, unsigned flags);

/* Shortens a message in place until it fits `capacity` >= MIN_SHORTENED_BYTES with its NUL. What
 * goes is the middle of its long words, which are paths, so the cause and the file's name stay. */
enum { MIN_SHORTENED_BYTES = 64 };
void text_shorten(char *text, size_t capacity);

#endif
