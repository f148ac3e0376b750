/* Work that the root hands out as the other ranks become free.
 *
 * A worker is a thread of another rank. It sends the root a report, receives an order and carries
 * it out, again and again until it is told to stop. Large data, such as a witness or a result,
 * follows the order or the report in messages with the worker's own tag. */
#ifndef APPS_MPI_FARM_H
#define APPS_MPI_FARM_H

#include "apps/mpi/messages.h"
#include "lib/distributed/distributed.h"

typedef struct farm_worker {
    int rank;
    int tag;
} farm_worker;

typedef struct farm_order {
    bool given;        /* False to stop, and in a worker's first report. */
    uint64_t job;      /* For a proof: its place among the witnesses, */
    uint64_t bytes;    /* and the length of the witness, which follows. */
    level_range range; /* For a ceremony: the transforms to compute. */
} farm_order;

typedef struct farm_report {
    farm_worker from;
    farm_order order; /* What it is about. */
    snarkplug_status status;
    snarkplug_error error;
    uint64_t bytes[2]; /* After a success, the lengths of the results that follow. */
} farm_report;

/* A worker's first report. `index` tells it from the other workers of its rank. */
farm_report farm_first_report(size_t index);

/* Sends the report and its results, and waits for the next order. `report` is then cleared and
 * holds that order. Returns false if the order is to stop. */
bool farm_exchange(farm_report *report, const void *const results[2]);

/* For the root: takes a report if there is one or, with `wait`, as soon as there is. */
bool farm_receive_report(farm_report *report, bool wait);
void farm_send_order(const farm_report *report, const farm_order *order);

/* Says why, unless `error` is NULL, and ends every rank. It is for failures that leave a message
 * half sent, or that happen while other ranks are in the middle of long work. */
_Noreturn void farm_abort(const snarkplug_error *error);

#endif
