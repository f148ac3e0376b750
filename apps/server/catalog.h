/* The circuits of a folder, and the thread that loads, warms, replaces and unloads them.
 *
 * A circuit is a name, and lasts as long as the catalog. An edition is what one set of its files
 * gave. A request holds its edition to the end, so a reload only changes what later requests get.
 */
#ifndef APPS_SERVER_CATALOG_H
#define APPS_SERVER_CATALOG_H

#include "apps/server/edition.h"
#include "apps/server/http.h"
#include "apps/server/metrics.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct served_circuit {
    struct served_circuit *_Atomic next;
    edition *current; /* NULL while it has no files. Read it with catalog_acquire. */
    /* These three belong to the thread that serves HTTP. */
    circuit_metrics metrics;
    http_budget bodies;
    uint64_t jobs;
    char name[];
} served_circuit;

typedef struct catalog {
    snarkplug_engine *engine;
    const char *folder;
    served_circuit *_Atomic circuits; /* The list only grows, so any thread may walk it. */
    atomic_bool ready;                /* The first load has ended, and every circuit is warm. */
    atomic_bool failed;               /* It has failed instead, and has said why. */
    atomic_bool stopping;
    _Atomic uint64_t reloads, load_failures;

    pthread_t loader;
    bool started;
    pthread_mutex_t lock; /* For what follows, each `current`, and the editions' references. */
    pthread_cond_t work_due;
    bool reload_wanted;
    edition *retired;
} catalog;

/* Starts loading in the background. catalog_close is safe after a failure and on a zeroed struct,
 * and comes after the last release. */
snarkplug_status catalog_open(catalog *c, snarkplug_engine *engine, const char *folder,
                              snarkplug_error *error);
void catalog_close(catalog *c);

/* Asks for the folder to be read again. None of these calls waits for a load. */
void catalog_reload(catalog *c);

/* NULL if no circuit has ever had the `length` bytes at `name` as its name. */
served_circuit *catalog_find(catalog *c, const char *name, size_t length);

/* The circuit's present edition, or NULL. Releasing NULL does nothing. */
edition *catalog_acquire(catalog *c, served_circuit *circuit);
void catalog_release(catalog *c, edition *e);

#endif
