/* splug_derivative.h, and what snarkplug.h and snarkplug_ceremony.h say of a .zkey.opt */
#include "tests/abi/pins.h"

#include <splug_derivative.h>

PIN(SPLUG_DERIVATIVE_VERSION == 1);

LAYOUT(splug_derivative_args, AT(size, 0, 8) && AT(a, 8, 8) && AT(b, 16, 8) && AT(output, 24, 8) &&
                                  AT(root, 32, 8) && AT(log2_size, 40, 4) && AT(flags, 44, 4))
LAYOUT(splug_derivative_table, AT(size, 0, 8) && AT(derivative, 8, 8))
