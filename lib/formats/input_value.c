#include "lib/formats/input_value.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bounds the rare spellings that must be copied to be read. Plain digits have no bound. */
enum { MAX_COPIED_BYTES = 1024 };

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return (c | ' ') >= 'a' && (c | ' ') <= 'f' ? (unsigned)((c | ' ') - 'a' + 10) : 16;
}

/* Horner's rule modulo r, on as many digits at a time as a limb holds. */
static bool read_digits(const arith_field *fr, const char *at, const char *end, unsigned base,
                        uint64_t plain[SCALAR_LIMBS])
{
    for (const char *start = at; at < end;) {
        const bool first = at == start;
        uint64_t group[SCALAR_LIMBS] = {0}, scale = 1;
        for (; at < end && scale <= UINT64_MAX / 16; at++, scale *= base) {
            const unsigned digit = digit_value(*at);
            if (digit >= base)
                return false;
            group[0] = group[0] * base + digit;
        }
        if (first) {
            plain[0] = group[0];
        } else {
            uint64_t factor[MAX_WORDS];
            field_set_u64(fr, factor, scale);
            field_mul(fr, plain, plain, factor);
            field_add(fr, plain, plain, group);
        }
    }
    return true;
}

/* A decimal number with an optional sign, or an unsigned one after 0x, 0o or 0b. */
static bool read_integer(const arith_field *fr, const char *at, const char *end,
                         uint64_t plain[SCALAR_LIMBS])
{
    if (end - at > 2 && at[0] == '0' && at[1] > '9') {
        const int letter = at[1] | ' ';
        const unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
        return base && read_digits(fr, at + 2, end, base, plain);
    }
    const bool has_sign = end - at > 1 && (*at == '-' || *at == '+');
    if (!read_digits(fr, at + has_sign, end, 10, plain))
        return false;
    if (has_sign && *at == '-')
        field_neg(fr, plain, plain);
    return true;
}

/* The length in UTF-8 of the character at `at` if JavaScript takes it for white space, or 0. */
static size_t space_bytes(const char *at, const char *end)
{
    static const char *const wide[] = {"\u00a0", "\u1680", "\u2000", "\u2001", "\u2002",
                                       "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
                                       "\u2008", "\u2009", "\u200a", "\u2028", "\u2029",
                                       "\u202f", "\u205f", "\u3000", "\ufeff"};
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || (*at >= '\t' && *at <= '\r');
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        const size_t bytes = strlen(wide[i]);
        if (bytes <= (size_t)(end - at) && memcmp(at, wide[i], bytes) == 0)
            return bytes;
    }
    return 0;
}

static const char *skip_spaces(const char *at, const char *end)
{
    for (size_t bytes; at < end && (bytes = space_bytes(at, end));)
        at += bytes;
    return at;
}

/* An integer between optional spaces. Spaces alone are 0. */
static bool read_padded(const arith_field *fr, const char *at, const char *end,
                        uint64_t plain[SCALAR_LIMBS])
{
    const char *first = skip_spaces(at, end), *last = first;
    while (last < end && !space_bytes(last, end))
        last++;
    return skip_spaces(last, end) == end && read_integer(fr, first, last, plain);
}

/* A number with a fraction or an exponent stands for the nearest double, as in JavaScript, which
 * itself writes 2^70 as 1.1805916207174113e+21. Replaces the text by that double's exact digits. */
static bool spell_out_double(char text[MAX_COPIED_BYTES])
{
    const locale_t with_point = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!with_point)
        return false;
    const double number = strtod_l(text, NULL, with_point);
    freelocale(with_point);
    if (!isfinite(number) || (fabs(number) < 0x1p53 && number != (double)(int64_t)number))
        return false;
    snprintf(text, MAX_COPIED_BYTES, "%.0f", number);
    return true;
}

/* The rare spellings: a string with spaces or escapes, and a number such as 1.0 or 1e3. */
static bool read_unusual(const arith_field *fr, json_value value, uint64_t plain[SCALAR_LIMBS])
{
    memset(plain, 0, SCALAR_LIMBS * sizeof *plain);
    if (value.kind == JSON_KIND_STRING && !memchr(value.text, '\\', value.size))
        return read_padded(fr, value.text, value.text + value.size, plain);
    char text[MAX_COPIED_BYTES];
    const size_t length = json_copy_text(value, text, sizeof text);
    bool read = length < sizeof text;
    if (read && value.kind == JSON_KIND_STRING)
        read = read_padded(fr, text, text + length, plain);
    else if (read)
        read = spell_out_double(text) && read_integer(fr, text, text + strlen(text), plain);
    explicit_bzero(text, sizeof text);
    return read;
}

const char *input_value_read(const arith_field *fr, json_value value, uint64_t plain[SCALAR_LIMBS])
{
    memset(plain, 0, SCALAR_LIMBS * sizeof *plain);
    if (value.kind == JSON_KIND_TRUE || value.kind == JSON_KIND_FALSE) {
        plain[0] = value.kind == JSON_KIND_TRUE;
        return NULL;
    }
    if (value.kind != JSON_KIND_NUMBER && value.kind != JSON_KIND_STRING)
        return json_kind_text(value.kind);
    if (read_integer(fr, value.text, value.text + value.size, plain) ||
        read_unusual(fr, value, plain))
        return NULL;
    return value.kind == JSON_KIND_NUMBER
               ? "a number that is not whole"
               : "a string that is neither decimal digits nor digits after 0x, 0o or 0b";
}
