/* One run of a case against a plugin's table.
 *
 * A trial owns all that is made through it and frees it, last first, when it ends. A failure ends
 * the trial at once by longjmp, so that a case reads as its steps and nothing else. */
#ifndef TOOLS_HARNESS_TRIAL_H
#define TOOLS_HARNESS_TRIAL_H

#include "tools/synthetic/shapes.h"

#include <inttypes.h>
#include <setjmp.h>
#include <splug.h>

typedef enum verdict { PASSED, FAILED, SKIPPED } verdict;

typedef struct outcome {
    verdict verdict;
    splug_status status; /* Where a call failed; SPLUG_OK where a result was wrong. */
    char text[768];
} outcome;

/* A plugin, as far as it has been started. */
typedef struct side {
    const splug_table *table;
    splug_context *context;
    splug_lane *lane;
} side;

typedef struct trial {
    /* These pass on to inner trials. */
    struct suite *suite;
    side subject, reference;
    splug_init_args init; /* How the subject's context was made. */
    maker m;
    uint32_t curve, group;
    size_t point_bytes;
    uint64_t curves; /* Those that a case may mix, as in splug_info. */
    bool quick;
    uint32_t log2_size; /* Of the large cases. */
    uint64_t random;

    char step[128];
    splug_error error;
    struct owned *owned;
    outcome *result;
    jmp_buf *end;
} trial;

typedef void (*trial_body)(trial *t, void *argument);

/* Runs `body` in a trial with the settings of `model`, which it only reads. */
outcome trial_run(const trial *model, trial_body body, void *argument);

/* Runs `body` in an inner trial, so that what it makes is freed on return. Its end is the outer
 * trial's too, unless it passes. */
void trial_nest(trial *t, trial_body body, void *argument);

/* Ends the trial with an inner one's outcome, unless that passed. */
void trial_adopt(trial *t, const outcome *inner);

void trial_choose(trial *t, uint32_t curve, uint32_t group);

/* Says what the trial is doing, for the text of a failure. */
void trial_step(trial *t, const char *format, ...) __attribute__((format(printf, 2, 3)));

_Noreturn void trial_end(trial *t, verdict v, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void trial_out_of_memory(trial *t);

#define EXPECT(t, condition, ...) ((condition) ? (void)0 : trial_end(t, FAILED, __VA_ARGS__))

/* Calls an entry of a table, adding the trial's error as its last argument. */
#define CALL(t, table, entry, ...)                                                                 \
    expect_status(t, #entry, (table)->entry(__VA_ARGS__, fresh_error(t)), SPLUG_OK)

/* The trial's error, filled with bytes that a failing call must replace. */
splug_error *fresh_error(trial *t);

/* For a wanted failure, this also checks the form of the error. */
void expect_status(trial *t, const char *what, splug_status status, splug_status wanted);

/* The last error names this argument, item and index. */
void expect_blame(trial *t, const char *argument, uint64_t item, uint64_t index);

/* Two arrays are equal; a failure names the first element that is not. */
void expect_elements(trial *t, const char *what, const void *found, const void *wanted,
                     uint64_t count, size_t element_bytes);

typedef void (*release_fn)(const void *table, void *thing);

/* Hands `thing` to the trial, and frees it ahead of the trial's end. */
void trial_own(trial *t, void *thing, release_fn release, const void *table);
void trial_release(trial *t, const void *thing);

/* Zeroed memory. */
void *trial_take(trial *t, uint64_t count, size_t item_bytes);

/* Room for element data, often at an odd address, that holds `content` or else a filler. */
void *trial_buffer(trial *t, const void *content, size_t bytes);

uint64_t random_below(trial *t, uint64_t bound);
scalar any_scalar(trial *t);
scalar *make_scalars(trial *t, uint64_t count, shape kind);

#endif
