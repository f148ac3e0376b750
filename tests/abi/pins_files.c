/* snarkplug.h: the kinds of files. */
#include "tests/abi/pins.h"

#include <snarkplug.h>

PIN(SNARKPLUG_KIND_OTHER == 0 && SNARKPLUG_KIND_ZKEY == 1 && SNARKPLUG_KIND_WTNS == 2 &&
    SNARKPLUG_KIND_PTAU == 3);
