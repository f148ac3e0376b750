/* Running one call of the extension "poly" on the subject and on the reference. */
#ifndef TOOLS_CHECK_POLY_STEPS_H
#define TOOLS_CHECK_POLY_STEPS_H

#include "tools/harness/handles.h"

#include <splug_poly.h>

/* Ranges start at odd offsets in vectors that are longer, by MARGIN. A call has up to MAX_PARTS
 * factors or terms, which is more than a plugin is likely to take in one launch. */
enum { MARGIN = 3, MAX_PARTS = 19 };

const splug_poly_table *poly_of(scope *t, const instance *s);

/* Makes the call that `how` describes, on two vectors. */
typedef void (*poly_step)(scope *t, const instance *s, splug_vector *const *vectors,
                          const void *how);

/* From equal vectors of `length` scalars, both plugins must end with equal ones. */
void compare_step(scope *t, poly_step step, const void *how, uint64_t length);

#endif
