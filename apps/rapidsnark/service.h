/* The process's one engine and key cache, since rapidsnark's interface has no handle for them. */
#ifndef APPS_RAPIDSNARK_SERVICE_H
#define APPS_RAPIDSNARK_SERVICE_H

#include "apps/rapidsnark/key_cache.h"

typedef struct service {
    snarkplug_engine *engine;
    thread_pool *pool;
    key_cache *cache;
} service;

/* Reads the variables at the first call that succeeds. The service lasts until the process ends,
 * and the child of a fork starts its own. */
snarkplug_status service_get(service *s, snarkplug_error *error);

#endif
