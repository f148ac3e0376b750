/* UTF-8, as RFC 3629 defines it: no overlong form, no surrogate, and nothing past U+10FFFF. */
#ifndef LIB_BASE_UTF8_H
#define LIB_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_UTF8_BYTES = 4 };

/* Reads the character at the start of `size` > 0 bytes. Returns its length, or 0 if malformed. */
size_t utf8_read(const char *text, size_t size, uint32_t *code);

/* Writes a character, and returns its length. */
size_t utf8_write(char bytes[MAX_UTF8_BYTES], uint32_t code);

#endif
