/* The pin of the stride of a set of bases. */
#include "tests/abi/pins.h"

#include <splug.h>

typedef splug_base_set base_set_with_stride;
LAYOUT(base_set_with_stride, AT(stride, 32, 8))
