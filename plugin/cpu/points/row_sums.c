/* Fills the rows' buckets by the digits of their coefficients, and reduces them. */
#include "plugin/cpu/points/row_sums.h"

#include "arith/limbs.h"
#include "arith/scalar.h"
#include "plugin/cpu/points/batch.h"

#include <string.h>

/* With 16 buckets for each summand, a set holds a row of long coefficients for every eighth. More
 * such rows make larger batches in Horner's rule, but push the buckets out of the cache. */
enum { LOG2_BUCKETS_PER_SUMMAND = 4 };
_Static_assert(LEAST_SUMMANDS << LOG2_BUCKETS_PER_SUMMAND >= MAX_PART_DIGITS, "any row fits");

/* A row on its way through Horner's rule. */
typedef struct horner_row {
    uint32_t row;
    uint32_t bucket; /* The sum has the weight of this bucket, which is emptied once it is added. */
} horner_row;

size_t rows_lay_out(row_sums *r, arena a, const path_kernels *kernels, const arith_group *group,
                    size_t capacity)
{
    const unsigned log2_buckets = (unsigned)__builtin_ctzll(capacity) + LOG2_BUCKETS_PER_SUMMAND;
    r->row_count = 0;
    r->bucket_ends = arena_take(&a, capacity + 1, sizeof *r->bucket_ends);
    r->next_image = arena_take(&a, capacity * (group->endomorphism.parts - 1), group->point_bytes);
    r->unfinished = arena_take(&a, capacity, sizeof *r->unfinished);
    r->sums = arena_take(&a, capacity, group->point_bytes);
    if (a.base)
        r->bucket_ends[0] = 0;
    return buckets_lay_out(&r->buckets, a, point_kernels_of(kernels, group), group, log2_buckets,
                           MIN(batch_of(kernels, group), capacity));
}

bool rows_have_room(const row_sums *r)
{
    return r->bucket_ends[r->row_count] + MAX_PART_DIGITS <= 1U << r->buckets.log2_count;
}

void rows_begin_row(row_sums *r)
{
    r->bucket_ends[r->row_count + 1] = r->bucket_ends[r->row_count] + 1;
    r->row_count++;
}

/* Puts the point into the last row's bucket j for each digit j of the part that is not zero.
 *
 * The non-adjacent form of x has its digits where 3x and x differ, one place lower: 1 where 3x has
 * the bit, and -1 where x has it. That is because x = (3x - x) / 2. */
static void add_digits(row_sums *r, const uint8_t *point, const scalar_part *part, bool negative)
{
    const arith_wide x = (arith_wide)part->magnitude[1] << 64 | part->magnitude[0];
    const arith_wide half = x >> 1, digits = (x + half) ^ half;
    const uint32_t first = r->bucket_ends[r->row_count - 1];
    const point_ref ref = (point_ref)point << 1 | (negative != part->negative);
    uint32_t bucket = first;
    for (unsigned word = 0; word < 2; word++) {
        const uint64_t minus = (uint64_t)(half >> 64 * word);
        for (uint64_t left = (uint64_t)(digits >> 64 * word); left; left &= left - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(left);
            bucket = first + 64 * word + bit;
            buckets_add(&r->buckets, bucket, ref ^ (minus >> bit & 1));
        }
    }
    r->bucket_ends[r->row_count] = MAX(r->bucket_ends[r->row_count], bucket + 1);
}

void rows_add(row_sums *r, const summand *s)
{
    const arith_group *group = r->buckets.group;
    if (!s->point)
        return;
    if (s->bits < MAX_PART_DIGITS) {
        add_digits(r, s->point, &(scalar_part){{s->magnitude[0], s->magnitude[1]}, false},
                   s->negative);
        return;
    }
    scalar_part parts[MAX_SPLIT_PARTS];
    scalar_split(group, parts, s->magnitude);
    const uint8_t *point = s->point;
    add_digits(r, point, &parts[0], s->negative);
    for (unsigned j = 1; j < group->endomorphism.parts; j++) {
        map_point(group, r->next_image, point);
        point = r->next_image;
        r->next_image += group->point_bytes;
        add_digits(r, point, &parts[j], s->negative);
    }
}

/* Takes one step of Horner's rule in each of `count` rows, at most a batch: it adds the row's
 * bucket if that is full, and else doubles and moves to the bucket below. The kernel is faster
 * where doublings stand together, so they go to the front of the list and additions to its back. */
static void horner_step(row_sums *r, horner_row *rows, size_t count)
{
    bucket_set *b = &r->buckets;
    size_t front = 0, back = count;
    for (horner_row *h = rows; h < rows + count; h++) {
        uint8_t *sum = r->sums + (size_t)h->row * b->group->point_bytes;
        const point_ref point = b->contents[h->bucket];
        const size_t doubles = point == 0;
        const uint8_t *rights[2] = {(const uint8_t *)(point >> 1), sum};
        b->contents[h->bucket] = 0;
        h->bucket -= (uint32_t)doubles;
        back -= 1 - doubles;
        b->pending[back - (back - front) * doubles] =
            (addition){sum, rights[doubles], sum, point & 1, 0};
        front += doubles;
    }
    b->kernels->add(b->group->field, b->pending, count, 0, b->workspace);
}

/* Starts a row's sum with its highest bucket. */
static horner_row begin_horner(row_sums *r, uint32_t row)
{
    const arith_group *group = r->buckets.group;
    const uint32_t top = r->bucket_ends[row + 1] - 1;
    const point_ref point = r->buckets.contents[top];
    r->buckets.contents[top] = 0;
    arith_affine sum = {0};
    if (point)
        affine_from_bytes(group, &sum, (const uint8_t *)(point >> 1));
    if (point & 1)
        affine_negate(group, &sum, &sum);
    affine_to_bytes(group, r->sums + (size_t)row * group->point_bytes, &sum);
    return (horner_row){row, top};
}

void rows_finish(row_sums *r)
{
    bucket_set *b = &r->buckets;
    while (b->pending_count > 0)
        buckets_flush(b);
    for (uint32_t row = 0; row < r->row_count; row++)
        r->unfinished[row] = begin_horner(r, row);
    for (size_t count = r->row_count; count > 0;) {
        size_t left = 0;
        for (const horner_row *h = r->unfinished; h < r->unfinished + count; h++) {
            r->unfinished[left] = *h;
            left += h->bucket > r->bucket_ends[h->row] || b->contents[h->bucket] != 0;
        }
        count = left;
        for (size_t first = 0; first < count; first += b->batch)
            horner_step(r, r->unfinished + first, MIN(b->batch, count - first));
    }
}
