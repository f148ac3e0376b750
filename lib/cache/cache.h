/* Other things than keys in the cache of snarkplug_cache.h. The cache reaches their code only
 * through a cached_kind, so librapidsnark.a, which caches only keys, does not take it in. */
#ifndef LIB_CACHE_CACHE_H
#define LIB_CACHE_CACHE_H

#include <snarkplug_cache.h>

typedef struct cached_kind {
    const char *role; /* For messages, such as "the circuit". */
    /* What it makes keeps no pointer into the source. */
    snarkplug_status (*load)(snarkplug_engine *engine, const snarkplug_source *source,
                             void **loaded, snarkplug_error *error);
    void (*free)(void *loaded);
    /* The memory that it has gained by being used. The cache's lock is held. */
    uint64_t (*extra_bytes)(void *loaded);
} cached_kind;

/* As snarkplug_cache_acquire and snarkplug_cache_release. A NULL `kind` stands for a key. */
snarkplug_status cache_acquire(snarkplug_cache *cache, const cached_kind *kind,
                               const snarkplug_source *source, void **loaded,
                               snarkplug_error *error);
void cache_release(snarkplug_cache *cache, const void *loaded);

#endif
