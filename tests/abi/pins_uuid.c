/* The pin of the field by which devices are told apart. */
#include "tests/abi/pins.h"

#include <splug.h>

typedef splug_info info_with_uuid;
LAYOUT(info_with_uuid, AT(uuid, 208, 16))
