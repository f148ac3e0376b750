/* A counting sort in two parallel passes. Records come nearly sorted, so the threads' atomic
 * additions seldom meet, and neighbouring records of one row need only a single one. */
#include "lib/formats/row_index.h"

#include <stdlib.h>

/* Long enough to hide a task's cost, and short enough to spread a small key over threads. */
enum { RECORDS_PER_TASK = 1 << 15 };

typedef struct sorting {
    row_index *index;
    const zkey *key;
    uint64_t totals[MATRIX_COUNT];
    uint64_t first_bad; /* A record, or UINT64_MAX. */
} sorting;

/* Neighbouring records of one matrix and row. */
typedef struct row_span {
    uint32_t matrix, row;
    uint64_t length; /* 0 where the first record is out of range. */
} row_span;

static row_span next_span(const zkey *key, uint64_t first, uint64_t end)
{
    const uint8_t *record = key->records + first * RECORD_BYTES;
    const uint64_t place = load_u64(record);
    row_span r = {(uint32_t)place, (uint32_t)(place >> 32), 0};
    if (r.matrix >= MATRIX_COUNT || r.row >= zkey_rows(key))
        return r;
    for (; first + r.length < end; r.length++, record += RECORD_BYTES)
        if (load_u64(record) != place || load_u32(record + RECORD_WIRE) >= key->wires)
            break;
    return r;
}

static uint64_t task_end(const zkey *key, size_t task)
{
    const uint64_t end = (task + 1) * (uint64_t)RECORDS_PER_TASK;
    return end < key->record_count ? end : key->record_count;
}

static void report_bad(sorting *s, uint64_t record)
{
    uint64_t known = __atomic_load_n(&s->first_bad, __ATOMIC_RELAXED);
    while (record < known && !__atomic_compare_exchange_n(&s->first_bad, &known, record, true,
                                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

/* One array serves all three steps. This step counts row i's records in entry i + 2. After the
 * running sum, entry i + 1 is therefore where row i starts. Placing the row's records advances that
 * entry to the row's end, which is the start of row i + 1, as the caller expects. */
static void count_records(void *argument, size_t task, unsigned worker)
{
    (void)worker;
    sorting *s = argument;
    for (uint64_t i = task * RECORDS_PER_TASK, end = task_end(s->key, task); i < end;) {
        const row_span r = next_span(s->key, i, end);
        if (r.length == 0) {
            report_bad(s, i);
            return;
        }
        __atomic_fetch_add(&s->index->row_starts[r.matrix][r.row + 2], r.length, __ATOMIC_RELAXED);
        i += r.length;
    }
}

static void sum_counts(void *argument, size_t matrix, unsigned worker)
{
    (void)worker;
    sorting *s = argument;
    uint64_t *starts = s->index->row_starts[matrix];
    uint64_t total = 0;
    for (uint64_t i = 2, end = zkey_rows(s->key) + 2; i < end; i++)
        starts[i] = total += starts[i];
    s->totals[matrix] = total;
}

/* It checks again, since the file may be written to between the passes. */
static void place_records(void *argument, size_t task, unsigned worker)
{
    (void)worker;
    sorting *s = argument;
    for (uint64_t i = task * RECORDS_PER_TASK, end = task_end(s->key, task); i < end;) {
        const row_span r = next_span(s->key, i, end);
        const uint64_t start = r.length == 0
                                   ? 0
                                   : __atomic_fetch_add(&s->index->row_starts[r.matrix][r.row + 1],
                                                        r.length, __ATOMIC_RELAXED);
        if (r.length == 0 || start + r.length > s->totals[r.matrix]) {
            report_bad(s, i);
            return;
        }
        for (uint64_t k = 0; k < r.length; k++)
            s->index->order[r.matrix][start + k] = (uint32_t)i++;
    }
}

static snarkplug_status check_pass(const sorting *s, snarkplug_error *error)
{
    if (s->first_bad == UINT64_MAX)
        return SNARKPLUG_OK;
    const zkey *key = s->key;
    const uint8_t *record = key->records + s->first_bad * RECORD_BYTES;
    const char *what = "wire";
    uint32_t value = load_u32(record + RECORD_WIRE), limit = key->wires;
    if (load_u32(record) >= MATRIX_COUNT)
        what = "matrix", value = load_u32(record), limit = MATRIX_COUNT;
    else if (load_u32(record + RECORD_ROW) >= zkey_rows(key))
        what = "row", value = load_u32(record + RECORD_ROW), limit = (uint32_t)zkey_rows(key);
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: record %u of section 4 (the coefficients) names %s %u, but there are only %u",
                key->name, (uint32_t)s->first_bad, what, value, limit);
}

snarkplug_status row_index_build(row_index *index, const zkey *key, thread_pool *pool,
                                 snarkplug_error *error)
{
    *index = (row_index){0};
    sorting s = {.index = index, .key = key, .first_bad = UINT64_MAX};
    const size_t tasks = ((size_t)key->record_count + RECORDS_PER_TASK - 1) / RECORDS_PER_TASK;
    for (int m = 0; m < MATRIX_COUNT; m++)
        if (!(index->row_starts[m] = calloc(zkey_rows(key) + 2, sizeof(uint64_t))))
            return FAIL_MEMORY(error);
    pool_run(pool, tasks, count_records, &s);
    TRY(check_pass(&s, error));
    pool_run(pool, MATRIX_COUNT, sum_counts, &s);
    for (int m = 0; m < MATRIX_COUNT; m++)
        if (!(index->order[m] = calloc(s.totals[m] + 1, sizeof(uint32_t))))
            return FAIL_MEMORY(error);
    pool_run(pool, tasks, place_records, &s);
    return check_pass(&s, error);
}

void row_index_free(row_index *index)
{
    for (int m = 0; m < MATRIX_COUNT; m++) {
        free(index->row_starts[m]);
        free(index->order[m]);
    }
    *index = (row_index){0};
}
