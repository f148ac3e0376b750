/* The cache of snarkplug_cache.h: a list of entries under one lock, which is released while a key
 * is compared, loaded, used or freed. What this file says of keys holds for circuits too. */
#include "lib/cache/cache.h"

#include "lib/base/parse.h"
#include "lib/base/sized.h"
#include "lib/cache/identity.h"
#include "lib/engine/engine.h"
#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each kept file holds a descriptor, and the cache keeps at most this fraction of the process's, or
 * twice that with .zkey.opt files. A call opens up to SPARE_DESCRIPTORS more: the key, the witness,
 * a plugin and its kernels. */
enum { MAX_CACHED_KEYS = 64, DESCRIPTOR_DIVISOR = 4, SPARE_DESCRIPTORS = 4 };

/* By default the cache takes this fraction of the memory. A caller that passes buffers holds a key
 * once or twice more itself. */
enum { DEFAULT_MEMORY_DIVISOR = 4 };

/* While `loading` is set, one call owns `copy` and the key. A key with tables is never loaded
 * again. The cache's lock guards all else. */
typedef struct cache_entry {
    TAILQ_ENTRY(cache_entry) link;
    uint64_t serial;      /* Grows with each new entry. */
    uint64_t bytes;       /* Of the file or buffer. */
    uint64_t extra_bytes; /* What its kind measured at the last release. */
    struct stat file;
    struct stat optimized;   /* The key's .zkey.opt, or zeros. */
    void *copy;              /* Of a buffer. */
    const cached_kind *kind; /* NULL for a key. */
    void *loaded;
    unsigned references; /* They keep the entry from being freed. */
    unsigned provers;    /* Those of them that are in snarkplug_prove, which a load waits for. */
    bool kept;           /* It found room, and counts against the limits. */
    bool loading;
    bool has_proved;
    bool has_tables;
    bool stale; /* No call finds it any more, and its last reference frees it. */
    bool is_buffer;
    char path[]; /* Of a file. */
} cache_entry;

typedef TAILQ_HEAD(cache_entries, cache_entry) cache_entries;

struct snarkplug_cache {
    snarkplug_engine *engine;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* A load or a proof has ended. */
    cache_entries entries;  /* The least recently used first. */
    cache_entries evicted;  /* To be freed as soon as the lock is released. */
    uint64_t last_serial;
    snarkplug_cache_info info;
};

/* The key that a call asks for. */
typedef struct wanted_key {
    const cached_kind *kind;
    const snarkplug_source *source;
    struct stat file, optimized;
    uint64_t bytes;  /* 0 for a path that is no regular file, which is never kept. */
    bool long_lived; /* The key is used after the call returns. */
} wanted_key;

/* ---- Evicting. The lock is held. -------------------------------------------------------- */

/* Takes an entry out at once if it is idle, and otherwise when it becomes so. */
static void evict(snarkplug_cache *cache, cache_entry *e)
{
    e->stale = true;
    if (e->references > 0)
        return;
    TAILQ_REMOVE(&cache->entries, e, link);
    TAILQ_INSERT_TAIL(&cache->evicted, e, link);
    if (e->kept) {
        cache->info.keys--;
        cache->info.bytes -= e->bytes + e->extra_bytes;
    }
}

static void drop_reference(snarkplug_cache *cache, cache_entry *e)
{
    if (--e->references == 0 && e->stale)
        evict(cache, e);
}

/* Evicts idle keys, the oldest first, until at most `keys` and `bytes` are left. */
static void evict_down_to(snarkplug_cache *cache, uint64_t keys, uint64_t bytes)
{
    for (cache_entry *e = TAILQ_FIRST(&cache->entries), *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        if (e->references == 0 && (cache->info.keys > keys || cache->info.bytes > bytes))
            evict(cache, e);
    }
}

static bool same_files(const cache_entry *e, const wanted_key *wanted)
{
    return same_file_version(&e->file, &wanted->file) &&
           same_file_version(&e->optimized, &wanted->optimized);
}

