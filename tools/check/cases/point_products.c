/* The extension "points": sparse products, against their definition on logarithms. */
#include "tools/check/cases.h"
#include "tools/harness/point_arrays.h"

#include <string.h>

static uint64_t *equal_lengths(scope *t, uint64_t row_count, uint64_t length)
{
    uint64_t *lengths = scope_alloc(t, row_count, sizeof *lengths);
    for (uint64_t row = 0; row < row_count; row++)
        lengths[row] = length;
    return lengths;
}

static void move_in_place(scope *t, known_product *p)
{
    p->args.addend = memcpy(p->args.output, p->args.addend, p->args.row_count * t->point_bytes);
}

/* Three terms as in a key's section 8, and an addend. */
static known_product setup_product(scope *t, uint64_t rows)
{
    known_product p = begin_product(t, rows, make_scalars(t, rows, SHAPE_DENSE));
    for (uint64_t i = 0; i < 3; i++) {
        splug_points_term term = setup_term(t, rows, rows / 2 + i + 1, SHAPE_SMALL);
        term.flags = i == 1 ? SPLUG_POINTS_SUBTRACT : 0;
        term.coefficient_stride = i == 2 ? 44 : 0;
        add_term(t, &p, term, make_scalars(t, term.column_count, SHAPE_DENSE));
    }
    return p;
}

static void setup(scope *t)
{
    known_product p = setup_product(t, t->quick ? 5 : 700);
    expect_product(t, &t->subject, &p);

    scope_step(t, "in place, from the third row on");
    const size_t skipped = 2 * t->point_bytes;
    move_in_place(t, &p);
    p.args.addend = p.args.output = (uint8_t *)p.args.output + skipped;
    p.args.row_count -= 2;
    p.logs += 2;
    for (uint64_t i = 0; i < p.args.term_count; i++)
        p.terms[i].row_starts += 2;
    expect_product(t, &t->subject, &p);
}

/* Each of a term's four arrays, there or not. */
static void optional_arrays(scope *t)
{
    const uint64_t rows = t->quick ? 2 : 40, columns = 2 * rows;
    const scalar *logs = make_scalars(t, columns, SHAPE_DENSE);
    for (unsigned given = 0; given < 16; given++) {
        scope_step(t, "the arrays of mask %u", given);
        known_product p =
            begin_product(t, rows, given % 3 ? NULL : make_scalars(t, rows, SHAPE_DENSE));
        splug_points_term term = random_term(t, equal_lengths(t, rows, 2), rows, columns,
                                             make_scalars(t, columns, SHAPE_SMALL), columns);
        term.row_starts = given & 1 ? term.row_starts : NULL;
        term.columns = given & 2 ? term.columns : NULL;
        term.coefficient_indices = given & 4 ? term.coefficient_indices : NULL;
        term.coefficients = given & 8 ? term.coefficients : NULL;
        term.flags = random_below(t, 2) ? SPLUG_POINTS_SUBTRACT : 0;
        add_term(t, &p, term, logs);
        expect_product(t, &t->subject, &p);
    }
}

/* With a stride of 4, the numbers that no entry names are not scalars at all. */
static void overlapping_stride(scope *t)
{
    enum { ROWS = 3, RECORD_BYTES = 36, WORDS = RECORD_BYTES / 4 };
    known_product p = begin_product(t, ROWS, NULL);
    const splug_points_term term = {.column_count = ROWS,
                                    .coefficients = make_scalars(t, ROWS, SHAPE_DENSE),
                                    .coefficient_count = ROWS,
                                    .coefficient_stride = RECORD_BYTES};
    add_term(t, &p, term, make_scalars(t, ROWS, SHAPE_DENSE));
    p.terms->coefficient_indices = (const uint32_t[]){0, WORDS, 2 * WORDS};
    p.terms->coefficient_count = 2 * WORDS + 1;
    p.terms->coefficient_stride = 4;
    expect_product(t, &t->subject, &p);
}

static void empty(scope *t)
{
    for (unsigned i = 0; i < 8; i++) {
        const uint64_t rows = i & 1 ? 5 : 0;
        scope_step(t, "%" PRIu64 " rows, %s addend, %s", rows, i & 2 ? "an" : "no",
                   i & 4 ? "a term of no entries" : "no term");
        known_product p = begin_product(t, rows, i & 2 ? make_scalars(t, rows, SHAPE_DENSE) : NULL);
        if (i & 4)
            add_term(t, &p, random_term(t, equal_lengths(t, rows, 0), rows, 0, NULL, 0),
                     make_scalars(t, 0, SHAPE_DENSE));
        expect_product(t, &t->subject, &p);
    }
}

