#include "apps/rapidsnark/key_cache.h"

#include "apps/rapidsnark/key_identity.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

/* While `loading`, one call owns `key` and `copy`; after it they do not change until the next load,
 * which first waits for those that prove. The cache's lock guards all else. */
typedef struct entry {
    TAILQ_ENTRY(entry) link;
    uint64_t serial; /* Grows with each new entry. */
    uint64_t bytes;
    char *path; /* NULL for a buffer. */
    struct stat file;
    void *copy;
    snarkplug_key *key;
    unsigned holders; /* Calls that keep it from being freed. */
    unsigned provers; /* Those of them that are using `key`. */
    bool loading;
    bool has_proved;
    bool has_tables;
    bool stale; /* No call finds it any more, and its last holder frees it. */
} entry;

typedef TAILQ_HEAD(entry_list, entry) entry_list;

struct key_cache {
    snarkplug_engine *engine;
    thread_pool *pool;
    uint64_t limit;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    entry_list entries; /* The least recently used first. */
    size_t count;
    uint64_t bytes;
    uint64_t last_serial;
    uint64_t hits;
    uint64_t misses;
};

/* One call. */
typedef struct request {
    key_cache *cache;
    const snarkplug_source *zkey;
    struct stat file;
    uint64_t bytes;
    entry_list doomed; /* Taken out of the cache, to be freed outside its lock. */
} request;

key_cache *key_cache_create(snarkplug_engine *engine, thread_pool *pool, uint64_t limit)
{
    key_cache *cache = malloc(sizeof *cache);
    if (cache)
        *cache = (key_cache){.engine = engine,
                             .pool = pool,
                             .limit = limit,
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER,
                             .entries = TAILQ_HEAD_INITIALIZER(cache->entries)};
    return cache;
}

void key_cache_free(key_cache *cache)
{
    if (cache)
        key_cache_drop_idle(cache);
    free(cache);
}

/* Takes an entry out at once if it is idle, and else when it becomes so. */
static void retire(request *r, entry *e)
{
    e->stale = true;
    if (e->holders > 0)
        return;
    TAILQ_REMOVE(&r->cache->entries, e, link);
    TAILQ_INSERT_TAIL(&r->doomed, e, link);
    r->cache->count--;
    r->cache->bytes -= e->bytes;
}

static void release(request *r, entry *e)
{
    if (--e->holders == 0 && e->stale)
        retire(r, e);
}

static void unlock(request *r)
{
    pthread_mutex_unlock(&r->cache->lock);
    for (entry *e = TAILQ_FIRST(&r->doomed), *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        snarkplug_key_free(e->key);
        buffer_free(e->copy, e->bytes);
        free(e->path);
        free(e);
    }
    TAILQ_INIT(&r->doomed);
}

/* Unloads idle keys, the oldest first, until at most `count` keys and `bytes` are left. */
static void shrink(request *r, size_t count, uint64_t bytes)
{
    key_cache *cache = r->cache;
    for (entry *e = TAILQ_FIRST(&cache->entries), *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        if (e->holders == 0 && (cache->count > count || cache->bytes > bytes))
            retire(r, e);
    }
}

/* An older version of the file would hold on to its disk space and its device memory. */
static void retire_older_versions(request *r)
{
    for (entry *e = TAILQ_FIRST(&r->cache->entries), *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        if (e->path && !same_file_version(&e->file, &r->file) &&
            (same_inode(&e->file, &r->file) || strcmp(e->path, r->zkey->path) == 0))
            retire(r, e);
    }
}

/* The oldest entry after `serial` that may be the request's key. */
static entry *next_candidate(const request *r, uint64_t serial)
{
    entry *oldest = NULL;
    for (entry *e = TAILQ_FIRST(&r->cache->entries); e; e = TAILQ_NEXT(e, link)) {
        const bool alike = r->zkey->data ? !e->path && e->bytes == r->bytes
                                         : e->path && same_file_version(&e->file, &r->file);
        if (alike && !e->stale && e->serial > serial && (!oldest || e->serial < oldest->serial))
            oldest = e;
    }
    return oldest;
}

static bool wait_for_load(key_cache *cache, const entry *e)
{
    while (e->loading)
        pthread_cond_wait(&cache->changed, &cache->lock);
    return e->key != NULL;
}

/* Holds the request's entry, or gives NULL. The lock is let go during a comparison, so the search
 * goes by serial number, to take in the entries that others have added meanwhile. */
static entry *find(request *r, bool *came_back)
{
    key_cache *cache = r->cache;
    uint64_t serial = 0;
    for (entry *e = NULL; (e = next_candidate(r, serial)); release(r, e)) {
        serial = e->serial;
        e->holders++;
        *came_back = e->has_proved;
        bool found = wait_for_load(cache, e);
        if (found && r->zkey->data) {
            unlock(r);
            found = buffers_equal(cache->pool, e->copy, r->zkey->data, r->bytes);
            pthread_mutex_lock(&cache->lock);
        }
        if (found && wait_for_load(cache, e))
            return e;
    }
    return NULL;
}

/* Holds a new entry, or gives NULL where there is no room. */
static entry *insert(request *r)
{
    key_cache *cache = r->cache;
    if (r->bytes == 0 || r->bytes > cache->limit)
        return NULL;
    shrink(r, MAX_CACHED_KEYS - 1, cache->limit - r->bytes);
    if (cache->count == MAX_CACHED_KEYS || cache->bytes > cache->limit - r->bytes)
        return NULL;
    entry *e = malloc(sizeof *e);
    char *path = r->zkey->data ? NULL : strdup(r->zkey->path);
    if (!e || (!path && !r->zkey->data)) {
        free(e);
        free(path);
        return NULL;
    }
    *e = (entry){.serial = ++cache->last_serial,
                 .bytes = r->bytes,
                 .path = path,
                 .file = r->file,
                 .holders = 1};
    TAILQ_INSERT_TAIL(&cache->entries, e, link);
    cache->count++;
    cache->bytes += e->bytes;
    return e;
}

