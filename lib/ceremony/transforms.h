/* Has a plugin compute runs of a ceremony's transforms. */
#ifndef LIB_CEREMONY_TRANSFORMS_H
#define LIB_CEREMONY_TRANSFORMS_H

#include "lib/ceremony/plan.h"
#include "lib/engine/engine.h"

typedef struct transform_order {
    const ptau *file;
    const transform_run *runs;
    size_t run_count;
    uint8_t *output; /* Takes each run at its offset less `output_offset`. */
    uint64_t output_offset;
    progress_hook progress; /* Counts in the runs' cost. */
} transform_order;

/* Starts the devices that suit a file of this size. */
snarkplug_status transforms_start(snarkplug_engine *engine, const ptau *file, device_group **group,
                                  snarkplug_error *error);

/* Computes the runs in one call on device `index` of the group, or again on the CPU where the
 * engine falls back. A section's largest transform checks all its points, and a bad one is refused
 * by section and index. */
snarkplug_status transforms_run(snarkplug_engine *engine, device_group *group, uint32_t index,
                                const transform_order *order, snarkplug_error *error);

/* Refuses point `index` of section `type`, unless it is in its group. */
snarkplug_status check_ptau_point(const ptau *file, uint32_t type, uint64_t index,
                                  snarkplug_error *error);

#endif
