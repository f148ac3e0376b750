/* KEY.zkey.opt: the bases that take the place of a key's sections C and H in the sparse quotient.
 * docs/optimize.md describes the format and derives the points.
 *
 * It is a container with the magic word "zopt". This is version 1, which has two sections:
 *
 *     1   u32 curve, u32 wires, u32 log2 of the domain, u32 rows, u64 fingerprint, u32 zero
 *     2   points of G1, as in a .zkey: K' for each wire, and then G for each of the rows
 *
 * The points start at byte 64, so that none of BN254's straddles two cache lines. */
#ifndef LIB_FORMATS_OPTIMIZED_H
#define LIB_FORMATS_OPTIMIZED_H

#include "lib/formats/zkey.h"

#define OPTIMIZED_SUFFIX ".opt"

enum { OPTIMIZED_HEADER = 1, OPTIMIZED_POINTS };

/* In a file that was read, the pointers lead into the input. */
typedef struct optimized_bases {
    const char *name;
    const arith_curve *curve;
    uint32_t version;
    uint32_t wires;
    uint32_t log2_domain;
    uint32_t rows; /* The domain's rows from here on are padding, and have no base. */
    uint64_t fingerprint;
    const uint8_t *wire_points; /* K' */
    const uint8_t *row_points;  /* G */
} optimized_bases;

/* The path of the file that belongs beside a key, for the caller to free; or NULL. */
char *optimized_path(const char *key_path);

/* Checks the header and the sections' lengths. It reads no point, and allocates nothing. */
snarkplug_status optimized_read(optimized_bases *file, const input_file *input,
                                snarkplug_error *error);

/* Refuses a file that was made for another key, or for this one before a contribution. It reads a
 * few points of the key. It catches accidents only, and says nothing about the file's points. */
snarkplug_status optimized_check_fits(const optimized_bases *file, const zkey *key,
                                      snarkplug_error *error);

/* The file for the first `rows` rows of a key. Its section of points is blank. */
void optimized_lay_out(container_layout *layout, const zkey *key, uint32_t rows);

/* Where G starts within the section of points. K' starts that section. */
static inline uint64_t optimized_rows_offset(const arith_curve *curve, uint32_t wires)
{
    return (uint64_t)wires * curve->g1.point_bytes;
}

#endif
