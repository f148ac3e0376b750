/* Options of `check` and `bench`. Each leaves the value as it is where the option is not given. */
#ifndef TOOLS_HARNESS_OPTIONS_H
#define TOOLS_HARNESS_OPTIONS_H

#include "apps/common/cli.h"

snarkplug_status option_count(const cli_call *call, const char *name, uint64_t least, uint64_t most,
                              uint64_t *value, snarkplug_error *error);

/* Gives the position of the option's value among the words, in any letter case. */
snarkplug_status option_word(const cli_call *call, const char *name, const char *const *words,
                             int count, int *position, snarkplug_error *error);

enum { MAX_LIST = 64 };

typedef struct option_list {
    size_t count;
    uint64_t values[MAX_LIST];
} option_list;

/* Numbers and ranges split by commas, such as "10-14,20". */
snarkplug_status option_counts(const cli_call *call, const char *name, uint64_t least,
                               uint64_t most, option_list *list, snarkplug_error *error);

/* --curve, by our names or snarkjs's. */
snarkplug_status option_curve(const cli_call *call, uint32_t *curve, snarkplug_error *error);

#endif
