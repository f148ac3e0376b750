/* circom's witness. Section 1 is u32 n8, r and a u32 count, and section 2 holds the values. */
#ifndef LIB_FORMATS_WTNS_H
#define LIB_FORMATS_WTNS_H

#include "lib/formats/zkey.h"

enum { WTNS_HEADER = 1, WTNS_VALUES = 2 };

/* Its pointers lead into the input. */
typedef struct wtns {
    const char *name;
    const arith_curve *curve;
    uint64_t count;
    const uint8_t *values; /* Plain scalars. */
} wtns;

/* Checks the header and the sections' lengths. It reads no value, and allocates nothing. */
snarkplug_status wtns_read(wtns *witness, const input_file *input, snarkplug_error *error);

/* The same for bare values, with no container. */
snarkplug_status wtns_read_bare(wtns *witness, const input_file *input, const arith_curve *curve,
                                snarkplug_error *error);

/* The file that circom writes. WTNS_VALUES is blank where `values` is NULL.
 * In: the count fits 32 bits. */
void wtns_lay_out(container_layout *layout, const wtns *witness);

/* Refuses another curve or length than the key's, and a wire 0 that is not 1. The other values are
 * checked by the plugin, as it copies them. */
snarkplug_status wtns_check_fits(const wtns *witness, const zkey *key, snarkplug_error *error);

/* The same against any file `name` of that curve and that many wires. */
snarkplug_status wtns_check_shape(const wtns *witness, const char *name, const arith_curve *curve,
                                  uint32_t wires, snarkplug_error *error);

/* The refusal of a value that is not below r. */
snarkplug_status wtns_refuse_wire(const wtns *witness, uint64_t wire, snarkplug_error *error);

#endif
