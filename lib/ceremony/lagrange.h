/* Checks a .ptau's Lagrange sections against its powers, without any Fourier transform.
 *
 * A polynomial f of degree below n is the sum of f(x_i) L_i over the domain's points x_i. So with
 * f(X) = sum over j < m of (z X)^j for a random z, the powers X_j = tau^j G and the level's points
 * Y_i = L_i(tau) G satisfy
 *
 *     sum over j < m of z^j X_j = sum over i < n of f(x_i) Y_i.
 *
 * Each level's left side goes on from that of the level below, so the powers are read once. */
#ifndef LIB_CEREMONY_LAGRANGE_H
#define LIB_CEREMONY_LAGRANGE_H

#include "lib/ceremony/sums.h"

/* A level has a sum of powers and one of bases; a domain of two cosets has a second of those. */
enum { MAX_LEVELS = PTAU_MAX_POWER + 2, MAX_PTAU_SUMS = 4 * (2 * MAX_LEVELS + 1) };

typedef struct section_sums {
    const arith_group *group;
    uint32_t levels;
    const arith_point *powers[MAX_LEVELS];   /* Over the powers that the level below lacks. */
    const arith_point *bases[MAX_LEVELS][2]; /* NULL where there is no such sum. */
} section_sums;

/* Adds the sums of section `type`, from 2 to 5, to the list: those of its powers and, if the file
 * is prepared, those of its Lagrange section.
 *
 * The top level of section 2 has a basis more than there are powers. Preparing takes infinity for
 * the missing power, and `computed` says that it has just done so. Otherwise the file is someone
 * else's and may have been truncated, so any point may stand in that place. */
void section_sums_add(section_sums *sums, sum_list *list, const ptau *file, uint32_t type,
                      const uint64_t *z, bool computed);

/* Once the list's jobs are done: the sum of z^j X_j over the whole section of powers. */
arith_point section_sums_powers(const section_sums *sums);

/* Likewise: whether every level agrees with the powers. If not, `*level` is the first that fails.
 */
bool section_sums_agree(const section_sums *sums, uint32_t *level);

#endif
