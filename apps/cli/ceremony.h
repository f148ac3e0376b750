/* What the commands of setup and ceremonies share: an engine, a progress bar, and a report. */
#ifndef APPS_CLI_CEREMONY_H
#define APPS_CLI_CEREMONY_H

#include "apps/common/progress.h"
#include "apps/common/transcript.h"

/* One run of a command. */
typedef struct ceremony_call {
    const cli_call *cli;
    snarkplug_engine *engine;
    progress_bar bar;
    uint32_t max_exponent; /* From --max-exponent, or 0. */
    snarkplug_transcript *transcript;
    snarkplug_error error;
    json_t *result; /* What --json will print; the command may add to it. */
} ceremony_call;

typedef struct ceremony_command {
    const char *label; /* Of the progress bar. */
    bool verifies;
    /* Makes the library's call, which stores the transcript. */
    snarkplug_status (*work)(ceremony_call *call, void *user);
    /* Prints the hashes after a success, unless --json was given. May be NULL. */
    void (*print)(const snarkplug_transcript *transcript);
} ceremony_command;

/* Returns the exit status. `output` is the file that the command writes, or NULL. */
int ceremony_run(const cli_call *cli, const ceremony_command *command, const char *output,
                 void *user);

/* `contribute` or, with four operands, `beacon`, on either kind of file. */
typedef snarkplug_status contribute_fn(snarkplug_engine *engine,
                                       const snarkplug_contribute_args *args,
                                       snarkplug_transcript **transcript, snarkplug_error *error);
int ceremony_contribute(const cli_call *cli, contribute_fn *contribute,
                        void (*print)(const snarkplug_transcript *transcript));

static inline const snarkplug_contribution *last_contribution(const snarkplug_transcript *t)
{
    return t->contributions[t->contribution_count - 1];
}

/* clang-format off */
#define NAME_OPTION {"name", "TEXT", "a name for the contribution, which anyone can read or change"}
#define ENTROPY_OPTION {"entropy", "TEXT", "text to mix with the system's random bytes"}
#define EXPONENT_OPTION {"max-exponent", "N", "allow beacons of up to 2^N hashes (default 30)"}
/* clang-format on */

#endif
