#include "lib/base/text.h"

#include "lib/base/utf8.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

size_t text_escape(char *buffer, size_t capacity, const char *text, unsigned flags)
{
    size_t length = 0;
    if (capacity > 0)
        buffer[0] = '\0';
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        const size_t bytes = utf8_read(text, (size_t)(end - text), &code);
        const bool escaped = bytes == 0 || (flags & ESCAPE_CONTROLS && is_control(code)) ||
                             (flags & ESCAPE_LOOKALIKES && code == '\\' && text[1] == 'x');
        char escape[sizeof "\\xNN"];
        const size_t written =
            escaped ? (size_t)snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)*text) : bytes;
        if (capacity > 0 && length + written < capacity) {
            memcpy(buffer + length, escaped ? escape : text, written);
            buffer[length + written] = '\0';
        }
        length += written;
        text += escaped ? 1 : bytes;
    }
    return length;
}

char *text_escaped(const char *text, unsigned flags)
{
    const size_t capacity = text_escape(NULL, 0, text, flags) + 1;
    char *copy = malloc(capacity);
    if (copy)
        text_escape(copy, capacity, text, flags);
    return copy;
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Cuts each part between two separators down to `most` bytes, keeping more of its end. */
static void shorten_parts(char *text, const char *separator, size_t most)
{
    static const char gap[] = "...";
    for (char *part = text; part;) {
        char *found = separator ? strstr(part, separator) : NULL;
        char *end = found ? found : part + strlen(part);
        if ((size_t)(end - part) > most) {
            char *head = part + most / 3, *tail = end - (most - most / 3 - strlen(gap));
            while (head > part && continues_character(*head))
                head--;
            while (tail < end && continues_character(*tail))
                tail++;
            head = mempcpy(head, gap, strlen(gap));
            memmove(head, tail, strlen(tail) + 1);
            end -= tail - head;
        }
        part = found ? end + strlen(separator) : NULL;
    }
}

void text_shorten(char *text, size_t capacity)
{
    /* Words first, then clauses for a path with spaces, and at last the text as a whole. */
    if (strlen(text) >= capacity)
        shorten_parts(text, " ", capacity / 4);
    if (strlen(text) >= capacity)
        shorten_parts(text, ": ", capacity / 2 - 2);
    shorten_parts(text, NULL, capacity - 1);
}