/* An older version of the file would hold on to its disk space and its device memory. */
static void evict_older_versions(snarkplug_cache *cache, const wanted_key *wanted)
{
    for (cache_entry *e = TAILQ_FIRST(&cache->entries), *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        if (e->is_buffer || same_files(e, wanted))
            continue;
        const bool rewritten =
            same_inode(&e->file, &wanted->file) && !same_file_version(&e->file, &wanted->file);
        if (rewritten || strcmp(e->path, wanted->source->path) == 0)
            evict(cache, e);
    }
}

/* Counts what an entry has grown to, and makes room for that. The entry itself is in use and stays,
 * even past the limit: a circuit that lost its place for having a tape would be traced for ever. */
static void count_growth(snarkplug_cache *cache, cache_entry *e)
{
    cache->info.bytes -= e->extra_bytes;
    e->extra_bytes = e->kind->extra_bytes(e->loaded);
    cache->info.bytes += e->extra_bytes;
    evict_down_to(cache, MAX_CACHED_KEYS, cache->info.limit);
}

static void free_key(void *key)
{
    snarkplug_key_free(key);
}

static void unlock_and_free_evicted(snarkplug_cache *cache)
{
    cache_entry *e = TAILQ_FIRST(&cache->evicted);
    TAILQ_INIT(&cache->evicted);
    pthread_mutex_unlock(&cache->lock);
    for (cache_entry *next = NULL; e; e = next) {
        next = TAILQ_NEXT(e, link);
        (e->kind ? e->kind->free : free_key)(e->loaded);
        buffer_free(e->copy, e->bytes);
        free(e);
    }
}

/* ---- Finding and loading. The lock is held, and released for what is slow. -------------- */

/* The oldest entry after `serial` that may be the wanted key. */
static cache_entry *next_candidate(const snarkplug_cache *cache, const wanted_key *wanted,
                                   uint64_t serial)
{
    cache_entry *oldest = NULL;
    for (cache_entry *e = TAILQ_FIRST(&cache->entries); e; e = TAILQ_NEXT(e, link)) {
        const bool alike = wanted->source->data ? e->is_buffer && e->bytes == wanted->bytes
                                                : !e->is_buffer && same_files(e, wanted);
        if (alike && e->kind == wanted->kind && !e->stale && e->serial > serial &&
            (!oldest || e->serial < oldest->serial))
            oldest = e;
    }
    return oldest;
}

static bool wait_for_load(snarkplug_cache *cache, const cache_entry *e)
{
    while (e->loading)
        pthread_cond_wait(&cache->changed, &cache->lock);
    return e->loaded != NULL;
}

/* Gives a reference to the wanted entry, or NULL. The search goes by serial number, to take in the
 * entries that others add during a comparison. `came_back` says that the key had made a proof
 * before this call arrived. */
static cache_entry *find_entry(snarkplug_cache *cache, const wanted_key *wanted, bool *came_back)
{
    cache_entry *e = NULL;
    for (uint64_t serial = 0; (e = next_candidate(cache, wanted, serial));) {
        serial = e->serial;
        e->references++;
        *came_back = e->has_proved;
        bool found = wait_for_load(cache, e);
        if (found && e->is_buffer) {
            unlock_and_free_evicted(cache);
            found = buffers_equal(cache->engine->pool, e->copy, wanted->source->data, e->bytes);
            pthread_mutex_lock(&cache->lock);
        }
        if (found && wait_for_load(cache, e))
            break;
        drop_reference(cache, e);
    }
    return e;
}

static uint64_t most_keys(const wanted_key *wanted)
{
    struct rlimit files;
    if (wanted->source->data || getrlimit(RLIMIT_NOFILE, &files) != 0)
        return MAX_CACHED_KEYS;
    return MAX(1, MIN(files.rlim_cur / DESCRIPTOR_DIVISOR, MAX_CACHED_KEYS));
}

/* Gives a reference to a new entry, or NULL when memory runs out. An entry that finds no room is
 * stale from the start. */
