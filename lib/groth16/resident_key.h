/* A key on the devices of one plugin. Either each device holds a replica and a proof takes one of
 * them, or the key is split: each device holds one shard, and a proof takes them all.
 *
 * An optimized key does not load the plain bases C and H until a proof needs them. They then go
 * into a *plain twin*: a resident key that borrows everything else from the optimized one. */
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

    struct resident_key *lender;   /* Of a twin: the key that owns it. */
    struct resident_key *twins[2]; /* Of an optimized key: without tables, and with them. */
    atomic_uint users;             /* The calls that hold it. */
    atomic_bool retiring;          /* A twin has taken its place, and calls are still leaving. */

    uint32_t count;
    key_shard shards[]; /* In the order of the group's devices. */
} resident_key;

/* Loads the key on each device of the group that is not lost, all at once. `optimized` may be NULL,
 * and is ignored where the plugin lacks the extension "derivative". */
snarkplug_status resident_key_load(const zkey *key, const optimized_bases *optimized,
                                   const row_index *rows, device_group *group, key_plan plan,
                                   resident_key **loaded, snarkplug_error *error);

/* Frees a key together with its twins, or a twin together with its lender. */
void resident_key_free(resident_key *r);

static inline bool resident_key_is_optimized(const resident_key *r)
{
    return r->shards[0].optimized != NULL;
}

/* Gives a twin of an optimized key, and loads it if this is the first time. Its shards are in the
 * lender's order. One thread at a time may call this. */
snarkplug_status resident_key_twin(resident_key *r, bool with_tables, resident_key **twin,
                                   snarkplug_error *error);

/* Frees the bases that only an optimized key's own proofs use, once a twin has taken its place and
 * it has no users. */
void resident_key_retire(resident_key *r);

/* The shards for one proof, as a pointer to the first of `*count`. These are all the shards of a
 * split key. Otherwise it is the replica on the least busy device, and a lost one comes last. */
const key_shard *resident_key_choose(resident_key *r, uint32_t *count);

/* Whether choosing again would avoid every lost device. */
bool resident_key_usable(const resident_key *r);

#endif
