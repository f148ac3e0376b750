/* A device's lanes, lent to one proof at a time in order of arrival. */
#ifndef LIB_ENGINE_LANES_H
#define LIB_ENGINE_LANES_H

#include "lib/base/error.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/queue.h>

struct device;

enum { MAX_LANES = 16, PROOF_CURVES = 2 };

/* The caller's callback, which may be NULL. */
typedef struct progress_hook {
    snarkplug_progress_fn report;
    void *user;
} progress_hook;

/* They stay with a lane from proof to proof, and grow to fit the largest key that it has served. */
typedef struct proof_vectors {
    splug_vector *witness, *a, *b;
    uint64_t wires, rows;
} proof_vectors;

typedef struct proof_lane {
    splug_lane *handle; /* Made at its first use. */
    proof_vectors vectors[PROOF_CURVES];
    bool lent;
} proof_lane;

typedef struct lane_queue {
    pthread_mutex_t lock;
    TAILQ_HEAD(, lane_waiter) waiters;
    proof_lane lanes[MAX_LANES];
    uint32_t limit; /* How many may be lent at once. It falls when memory is short. */
    uint32_t lent;
    uint32_t waiting;
    uint32_t calm; /* Lanes returned since the limit last moved. */
    bool reserved; /* For the one borrower that asked to be alone. */
} lane_queue;

void lanes_init(struct device *d);
void lanes_destroy(struct device *d);

/* Waits for a lane, unless `progress` cancels. With `alone`, goes to the front, waits until no lane
 * is lent, and takes them all down so that their memory is free. */
snarkplug_status lane_borrow(struct device *d, bool alone, const progress_hook *progress,
                             proof_lane **lane, snarkplug_error *error);
void lane_return(struct device *d, proof_lane *lane);

/* Gives the borrowed lane's vectors for a key of this shape, making what it lacks. */
snarkplug_status lane_vectors(struct device *d, proof_lane *lane, uint32_t curve, uint64_t wires,
                              uint64_t rows, const proof_vectors **vectors, snarkplug_error *error);

/* Returns a lane that failed, and takes it down. After a `shortage` of memory, one lane fewer is
 * lent for a while. */
void lane_discard(struct device *d, proof_lane *lane, bool shortage);

/* Takes down the lanes that are not lent, which wipes them, and lifts the limit again. */
void lanes_trim(struct device *d);

typedef struct lane_load {
    uint32_t limit, lent, waiting;
} lane_load;

lane_load lanes_load(struct device *d);

#endif
