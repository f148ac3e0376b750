/* The workers that run a phase's jobs. Each holds one lane, and takes the jobs in order.
 *
 * A job sees none of the recovery. One that runs out of memory is repeated with the device to
 * itself, and one whose device is lost or faulty is repeated on the CPU, where the engine allows
 * that. A worker's lane and its scalars are wiped when the phase ends. */
#ifndef LIB_CEREMONY_WORKER_H
#define LIB_CEREMONY_WORKER_H

#include "arith/curve.h"
#include "lib/ceremony/step.h"

#include <splug_points.h>

struct step_worker {
    step *step;
    device *device;
    device_lane *lane;
    uint64_t (*scalars)[SCALAR_LIMBS]; /* Room for those of a batch, and one more. */
    uint64_t scalars_used;             /* How many of them have ever been written. */
    uint8_t *points;                   /* NULL, or room for a batch; see array_copy. */
    uint64_t call_cost, call_reported;
};

/* Starts the devices, and runs the jobs on them. Only step_run calls it. */
snarkplug_status workers_run(step *s, const step_jobs *jobs, snarkplug_error *error);

/* The extension of the worker's plugin, or a refusal that says what to do. */
snarkplug_status worker_points_table(const step_worker *w, const splug_points_table **table,
                                     snarkplug_error *error);

/* A call of the plugin lies between these two, and takes worker_progress with the worker as its
 * callback. `cost` is its part of the step's progress. worker_end_call translates the status. */
void worker_begin_call(step_worker *w, uint64_t cost);
snarkplug_status worker_end_call(step_worker *w, splug_status status, const splug_error *cause,
                                 snarkplug_error *error);
uint32_t worker_progress(void *worker, uint64_t done, uint64_t total);

/* Takes a device out of use, since it did `what`, and returns SNARKPLUG_DEVICE_LOST. */
snarkplug_status condemn_faulty(device *d, const char *what, snarkplug_error *error);

/* The same for a worker's device, unless a changed input explains the result. */
snarkplug_status worker_found_fault(step_worker *w, const char *what, snarkplug_error *error);

/* ---- What work costs -------------------------------------------------------------------- */

typedef enum { COST_CHECK, COST_SUM, COST_MULTIPLY, COST_ADD } point_operation;

/* Roughly the nanoseconds that one core takes for an operation on each of `count` points. */
uint64_t point_cost(point_operation operation, const arith_group *group, uint64_t count);

#endif
