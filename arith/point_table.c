/* Multiples of a fixed point B, from a table.
 *
 * A short number is cut into windows of c = WINDOW_BITS bits, with signed digits d_w of
 * magnitude at most 2^(c - 1). The table holds every |d| 2^(c w) B, so a multiple takes one
 * addition for each window, and no doubling:
 *
 *     k_j B = the sum over w of d_w 2^(c w) B
 *
 * The table spans only one part k_j of a split scalar (see arith_endomorphism). Horner's rule in
 * the endomorphism joins the parts:
 *
 *     k B = k_0 B + map(k_1 B + map(k_2 B + ...)) */
#include "arith/point.h"

#include "arith/limbs.h"
#include "arith/scalar.h"

#include <stdlib.h>
#include <string.h>

/* Each further bit saves about an eighth of a product's additions, and doubles the table. */
enum { WINDOW_BITS = 6, ROW = 1 << (WINDOW_BITS - 1) };

struct point_table {
    const arith_group *group;
    unsigned windows;
    arith_affine rows[][ROW]; /* rows[w][i] is (i + 1) * 2^(w * WINDOW_BITS) * base. */
};

point_table *point_table_create(const arith_group *g, const arith_point *base)
{
    /* The spare bit takes the carry of the signed digits. */
    unsigned windows = g->endomorphism.part_bits / WINDOW_BITS + 1;
    point_table *table = malloc(sizeof *table + windows * sizeof table->rows[0]);
    if (!table)
        return NULL;
    table->group = g;
    table->windows = windows;
    arith_point row[ROW];
    row[0] = *base;
    for (unsigned w = 0; w < windows; w++) {
        /* row[i] is (i + 1) * row[0]. An even multiple comes from a doubling, which is cheaper. */
        for (unsigned i = 1; i < ROW; i++) {
            if (i % 2)
                point_double(g, &row[i], &row[i / 2]);
            else
                point_add(g, &row[i], &row[i - 1], &row[0]);
        }
        points_to_affine(g, table->rows[w], row, ROW);
        point_double(g, &row[0], &row[ROW - 1]);
    }
    return table;
}

void point_table_free(point_table *table)
{
    free(table);
}

/* sum += part * B. A digit d above 2^(c - 1) becomes d - 2^c, and carries 1 into the next
 * window. */
static void add_part(const point_table *table, arith_point *sum, const scalar_part *part)
{
    arith_wide rest = (arith_wide)part->magnitude[1] << 64 | part->magnitude[0];
    for (unsigned w = 0; w < table->windows; w++) {
        unsigned digit = (unsigned)rest % (2 * ROW);
        bool carry = digit > ROW;
        rest = (rest >> WINDOW_BITS) + carry;
        if (digit == 0)
            continue;
        arith_affine entry = table->rows[w][(carry ? 2 * ROW - digit : digit) - 1];
        if (carry != part->negative)
            field_neg(table->group->field, entry.y, entry.y);
        point_add_affine(table->group, sum, sum, &entry);
    }
}

void point_table_mul(const point_table *table, arith_point *r, const void *scalar)
{
    const arith_group *g = table->group;
    scalar_part parts[MAX_SPLIT_PARTS];
    scalar_split(g, parts, scalar);
    point_set_infinity(r);
    for (unsigned j = g->endomorphism.parts; j-- > 0;) {
        point_endomorphism(g, r, r);
        add_part(table, r, &parts[j]);
    }
    explicit_bzero(parts, sizeof parts);
}
