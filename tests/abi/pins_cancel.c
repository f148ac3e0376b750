/* splug_cancel.h */
#include "tests/abi/pins.h"

#include <splug_cancel.h>

PIN(SPLUG_CANCEL_VERSION == 1);

LAYOUT(splug_cancel_table, AT(size, 0, 8) && AT(watch, 8, 8))
