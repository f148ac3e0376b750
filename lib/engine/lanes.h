/* The queue for one device's lanes, which are lent in order of arrival.
 *
 * A lane is the plugin's unit of concurrency: a stream of calls with its own workspace. This file
 * decides who gets which lane and when. Borrowers go through device.h, which also makes lanes.
 * The lock is never held during a call of the plugin, so a slow call delays no other thread. */
#ifndef LIB_ENGINE_LANES_H
#define LIB_ENGINE_LANES_H

#include "lib/base/error.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/queue.h>

enum { MAX_LANES = 16 };

/* The caller's callback, which may be NULL. */
typedef struct progress_hook {
    snarkplug_progress_fn report;
    void *user;
} progress_hook;

/* What a borrower leaves with a lane for later borrowers of its own kind, such as vectors that are
 * slow to make. They know it by `free`, which runs just before the lane is destroyed. */
typedef struct lane_attachment {
    void *data;
    void (*free)(const splug_table *table, void *data);
} lane_attachment;

typedef struct device_lane {
    splug_lane *handle; /* NULL until its first use, and again after lane_destroy. */
    lane_attachment attachment;
    bool lent;
} device_lane;

/* How a borrower's work gets on with that of others. */
typedef enum lane_use {
    LANE_ORDINARY,
    /* It takes little memory, and leaves the device idle for much of its time. So it may run on
     * twice as many lanes, unless memory has been short. */
    LANE_LIGHT,
    /* It has run out of memory. The borrower goes to the front and waits until no lane is lent. All
     * lanes are then destroyed, so that their memory is free. */
    LANE_ALONE
} lane_use;

typedef struct lane_queue {
    const splug_table *table;
    pthread_mutex_t lock;
    TAILQ_HEAD(, lane_waiter) waiters;
    device_lane lanes[MAX_LANES];
    uint32_t capacity; /* How many lanes the plugin can keep busy. */
    uint32_t limit;    /* How many may be lent at once. It falls when memory is short. */
    uint32_t lent;
    uint32_t waiting;
    uint32_t returns; /* Lanes that came back since the last failure or the last rise of `limit`. */
    bool reserved;    /* For the one borrower that asked to be alone. */
} lane_queue;

typedef struct lane_usage {
    uint32_t limit, lent, waiting;
} lane_usage;

/* `capacity` is brought into the range from 1 to MAX_LANES. */
void lanes_init(lane_queue *q, const splug_table *table, uint32_t capacity);
void lanes_free(lane_queue *q);

/* Waits for a lane, and gives NULL if `progress` cancels. */
device_lane *lanes_take(lane_queue *q, lane_use use, const progress_hook *progress);
void lanes_put_back(lane_queue *q, device_lane *lane);

/* Postpones the next rise of the limit and, after a `shortage` of memory, lowers the limit by one.
 * Gives the new limit if it fell, and otherwise 0. */
uint32_t lanes_note_failure(lane_queue *q, bool shortage);

/* Borrows each lane that exists and is idle for the length of `visit`, one at a time. The others
 * can be lent meanwhile. */
typedef void (*lane_visitor)(const lane_queue *q, device_lane *lane, const void *argument);
void lanes_visit_idle(lane_queue *q, lane_visitor visit, const void *argument);

/* Destroys the lanes that are not lent, which wipes them, and lifts the limit again. */
void lanes_trim(lane_queue *q);

lane_usage lanes_usage(lane_queue *q);

/* These two are for the lane's borrower. lane_attach frees an earlier attachment. */
void lane_attach(const lane_queue *q, device_lane *lane, lane_attachment attachment);
void lane_destroy(const lane_queue *q, device_lane *lane);

#endif
