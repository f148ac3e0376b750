#include "lib/base/parse.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

snarkplug_status parse_refuse(const char *name, const char *text, const char *expected,
                              snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: expected %s, found \"%s\"", name, expected,
                text);
}

bool parse_word(const keyword *words, const char *text, uint32_t *value)
{
    while (words->text && strcasecmp(words->text, text) != 0)
        words++;
    *value = words->value;
    return words->text != NULL;
}

bool parse_digits(const char **text, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    const bool valid = isdigit((unsigned char)**text) && errno == 0;
    *text = end;
    return valid;
}

snarkplug_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                             uint64_t *value, snarkplug_error *error)
{
    const char *rest = text;
    if (parse_digits(&rest, value) && !*rest && *value >= least && *value <= most)
        return SNARKPLUG_OK;
    char expected[80];
    snprintf(expected, sizeof expected, "a number from %" PRIu64 " to %" PRIu64, least, most);
    return parse_refuse(name, text, expected, error);
}

snarkplug_status parse_bytes(const char *name, const char *text, uint64_t *value,
                             snarkplug_error *error)
{
    static const keyword shifts[] = {{"", 0},     {"B", 0},   {"K", 10},   {"KB", 10},  {"KiB", 10},
                                     {"M", 20},   {"MB", 20}, {"MiB", 20}, {"G", 30},   {"GB", 30},
                                     {"GiB", 30}, {"T", 40},  {"TB", 40},  {"TiB", 40}, {0}};
    const char *rest = text;
    uint64_t whole = 0;
    const bool has_number = parse_digits(&rest, &whole);
    /* Not strtod, whose decimal point is the locale's. */
    double amount = (double)whole;
    if (*rest == '.')
        for (uint64_t scale = 10; isdigit((unsigned char)*++rest) && scale < UINT32_MAX;
             scale *= 10)
            amount += (*rest - '0') / (double)scale;
    uint32_t shift = 0;
    const bool has_unit = parse_word(shifts, rest + (*rest == ' '), &shift);
    amount *= (double)(UINT64_C(1) << shift);
    if (!has_number || !has_unit || amount >= 0x1p63)
        return parse_refuse(name, text, "a size such as 8G or 512M", error);
    *value = (uint64_t)amount;
    return SNARKPLUG_OK;
}

snarkplug_status parse_fallback(const char *name, const char *text, uint32_t *value,
                                snarkplug_error *error)
{
    static const keyword words[] = {{"never", SNARKPLUG_FALLBACK_NEVER},
                                    {"start", SNARKPLUG_FALLBACK_START},
                                    {"always", SNARKPLUG_FALLBACK_ALWAYS},
                                    {0}};
    return parse_word(words, text, value)
               ? SNARKPLUG_OK
               : parse_refuse(name, text, "never, start or always", error);
}

snarkplug_status parse_log_level(const char *name, const char *text, uint32_t *value,
                                 snarkplug_error *error)
{
    static const keyword words[] = {{"off", SNARKPLUG_LOG_OFF},
                                    {"error", SNARKPLUG_LOG_ERROR},
                                    {"warning", SNARKPLUG_LOG_WARNING},
                                    {"warn", SNARKPLUG_LOG_WARNING},
                                    {"info", SNARKPLUG_LOG_INFO},
                                    {"debug", SNARKPLUG_LOG_DEBUG},
                                    {0}};
    return parse_word(words, text, value)
               ? SNARKPLUG_OK
               : parse_refuse(name, text, "off, error, warning, info or debug", error);
}
