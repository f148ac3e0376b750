#include "lib/base/utf8.h"

#include <stdbool.h>

/* By the length of a character: its least code, and the bits that mark its first byte. */
static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
static const uint8_t first_mark[] = {[2] = 0xc0, [3] = 0xe0, [4] = 0xf0};

size_t utf8_read(const char *text, size_t size, uint32_t *code)
{
    const uint8_t first = (uint8_t)text[0];
    *code = first;
    if (first < 0x80)
        return 1;
    const size_t length = first >= first_mark[4] ? 4 : first >= first_mark[3] ? 3 : 2;
    if (first < first_mark[2] || length > size)
        return 0;
    *code ^= first_mark[length];
    for (size_t i = 1; i < length; i++) {
        const uint8_t byte = (uint8_t)text[i];
        if ((byte & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (byte & 0x3f);
    }
    const bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code >= least_code[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

size_t utf8_write(char bytes[MAX_UTF8_BYTES], uint32_t code)
{
    size_t length = MAX_UTF8_BYTES;
    while (code < least_code[length])
        length--;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(first_mark[length] | code);
    return length;
}
