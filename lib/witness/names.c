/* Short names are recovered from their 64-bit FNV-1a hash, whose step for a character c is
 *
 *     h' = (h xor c) p = (h + d) p,   with p = 2^40 + 435 and |d| < 128.
 *
 * After k steps from h0, the number t = h / p - h0 p^(k-1) is the sum of d_i p^(k-i). Modulo 2^40,
 * p is 435, so the d_i are the signed digits of t in base 435. That reads off five characters at
 * once. Three more at the end are tried one by one, by undoing their steps. Longer names have too
 * many spellings for one hash to single one out. */
#include "lib/witness/names.h"

#include <stdlib.h>
#include <string.h>

#define FNV_PRIME_INVERSE UINT64_C(0xce965057aff6957b)
#define LOW_MODULUS (INT64_C(1) << 40)
_Static_assert(FNV_PRIME *FNV_PRIME_INVERSE == 1, "the inverse modulo 2^64");

enum { LOW_PRIME = 435, READ_CHARACTERS = 5, TRIED_CHARACTERS = 3 };

/* Five digits can pass 2^40 in either direction, by up to this many times. */
enum { MAX_WRAPS = 5 };

static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$";

/* Whether the digits of `sum` are the steps of `length` characters that hash to `hash`. */
static bool spell_digits(int64_t sum, uint64_t hash, char *text, size_t length)
{
    for (size_t i = length; i-- > 0;) {
        const int64_t half = LOW_PRIME / 2;
        const int64_t digit = ((sum + half) % LOW_PRIME + LOW_PRIME) % LOW_PRIME - half;
        sum = (sum - digit) / LOW_PRIME;
        const uint64_t mixed = hash * FNV_PRIME_INVERSE;
        hash = mixed - (uint64_t)digit;
        const uint64_t character = mixed ^ hash;
        if (character < '$' || character > 'z')
            return false;
        text[i] = (char)character;
    }
    return hash == FNV_START && strspn(text, alphabet) >= length;
}

static bool read_characters(uint64_t hash, char *text, size_t length)
{
    uint64_t start = FNV_START;
    for (size_t i = 1; i < length; i++)
        start *= FNV_PRIME;
    const int64_t low = (int64_t)((hash * FNV_PRIME_INVERSE - start) % (uint64_t)LOW_MODULUS);
    for (int64_t wraps = -MAX_WRAPS; wraps < MAX_WRAPS; wraps++)
        if (spell_digits(low + wraps * LOW_MODULUS, hash, text, length))
            return true;
    return false;
}

/* In: `text` is zero from `length` on. */
static bool recover(uint64_t hash, char *text, size_t length)
{
    const size_t read = length < READ_CHARACTERS ? length : READ_CHARACTERS;
    const size_t letters = sizeof alphabet - 1;
    size_t endings = 1;
    for (size_t i = read; i < length; i++)
        endings *= letters;
    for (size_t ending = 0; ending < endings; ending++) {
        uint64_t before = hash;
        for (size_t i = length, rest = ending; i-- > read; rest /= letters) {
            text[i] = alphabet[rest % letters];
            before = (before * FNV_PRIME_INVERSE) ^ (uint64_t)text[i];
        }
        if (read_characters(before, text, read))
            return true;
    }
    return false;
}

void input_name_learn(input_name *name, const char *text)
{
    char *unknown = NULL, *copy = name->text ? NULL : strdup(text);
    if (copy && !atomic_compare_exchange_strong(&name->text, &unknown, copy))
        free(copy);
}

const char *input_name_find(input_name *name, uint64_t hash)
{
    char text[READ_CHARACTERS + TRIED_CHARACTERS + 1] = {0};
    for (size_t length = 1; length < sizeof text && !name->text && !name->searched; length++)
        if (recover(hash, text, length))
            input_name_learn(name, text);
    name->searched = true;
    return name->text;
}