static cache_entry *add_entry(snarkplug_cache *cache, const wanted_key *wanted)
{
    const char *path = wanted->source->data ? "" : wanted->source->path;
    const size_t path_bytes = strlen(path) + 1;
    cache_entry *e = malloc(sizeof *e + path_bytes);
    if (!e)
        return NULL;
    snarkplug_cache_info *info = &cache->info;
    bool kept = wanted->bytes > 0 && wanted->bytes <= info->limit;
    if (kept) {
        const uint64_t keys = most_keys(wanted);
        evict_down_to(cache, keys - 1, info->limit - wanted->bytes);
        kept = info->keys < keys && info->bytes <= info->limit - wanted->bytes;
    }
    *e = (cache_entry){.serial = ++cache->last_serial,
                       .bytes = wanted->bytes,
                       .file = wanted->file,
                       .optimized = wanted->optimized,
                       .kind = wanted->kind,
                       .references = 1,
                       .kept = kept,
                       .stale = !kept,
                       .is_buffer = wanted->source->data != NULL};
    memcpy(e->path, path, path_bytes);
    TAILQ_INSERT_TAIL(&cache->entries, e, link);
    if (kept) {
        info->keys++;
        info->bytes += e->bytes;
    }
    return e;
}

/* Loads an entry's key, in place of the one that it may have. */
static snarkplug_status load_entry(snarkplug_cache *cache, cache_entry *e, const wanted_key *wanted,
                                   bool with_tables, snarkplug_error *error)
{
    e->loading = true;
    e->has_tables = with_tables;
    while (e->provers > 0)
        pthread_cond_wait(&cache->changed, &cache->lock);
    snarkplug_key *key = e->loaded;
    e->loaded = NULL;
    unlock_and_free_evicted(cache);
    /* A .zkey.opt that the first load gave up is not tried again. */
    snarkplug_key_info first_load = {.size = sizeof first_load, .optimized = 1};
    if (key)
        (void)snarkplug_key_describe(key, &first_load, NULL);
    snarkplug_key_free(key);
    key = NULL;
    void *other = NULL;

    snarkplug_key_args args = {.size = sizeof args,
                               .zkey = *wanted->source,
                               .flags = with_tables ? SNARKPLUG_KEY_OFTEN : 0};
    if (!first_load.optimized)
        args.flags |= SNARKPLUG_KEY_PLAIN;
    /* Only an acquired key that is not kept needs the loader's own copy of a buffer. */
    if (e->kept || !wanted->long_lived)
        args.flags |= SNARKPLUG_KEY_BORROW;
    snarkplug_status status = SNARKPLUG_OK;
    if (e->kept && e->is_buffer) {
        if (!e->copy)
            e->copy = buffer_copy(cache->engine->pool, wanted->source->data, e->bytes);
        args.zkey.data = e->copy;
        status = e->copy ? SNARKPLUG_OK : FAIL_MEMORY(error);
    }
    if (status == SNARKPLUG_OK)
        status = e->kind ? e->kind->load(cache->engine, &args.zkey, &other, error)
                         : snarkplug_key_load(cache->engine, &args, &key, error);
    struct stat now;
    const bool replaced =
        !e->is_buffer && (stat(args.zkey.path, &now) != 0 || !same_file_version(&now, &e->file));

    pthread_mutex_lock(&cache->lock);
    e->loaded = e->kind ? other : key;
    e->stale |= status != SNARKPLUG_OK || replaced;
    e->loading = false;
    pthread_cond_broadcast(&cache->changed);
    return status;
}

