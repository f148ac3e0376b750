/* Where a stream in snarkjs's container ends. lib/formats/container.h describes the container and
 * reads it. This part lies here because the programs read a piped key into memory themselves. */
#ifndef LIB_BASE_FRAMING_H
#define LIB_BASE_FRAMING_H

#include "lib/base/input.h"

enum {
    CONTAINER_MAX_SECTIONS = 1024, /* snarkjs writes fewer than 20. */
    CONTAINER_HEADER_BYTES = 12,
    SECTION_HEADER_BYTES = 12
};

#define CONTAINER_MAX_BYTES (UINT64_C(1) << 44)

/* For input_rules: the length that the headers among these bytes announce, or 0 if they are past a
 * limit. It does not look at the magic word or the version. */
uint64_t framing_least_bytes(const input_file *so_far);

#endif
