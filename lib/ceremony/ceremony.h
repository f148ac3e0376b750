/* Preparing powers of tau for phase 2. A thread for each device takes runs of transforms off one
 * queue, while the calling thread copies the other sections and reports progress. */
#ifndef LIB_CEREMONY_CEREMONY_H
#define LIB_CEREMONY_CEREMONY_H

#include "lib/ceremony/prepared.h"
#include "lib/ceremony/transforms.h"

typedef struct ceremony ceremony;

/* Workers elsewhere, such as other machines, that take runs too. */
typedef struct ceremony_helpers {
    size_t count;
    /* Runs on the calling thread every few milliseconds, and may use the three functions below.
     * A failure ends the ceremony. */
    snarkplug_status (*serve)(void *user, ceremony *c, snarkplug_error *error);
    void *user;
} ceremony_helpers;

/* The costliest run that nobody has taken, or NULL. */
const transform_run *ceremony_take(ceremony *c);

/* Where a run's output belongs. */
uint8_t *ceremony_output(ceremony *c, const transform_run *run);

/* Says that a helper's run has arrived there. */
void ceremony_deliver(ceremony *c, const transform_run *run);

/* snarkplug_ptau_prepare for arguments of our own size. `helpers` may be NULL. */
snarkplug_status ceremony_prepare(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                  const ceremony_helpers *helpers, snarkplug_error *error);

#endif
