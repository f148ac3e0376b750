/* An engine: which plugin serves a piece of work, and what follows when the work fails.
 *
 * It knows nothing of what the work is. Proofs and ceremonies alike ask engine_start for devices,
 * borrow lanes from them, and ask engine_fall_back what to do after a failure. Each layer uses only
 * those below it:
 *
 *     engine.c, selection.c, health.c    the public handle, and the choice between GPU and CPU
 *     device_group.c                     one plugin and its devices
 *     device.c                           one context, which lends lanes
 *     lanes.c                            the queue for those lanes
 *     loader.c, log.c, settings.c */
#ifndef LIB_ENGINE_ENGINE_H
#define LIB_ENGINE_ENGINE_H

#include "lib/engine/device_group.h"
#include "support/pool.h"

#include <math.h>
#include <sys/types.h>

struct snarkplug_engine {
    settings settings;
    logger log;
    pid_t process;
    bool automatic;                 /* The plugin is "auto". */
    thread_pool *pool;              /* For the host's own short, parallel work. */
    device_group primary;           /* The plugin named; CUDA under "auto". */
    device_group backup;            /* The CPU under "auto". */
    atomic_bool primary_abandoned;  /* For good: new work goes to the backup. */
    atomic_bool pinned;             /* By engine_pin. */
    _Atomic(device_group *) latest; /* Where work was last sent. */

    /* The calls that hold or make a witness, and the host memory that they are reckoned to need. */
    atomic_uint_fast64_t witness_calls, witness_bytes;

    /* The counts of snarkplug_health. */
    atomic_uint_fast64_t keys, proofs, retries, fallbacks, optimized_keys, optimized_dropped;
    atomic_uint_fast64_t failures[SNARKPLUG_STATUS_SLOTS];
};

/* Refuses NULL, and an engine inherited through a fork. Public functions start with it. */
snarkplug_status engine_check(const snarkplug_engine *engine, snarkplug_error *error);

/* Gives the devices for a piece of work, and starts them if it must; any thread may ask.
 * `core_seconds` guesses what the work would cost the CPU plugin on one core, so that "auto" can
 * leave the GPU asleep for a small job. INFINITY asks for the fastest devices. */
snarkplug_status engine_start(snarkplug_engine *engine, double core_seconds, device_group **group,
                              snarkplug_error *error);

/* Starts the fastest devices as engine_start does, and forbids any later fallback, so that all of a
 * benchmark's figures are those of one plugin. */
snarkplug_status engine_pin(snarkplug_engine *engine, device_group **group, snarkplug_error *error);

/* Work on `*group` has failed with `status` and `error`. Where --fallback allows, this logs why,
 * points `*group` at the CPU and returns SNARKPLUG_OK: do the work again there. Otherwise it
 * returns `status`. `starting` says that nothing has run yet, as when a key is being loaded. */
snarkplug_status engine_fall_back(snarkplug_engine *engine, snarkplug_status status, bool starting,
                                  device_group **group, snarkplug_error *error);

/* Destroys every idle lane, which wipes what past work left in it. */
void engine_wipe_lanes(snarkplug_engine *engine);

/* How many of the devices in use have a lane lent. It is quick, and calls no plugin. */
uint32_t engine_busy_devices(snarkplug_engine *engine);

/* Counts a proof that was asked for and not made, for the health call. */
void engine_count_failure(snarkplug_engine *engine, snarkplug_status status);

/* The host threads that the engine may use; at least 1. */
unsigned engine_threads(const snarkplug_engine *engine);

void engine_log(const snarkplug_engine *engine, uint32_t level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
