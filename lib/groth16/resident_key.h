/* A key on the devices of one plugin. Either each device holds a replica and a proof takes one of
 * them, or the key is split: each device holds one shard, and a proof takes them all. */
#ifndef LIB_GROTH16_RESIDENT_KEY_H
#define LIB_GROTH16_RESIDENT_KEY_H

#include "lib/engine/device_group.h"
#include "lib/groth16/shard.h"

/* Which part of the key this process holds, and how. */
typedef struct key_plan {
    uint32_t index, count; /* Among processes; 0 of 1 except under MPI. */
    bool often;            /* Tables are worth making. */
    bool split;
} key_plan;

typedef struct resident_key {
    device_group *group;
    bool split;
    thread_pool *workers; /* A thread for each shard of a split key; otherwise NULL. */
    atomic_uint turn;
    uint32_t count;
    key_shard shards[]; /* In the order of the group's devices. */
} resident_key;

/* Loads the key on each device of the group that is not lost, all at once. */
snarkplug_status resident_key_load(const zkey *key, const row_index *rows, device_group *group,
                                   key_plan plan, resident_key **loaded, snarkplug_error *error);
void resident_key_free(resident_key *r);

/* The shards for one proof, as a pointer to the first of `*count`. These are all the shards of a
 * split key. Otherwise it is the replica on the least busy device, and a lost one comes last. */
const key_shard *resident_key_choose(resident_key *r, uint32_t *count);

/* Whether choosing again would avoid every lost device. */
bool resident_key_usable(const resident_key *r);

#endif
