/* snarkjs's Groth16 proving key, read and written.
 *
 * A point is affine, x and then y, with both in Montgomery form; all zeros stand for infinity.
 * Below, A_j, B_j and C_j are the polynomials of wire j, and K_j = beta A_j + alpha B_j + C_j. All
 * are taken at the ceremony's secret tau. */
#ifndef LIB_FORMATS_ZKEY_H
#define LIB_FORMATS_ZKEY_H

#include "lib/formats/container_writer.h"
#include "lib/formats/curves.h"

/* The sections, by their types. */
enum {
    ZKEY_PROTOCOL = 1, /* A u32: 1 for Groth16. */
    ZKEY_HEADER,       /* The primes q and r, the counts, and the six points of `zkey` below. */
    ZKEY_INPUTS,       /* K_j / gamma for wire 0 and the publics: the verifier's IC. */
    ZKEY_RECORDS,      /* A u32 count, and the entries of the matrices A and B. C is not stored. */
    ZKEY_A,            /* A_j in G1, for every wire. */
    ZKEY_B1,           /* B_j in G1. */
    ZKEY_B2,           /* B_j in G2. */
    ZKEY_C,            /* K_j / delta for the private wires. */
    ZKEY_H,            /* A base for each of the quotient's values on the coset. */
    ZKEY_CONTRIBUTIONS /* See contributions.h. */
};

/* A record of section 4: u32 matrix, u32 row, u32 wire, and the coefficient times R^2 modulo r,
 * where R = 2^256. Records come in any order, and repeated ones add up. */
enum { RECORD_ROW = 4, RECORD_WIRE = 8, RECORD_COEFFICIENT = 12, RECORD_BYTES = 44 };

/* The most wires, rows and coefficients; and the most publics, whose points the verifier
 * sums without a plugin. */
#define MAX_KEY_COUNT (UINT32_C(1) << 31)
#define MAX_PUBLICS (UINT32_C(1) << 20)

/* In the order in which a proof needs them. A proof does without B in G1. */
enum { QUERY_B, QUERY_A, QUERY_C, QUERY_H, QUERY_COUNT };

typedef struct point_section {
    uint32_t type;
    const char *what;
    const arith_group *group;
    const uint8_t *points;
    uint64_t count;
} point_section;

/* In a key that was read, the pointers lead into the input. */
typedef struct zkey {
    const char *name;
    const arith_curve *curve;
    uint32_t wires;
    uint32_t publics;
    uint32_t log2_domain;
    uint32_t record_count;
    const uint8_t *records;
    section header; /* Section 2 as it was read. Writing makes it anew from the fields. */
    const uint8_t *alpha1, *beta1, *beta2, *gamma2, *delta1, *delta2;
    point_section inputs;
    point_section queries[QUERY_COUNT];
    point_section b1;
    section contributions; /* Unchecked. Empty if the section is missing or repeated. */
    uint32_t version;
    uint8_t order[CONTAINER_TYPES]; /* The sections' types in the file's order, and then zeros. */
} zkey;

/* Checks the header's counts and every section's length. It reads no point and no record, and
 * allocates nothing. */
snarkplug_status zkey_read(zkey *key, const input_file *input, snarkplug_error *error);

/* A key of these sizes that has no content yet: version 1, with its sections in rising order.
 * In: there are more wires than publics. */
zkey zkey_of_size(const arith_curve *curve, uint32_t wires, uint32_t publics, uint32_t log2_domain,
                  uint32_t record_count);

/* The file for a key. Points, records or contributions whose pointer is NULL become a blank body of
 * the right length, and section 10 is left out if it has no bytes. For a key that was read this is
 * the same file again, less any section of a type that snarkjs does not write.
 *
 * In: the six points of the header are set, or `delta1` is NULL and the header is blank too. */
void zkey_lay_out(container_layout *layout, const zkey *key);

/* Fills a blank header. */
void zkey_write_header(uint8_t *body, const zkey *key);

/* Gives a key the order of sections in which snarkjs's setup writes them. */
void zkey_take_setup_order(zkey *key);

/* The section of points that has this type, or NULL for a section of another kind. */
const point_section *zkey_points(const zkey *key, uint32_t type);

/* Writes one record, whose coefficient is already times R^2, and returns the place of the next. */
static inline uint8_t *zkey_put_record(uint8_t *record, uint32_t matrix, uint32_t row,
                                       uint32_t wire, const void *coefficient)
{
    memcpy(record, (const uint32_t[]){matrix, row, wire}, RECORD_COEFFICIENT);
    memcpy(record + RECORD_COEFFICIENT, coefficient, SPLUG_SCALAR_BYTES);
    return record + RECORD_BYTES;
}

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

/* A setup leaves both gamma and delta at the generator, and each contribution changes delta. While
 * they are equal, anyone can forge proofs. */
static inline bool zkey_has_contribution(const zkey *key)
{
    return memcmp(key->gamma2, key->delta2, key->curve->g2.point_bytes) != 0;
}

#endif
