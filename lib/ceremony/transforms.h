/* Has a plugin compute levels of a .ptau's Lagrange sections, on a lane that the engine lends. */
#ifndef LIB_CEREMONY_TRANSFORMS_H
#define LIB_CEREMONY_TRANSFORMS_H

#include "lib/ceremony/plan.h"
#include "lib/engine/engine.h"

typedef struct transform_args {
    const ptau *file;
    const level_range *ranges;
    uint8_t *const *outputs; /* One for each range, with room for its bytes. */
    size_t count;
    progress_hook progress; /* Counts in the ranges' cost. */
} transform_args;

/* Starts the devices that suit a file of this size. */
snarkplug_status transforms_start(snarkplug_engine *engine, const ptau *file, device_group **group,
                                  snarkplug_error *error);

/* Waits in the queue of device `index` of the group, and computes the ranges there in one call.
 * Where the engine falls back, they are computed again on the CPU. A section's top level reads all
 * its points and so checks them; a bad one is refused by section and index. */
snarkplug_status transforms_run(snarkplug_engine *engine, device_group *group, uint32_t index,
                                const transform_args *args, snarkplug_error *error);

#endif
