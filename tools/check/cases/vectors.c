/* vector_create, write and read. */
#include "tools/check/cases.h"

#include <string.h>

static void starts_zero(scope *t)
{
    const uint64_t counts[] = {0, 1, 300, t->quick ? 300 : 70001};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const uint64_t n = counts[i];
        scope_step(t, "%" PRIu64 " scalars", n);
        /* Leaves used memory for the next vector to get. */
        scope_release(t, vector_of(t, &t->subject, make_scalars(t, n, SHAPE_DENSE), n));
        expect_scalars(t, &t->subject, new_vector(t, &t->subject, SPLUG_SCALARS, n),
                       make_scalars(t, n, SHAPE_ZEROS), n);
    }
}

static scalar *in_form(scope *t, const scalar *values, uint64_t count, uint32_t form)
{
    scalar *converted = scope_alloc(t, count, sizeof *converted);
    for (uint64_t i = 0; i < count; i++)
        converted[i] = form == SPLUG_MONTGOMERY ? fr_montgomery(&t->m, values[i]) : values[i];
    return converted;
}

static void write_range(scope *t, splug_vector *vector, scalar *mirror, uint64_t offset,
                        uint64_t count, shape kind)
{
    const uint32_t form = (uint32_t)random_below(t, 2);
    fill_scalars(&t->m, mirror + offset, count, kind, &t->random);
    void *source =
        scope_buffer(t, in_form(t, mirror + offset, count, form), count * sizeof(scalar));
    const splug_write_args args = {sizeof args, vector, offset, count, source, form, 0};
    CALL(t, t->subject.table, write, t->subject.lane, &args);
    memset(source, 0xff, count * sizeof(scalar));
}

static void read_range(scope *t, const splug_vector *vector, const scalar *mirror, uint64_t offset,
                       uint64_t count)
{
    const uint32_t form = (uint32_t)random_below(t, 2);
    void *target = scope_buffer(t, NULL, count * sizeof(scalar));
    const splug_read_args args = {sizeof args, vector, offset, count, target, form, 0};
    CALL(t, t->subject.table, read, t->subject.lane, &args);
    expect_elements(t, form ? "Montgomery scalars" : "plain scalars", target,
                    in_form(t, mirror + offset, count, form), count, sizeof(scalar));
}

static void ranges_and_forms(scope *t)
{
    const uint64_t n = t->quick ? 300 : 100003;
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, n);
    scalar *mirror = scope_alloc(t, n, sizeof *mirror);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        scope_step(t, "%s scalars", shape_names[kind]);
        const uint64_t offset = kind ? random_below(t, n) : 0, first = random_below(t, n);
        write_range(t, vector, mirror, offset, kind ? random_below(t, n - offset + 1) : n, kind);
        read_range(t, vector, mirror, first, random_below(t, n - first + 1));
        expect_scalars(t, &t->subject, vector, mirror, n);
    }
    write_range(t, vector, mirror, n, 0, SHAPE_DENSE);
    read_range(t, vector, mirror, n, 0);
}

static void refuse_scalar(scope *t, uint64_t n, shape kind, scalar bad, uint64_t position)
{
    const instance *s = &t->subject;
    scalar *values = make_scalars(t, n, kind);
    splug_vector *vector = new_vector(t, s, SPLUG_SCALARS, n + 3);
    const scalar good = values[position], last = values[n - 1];
    values[position] = values[n - 1] = bad;
    for (uint32_t form = SPLUG_PLAIN; form <= SPLUG_MONTGOMERY; form++) {
        const splug_write_args args = {sizeof args, vector, 3, n, values, form, 0};
        splug_status status = s->table->write(s->lane, &args, fresh_error(t));
        if (status == SPLUG_OK)
            status = s->table->wait(s->lane, fresh_error(t));
        expect_status(t, "write", status, SPLUG_BAD_ARGUMENT);
        expect_blame(t, "source", SPLUG_NO_INDEX, position);
        CALL(t, s->table, wait, s->lane);
    }
    values[position] = good;
    values[n - 1] = last;
    write_elements(t, s, vector, 0, values, n, sizeof *values);
    expect_scalars(t, s, vector, values, n);
    scope_release(t, vector);
    scope_release(t, values);
}

static void not_below_r(scope *t)
{
    scalar bad[3];
    memcpy(&bad[0], t->m.curve->fr.prime.modulus, sizeof *bad);
    bad[1] = (scalar){{0, 0, 0, bad[0].limb[3] + 1}};
    memset(&bad[2], 0xff, sizeof *bad);
    const uint64_t n = t->quick ? 100 : 300007, positions[] = {n / 2 + 1, 0, n - 1};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scope_step(t, "a bad scalar at %" PRIu64, positions[i]);
        refuse_scalar(t, n, i ? SHAPE_DENSE : SHAPE_BITS, bad[i], positions[i]);
    }
}

static void words(scope *t)
{
    need_extension(t, &t->subject, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    for (uint32_t type = SPLUG_WORDS_16; type <= SPLUG_WORDS_64; type++) {
        const size_t bytes = (size_t)1 << type, n = t->quick ? 211 : 400009;
        scope_step(t, "words of %zu bytes", bytes);
        splug_vector *vector = new_vector(t, &t->subject, type, n);
        uint8_t *mirror = scope_alloc(t, n, bytes);
        for (size_t i = 3 * bytes; i < (n - 1) * bytes; i++)
            mirror[i] = (uint8_t)random_below(t, 256);
        write_elements(t, &t->subject, vector, 3, mirror + 3 * bytes, n - 4, bytes);
        expect_elements(t, "words", read_elements(t, &t->subject, vector, n, bytes), mirror, n,
                        bytes);
    }
}

static void large(scope *t)
{
    const uint64_t n = (UINT64_C(1) << t->log2_size) + 5;
    for (shape kind = SHAPE_DENSE; kind <= SHAPE_LIMBS; kind++) {
        scope_step(t, "%s scalars", shape_names[kind]);
        refuse_scalar(t, n, kind, (scalar){{0, 0, 0, UINT64_MAX}}, random_below(t, n));
    }
}

const check_case vector_cases[] = {
    {"vector_create", "starts_zero", starts_zero, 0},
    {"write", "ranges_and_forms", ranges_and_forms, EACH_CURVE | SAMPLE},
    {"write", "not_below_r", not_below_r, EACH_CURVE | SAMPLE},
    {"write", "words", words, 0},
    {"write", "large", large, LARGE},
    {0},
};
