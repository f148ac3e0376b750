/* The text on top of every unit: a curve's constants, for the kernel files to build on. */
#ifndef PLUGIN_GPU_UNITS_PRELUDE_H
#define PLUGIN_GPU_UNITS_PRELUDE_H

#include <stdint.h>

/* From malloc; NULL when memory runs out. `group` is 0 for a unit that serves no one group. */
char *prelude_text(uint32_t curve, uint32_t group);

#endif
