#include "lib/formats/number.h"

#include <string.h>

typedef unsigned __int128 wide;

/* The most digits that a limb holds, and ten to that power. */
enum { GROUP_DIGITS = 19 };
#define GROUP UINT64_C(10000000000000000000)

const char *number_to_decimal(char buffer[MAX_DECIMAL_BYTES], const void *bytes, size_t limbs)
{
    uint64_t number[MAX_LIMBS];
    memcpy(number, bytes, limbs * sizeof *number);
    char *text = buffer + MAX_DECIMAL_BYTES - 1;
    *text = '\0';
    while (limbs > 0) {
        uint64_t rest = 0;
        for (size_t i = limbs; i-- > 0;) {
            const wide part = (wide)rest << 64 | number[i];
            number[i] = (uint64_t)(part / GROUP);
            rest = (uint64_t)(part % GROUP);
        }
        while (limbs > 0 && number[limbs - 1] == 0)
            limbs--;
        for (int i = 0; i == 0 || (limbs > 0 ? i < GROUP_DIGITS : rest > 0); i++, rest /= 10)
            *--text = (char)('0' + rest % 10);
    }
    return text;
}

/* 16 for a byte that is no digit. */
static unsigned digit_value(char byte)
{
    const int lower = byte | ' ';
    if (byte >= '0' && byte <= '9')
        return (unsigned)(byte - '0');
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

/* Horner's rule, on as many digits at a time as a limb holds. */
bool number_from_digits(uint64_t *number, size_t limbs, const char *text, size_t size)
{
    const char *end = text + size;
    const bool hexadecimal = size > 2 && text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const unsigned base = hexadecimal ? 16 : 10;
    bool too_large = false;
    memset(number, 0, limbs * sizeof *number);
    for (text += hexadecimal ? 2 : 0; text < end;) {
        uint64_t group = 0, scale = 1;
        for (; text < end && scale <= UINT64_MAX / 16; text++, scale *= base) {
            const unsigned digit = digit_value(*text);
            if (digit >= base)
                return false;
            group = group * base + digit;
        }
        wide carry = group;
        for (size_t i = 0; i < limbs; i++, carry >>= 64) {
            carry += (wide)number[i] * scale;
            number[i] = (uint64_t)carry;
        }
        too_large |= carry != 0;
    }
    if (too_large)
        memset(number, 0xff, limbs * sizeof *number);
    return size > 0;
}

bool number_from_text(uint64_t *number, size_t limbs, const char *text)
{
    return number_from_digits(number, limbs, text, strlen(text));
}
