/* Which instructions the arithmetic uses. One binary holds every path. */
#ifndef ARITH_PATH_H
#define ARITH_PATH_H

#include <stdbool.h>

/* Each path may also use the instructions of those before it. Within arith/, only the pairing has
 * vector code, and all else serves ARITH_IFMA with ADX. */
typedef enum arith_path { ARITH_PORTABLE, ARITH_ADX, ARITH_IFMA, ARITH_PATHS } arith_path;

/* "portable", "adx" or "ifma". */
const char *arith_path_name(arith_path path);

/* Whether the processor and the kernel can run the path. */
bool arith_path_supported(arith_path path);

/* Stores the path that SNARKPLUG_CPU names or, where that is unset, empty or "auto", the fastest
 * one, and returns NULL. For a name that is unknown, or that this processor cannot run, it stores
 * the fastest path and returns a static line that says so. */
const char *arith_path_choose(arith_path *path);

#endif
