/* Which units there are, and the source text of each. */
#ifndef PLUGIN_GPU_UNITS_UNIT_TEXT_H
#define PLUGIN_GPU_UNITS_UNIT_TEXT_H

#include "arith/curve.h"
#include "plugin/gpu/units/units.h"

enum { UNIT_NAME_BYTES = 48, MAX_UNITS = UNIT_KINDS * ARITH_CURVES * 2 };

/* Lists every unit of the curves whose bits are set, and returns how many there are. */
size_t units_list(uint64_t curves, unit_id ids[MAX_UNITS]);

/* Such as "msm-bn254-g2". */
void unit_name(const unit_id *id, char name[UNIT_NAME_BYTES]);
void word_unit_name(word_unit_id id, char name[UNIT_NAME_BYTES]);

/* These store the prelude and the unit's files as one string from malloc. */
splug_status unit_text(const unit_id *id, char **text, splug_error *error);
splug_status word_unit_text(word_unit_id id, char **text, splug_error *error);

#endif
