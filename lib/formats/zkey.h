/* snarkjs's Groth16 proving key. */
#ifndef LIB_FORMATS_ZKEY_H
#define LIB_FORMATS_ZKEY_H

#include "lib/formats/curves.h"

/* A record of section 4: u32 matrix, u32 row, u32 wire, and the coefficient times R^2. */
enum { RECORD_ROW = 4, RECORD_WIRE = 8, RECORD_COEFFICIENT = 12, RECORD_BYTES = 44 };

/* The most wires, rows and coefficients; and the most publics, which the host sums by itself. */
#define MAX_KEY_COUNT (UINT32_C(1) << 31)
#define MAX_PUBLICS (UINT32_C(1) << 20)

/* In the order in which a proof needs them. B in G1 is checked for its length and never read. */
enum { QUERY_B, QUERY_A, QUERY_C, QUERY_H, QUERY_COUNT };

typedef struct point_section {
    uint32_t type;
    const char *what;
    const arith_group *group;
    const uint8_t *points;
    uint64_t count;
} point_section;

/* Its pointers lead into the input. */
typedef struct zkey {
    const char *name;
    const arith_curve *curve;
    uint32_t wires;
    uint32_t publics;
    uint32_t log2_domain;
    uint32_t record_count;
    const uint8_t *records;
    section header;
    const uint8_t *alpha1, *beta1, *beta2, *gamma2, *delta1, *delta2;
    point_section inputs;
    point_section queries[QUERY_COUNT];
} zkey;

/* Checks the header's counts and every section's length. It reads no point and no record, and
 * allocates nothing. */
snarkplug_status zkey_read(zkey *key, const input_file *input, snarkplug_error *error);

/* Refuses a point of the header or of the public inputs that is not in its group, and a delta of
 * infinity, which would leave proofs unblinded. */
snarkplug_status zkey_check_header(const zkey *key, snarkplug_error *error);

/* Refuses the first point of the queries that is off its curve. It reads the whole key, so it
 * serves to explain a failure. */
snarkplug_status zkey_check_queries(const zkey *key, snarkplug_error *error);

static inline uint64_t zkey_rows(const zkey *key)
{
    return UINT64_C(1) << key->log2_domain;
}

#endif
