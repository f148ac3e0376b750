/* Keeps keys loaded between calls that name a key afresh each time.
 *
 * A key is first loaded for one proof. When it comes back after that, it is loaded again with its
 * tables. Callers that miss together share one load. The least recently used keys make room, but
 * never under a call; a key that finds no room is proved without being kept. */
#ifndef APPS_RAPIDSNARK_KEY_CACHE_H
#define APPS_RAPIDSNARK_KEY_CACHE_H

#include "lib/base/error.h"
#include "support/pool.h"

/* Each cached file holds a descriptor. */
enum { MAX_CACHED_KEYS = 64 };

typedef struct key_cache key_cache;

/* `limit` bounds the sum of the cached .zkeys' sizes. The engine and the pool, which copies and
 * compares buffers, are borrowed. NULL when memory runs out. */
key_cache *key_cache_create(snarkplug_engine *engine, thread_pool *pool, uint64_t limit);

/* In: no call is running. */
void key_cache_free(key_cache *cache);

/* snarkplug_prove with the key at `zkey`. Any number of threads may call this and the next two. */
snarkplug_status key_cache_prove(key_cache *cache, const snarkplug_source *zkey,
                                 const snarkplug_prove_args *args, snarkplug_proof **proof,
                                 snarkplug_error *error);

/* Unloads the keys that no call is using, and returns how many there were. */
size_t key_cache_drop_idle(key_cache *cache);

/* Fills the three key_cache_ fields. */
void key_cache_describe(key_cache *cache, snarkplug_health *health);

#endif
