/* Variations on a valid call: structs of other lengths, and fields that must be refused. */
#ifndef TOOLS_CHECK_REFUSALS_H
#define TOOLS_CHECK_REFUSALS_H

#include "tools/harness/handles.h"

/* A value that no version will give to an enum, and a flag of the same kind. */
#define UNKNOWN_VALUE 0x7ffffff0u
#define UNKNOWN_FLAG 0x40000000u

typedef struct sample_call {
    const char *name;
    /* Makes the call on the subject, and frees any handle that it gets. */
    splug_status (*invoke)(scope *t, const void *args, const void *extra, splug_error *error);
    const void *args;
    size_t size;
    /* Where the struct belongs in an array: a valid one to go before it. `invoke` gets the two. */
    const void *first;
    const void *extra;
} sample_call;

/* Defines an `invoke` for an entry that takes the lane and a struct. An extension's table comes as
 * `extra`. */
#define INVOKER(name, type, table, entry)                                                          \
    static splug_status name(scope *t, const void *args, const void *extra, splug_error *error)    \
    {                                                                                              \
        (void)extra;                                                                               \
        return ((const type *)(table))->entry(t->subject.lane, args, error);                       \
    }
#define LANE_INVOKER(name, entry) INVOKER(name, splug_table, t->subject.table, entry)

/* The rule of growth, and the call with no `error`. The struct is zero from byte `shorter` on. */
void expect_growth(scope *t, const sample_call *call, size_t shorter);

/* The call fails with `changed` in place of its struct, and leaves nothing queued. */
void expect_refusal(scope *t, const sample_call *call, const void *changed, const char *change,
                    splug_status wanted);

#define REFUSE_AS(t, call, valid, field, value, wanted)                                            \
    do {                                                                                           \
        __typeof__(valid) changed_ = (valid);                                                      \
        changed_.field = (value);                                                                  \
        expect_refusal(t, call, &changed_, #field " = " #value, wanted);                           \
    } while (0)

#define REFUSE_BAD(t, call, valid, field, value)                                                   \
    REFUSE_AS(t, call, valid, field, value, SPLUG_BAD_ARGUMENT)
#define REFUSE_UNKNOWN(t, call, valid, field, value)                                               \
    REFUSE_AS(t, call, valid, field, value, SPLUG_UNSUPPORTED)

/* A vector of `count` scalars that the subject's lane must refuse: one of another lane, and one of
 * another curve. Where the run has one curve only, the second is NULL. */
splug_vector *foreign_vector(scope *t, uint64_t count);
splug_vector *other_curve_vector(scope *t, uint64_t count);

#endif
