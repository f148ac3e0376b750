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

bool number_from_text(uint64_t *number, size_t limbs, const char *text)
{
    const bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    text += hexadecimal ? 2 : 0;
    if (!*text || text[strspn(text, hexadecimal ? "0123456789abcdefABCDEF" : "0123456789")])
        return false;
    memset(number, 0, limbs * sizeof *number);
    for (; *text; text++) {
        wide carry = (unsigned)(*text <= '9' ? *text - '0' : (*text | ' ') - 'a' + 10);
        for (size_t i = 0; i < limbs; i++, carry >>= 64) {
            carry += (wide)number[i] * (hexadecimal ? 16 : 10);
            number[i] = (uint64_t)carry;
        }
        if (carry) {
            memset(number, 0xff, limbs * sizeof *number);
            break;
        }
    }
    return true;
}
