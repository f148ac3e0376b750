/* A key on the devices of one plugin: whole on each, or split over them. */
#ifndef LIB_GROTH16_PLACEMENT_H
#define LIB_GROTH16_PLACEMENT_H

#include "lib/engine/engine.h"
#include "lib/groth16/share.h"

/* Which part of the key this process holds, and how. */
typedef struct placement_plan {
    uint32_t index, count;
    bool often;
    bool split;
} placement_plan;

typedef struct placement {
    device_group *group;
    bool split;
    thread_pool *runners; /* A thread for each share of a split key. */
    atomic_uint turn;
    uint32_t count;
    share shares[];
} placement;

/* Loads the key on each device of the group that is not lost, all at once. */
snarkplug_status placement_create(const zkey *key, const row_index *rows, device_group *group,
                                  placement_plan plan, placement **made, snarkplug_error *error);
void placement_free(placement *p);

/* The shares that compute one proof, and what each of them gave. */
typedef struct crew {
    const placement *placement;
    const share *shares;
    uint32_t count;
    proof_sums sums[MAX_DEVICES];
} crew;

/* Takes all the shares of a split key; otherwise the least busy device, a lost one last. */
void crew_choose(crew *c, placement *p);

/* Runs the shares at once. Only the calling thread reports progress. */
snarkplug_status crew_run(crew *c, const share_job *job, snarkplug_error *error);

/* Whether choosing again would give a crew with no lost device. */
bool placement_usable(const placement *p);

#endif