/* Takes the lock, which stays held whatever the status, and gives a reference to the loaded key. */
static snarkplug_status lock_and_get(snarkplug_cache *cache, wanted_key wanted, cache_entry **entry,
                                     snarkplug_error *error)
{
    const snarkplug_source *source = wanted.source;
    if (source->data)
        wanted.bytes = source->bytes;
    else if (stat(source->path, &wanted.file) == 0 && S_ISREG(wanted.file.st_mode))
        wanted.bytes = (uint64_t)wanted.file.st_size;
    if (!source->data && !wanted.kind && cache->engine->settings.optimized)
        wanted.optimized = optimized_file_of(source->path);

    pthread_mutex_lock(&cache->lock);
    if (!source->data)
        evict_older_versions(cache, &wanted);
    bool came_back = false;
    cache_entry *e = find_entry(cache, &wanted, &came_back);
    const bool hit = e != NULL;
    ++*(hit ? &cache->info.hits : &cache->info.misses);
    if (!hit && !(e = add_entry(cache, &wanted)))
        return FAIL_MEMORY(error);

    const bool wants_tables = wanted.long_lived || (hit && came_back);
    if (!hit || (wants_tables && !e->has_tables)) {
        const snarkplug_status status = load_entry(cache, e, &wanted, wants_tables, error);
        if (status != SNARKPLUG_OK) {
            drop_reference(cache, e);
            return status;
        }
    }
    TAILQ_REMOVE(&cache->entries, e, link);
    TAILQ_INSERT_TAIL(&cache->entries, e, link);
    *entry = e;
    return SNARKPLUG_OK;
}

/* ---- The public calls ------------------------------------------------------------------- */

static snarkplug_status check_cache(const snarkplug_cache *cache, snarkplug_error *error)
{
    if (!cache)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "cache is NULL");
    return engine_check(cache->engine, error);
}

static snarkplug_status check_lookup(const snarkplug_cache *cache, const char *role,
                                     const snarkplug_source *source, snarkplug_error *error)
{
    if (!source || (!source->path && !source->data))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s has neither a path nor data", role);
    return check_cache(cache, error);
}

snarkplug_status snarkplug_cache_open(snarkplug_engine *engine,
                                      const snarkplug_cache_options *options,
                                      snarkplug_cache **cache, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!cache)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "cache is NULL");
    *cache = NULL;
    TRY(engine_check(engine, error));
    snarkplug_cache_options own = {0};
    if (options)
        TRY(sized_read(&own, sizeof own, options, "options", error));
    uint64_t limit = 0;
    const char *variable = getenv("SNARKPLUG_KEY_CACHE");
    if (own.limit)
        TRY(parse_bytes("options->limit", own.limit, &limit, error));
    else if (variable && *variable)
        TRY(parse_bytes("SNARKPLUG_KEY_CACHE", variable, &limit, error));
    else
        limit = usable_memory() / DEFAULT_MEMORY_DIVISOR;

    snarkplug_cache *made = malloc(sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (snarkplug_cache){.engine = engine,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER,
                              .entries = TAILQ_HEAD_INITIALIZER(made->entries),
                              .evicted = TAILQ_HEAD_INITIALIZER(made->evicted),
                              .info.limit = limit};
    *cache = made;
    return SNARKPLUG_OK;
}

void snarkplug_cache_close(snarkplug_cache *cache)
{
    snarkplug_error ignored;
    if (check_cache(cache, &ignored) != SNARKPLUG_OK)
        return;
    snarkplug_cache_trim(cache);
    pthread_cond_destroy(&cache->changed);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static snarkplug_status prove_once(snarkplug_cache *cache, const snarkplug_source *zkey,
                                   const snarkplug_prove_args *args, snarkplug_proof **proof,
                                   snarkplug_error *error)
{
    cache_entry *e = NULL;
    snarkplug_status status = lock_and_get(cache, (wanted_key){.source = zkey}, &e, error);
    if (status == SNARKPLUG_OK) {
        e->provers++;
        unlock_and_free_evicted(cache);
        status = snarkplug_prove(e->loaded, args, proof, error);
        pthread_mutex_lock(&cache->lock);
        e->provers--;
        e->has_proved |= status == SNARKPLUG_OK;
        e->stale |= status == SNARKPLUG_FILE_CHANGED;
        pthread_cond_broadcast(&cache->changed);
        drop_reference(cache, e);
    }
    unlock_and_free_evicted(cache);
    return status;
}

static bool short_of_descriptors(void)
{
    int spare[SPARE_DESCRIPTORS];
    int count = 0;
    while (count < SPARE_DESCRIPTORS && (spare[count] = open("/", O_PATH | O_CLOEXEC)) >= 0)
        count++;
    const bool shortage = count < SPARE_DESCRIPTORS && (errno == EMFILE || errno == ENFILE);
    while (count > 0)
        close(spare[--count]);
    return shortage;
}

/* Whether a call that ended in `status` may succeed a second time. */
static bool prepare_retry(snarkplug_cache *cache, snarkplug_status status)
{
    const bool not_opened = status == SNARKPLUG_IO_FAILED || status == SNARKPLUG_NO_PLUGIN;
    const bool shortage =
        status == SNARKPLUG_OUT_OF_MEMORY || (not_opened && short_of_descriptors());
    return status == SNARKPLUG_FILE_CHANGED || (shortage && snarkplug_cache_trim(cache) > 0);
}

snarkplug_status snarkplug_cache_prove(snarkplug_cache *cache, const snarkplug_source *zkey,
                                       const snarkplug_prove_args *args, snarkplug_proof **proof,
                                       snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!proof)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof is NULL");
    *proof = NULL;
    TRY(check_lookup(cache, "the key", zkey, error));
    const snarkplug_status status = prove_once(cache, zkey, args, proof, error);
    return prepare_retry(cache, status) ? prove_once(cache, zkey, args, proof, error) : status;
}

