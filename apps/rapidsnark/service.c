#include "apps/rapidsnark/service.h"

#include "lib/base/sized.h"

#include <pthread.h>
#include <snarkplug_rapidsnark.h>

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
    TRY(snarkplug_engine_open(NULL, &s->engine, error));
    const snarkplug_status status = snarkplug_cache_open(s->engine, NULL, &s->cache, error);
    if (status != SNARKPLUG_OK)
        snarkplug_engine_close(s->engine);
    return status;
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
    snarkplug_cache_info cache = {.size = sizeof cache};
    TRY(service_get(&s, error));
    TRY(snarkplug_engine_health(s.engine, &own, error));
    TRY(snarkplug_cache_describe(s.cache, &cache, error));
    own.key_cache_hits = cache.hits;
    own.key_cache_misses = cache.misses;
    own.key_cache_bytes = cache.bytes;
    return sized_write(health, &own, sizeof own, "health", error);
}

snarkplug_status snarkplug_rapidsnark_trim(snarkplug_error *error)
{
    ENSURE_ERROR(error);
    service s;
    TRY(service_get(&s, error));
    snarkplug_cache_trim(s.cache);
    return snarkplug_engine_trim(s.engine, error);
}
