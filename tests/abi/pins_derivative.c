/* splug_derivative.h, and what snarkplug.h and snarkplug_ceremony.h say of a .zkey.opt */
#include "tests/abi/pins.h"

#include <snarkplug_ceremony.h>
#include <splug_derivative.h>

PIN(SPLUG_DERIVATIVE_VERSION == 1);

LAYOUT(splug_derivative_args, AT(size, 0, 8) && AT(a, 8, 8) && AT(b, 16, 8) && AT(output, 24, 8) &&
                                  AT(root, 32, 8) && AT(log2_size, 40, 4) && AT(flags, 44, 4))
LAYOUT(splug_derivative_table, AT(size, 0, 8) && AT(derivative, 8, 8))

PIN(SNARKPLUG_KEY_PLAIN == 8);

LAYOUT(snarkplug_optimize_args, AT(size, 0, 8) && AT(zkey, 8, 24) && AT(r1cs, 32, 24) &&
                                    AT(output, 56, 8) && AT(progress, 64, 8) &&
                                    AT(progress_user, 72, 8))

/* LAYOUT names a function after its type, and pins_library.c has the first fields of these. */
typedef snarkplug_health optimized_health;
typedef snarkplug_key_args optimized_key_args;
typedef snarkplug_key_info optimized_key_info;

LAYOUT(optimized_health, AT(optimized_keys, 1312, 8) && AT(optimized_dropped, 1320, 8))
LAYOUT(optimized_key_args, AT(optimized, 48, 24))
LAYOUT(optimized_key_info, AT(optimized, 48, 4) && AT(reserved, 52, 4))
