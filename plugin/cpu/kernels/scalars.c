/* The kernels of scalar_kernels: loops over packs of scalars, small transforms, and the rows of a
 * matrix. A pack is one fe on the IFMA path, and eight on the others. */
#include "plugin/cpu/kernels/fe.h"
#include "plugin/cpu/kernels/kernels.h"

#include <sys/param.h>

enum {
    PARTS = PACK_SCALARS / LANES,
    ROWS_AHEAD = 8,    /* Strided rows defeat the processor's own prefetching. */
    ENTRIES_AHEAD = 16 /* And so do the records of a matrix, when `order` scatters them. */
};

struct pack {
    fe part[PARTS];
};

static void load(pack *packs, const pack_rows *rows)
{
    for (size_t row = 0; row < rows->count; row++) {
        const size_t offset = row * rows->row_stride;
        for (unsigned lane = 0; row + ROWS_AHEAD < rows->count && lane < PACK_SCALARS; lane++)
            __builtin_prefetch(rows->lanes[lane] + offset + ROWS_AHEAD * rows->row_stride);
        for (unsigned i = 0; i < PARTS; i++)
            fe_load(&packs[row].part[i], (const uint8_t *const *)&rows->lanes[i], offset);
    }
}

static void store(const pack_rows *rows, const pack *packs)
{
    for (size_t row = 0; row < rows->count; row++) {
        const size_t offset = row * rows->row_stride;
        for (unsigned lane = 0; row + ROWS_AHEAD < rows->count && lane < PACK_SCALARS; lane++)
            __builtin_prefetch(rows->lanes[lane] + offset + ROWS_AHEAD * rows->row_stride, 1);
        for (unsigned i = 0; i < PARTS; i++)
            fe_store(&rows->lanes[i], offset, &packs[row].part[i]);
    }
}

typedef void fe_binary_fn(const fe_modulus *m, fe *r, const fe *a, const fe *b);

ARITH_INLINE void each(fe_binary_fn *operation, const arith_prime *prime, pack *r, const pack *a,
                       const pack *b, size_t b_step, size_t count)
{
    fe_modulus m;
    fe_prepare(&m, prime);
    for (size_t j = 0; j < count; j++)
        for (unsigned i = 0; i < PARTS; i++)
            operation(&m, &r[j].part[i], &a[j].part[i], &b[j * b_step].part[i]);
}

static void add_parts(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fe_add(m, r, a, b);
}

static void sub_parts(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fe_sub(m, r, a, b);
}

static void add(const arith_prime *prime, pack *r, const pack *a, const pack *b, size_t count)
{
    each(add_parts, prime, r, a, b, 1, count);
}

static void sub(const arith_prime *prime, pack *r, const pack *a, const pack *b, size_t count)
{
    each(sub_parts, prime, r, a, b, 1, count);
}

static void mul(const arith_prime *prime, pack *r, const pack *a, const pack *b, size_t count)
{
    each(fe_mul, prime, r, a, b, 1, count);
}

static void scale(const arith_prime *prime, pack *r, const pack *a, const pack *b, size_t count)
{
    each(fe_mul, prime, r, a, b, 0, count);
}

static void offset(const arith_prime *prime, pack *r, const pack *a, const pack *b, size_t count)
{
    each(add_parts, prime, r, a, b, 0, count);
}

KERNEL_INLINE void butterfly(const fe_modulus *m, fe *a, fe *b)
{
    fe sum;
    fe_add(m, &sum, a, b);
    fe_sub(m, b, a, b);
    *a = sum;
}

/* The transform from natural to bit-reversed order, with Cooley-Tukey butterflies. A block of 2h
 * rows holds a polynomial L + X^h H modulo X^(2h) - t^2, where t is the block's twiddle. Its
 * remainders modulo X^h - t and X^h + t are
 *
 *     (L, H) <- (L + t H, L - t H)
 *
 * and become the blocks 2b and 2b + 1 of the next stage. Block 0 has t = 1. The recursion is depth
 * first, so that small blocks stay in the cache. */
