/* Tapes on the disk, in the user's private cache folder. A file is named by its module's digest and
 * carries a checksum, so one that is stale, damaged or deleted costs only a trace. */
#ifndef LIB_WITNESS_TAPE_CACHE_H
#define LIB_WITNESS_TAPE_CACHE_H

#include "lib/witness/calculator.h"

/* NULL if there is no tape to trust. The reason goes to the engine's log. */
witness_tape *tape_cache_read(const snarkplug_engine *engine, const circom_module *module);

/* Also removes the least recently used tapes, where all of them take too much of the disk. */
snarkplug_status tape_cache_write(const snarkplug_engine *engine, const circom_module *module,
                                  const witness_tape *tape, snarkplug_error *error);

/* Removes the module's tape, if the cache has one. */
void tape_cache_remove(const snarkplug_engine *engine, const circom_module *module);

#endif