/* Alone in their rows: 2^k - 1, 2^k and their negatives at the lengths where a method may change,
 * the numbers around r / 2, and scalars of every shape. */
static void coefficients(scope *t)
{
    const unsigned bits[] = {0,  1,  64, 127, 128, 252, 2,   31, 32,
                             33, 63, 65, 126, 129, 191, 192, 193};
    const uint64_t powers = t->quick ? 6 : COUNT_OF(bits), each = t->quick ? 0 : 20;
    const uint64_t rows = 4 * powers + 2 + each * SHAPE_COUNT;
    scalar *values = scope_alloc(t, rows, sizeof *values), *next = values;
    for (size_t i = 0; i < 2 * powers; i++) {
        next[0] = fr_sub(&t->m, fr_pow(&t->m, fr_of(2), bits[i / 2]), fr_of(i % 2));
        next[1] = fr_neg(&t->m, next[0]);
        next += 2;
    }
    next[0] = fr_div(&t->m, fr_of(1), fr_of(2));
    next[1] = fr_neg(&t->m, next[0]);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++)
        fill_scalars(&t->m, next + 2 + kind * each, each, kind, &t->random);
    known_product p = begin_product(t, rows, NULL);
    add_term(t, &p,
             (splug_points_term){
                 .column_count = rows, .coefficients = values, .coefficient_count = rows},
             make_scalars(t, rows, SHAPE_DENSE));
    expect_product(t, &t->subject, &p);
}

/* Few points and few coefficients, so that partial sums are often equal, opposite or infinity. */
static void special_points(scope *t)
{
    const scalar x = any_scalar(t), c = any_scalar(t), one = fr_of(1);
    const scalar logs[] = {x, fr_neg(&t->m, x), fr_add(&t->m, x, x), fr_of(0)};
    const scalar values[] = {one, fr_neg(&t->m, one), fr_of(2), fr_of(0), fr_of(3),
                             c,   fr_neg(&t->m, c)};
    const uint64_t rows = t->quick ? 6 : 200;
    uint64_t *lengths = equal_lengths(t, rows, 0);
    scalar *addend = scope_alloc(t, rows, sizeof *addend);
    for (uint64_t row = 0; row < rows; row++) {
        lengths[row] = 1 + row % 20;
        addend[row] = logs[random_below(t, COUNT_OF(logs))];
    }
    const uint64_t variety[][2] = {{1, 1}, {2, 2}, {COUNT_OF(logs), COUNT_OF(values)}};
    for (size_t i = 0; i < COUNT_OF(variety); i++) {
        scope_step(t, "%" PRIu64 " points and %" PRIu64 " coefficients", variety[i][0],
                   variety[i][1]);
        known_product p = begin_product(t, rows, addend);
        splug_points_term term =
            random_term(t, lengths, rows, variety[i][0], values, variety[i][1]);
        add_term(t, &p, term, logs);
        expect_product(t, &t->subject, &p);
        term.flags = SPLUG_POINTS_SUBTRACT;
        add_term(t, &p, term, logs);
        expect_product(t, &t->subject, &p);
    }
}

/* Rows that end just before, at and just after each power of two in the list of all entries, with
 * or without a place for each row's addend, and empty rows around them. */
static void check_long_rows(scope *t, const instance *s, uint32_t log2_longest)
{
    const scalar values[] = {fr_of(1), fr_neg(&t->m, fr_of(1))};
    for (uint64_t longest = (UINT64_C(1) << log2_longest) - 3;
         longest <= UINT64_C(1) << log2_longest; longest++) {
        scope_step(t, "a row of %" PRIu64 " entries", longest);
        const uint64_t lengths[] = {0, longest, 1, 0, 0, longest / 2, 3, 0},
                       rows = COUNT_OF(lengths);
        known_product p = begin_product(t, rows, make_scalars(t, rows, SHAPE_DENSE));
        add_term(t, &p, random_term(t, lengths, rows, 16, values, COUNT_OF(values)),
                 make_scalars(t, 16, SHAPE_DENSE));
        move_in_place(t, &p);
        expect_product(t, s, &p);
    }
}

static void long_rows(scope *t)
{
    check_long_rows(t, &t->subject, t->quick ? 7 : 13);
}

/* Every row has many full-width coefficients, as after circom's --O2. */
static void dense_rows(scope *t)
{
    const uint64_t rows = t->quick ? 2 : 100, length = t->quick ? 5 : 12;
    known_product p = begin_product(t, rows, NULL);
    add_term(t, &p,
             random_term(t, equal_lengths(t, rows, length), rows, rows,
                         make_scalars(t, rows * length, SHAPE_DENSE), rows * length),
             make_scalars(t, rows, SHAPE_DENSE));
    expect_product(t, &t->subject, &p);
}