static void split_block(const fe_modulus *m, pack *low, size_t half, const pack *twiddles,
                        size_t block)
{
    for (size_t j = 0; j < half; j++)
        for (unsigned i = 0; i < PARTS; i++) {
            fe *high = &low[half + j].part[i];
            if (block != 0)
                fe_mul(m, high, &twiddles[block].part[0], high);
            butterfly(m, &low[j].part[i], high);
        }
    if (half > 1) {
        split_block(m, low, half / 2, twiddles, 2 * block);
        split_block(m, low + half, half / 2, twiddles, 2 * block + 1);
    }
}

/* The transpose of split_block, from bit-reversed to natural order, with Gentleman-Sande
 * butterflies:
 *
 *     (L, H) <- (L + H, t (L - H)) */
static void merge_block(const fe_modulus *m, pack *low, size_t half, const pack *twiddles,
                        size_t block)
{
    if (half > 1) {
        merge_block(m, low, half / 2, twiddles, 2 * block);
        merge_block(m, low + half, half / 2, twiddles, 2 * block + 1);
    }
    for (size_t j = 0; j < half; j++)
        for (unsigned i = 0; i < PARTS; i++) {
            fe *a = &low[j].part[i];
            fe *b = &low[half + j].part[i];
            if (block == 0) {
                butterfly(m, a, b);
                continue;
            }
            fe difference;
            fe_sub_lazy(m, &difference, a, b);
            fe_add(m, a, a, b);
            fe_mul(m, b, &twiddles[block].part[0], &difference);
        }
}

static void split(const arith_prime *prime, pack *rows, size_t count, const pack *twiddles)
{
    fe_modulus m;
    fe_prepare(&m, prime);
    split_block(&m, rows, count / 2, twiddles, 0);
}

static void merge(const arith_prime *prime, pack *rows, size_t count, const pack *twiddles)
{
    fe_modulus m;
    fe_prepare(&m, prime);
    merge_block(&m, rows, count / 2, twiddles, 0);
}

ARITH_INLINE size_t record_of(const sparse_rows *matrix, size_t entry)
{
    return matrix->order ? matrix->order[entry] : entry;
}

/* Most wires of real circuits are 0 or 1 and need no product, so they are summed apart. Each other
 * term is a Montgomery product and so is divided by R, which one product with R^2 undoes for the
 * whole row. */
static void dot_rows(const arith_prime *prime, const sparse_rows *matrix, size_t first_row,
                     size_t row_count, const uint64_t *input, uint64_t *output)
{
    const fp_spec f = {prime, SCALAR_LIMBS, ADX};
    const uint32_t *starts = matrix->row_starts + first_row;
    for (size_t row = 0; row < row_count; row++) {
        uint64_t of_bits[SCALAR_LIMBS] = {0};
        uint64_t of_others[SCALAR_LIMBS] = {0};
        for (size_t entry = starts[row]; entry < starts[row + 1]; entry++) {
            if (entry + ENTRIES_AHEAD < starts[row_count])
                __builtin_prefetch(matrix->coefficients + record_of(matrix, entry + ENTRIES_AHEAD) *
                                                              matrix->coefficient_stride);
            const size_t record = record_of(matrix, entry);
            uint32_t column;
            uint64_t term[SCALAR_LIMBS];
            memcpy(&column, matrix->columns + record * matrix->column_stride, sizeof column);
            memcpy(term, matrix->coefficients + record * matrix->coefficient_stride, sizeof term);
            /* A borrowed file may have been overwritten since its columns were checked. */
            const uint64_t *wire = input + (size_t)MIN(column, matrix->last_column) * SCALAR_LIMBS;
            if ((wire[0] >> 1 | wire[1] | wire[2] | wire[3]) == 0) {
                ARITH_UNROLL
                for (unsigned i = 0; i < SCALAR_LIMBS; i++)
                    term[i] &= 0 - wire[0];
                fp_add(f, of_bits, of_bits, term);
            } else {
                fp_mul(f, term, wire, term);
                fp_add(f, of_others, of_others, term);
            }
        }
        if (!limbs_are_zero(SCALAR_LIMBS, of_others))
            fp_mul(f, of_others, of_others, prime->r_squared);
        fp_add(f, output + row * SCALAR_LIMBS, of_bits, of_others);
    }
}

const scalar_kernels VARIANT(scalars) = {
    sizeof(pack), RADIX_BITS, load, store, add, sub, mul, scale, offset, split, merge, dot_rows,
};
