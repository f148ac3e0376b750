/* An engine inside the host: which plugin serves a piece of work, and what follows its failure. */
#ifndef LIB_ENGINE_ENGINE_H
#define LIB_ENGINE_ENGINE_H

#include "lib/engine/device.h"
#include "support/pool.h"

#include <math.h>
#include <sys/types.h>

/* One plugin with a context on each device asked for. Once ready, it lasts as long as the engine.
 */
typedef struct device_group {
    atomic_bool ready;
    plugin plugin;
    device *devices;
    uint32_t count;
    pthread_mutex_t starting;
} device_group;

/* Safe on a group that never started. */
void group_stop(device_group *group);

struct snarkplug_engine {
    settings settings;
    pid_t process;
    bool automatic;
    thread_pool *pool;              /* For the host's own short, parallel work. */
    device_group first;             /* The plugin named; CUDA under "auto". */
    device_group spare;             /* The CPU under "auto". */
    atomic_bool first_left;         /* For good: new work goes to the spare. */
    _Atomic(device_group *) latest; /* Where work was last sent. */
    atomic_uint_fast64_t keys, proofs, failures, retries, fallbacks;
    pthread_mutex_t note_lock;
    snarkplug_error note;
};

/* Refuses NULL, and an engine inherited through a fork. Public functions start with it. */
snarkplug_status engine_check(const snarkplug_engine *engine, snarkplug_error *error);

/* Gives the devices for a piece of work, and starts them if it must; any thread may ask.
 * `core_seconds` guesses what the work would cost the CPU plugin on one core, so that "auto" can
 * leave the GPU asleep for a small job. INFINITY asks for the fastest devices. */
snarkplug_status engine_start(snarkplug_engine *engine, double core_seconds, device_group **group,
                              snarkplug_error *error);

/* Work on `*group` has failed with `status` and `error`. Where --fallback allows, this logs why,
 * points `*group` at the CPU and returns SNARKPLUG_OK: do the work again there. Otherwise it
 * returns `status`. `starting` says that nothing has run yet, as when a key is being loaded. */
snarkplug_status engine_fall_back(snarkplug_engine *engine, snarkplug_status status, bool starting,
                                  device_group **group, snarkplug_error *error);

/* Takes down every idle lane, which wipes what past proofs left in it. */
void engine_wipe_lanes(snarkplug_engine *engine);

/* The host threads that the engine may use; at least 1. */
unsigned engine_threads(const snarkplug_engine *engine);

void engine_log(const snarkplug_engine *engine, uint32_t level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Logs a warning, unless it repeats the last, and keeps it for the health call. */
void engine_note(snarkplug_engine *engine, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