static void expect_bad_entry(scope *t, const known_product *p, const char *argument, uint64_t entry)
{
    scope_step(t, "bad %s", argument);
    expect_status(t, "product", points_of(t)->product(t->subject.lane, &p->args, fresh_error(t)),
                  SPLUG_BAD_ARGUMENT);
    expect_blame(t, argument, 1, entry);
}

static void bad_entries(scope *t)
{
    const uint64_t rows = t->quick ? 3 : 300, entries = 2 * rows,
                   entry = 1 + random_below(t, entries - 1);
    known_product p = begin_product(t, rows, NULL);
    add_term(t, &p, (splug_points_term){.column_count = rows}, make_scalars(t, rows, SHAPE_DENSE));
    add_term(t, &p,
             random_term(t, equal_lengths(t, rows, 2), rows, rows,
                         make_scalars(t, entries, SHAPE_SMALL), entries),
             make_scalars(t, rows, SHAPE_DENSE));
    splug_points_term *term = &p.terms[1];
    const splug_points_term valid = *term;
    uint32_t *changed = scope_alloc(t, entries, sizeof *changed);

    term->columns = changed;
    changed[entry] = (uint32_t)rows;
    expect_bad_entry(t, &p, "columns", entry);
    term->columns = NULL;
    term->column_count = entries - 1;
    term->input = scope_alloc(t, entries - 1, t->point_bytes);
    expect_bad_entry(t, &p, "columns", entries - 1);

    *term = valid;
    term->coefficient_indices = changed;
    changed[entry] = (uint32_t)entries;
    expect_bad_entry(t, &p, "coefficient_indices", entry);

    scalar values[2] = {fr_of(1)};
    memcpy(&values[1], t->m.curve->fr.prime.modulus, sizeof(scalar));
    term->coefficients = values;
    term->coefficient_count = 2;
    changed[entry] = 1;
    expect_bad_entry(t, &p, "coefficients", entry);

    *term = valid;
    expect_product(t, &t->subject, &p);
}

static void cancel(scope *t)
{
    const known_product p = setup_product(t, t->quick ? 2 : 200);
    progress_log w = new_watcher(true);
    splug_points_product_args args = p.args;
    args.progress = watch_progress;
    args.progress_user = &w;
    expect_status(t, "product", points_of(t)->product(t->subject.lane, &args, fresh_error(t)),
                  SPLUG_CANCELLED);
    expect_product(t, &t->subject, &p);
}

static void check_within(scope *t, uint64_t rows, uint32_t log2_longest, uint64_t budget)
{
    const instance context = open_with_budget(t, budget), s = open_lane(t, &context);
    known_product p = setup_product(t, rows);
    move_in_place(t, &p);
    expect_product(t, &s, &p);
    check_long_rows(t, &s, log2_longest);
    expect_within(t, &s, budget);
}

/* So little memory that rows are cut, and some lie in more than two pieces. */
static void within_budget(scope *t)
{
    check_within(t, t->quick ? 20 : 500, t->quick ? 9 : 12, UINT64_C(256) << 10);
}

/* There are ten summands for each row. */
static uint64_t large_rows(const scope *t)
{
    return UINT64_C(1) << (t->log2_size > 5 ? t->log2_size - 4 : 1);
}

static void large(scope *t)
{
    const known_product p = setup_product(t, large_rows(t));
    expect_product(t, &t->subject, &p);
}

static void large_within_budget(scope *t)
{
    check_within(t, large_rows(t), t->log2_size > 5 ? t->log2_size - 3 : 2, UINT64_C(16) << 20);
}

const check_case point_product_cases[] = {
    {"point_product", "setup", setup, EACH_GROUP | SAMPLE},
    {"point_product", "optional_arrays", optional_arrays, 0},
    {"point_product", "overlapping_stride", overlapping_stride, 0},
    {"point_product", "empty", empty, 0},
    {"point_product", "coefficients", coefficients, EACH_GROUP},
    {"point_product", "special_points", special_points, EACH_GROUP},
    {"point_product", "long_rows", long_rows, EACH_GROUP},
    {"point_product", "dense_rows", dense_rows, EACH_GROUP},
    {"point_product", "bad_entries", bad_entries, EACH_CURVE},
    {"point_product", "cancel", cancel, 0},
    {"point_product", "within_budget", within_budget, 0},
    {"point_product", "large", large, EACH_GROUP | LARGE},
    {"point_product", "large_within_budget", large_within_budget, LARGE},
    {0},
};
