/* The transform of words. Over a prime this small, a wrong result would often pass at a random
 * point, so each is compared with a textbook transform's. */
#include "tools/harness/words.h"
#include "support/clock.h"
#include "tools/bench/timing.h"
#include "tools/synthetic/polynomials.h"

#include <string.h>

/* The default batch has this many words: more than a card's cache holds. */
enum { LOG2_DEFAULT_WORDS = 26 };

typedef struct timed_words {
    const splug_word_ntt_table *table;
    splug_word_plan_args plan;
    splug_word_transform_args args;
    uint64_t n, count;
    size_t word_bytes;
    uint64_t *powers;  /* Of the plan's root: n of them. */
    uint64_t *scratch; /* n for each thread. */
    uint8_t *coefficients, *values, *found;
} timed_words;

/* In place, to bit-reversed order. */
static void textbook_transform(const timed_words *w, uint64_t *x)
{
    const uint64_t p = w->plan.modulus;
    const bool twisted = w->plan.wrap == SPLUG_NEGACYCLIC;
    for (uint64_t i = 0; twisted && i < w->n; i++)
        x[i] = product_modulo(x[i], w->powers[i], p);
    for (uint64_t half = w->n / 2, stride = twisted ? 2 : 1; half > 0; half /= 2, stride *= 2)
        for (uint64_t *low = x; low < x + w->n; low += 2 * half)
            for (uint64_t i = 0; i < half; i++) {
                const uint64_t a = low[i], b = low[half + i];
                low[i] = sum_modulo(a, b, p);
                low[half + i] = product_modulo(sum_modulo(a, p - b, p), w->powers[i * stride], p);
            }
}

static void make_pair(void *argument, size_t index, unsigned worker)
{
    const timed_words *w = argument;
    uint64_t *x = w->scratch + worker * w->n, state = index;
    const size_t first = index * w->n, bytes = w->word_bytes;
    for (uint64_t i = 0; i < w->n; i++) {
        x[i] = random_word(&state) % w->plan.modulus;
        memcpy(w->coefficients + (first + i) * bytes, &x[i], bytes);
    }
    textbook_transform(w, x);
    for (uint64_t i = 0; i < w->n; i++)
        memcpy(w->values + (first + i) * bytes,
               &x[w->plan.order == SPLUG_NATURAL ? bits_reversed(i, w->plan.log2_size) : i], bytes);
}

static void make_pairs(scope *t, timed_words *w)
{
    splug_word_plan_info info = {.size = sizeof info};
    CALL(t, w->table, plan_describe, &w->plan, &info);
    w->powers = scope_alloc(t, w->n, sizeof *w->powers);
    for (uint64_t i = 0; i < w->n; i++)
        w->powers[i] = i ? product_modulo(w->powers[i - 1], info.root, w->plan.modulus) : 1;
    const uint64_t half_turn = w->plan.wrap == SPLUG_NEGACYCLIC ? w->n : w->n / 2;
    EXPECT(t,
           product_modulo(w->powers[half_turn - 1], info.root, w->plan.modulus) ==
               w->plan.modulus - 1,
           "the plan's root has the wrong order");
    w->scratch = scope_alloc(t, w->n * pool_threads(t->m.pool), sizeof *w->scratch);
    w->coefficients = scope_alloc(t, w->count, w->word_bytes);
    w->values = scope_alloc(t, w->count, w->word_bytes);
    w->found = scope_alloc(t, w->count, w->word_bytes);
    pool_run(t->m.pool, w->args.batch, make_pair, w);
}

static void put_words(scope *t, void *state)
{
    const timed_words *w = state;
    const void *input = w->args.direction == SPLUG_FORWARD ? w->coefficients : w->values;
    put_elements(t, w->args.vector, input, w->count);
}

static void call_transform(scope *t, void *state)
{
    const timed_words *w = state;
    CALL(t, w->table, transform, t->subject.lane, &w->args);
}

static void check_words(scope *t, void *state)
{
    const timed_words *w = state;
    const void *wanted = w->args.direction == SPLUG_FORWARD ? w->values : w->coefficients;
    get_elements(t, w->args.vector, w->found, w->count);
    expect_elements(t, "words", w->found, wanted, w->count, w->word_bytes);
}

static timed_words describe_batch(const bench_request *r, uint32_t log2_size)
{
    const uint32_t type = word_type_for(r->modulus);
    const uint64_t n = UINT64_C(1) << log2_size;
    const uint64_t batch = r->batch ? r->batch : ((UINT64_C(1) << LOG2_DEFAULT_WORDS) + n - 1) / n;
    return (timed_words){.plan = {.size = sizeof(splug_word_plan_args),
                                  .modulus = r->modulus,
                                  .type = type,
                                  .log2_size = log2_size,
                                  .wrap = r->wrap,
                                  .order = r->input_order | r->output_order},
                         .args = {.size = sizeof(splug_word_transform_args),
                                  .batch = batch,
                                  .direction = r->direction},
                         .n = n,
                         .count = n * batch,
                         .word_bytes = word_bytes(type)};
}

static void report_words(json_t *report, const bench_request *r, uint64_t batch)
{
    char modulus[24]; /* As text, since it may be past what JSON's readers hold exactly. */
    snprintf(modulus, sizeof modulus, "%" PRIu64, r->modulus);
    json_object_del(report, "curve");
    report_text(report, "modulus", modulus);
    report_flag(report, "cyclic", r->wrap == SPLUG_CYCLIC);
    report_transform(report, r, batch);
}

void bench_word_ntt(scope *t, void *argument)
{
    const measurement *m = argument;
    const bench_request *r = m->request;
    if ((r->direction == SPLUG_FORWARD ? r->input_order : r->output_order) != SPLUG_NATURAL)
        scope_end(t, SKIPPED, "--order: coefficients are always in natural order");
    timed_words w = describe_batch(r, m->size.log2);
    report_words(m->report, r, w.args.batch);
    w.table = need_extension(t, &t->subject, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const uint64_t begun = clock_nanoseconds();
    w.args.plan = new_word_plan(t, &t->subject, &w.plan);
    const timed_call c = {put_words, call_transform, check_words, &w, clock_nanoseconds() - begun,
                          NULL};
    t->subject = open_lane(t, &t->subject);
    w.args.vector = new_vector(t, &t->subject, w.plan.type, w.count);
    make_pairs(t, &w);
    const double moved = 2 * (double)(w.count * w.word_bytes);
    report_real(m->report, "gigabytes_per_second", moved / time_call(t, m, &c) / 1e6);
}
