#include "host/check/options.h"

#include "arith/curve.h"
#include "host/engine/settings.h"

#include <strings.h>

snarkplug_status option_count(const cli_call *call, const char *name, uint64_t least, uint64_t most,
                              uint64_t *value, snarkplug_error *error)
{
    const char *text = cli_value(call, name);
    char flag[32];
    snprintf(flag, sizeof flag, "--%s", name);
    return text ? parse_count(flag, text, least, most, value, error) : SNARKPLUG_OK;
}

snarkplug_status option_word(const cli_call *call, const char *name, const char *const *words,
                             int count, int *position, snarkplug_error *error)
{
    const char *text = cli_value(call, name);
    if (!text)
        return SNARKPLUG_OK;
    error_set(error, "--%s: \"%.64s\" is not one of", name, text);
    for (int i = 0; i < count; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *position = i;
            return SNARKPLUG_OK;
        }
        error_set(error, "%s%s %s", error->text, i ? "," : "", words[i]);
    }
    return SNARKPLUG_BAD_ARGUMENT;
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
