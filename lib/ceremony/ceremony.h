/* Preparing powers of tau for phase 2: computing the four Lagrange sections of a .ptau.
 *
 * A worker thread for each device takes ranges of levels off one list, and the plugin writes their
 * points straight into the mapped output. Meanwhile the calling thread copies the other sections
 * and reports progress. */
#ifndef LIB_CEREMONY_CEREMONY_H
#define LIB_CEREMONY_CEREMONY_H

#include "lib/ceremony/transforms.h"

typedef struct ceremony ceremony;

/* Workers elsewhere, such as on other machines, that take ranges too. */
typedef struct ceremony_helpers {
    size_t count;
    /* Runs on the calling thread every few milliseconds, and may use the three functions below.
     * A failure ends the ceremony. */
    snarkplug_status (*serve)(void *user, ceremony *c, snarkplug_error *error);
    void *user;
} ceremony_helpers;

/* The costliest range that nobody has taken, or NULL. */
const level_range *ceremony_take(ceremony *c);

/* Where a range's output belongs. */
uint8_t *ceremony_output(ceremony *c, const level_range *range);

/* Says that a range's output has arrived there. */
void ceremony_deliver(ceremony *c, const level_range *range);

/* snarkplug_ptau_prepare, where `args` is the struct of this version. `helpers` may be NULL. */
snarkplug_status ceremony_prepare(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                  const ceremony_helpers *helpers, snarkplug_error *error);

#endif
