#include "apps/rapidsnark/service.h"

#include "lib/base/sized.h"
#include "lib/engine/settings.h"
#include "support/memory.h"

#include <pthread.h>
#include <snarkplug_rapidsnark.h>
#include <stdlib.h>

/* The cache's share of the memory by default. A caller that passes buffers holds a key once or
 * twice more itself. */
enum { DEFAULT_MEMORY_DIVISOR = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static service running;

/* The parent's threads are gone, and may have left any of its state half changed. */
static void forget_in_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    running = (service){0};
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_in_child);
}

static snarkplug_status start(service *s, snarkplug_error *error)
{
    uint64_t limit = usable_memory() / DEFAULT_MEMORY_DIVISOR;
    const char *text = getenv("SNARKPLUG_KEY_CACHE");
    if (text && *text)
        TRY(parse_bytes("SNARKPLUG_KEY_CACHE", text, &limit, error));
    uint64_t threads = 0;
    text = getenv("SNARKPLUG_THREADS");
    if (text && *text)
        TRY(parse_count("SNARKPLUG_THREADS", text, 0, MAX_THREADS, &threads, error));

    TRY(snarkplug_engine_open(NULL, &s->engine, error));
    s->pool = pool_create((unsigned)threads);
    s->cache = s->pool ? key_cache_create(s->engine, s->pool, limit) : NULL;
    if (s->cache)
        return SNARKPLUG_OK;
    pool_destroy(s->pool);
    snarkplug_engine_close(s->engine);
    return FAIL_MEMORY(error);
}

snarkplug_status service_get(service *s, snarkplug_error *error)
{
    static pthread_once_t watching = PTHREAD_ONCE_INIT;
    pthread_once(&watching, watch_forks);
    pthread_mutex_lock(&lock);
    const snarkplug_status status = running.cache ? SNARKPLUG_OK : start(&running, error);
    *s = running;
    pthread_mutex_unlock(&lock);
    return status;
}

snarkplug_status snarkplug_rapidsnark_health(snarkplug_health *health, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    service s;
    snarkplug_health own = {.size = sizeof own};
    TRY(service_get(&s, error));
    TRY(snarkplug_engine_health(s.engine, &own, error));
    key_cache_describe(s.cache, &own);
    return sized_write(health, &own, sizeof own, "health", error);
}

snarkplug_status snarkplug_rapidsnark_trim(snarkplug_error *error)
{
    ENSURE_ERROR(error);
    service s;
    TRY(service_get(&s, error));
    key_cache_drop_idle(s.cache);
    return snarkplug_engine_trim(s.engine, error);
}
