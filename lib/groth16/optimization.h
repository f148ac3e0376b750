/* A key's .zkey.opt, from finding it to giving it up. The key works without it, so nothing that is
 * wrong with that file is an error of loading or proving. */
#ifndef LIB_GROTH16_OPTIMIZATION_H
#define LIB_GROTH16_OPTIMIZATION_H

#include "lib/engine/engine.h"
#include "lib/formats/optimized.h"

typedef struct key_optimization {
    input_file input;
    optimized_bases bases;
    atomic_bool usable; /* It fits the key, and has not been dropped. */
} key_optimization;

/* Opens the file that `args` names, or else the one beside a key that is a regular file, unless the
 * flags or the engine's settings forbid that. Where there is none, it succeeds and leaves `usable`
 * false. A failure says why a file cannot serve. The owner closes `input` in every case. */
snarkplug_status optimization_open(key_optimization *o, const snarkplug_key_args *args,
                                   const zkey *key, const settings *options,
                                   snarkplug_error *error);

#endif