static snarkplug_status load_key(const request *r, const snarkplug_source *zkey, uint64_t flags,
                                 snarkplug_key **key, snarkplug_error *error)
{
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey = *zkey, .flags = flags | SNARKPLUG_KEY_BORROW};
    return snarkplug_key_load(r->cache->engine, &args, key, error);
}

/* Loads an entry's key, or loads it again with tables. The lock is let go meanwhile. */
static snarkplug_status load(request *r, entry *e, snarkplug_error *error)
{
    key_cache *cache = r->cache;
    e->loading = true;
    e->has_tables = e->key != NULL;
    while (e->provers > 0)
        pthread_cond_wait(&cache->changed, &cache->lock);
    const uint64_t flags = e->has_tables ? SNARKPLUG_KEY_OFTEN : 0;
    unlock(r);

    snarkplug_key_free(e->key);
    e->key = NULL;
    if (!e->path && !e->copy)
        e->copy = buffer_copy(cache->pool, r->zkey->data, e->bytes);
    const snarkplug_source zkey = {r->zkey->path, e->copy, e->bytes};
    const snarkplug_status status =
        e->path || e->copy ? load_key(r, &zkey, flags, &e->key, error) : FAIL_MEMORY(error);
    struct stat now;
    const bool replaced =
        e->path && (stat(r->zkey->path, &now) != 0 || !same_file_version(&now, &e->file));

    pthread_mutex_lock(&cache->lock);
    e->stale |= status != SNARKPLUG_OK || replaced;
    e->loading = false;
    pthread_cond_broadcast(&cache->changed);
    return status;
}

/* In and out: the lock is held. */
static snarkplug_status prove_on_entry(request *r, entry *e, const snarkplug_prove_args *args,
                                       snarkplug_proof **proof, snarkplug_error *error)
{
    key_cache *cache = r->cache;
    e->provers++;
    TAILQ_REMOVE(&cache->entries, e, link);
    TAILQ_INSERT_TAIL(&cache->entries, e, link);
    unlock(r);
    const snarkplug_status status = snarkplug_prove(e->key, args, proof, error);
    pthread_mutex_lock(&cache->lock);
    e->provers--;
    e->has_proved |= status == SNARKPLUG_OK;
    e->stale |= status == SNARKPLUG_FILE_CHANGED;
    pthread_cond_broadcast(&cache->changed);
    return status;
}

static snarkplug_status prove_uncached(const request *r, const snarkplug_prove_args *args,
                                       snarkplug_proof **proof, snarkplug_error *error)
{
    snarkplug_key *key = NULL;
    TRY(load_key(r, r->zkey, 0, &key, error));
    const snarkplug_status status = snarkplug_prove(key, args, proof, error);
    snarkplug_key_free(key);
    return status;
}

static snarkplug_status try_to_prove(key_cache *cache, const snarkplug_source *zkey,
                                     const snarkplug_prove_args *args, snarkplug_proof **proof,
                                     snarkplug_error *error)
{
    /* A path that is no regular file keeps a size of 0, and so is never cached. */
    request r = {.cache = cache, .zkey = zkey, .doomed = TAILQ_HEAD_INITIALIZER(r.doomed)};
    if (zkey->data)
        r.bytes = zkey->bytes;
    else if (stat(zkey->path, &r.file) == 0 && S_ISREG(r.file.st_mode))
        r.bytes = (uint64_t)r.file.st_size;

    pthread_mutex_lock(&cache->lock);
    if (!zkey->data)
        retire_older_versions(&r);
    bool came_back = false;
    entry *e = find(&r, &came_back);
    const bool needs_load = !e || (came_back && !e->has_tables);
    ++*(e ? &cache->hits : &cache->misses);
    if (!e && !(e = insert(&r))) {
        unlock(&r);
        return prove_uncached(&r, args, proof, error);
    }
    snarkplug_status status = needs_load ? load(&r, e, error) : SNARKPLUG_OK;
    if (status == SNARKPLUG_OK)
        status = prove_on_entry(&r, e, args, proof, error);
    release(&r, e);
    unlock(&r);
    return status;
}

snarkplug_status key_cache_prove(key_cache *cache, const snarkplug_source *zkey,
                                 const snarkplug_prove_args *args, snarkplug_proof **proof,
                                 snarkplug_error *error)
{
    const snarkplug_status status = try_to_prove(cache, zkey, args, proof, error);
    const bool again = status == SNARKPLUG_FILE_CHANGED ||
                       (status == SNARKPLUG_OUT_OF_MEMORY && key_cache_drop_idle(cache) > 0);
    return again ? try_to_prove(cache, zkey, args, proof, error) : status;
}

size_t key_cache_drop_idle(key_cache *cache)
{
    request r = {.cache = cache, .doomed = TAILQ_HEAD_INITIALIZER(r.doomed)};
    pthread_mutex_lock(&cache->lock);
    const size_t before = cache->count;
    shrink(&r, 0, 0);
    const size_t dropped = before - cache->count;
    unlock(&r);
    return dropped;
}

void key_cache_describe(key_cache *cache, snarkplug_health *health)
{
    pthread_mutex_lock(&cache->lock);
    health->key_cache_hits = cache->hits;
    health->key_cache_misses = cache->misses;
    health->key_cache_bytes = cache->bytes;
    pthread_mutex_unlock(&cache->lock);
}
