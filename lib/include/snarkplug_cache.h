/* A cache of loaded keys and circuits, for programs that name them afresh for each proof.
 *
 * A file is known by its device, inode, size and times, so a replaced file is loaded anew, as is a
 * key whose .zkey.opt has come, gone or been replaced. A buffer is known by all of its bytes, which
 * are compared with the cache's own copy. Callers that miss together share one load. The least
 * recently used keys make room, but never while they are in use. A key that finds no room still
 * serves its caller, and is then unloaded.
 *
 * A circuit is treated as a key in all of this, and in the limits and counts, where it has the size
 * of its .wasm. Each release of it also counts its tape and the memory that it keeps for its next
 * witnesses, for which other idle entries make room.
 *
 * The rules at the top of snarkplug.h apply, and any number of threads share a cache.
 */
#ifndef SNARKPLUG_CACHE_H
#define SNARKPLUG_CACHE_H

#include "snarkplug.h"
#include "snarkplug_witness.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct snarkplug_cache snarkplug_cache;

typedef struct snarkplug_cache_options {
    uint64_t size;
    /* Bounds the sum of the kept .zkeys' sizes, as "8G"; "0" keeps none. NULL takes
     * SNARKPLUG_KEY_CACHE or, if that is unset, a quarter of the memory. At most 64 are kept. */
    const char *limit;
} snarkplug_cache_options;

/* `options` may be NULL. The cache is closed before its engine. */
SNARKPLUG_API snarkplug_status snarkplug_cache_open(snarkplug_engine *engine,
                                                    const snarkplug_cache_options *options,
                                                    snarkplug_cache **cache,
                                                    snarkplug_error *error);

/* Unloads every key. No job, call or acquired key may still be using the cache. */
SNARKPLUG_API void snarkplug_cache_close(snarkplug_cache *cache);

/* snarkplug_prove with the key at `zkey`. A key is first loaded for one proof. If it comes back, it
 * is loaded again with SNARKPLUG_KEY_OFTEN. The call tries once more if the file changed under it,
 * or if memory ran out and idle keys could be unloaded. Progress does not run during a load. */
SNARKPLUG_API snarkplug_status snarkplug_cache_prove(snarkplug_cache *cache,
                                                     const snarkplug_source *zkey,
                                                     const snarkplug_prove_args *args,
                                                     snarkplug_proof **proof,
                                                     snarkplug_error *error);

/* Gives the key at `zkey`, loaded with SNARKPLUG_KEY_OFTEN, and counts a reference to it. The key
 * stays loaded until each reference has gone to snarkplug_cache_release; never free it yourself. */
SNARKPLUG_API snarkplug_status snarkplug_cache_acquire(snarkplug_cache *cache,
                                                       const snarkplug_source *zkey,
                                                       snarkplug_key **key, snarkplug_error *error);
SNARKPLUG_API void snarkplug_cache_release(snarkplug_cache *cache, snarkplug_key *key);

/* The same two for the circuit at `wasm`, which is loaded with no flags. */
SNARKPLUG_API snarkplug_status snarkplug_cache_acquire_circuit(snarkplug_cache *cache,
                                                               const snarkplug_source *wasm,
                                                               snarkplug_circuit **circuit,
                                                               snarkplug_error *error);
SNARKPLUG_API void snarkplug_cache_release_circuit(snarkplug_cache *cache,
                                                   snarkplug_circuit *circuit);

/* Unloads the keys that are not in use, and returns how many there were. */
SNARKPLUG_API uint64_t snarkplug_cache_trim(snarkplug_cache *cache);

typedef struct snarkplug_cache_info {
    uint64_t size;
    uint64_t limit; /* In bytes. */
    uint64_t bytes; /* Of the kept keys. */
    uint64_t keys;
    uint64_t hits;
    uint64_t misses;
} snarkplug_cache_info;

/* Waits for no load and no proof. */
SNARKPLUG_API snarkplug_status snarkplug_cache_describe(snarkplug_cache *cache,
                                                        snarkplug_cache_info *info,
                                                        snarkplug_error *error);

#ifdef __cplusplus
}
#endif

#endif
