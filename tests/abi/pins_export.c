/* The pins of snarkplug_export.h. */
#include "tests/abi/pins.h"

#include <snarkplug_export.h>

LAYOUT(snarkplug_calldata_args, AT(size, 0, 8) && AT(publics, 8, 24) && AT(proof, 32, 24))
