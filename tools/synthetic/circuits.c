#include "tools/synthetic/circuits.h"

#include "lib/formats/row_index.h"

typedef struct pattern {
    shape witness;
    uint32_t gate_length[MATRIX_COUNT]; /* Rows have from 1 to this many entries. */
    uint32_t sum_period;                /* One row in so many is a sum; it divides CHUNK. */
    uint32_t sum_length;                /* 0 for no sums. */
    uint32_t reach;                     /* A row reads wires up to this far before its own. */
    uint32_t gate_coefficients;         /* How many of the small ones it uses. */
} pattern;

static const pattern patterns[CIRCUIT_KINDS] = {
    [CIRCUIT_DENSE] = {SHAPE_DENSE, {1, 1}, CHUNK, 0, 1, 1},
    [CIRCUIT_BITS] = {SHAPE_BITS, {4, 1}, 256, 97, 8192, 6},
    [CIRCUIT_LIMBS] = {SHAPE_LIMBS, {2, 2}, 32, 32, 8192, 6},
};

/* In SHA-256 most coefficients are these, and the sums have a few hundred full-width ones. */
static const int small_coefficients[] = {1, -1, 1, -1, 2, -4};
enum { SMALL_COUNT = sizeof small_coefficients / sizeof(int), WIDE_COUNT = 320 };

static bool is_sum(const pattern *p, uint64_t row)
{
    return p->sum_length > 0 && (row + 1) % p->sum_period == 0;
}

static uint32_t row_length(const pattern *p, uint32_t matrix, uint64_t row)
{
    return is_sum(p, row) ? p->sum_length : 1 + (uint32_t)(row % CHUNK) % p->gate_length[matrix];
}

/* Lengths repeat in each chunk, so that every thread knows where its records lie. */
static uint64_t records_before(const pattern *p, uint64_t row)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < CHUNK; i++)
        for (uint32_t matrix = 0; matrix < MATRIX_COUNT; matrix++)
            count += row_length(p, matrix, i) * (row / CHUNK + (i < row % CHUNK));
    return count;
}

uint64_t circuit_record_count(const circuit *c)
{
    return records_before(&patterns[c->kind], c->rows);
}

void circuit_make_witness(const maker *m, const circuit *c, scalar *witness, uint64_t *state)
{
    fill_scalars(m, witness, c->rows, patterns[c->kind].witness, state);
    witness[0] = fr_of(1);
}

/* A coefficient times R, for multiplying by, and times R^2, as a record holds it. */
typedef struct coefficient {
    scalar montgomery, recorded;
} coefficient;

typedef struct record_writing {
    const pattern *pattern;
    coefficient coefficients[SMALL_COUNT + WIDE_COUNT];
    uint8_t *records;
    const scalar *witness;
    scalar *products[MATRIX_COUNT];
    uint64_t seed;
} record_writing;

/* Returns the end of the row's records. */
static uint8_t *write_row(const maker *m, const record_writing *w, uint32_t matrix, uint32_t row,
                          uint8_t *record, uint64_t *state)
{
    const pattern *p = w->pattern;
    const uint32_t reach = p->reach <= row ? p->reach : row + 1;
    scalar sum = fr_of(0), product;
    for (uint32_t i = row_length(p, matrix, row); i > 0; i--) {
        const uint64_t dice = random_word(state);
        const uint32_t wire = row - (uint32_t)(dice >> 32) % reach;
        const coefficient *k = &w->coefficients[is_sum(p, row) ? SMALL_COUNT + dice % WIDE_COUNT
                                                               : dice % p->gate_coefficients];
        record = zkey_put_record(record, matrix, row, wire, &k->recorded);
        field_mul(&m->curve->fr, product.limb, k->montgomery.limb, w->witness[wire].limb);
        field_add(&m->curve->fr, sum.limb, sum.limb, product.limb);
    }
    w->products[matrix][row] = sum;
    return record;
}

static void write_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const record_writing *w = argument;
    uint8_t *record = w->records + records_before(w->pattern, first) * RECORD_BYTES;
    uint64_t state = w->seed + first;
    state = random_word(&state);
    for (uint64_t row = first; row < first + count; row++)
        for (uint32_t matrix = 0; matrix < MATRIX_COUNT; matrix++)
            record = write_row(m, w, matrix, (uint32_t)row, record, &state);
}

static scalar small_scalar(const maker *m, int value)
{
    return value < 0 ? fr_neg(m, fr_of((uint64_t)-value)) : fr_of((uint64_t)value);
}

void circuit_make_records(const maker *m, const circuit *c, uint8_t *records, const scalar *witness,
                          scalar *a, scalar *b, uint64_t *state)
{
    record_writing w = {.pattern = &patterns[c->kind], .witness = witness, .products = {a, b}};
    w.records = records;
    w.seed = random_word(state);
    for (size_t i = 0; i < SMALL_COUNT + WIDE_COUNT; i++) {
        coefficient *k = &w.coefficients[i];
        k->montgomery = fr_montgomery(m, i < SMALL_COUNT ? small_scalar(m, small_coefficients[i])
                                                         : random_scalar(m, state));
        k->recorded = fr_montgomery(m, k->montgomery);
    }
    each_chunk(m, c->rows, write_chunk, &w);
}
