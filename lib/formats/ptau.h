/* snarkjs's powers of tau, read and written. Points are stored as in a .zkey.
 *
 * With n = 2^power, section 2 holds tau^i in G1 for i < 2n - 1. Sections 3 to 5 hold tau^i in G2,
 * alpha tau^i in G1 and beta tau^i in G1, for i < n.
 *
 * A prepared file also has a Lagrange section for each of those four. Its *level* p holds
 * L_i(tau), times the same factor, for the Lagrange basis L_0 ... L_(2^p - 1) of the domain of size
 * 2^p. That is the inverse FFT of the first 2^p powers. The levels lie one after another, from 0 up
 * to the power, and section 2's has one level more. */
#ifndef LIB_FORMATS_PTAU_H
#define LIB_FORMATS_PTAU_H

#include "arith/curve.h"
#include "lib/formats/container_writer.h"

enum {
    PTAU_HEADER = 1, /* u32 n8, q, u32 power, u32 ceremony power. */
    PTAU_TAU_G1 = 2,
    PTAU_TAU_G2 = 3,
    PTAU_ALPHA_TAU = 4,
    PTAU_BETA_TAU = 5,
    PTAU_BETA_G2 = 6,
    PTAU_CONTRIBUTIONS = 7, /* See contributions.h. */
    /* A section of powers has its Lagrange bases in the section whose type is this much higher. */
    PTAU_TO_LAGRANGE = 10
};

/* The largest transform has twice 2^power points, and plugins serve up to 2^31. */
enum { PTAU_MAX_POWER = 30 };

typedef struct ptau {
    const char *name; /* The input's. */
    const arith_curve *curve;
    uint32_t power;
    uint32_t ceremony_power; /* Higher than the power in a file that was truncated. */
    bool prepared;           /* Whether it has the four Lagrange sections. */
    /* By type. In a file that was read they point into the input. */
    section sections[CONTAINER_TYPES];
    section after_tau_g1; /* The rest of the input after section 2, which snarkjs reads into. */
} ptau;

/* Checks the header and the lengths of sections 2 to 6, but no point. Allocates nothing. */
snarkplug_status ptau_read(ptau *file, const input_file *input, snarkplug_error *error);

/* The highest power that a file on this curve may have. */
uint32_t ptau_max_power(const arith_curve *curve);

/* Refuses a file that is not prepared, or whose Lagrange sections have the wrong lengths. Call it
 * before reading those. Preparing ignores them, so ptau_read does not check them. */
snarkplug_status ptau_check_prepared(const ptau *file, snarkplug_error *error);

/* Refuses point `index` of section `type`, from 2 to 6, unless it is in its group. */
snarkplug_status ptau_check_point(const ptau *file, uint32_t type, uint64_t index,
                                  snarkplug_error *error);

/* The file with sections 1 to 7 and, if it is `prepared`, 12 to 15. A section whose `data` is NULL
 * becomes a blank body. Only section 7's length is taken from `sections`; the others follow from
 * the power, so lowering the power truncates a file.
 *
 * In: Lagrange sections that were read have passed ptau_check_prepared. */
void ptau_lay_out(container_layout *layout, const ptau *file);

/* What preparing makes of a file: the same sections 2 to 7, and blank Lagrange sections. As in
 * snarkjs, its ceremony power is the file's own power. */
void ptau_lay_out_prepared(container_layout *layout, const ptau *file);

/* The length of that file. */
uint64_t ptau_prepared_bytes(const ptau *file);

/* The count that section 7 claims, without reading its records. */
uint32_t ptau_contribution_count(const ptau *file);

/* For the types from PTAU_TAU_G1 to PTAU_BETA_G2: the section's group, its count of points, and
 * its content in words. */
const arith_group *ptau_group(const ptau *file, uint32_t type);
uint64_t ptau_points(const ptau *file, uint32_t type);
const char *ptau_content(uint32_t type);

/* For the types from PTAU_TAU_G1 to PTAU_BETA_TAU: the highest level of the Lagrange section, and
 * the byte at which a level starts in it. The level after the highest starts at its end. */
uint32_t ptau_top_level(const ptau *file, uint32_t type);
uint64_t ptau_level_offset(const ptau *file, uint32_t type, uint32_t level);

#endif
