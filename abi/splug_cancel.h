/* The extension "cancel": a callback for the calls that have none among their arguments.
 * The rules of splug.h apply.
 *
 * A call that queues takes no callback, since a GPU returns from it at once. A plugin that does the
 * work before it returns can spend seconds there, and offers this extension. */
#ifndef SPLUG_CANCEL_H
#define SPLUG_CANCEL_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_CANCEL_NAME "cancel"
#define SPLUG_CANCEL_VERSION 1u

typedef struct splug_cancel_table {
    uint64_t size;

    /* From now on, vector_create, write, gather and quotient on this lane call `progress` several
     * times a second, with a `done` of 0 and a `total` of 1. Other calls that queue may do so too,
     * and a short call need not. A nonzero answer ends that one call with SPLUG_CANCELLED. The lane
     * keeps both pointers until it is given others; a NULL `progress` ends the watch. */
    splug_status (*watch)(splug_lane *lane, splug_progress_fn progress, void *user,
                          splug_error *error);
} splug_cancel_table;

#ifdef __cplusplus
}
#endif

#endif
