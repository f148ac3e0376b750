/* The conformance suite: any plugin against the reference, against known results, and against the
 * rules of the ABI. */
#ifndef TOOLS_CHECK_SUITE_H
#define TOOLS_CHECK_SUITE_H

#include "lib/engine/loader.h"
#include "lib/engine/settings.h"
#include "tools/harness/scope.h"

#include <signal.h>
#include <stdatomic.h>

typedef struct suite_choice {
    const char *entries;   /* Names split by commas; NULL for all. */
    const char *cases;     /* The same. */
    uint32_t curve, group; /* 0 for all. */
    bool quick;
    bool large; /* Run the large cases, at 2^log2_size, in place of the others. */
    uint32_t log2_size;
    uint64_t seed;
} suite_choice;

/* `curve` and `group` are empty where they do not matter. */
typedef struct case_label {
    const char *entry, *name, *curve, *group;
} case_label;

/* Hears of each case before it runs, with no outcome, and after. */
typedef void (*case_listener)(void *user, const case_label *label, const outcome *result);

typedef struct suite {
    const settings *settings;
    plugin subject, reference;
    scope model;
    splug_info info; /* Of the subject's device. */
    atomic_bool bad_log_line;
    const char *failed_step;        /* An entry of a proof that has failed a case, or NULL. */
    const char *failed_poly_step;   /* The same, of those that only other conventions use. */
    struct sigaction actions[NSIG]; /* From before the subject was loaded. */
} suite;

/* Loads the plugin `name` and the reference, and starts the former on `device` with the settings,
 * which outlive the suite. suite_close is safe after a failure. */
snarkplug_status suite_open(suite *s, const char *name, uint32_t device, const settings *options,
                            snarkplug_error *error);
void suite_close(suite *s);

/* Returns how many cases ran. */
unsigned suite_run(suite *s, const suite_choice *choice, case_listener listener, void *user);

/* Takes the subject down, unloads it, and brings it up again. */
snarkplug_status suite_reload(suite *s, snarkplug_error *error);

#endif
