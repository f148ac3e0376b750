/* A context with a lane, and sums over the bases G, 2G, 3G and so on, whose answers are known.
 *
 * A call that has to succeed ends the program when it does not. */
#ifndef TESTS_GPU_RIG_H
#define TESTS_GPU_RIG_H

#include "arith/curve.h"

#include <splug.h>

typedef struct rig {
    const splug_table *table;
    splug_context *context;
    splug_lane *lane;
    splug_error error;
} rig;

/* Exits with 77, for "skipped", where there is no card. */
void rig_open(rig *r, const char *plugin, uint64_t budget);
void rig_close(rig *r);
void rig_require(const rig *r, splug_status status);
splug_info rig_info(rig *r);

typedef struct known_bases {
    const arith_group *group;
    uint8_t *points; /* NULL once loaded, unless they are borrowed. */
    splug_bases *handle;
} known_bases;

known_bases known_load(rig *r, uint32_t curve, uint32_t group, size_t count, uint32_t flags);
void known_free(rig *r, known_bases *bases);

typedef uint64_t plain_scalar[SCALAR_LIMBS];

splug_vector *rig_vector(rig *r, uint32_t curve, const plain_scalar *scalars, size_t count);

/* Ends the program unless `sum` is that of the first `count` of the bases and scalars. */
void known_require(const known_bases *bases, const plain_scalar *scalars, size_t count,
                   const uint8_t *sum);

/* Sums the first `count` of the bases and of the vector, which holds `scalars`. A wrong sum ends
 * the program. */
splug_status known_sum(rig *r, const known_bases *bases, const splug_vector *vector,
                       const plain_scalar *scalars, size_t count);

#endif
