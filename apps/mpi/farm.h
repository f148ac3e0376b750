/* Work that the root hands out as the other ranks become free.
 *
 * A hand is a thread of another rank. It reports to the root, gets an order, and does it, until the
 * order is to stop. Further bytes follow an order or a report under the hand's own tag. */
#ifndef APPS_MPI_FARM_H
#define APPS_MPI_FARM_H

#include "apps/mpi/messages.h"
#include "lib/ceremony/plan.h"

typedef struct hand {
    int rank;
    int tag;
} hand;

typedef struct farm_order {
    bool given;     /* False to stop, and in a hand's first report. */
    uint64_t job;   /* For a proof: its place among the witnesses, */
    uint64_t bytes; /* and the length of the witness, which follows. */
    level_range run;
} farm_order;

typedef struct farm_report {
    hand from;
    farm_order order; /* What it is about. */
    snarkplug_status status;
    snarkplug_error error;
    uint64_t bytes[2]; /* After a success, the lengths of the results that follow. */
} farm_report;

/* A hand's first report. `index` tells it from the other hands of its rank. */
farm_report farm_enlist(size_t index);

/* Sends the report and its results, and waits for the next order, with which the next report
 * starts. False when that is to stop. */
bool farm_exchange(farm_report *report, const void *const results[2]);

/* For the root: takes a report if there is one or, with `wait`, as soon as there is. */
bool farm_hear(farm_report *report, bool wait);
void farm_answer(const farm_report *report, const farm_order *order);

/* Says why, unless `error` is NULL, and ends every rank. For failures that leave a message half
 * sent, or others in long work. */
_Noreturn void farm_abort(const snarkplug_error *error);

#endif