static snarkplug_status acquire_once(snarkplug_cache *cache, wanted_key wanted, void **loaded,
                                     snarkplug_error *error)
{
    cache_entry *e = NULL;
    const snarkplug_status status = lock_and_get(cache, wanted, &e, error);
    if (status == SNARKPLUG_OK)
        *loaded = e->loaded;
    unlock_and_free_evicted(cache);
    return status;
}

snarkplug_status cache_acquire(snarkplug_cache *cache, const cached_kind *kind,
                               const snarkplug_source *source, void **loaded,
                               snarkplug_error *error)
{
    TRY(check_lookup(cache, kind ? kind->role : "the key", source, error));
    const wanted_key wanted = {.kind = kind, .source = source, .long_lived = true};
    const snarkplug_status status = acquire_once(cache, wanted, loaded, error);
    return prepare_retry(cache, status) ? acquire_once(cache, wanted, loaded, error) : status;
}

void cache_release(snarkplug_cache *cache, const void *loaded)
{
    snarkplug_error ignored;
    if (!loaded || check_cache(cache, &ignored) != SNARKPLUG_OK)
        return;
    pthread_mutex_lock(&cache->lock);
    cache_entry *e = TAILQ_FIRST(&cache->entries);
    while (e && e->loaded != loaded)
        e = TAILQ_NEXT(e, link);
    if (e && e->references > 0) {
        if (e->kind && !e->stale)
            count_growth(cache, e);
        drop_reference(cache, e);
    }
    unlock_and_free_evicted(cache);
}

snarkplug_status snarkplug_cache_acquire(snarkplug_cache *cache, const snarkplug_source *zkey,
                                         snarkplug_key **key, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!key)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "key is NULL");
    void *loaded = NULL;
    const snarkplug_status status = cache_acquire(cache, NULL, zkey, &loaded, error);
    *key = loaded;
    return status;
}

void snarkplug_cache_release(snarkplug_cache *cache, snarkplug_key *key)
{
    cache_release(cache, key);
}

uint64_t snarkplug_cache_trim(snarkplug_cache *cache)
{
    snarkplug_error ignored;
    if (check_cache(cache, &ignored) != SNARKPLUG_OK)
        return 0;
    pthread_mutex_lock(&cache->lock);
    const uint64_t before = cache->info.keys;
    evict_down_to(cache, 0, 0);
    const uint64_t unloaded = before - cache->info.keys;
    unlock_and_free_evicted(cache);
    return unloaded;
}

snarkplug_status snarkplug_cache_describe(snarkplug_cache *cache, snarkplug_cache_info *info,
                                          snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_cache(cache, error));
    pthread_mutex_lock(&cache->lock);
    const snarkplug_cache_info own = cache->info;
    pthread_mutex_unlock(&cache->lock);
    return sized_write(info, &own, sizeof own, "info", error);
}
