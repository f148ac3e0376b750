/* The process's one engine and key cache, since rapidsnark's interface has no handle for them. */
#ifndef APPS_RAPIDSNARK_SERVICE_H
#define APPS_RAPIDSNARK_SERVICE_H

#include "lib/base/error.h"

#include <snarkplug_cache.h>

typedef struct service {
    snarkplug_engine *engine;
    snarkplug_cache *cache;
} service;

/* Reads the variables at the first call that succeeds. The service lasts until the process ends,
 * and the child of a fork starts its own. */
snarkplug_status service_get(service *s, snarkplug_error *error);

#endif
