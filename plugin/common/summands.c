/* Walks the list of summands of a sparse product, and checks each entry as it is read. */
#include "plugin/common/summands.h"

#include "arith/point.h"

#include <string.h>

/* Points and coefficients lie anywhere, so they are fetched this many entries before their turn. */
enum { PREFETCH_ENTRIES = 8 };

uint64_t summands_before(const splug_points_product_args *args, uint64_t row)
{
    uint64_t count = row;
    for (const splug_points_term *t = args->terms; t < args->terms + args->term_count; t++)
        count += term_row_start(t, row) - term_row_start(t, 0);
    return count;
}

/* Moves to the row's first entry in `term` or a later term, or else to the next row. */
static void enter_term(summand_cursor *c, uint64_t term)
{
    for (c->term = term; c->term < c->args->term_count; c->term++) {
        c->entry = term_row_start(&c->args->terms[c->term], c->row);
        c->end = term_row_start(&c->args->terms[c->term], c->row + 1);
        c->at_addend = false;
        if (c->entry < c->end)
            return;
    }
    c->row++;
    c->at_addend = true;
}

summand_cursor summand_at(const splug_points_product_args *args, uint64_t position)
{
    uint64_t row = 0;
    for (uint64_t past = args->row_count; past - row > 1;) {
        const uint64_t middle = row + (past - row) / 2;
        *(summands_before(args, middle) <= position ? &row : &past) = middle;
    }
    summand_cursor c = {.args = args,
                        .group = arith_group_get(args->curve, args->group),
                        .row = row,
                        .at_addend = true};
    uint64_t skip = position - summands_before(args, row);
    if (skip-- == 0)
        return c;
    for (enter_term(&c, 0); skip >= c.end - c.entry; enter_term(&c, c.term + 1))
        skip -= c.end - c.entry;
    c.entry += skip;
    return c;
}

static uint64_t column_of(const splug_points_term *term, uint64_t entry)
{
    return term->columns ? term->columns[entry] : entry;
}

static uint64_t coefficient_number(const splug_points_term *term, uint64_t entry)
{
    return term->coefficient_indices ? term->coefficient_indices[entry] : entry;
}

static const uint8_t *coefficient_at(const splug_points_term *term, uint64_t number)
{
    return (const uint8_t *)term->coefficients + number * term->coefficient_stride;
}

static const uint8_t *point_at(const summand_cursor *c, const void *points, uint64_t index)
{
    return (const uint8_t *)points + index * c->group->point_bytes;
}

static void prefetch_entry(const summand_cursor *c, const splug_points_term *term, uint64_t entry)
{
    if (entry >= term_row_start(term, c->args->row_count))
        return;
    if (column_of(term, entry) < term->column_count) {
        const uint8_t *point = point_at(c, term->input, column_of(term, entry));
        __builtin_prefetch(point);
        __builtin_prefetch(point + c->group->point_bytes - 1);
    }
    if (term->coefficients && coefficient_number(term, entry) < term->coefficient_count)
        __builtin_prefetch(coefficient_at(term, coefficient_number(term, entry)));
}

static unsigned bit_count(const uint64_t number[SCALAR_LIMBS])
{
    for (unsigned i = SCALAR_LIMBS; i-- > 0;)
        if (number[i])
            return 64 * (i + 1) - (unsigned)__builtin_clzll(number[i]);
    return 0;
}

/* Takes the coefficient c, or r - c with the other sign where that is shorter. False unless c < r.
 */
static bool read_coefficient(const arith_field *fr, const uint8_t *bytes, summand *s)
{
    memcpy(s->magnitude, bytes, sizeof s->magnitude);
    s->bits = bit_count(s->magnitude);
    if (s->magnitude[SCALAR_LIMBS - 1] == 0)
        return true;
    if (!field_in_range(fr, s->magnitude))
        return false;
    uint64_t opposite[SCALAR_LIMBS];
    field_neg(fr, opposite, s->magnitude);
    if (bit_count(opposite) < s->bits) {
        memcpy(s->magnitude, opposite, sizeof opposite);
        s->bits = bit_count(opposite);
        s->negative = !s->negative;
    }
    return true;
}

bool summand_next(summand_cursor *c, summand *s)
{
    *s = (summand){.magnitude = {1}, .bits = 1};
    if (c->at_addend) {
        s->point = c->args->addend ? point_at(c, c->args->addend, c->row) : NULL;
        enter_term(c, 0);
        return true;
    }
    const splug_points_term *term = &c->args->terms[c->term];
    prefetch_entry(c, term, c->entry + PREFETCH_ENTRIES);
    const uint64_t column = column_of(term, c->entry);
    if (column >= term->column_count)
        return false;
    s->negative = term->flags & SPLUG_POINTS_SUBTRACT;
    if (term->coefficients) {
        const uint64_t number = coefficient_number(term, c->entry);
        if (number >= term->coefficient_count ||
            !read_coefficient(&c->group->curve->fr, coefficient_at(term, number), s))
            return false;
    }
    s->point = s->bits ? point_at(c, term->input, column) : NULL;
    if (++c->entry == c->end)
        enter_term(c, c->term + 1);
    return true;
}

splug_status summand_refusal(const splug_points_product_args *args, uint64_t position,
                             splug_error *error)
{
    const summand_cursor c = summand_at(args, position);
    const splug_points_term *term = &args->terms[c.term];
    if (column_of(term, c.entry) >= term->column_count)
        return FAIL_ENTRY_COLUMN(error, c.term, c.entry);
    if (term->coefficients && coefficient_number(term, c.entry) >= term->coefficient_count)
        return FAIL_ENTRY_INDEX(error, c.term, c.entry);
    return FAIL_ENTRY_COEFFICIENT(error, c.term, c.entry);
}

void add_carry(const splug_points_product_args *args, uint64_t row, const void *carry)
{
    const arith_group *group = arith_group_get(args->curve, args->group);
    uint8_t *sum = (uint8_t *)args->output + row * group->point_bytes;
    points_add_bytes(group, sum, sum, carry, 0, 1);
}
