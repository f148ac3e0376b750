/* Preparing powers of tau for phase 2: computing the four Lagrange sections of a .ptau.
 *
 * A worker thread for each device takes ranges of levels off one list, and the plugin writes their
 * points straight into the mapped output. Meanwhile the calling thread copies the other sections
 * and reports progress. The result is checked as lagrange.h describes before it takes its name. */
#ifndef LIB_CEREMONY_PREPARE_H
#define LIB_CEREMONY_PREPARE_H

#include "lib/ceremony/transforms.h"

typedef struct preparation preparation;

/* Workers elsewhere, such as on other machines, that take ranges too. */
typedef struct preparation_helpers {
    size_t count;
    /* Runs on the calling thread every few milliseconds, and may use the three functions below.
     * A failure ends the preparation. */
    snarkplug_status (*serve)(void *user, preparation *c, snarkplug_error *error);
    void *user;
} preparation_helpers;

/* The costliest range that nobody has taken, or NULL. */
const level_range *preparation_take(preparation *c);

/* Where a range's output belongs. */
uint8_t *preparation_output(preparation *c, const level_range *range);

/* Says that a range's output has arrived there. */
void preparation_deliver(preparation *c, const level_range *range);

/* snarkplug_ptau_prepare, where `args` is the struct of this version. `helpers` may be NULL. */
snarkplug_status preparation_run(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                 const preparation_helpers *helpers, snarkplug_error *error);

#endif
