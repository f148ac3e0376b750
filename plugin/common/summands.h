/* The sparse product of the extension "points", seen as one list of summands, so that a backend
 * can cut it into equal pieces however uneven the rows are.
 *
 * The list goes row by row. A row's first summand is its addend, which may be infinity; then come
 * its entries of each term in turn. A piece may therefore begin or end within a row. The piece that
 * holds a row's first summand writes that row of the output, and a later piece's part of the row,
 * its carry, is added afterwards. */
#ifndef PLUGIN_COMMON_SUMMANDS_H
#define PLUGIN_COMMON_SUMMANDS_H

#include "arith/curve.h"
#include "plugin/common/points.h"

/* The point times the magnitude, or the negative of that. */
typedef struct summand {
    const uint8_t
        *point; /* In the caller's memory. NULL where the summand is known to be infinity. */
    uint64_t magnitude[SCALAR_LIMBS]; /* Plain: the shorter of the coefficient and its negative. */
    unsigned bits;                    /* Of the magnitude; at least 1 where there is a point. */
    bool negative;
} summand;

typedef struct summand_cursor {
    const splug_points_product_args *args;
    const arith_group *group;
    uint64_t row;              /* Of the next summand. */
    bool at_addend;            /* The next summand is the first of its row. */
    uint64_t term, entry, end; /* Otherwise it is `entry` of `term`, whose row stops at `end`. */
} summand_cursor;

/* How many summands the rows before `row` have. With row_count, the length of the list. */
uint64_t summands_before(const splug_points_product_args *args, uint64_t row);

/* In: `position` is within the list. */
summand_cursor summand_at(const splug_points_product_args *args, uint64_t position);

/* Reads the next summand and steps past it. False for a bad entry, where the cursor stays. */
bool summand_next(summand_cursor *cursor, summand *s);

/* The error for a position at which summand_next gave false. */
splug_status summand_refusal(const splug_points_product_args *args, uint64_t position,
                             splug_error *error);

/* Adds a carry to a row of the output. */
void add_carry(const splug_points_product_args *args, uint64_t row, const void *carry);

#endif
