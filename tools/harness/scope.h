/* The scope in which a test case or a benchmark runs against a plugin's table.
 *
 * A scope owns everything that is made through it, and frees it in reverse order when it ends. A
 * failed expectation ends the scope at once, by longjmp. A case therefore needs no error handling
 * and no cleanup, and reads as a list of its steps. Scopes nest, as blocks do. */
#ifndef TOOLS_HARNESS_SCOPE_H
#define TOOLS_HARNESS_SCOPE_H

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

/* A plugin with its context and a lane. Either is NULL until it has been opened. */
typedef struct instance {
    const splug_table *table;
    splug_context *context;
    splug_lane *lane;
} instance;

typedef struct scope {
    /* Inner scopes inherit these. */
    struct suite *suite;
    instance subject, reference;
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
} scope;

typedef void (*scope_body)(scope *t, void *argument);

/* Runs `body` in a scope with the settings of `model`, which it only reads. */
outcome scope_run(const scope *model, scope_body body, void *argument);

/* Runs `body` in an inner scope, so that what it makes is freed on return. If it fails or is
 * skipped, the outer scope ends with the same outcome. */
void scope_nest(scope *t, scope_body body, void *argument);

/* Ends the scope with an inner one's outcome, unless that passed. */
void scope_propagate(scope *t, const outcome *inner);

/* Sets the curve and the group that the helpers work in. */
void scope_set_group(scope *t, uint32_t curve, uint32_t group);

/* Says what the scope is doing, for the text of a failure. */
void scope_step(scope *t, const char *format, ...) __attribute__((format(printf, 2, 3)));

_Noreturn void scope_end(scope *t, verdict v, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void scope_out_of_memory(scope *t);

#define EXPECT(t, condition, ...) ((condition) ? (void)0 : scope_end(t, FAILED, __VA_ARGS__))

/* Calls an entry of a table, adding the scope's error as its last argument. */
#define CALL(t, table, entry, ...)                                                                 \
    expect_status(t, #entry, (table)->entry(__VA_ARGS__, fresh_error(t)), SPLUG_OK)

/* The scope's error, filled with bytes that a failing call must replace. */
splug_error *fresh_error(scope *t);

/* For a wanted failure, this also checks the form of the error. */
void expect_status(scope *t, const char *what, splug_status status, splug_status wanted);

/* The last error names this argument, item and index. */
void expect_blame(scope *t, const char *argument, uint64_t item, uint64_t index);

/* Two arrays are equal; a failure names the first element that is not. */
void expect_elements(scope *t, const char *what, const void *found, const void *wanted,
                     uint64_t count, size_t element_bytes);

typedef void (*release_fn)(const void *table, void *thing);

/* scope_own has the scope free `thing` when it ends. scope_release frees it now. */
void scope_own(scope *t, void *thing, release_fn release, const void *table);
void scope_release(scope *t, const void *thing);

/* Zeroed memory. */
void *scope_alloc(scope *t, uint64_t count, size_t item_bytes);

/* Room for element data, often at an odd address, that holds `content` or else a filler. */
void *scope_buffer(scope *t, const void *content, size_t bytes);

uint64_t random_below(scope *t, uint64_t bound);
scalar any_scalar(scope *t);
scalar *make_scalars(scope *t, uint64_t count, shape kind);

#endif
