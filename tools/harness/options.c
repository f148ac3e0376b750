#include "tools/harness/options.h"

#include "arith/curve.h"
#include "lib/base/parse.h"

#include <string.h>

/* What an option's values may be: one of the words if there are any, else a number. */
typedef struct syntax {
    const char *name;
    const char *const *words;
    uint64_t least, most;
} syntax;

static snarkplug_status parse_value(const syntax *s, const char *text, uint64_t *value,
                                    snarkplug_error *error)
{
    char flag[32];
    snprintf(flag, sizeof flag, "--%s", s->name);
    if (!s->words)
        return parse_count(flag, text, s->least, s->most, value, error);
    error_set(error, "%s: \"%.64s\" is not one of", flag, text);
    for (*value = 0; *value <= s->most; ++*value) {
        if (strcasecmp(text, s->words[*value]) == 0)
            return SNARKPLUG_OK;
        error_set(error, "%s%s %s", error->text, *value ? "," : "", s->words[*value]);
    }
    return SNARKPLUG_BAD_ARGUMENT;
}

static snarkplug_status parse_list(const syntax *s, const char *text, option_list *list,
                                   snarkplug_error *error)
{
    if (!text)
        return SNARKPLUG_OK;
    char copy[1024];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--%s: the list is too long", s->name);
    list->count = 0;
    for (char *rest = copy; rest;) {
        char *to = strsep(&rest, ",");
        const char *from = strsep(&to, "-");
        uint64_t first, last;
        TRY(parse_value(s, from, &first, error));
        TRY(parse_value(s, to ? to : from, &last, error));
        if (last < first || last - first >= MAX_LIST - list->count)
            return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                        "--%s takes rising ranges, and at most %d values", s->name, MAX_LIST);
        while (first <= last)
            list->values[list->count++] = first++;
    }
    return SNARKPLUG_OK;
}

snarkplug_status option_count(const cli_call *call, const char *name, uint64_t least, uint64_t most,
                              uint64_t *value, snarkplug_error *error)
{
    const char *text = cli_value(call, name);
    return text ? parse_value(&(syntax){name, NULL, least, most}, text, value, error)
                : SNARKPLUG_OK;
}

snarkplug_status option_word(const cli_call *call, const char *name, const char *const *words,
                             int count, int *position, snarkplug_error *error)
{
    const char *text = cli_value(call, name);
    if (!text)
        return SNARKPLUG_OK;
    uint64_t value;
    TRY(parse_value(&(syntax){name, words, 0, (uint64_t)count - 1}, text, &value, error));
    *position = (int)value;
    return SNARKPLUG_OK;
}

snarkplug_status option_counts(const cli_call *call, const char *name, uint64_t least,
                               uint64_t most, option_list *list, snarkplug_error *error)
{
    return parse_list(&(syntax){name, NULL, least, most}, cli_value(call, name), list, error);
}

snarkplug_status option_curve(const cli_call *call, uint32_t *curve, snarkplug_error *error)
{
    const char *names[ARITH_CURVES + 2] = {[ARITH_CURVES] = "bn128", "bls12381"};
    for (uint32_t i = 0; i < ARITH_CURVES; i++)
        names[i] = arith_curve_get(i + 1)->name;
    int position = -1;
    TRY(option_word(call, "curve", names, ARITH_CURVES + 2, &position, error));
    if (position >= 0)
        *curve = (uint32_t)position % ARITH_CURVES + 1;
    return SNARKPLUG_OK;
}
