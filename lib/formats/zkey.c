#include "lib/formats/zkey.h"

#include "arith/point.h"

#include <inttypes.h>

enum { GROTH16 = 1, PLONK = 2, FFLONK = 10 };

/* In the header, between the primes and the points: u32 wires, u32 publics and u32 domain size. */
enum { COUNTS_BYTES = 12 };

static uint64_t header_bytes(const arith_curve *curve)
{
    return 2 * sizeof(uint32_t) + curve->fq.bytes + curve->fr.bytes + COUNTS_BYTES +
           3 * ((uint64_t)curve->g1.point_bytes + curve->g2.point_bytes);
}

static snarkplug_status read_protocol(const container *file, snarkplug_error *error)
{
    const uint8_t *bytes = NULL;
    TRY(container_section_sized(file, ZKEY_PROTOCOL, "the protocol", 4, &bytes, error));
    const uint32_t protocol = load_u32(bytes);
    if (protocol == PLONK || protocol == FFLONK)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: expected a Groth16 key, found a %s key",
                    file->name, protocol == PLONK ? "PLONK" : "fflonk");
    if (protocol != GROTH16)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: expected a Groth16 key, found protocol %u",
                    file->name, protocol);
    return SNARKPLUG_OK;
}

static snarkplug_status read_counts(zkey *key, const uint8_t *counts, snarkplug_error *error)
{
    key->wires = load_u32(counts);
    key->publics = load_u32(counts + 4);
    const uint32_t rows = load_u32(counts + 8);
    if (key->wires > MAX_KEY_COUNT || key->publics > MAX_PUBLICS)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: %u wires and %u publics are past the limits of %u and %u", key->name,
                    key->wires, key->publics, MAX_KEY_COUNT, MAX_PUBLICS);
    if (key->publics >= key->wires)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: %u publics do not fit in %u wires", key->name,
                    key->publics, key->wires);
    if (__builtin_popcount(rows) != 1 || (uint32_t)__builtin_ctz(rows) > key->curve->two_adicity)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the domain size %u is not a power of two up to 2^%u", key->name, rows,
                    key->curve->two_adicity);
    key->log2_domain = (uint32_t)__builtin_ctz(rows);
    return SNARKPLUG_OK;
}

static snarkplug_status read_header(zkey *key, const container *file, snarkplug_error *error)
{
    TRY(container_section(file, ZKEY_HEADER, "the header", &key->header, error));
    section rest = key->header, q, r;
    if (!section_take_counted(&rest, &q) || !section_take_counted(&rest, &r))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section 2 (the header) is too short",
                    key->name);
    key->curve = curve_with_q(q);
    if (!key->curve || key->curve != curve_with_r(r))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: its curve is neither bn254 nor bls12-381",
                    key->name);

    const uint64_t g1 = key->curve->g1.point_bytes, g2 = key->curve->g2.point_bytes;
    const uint64_t bytes = header_bytes(key->curve);
    TRY(container_section_sized(file, ZKEY_HEADER, "the header", bytes, &key->header.data, error));
    TRY(read_counts(key, section_take(&rest, COUNTS_BYTES), error));
    key->alpha1 = section_take(&rest, g1);
    key->beta1 = section_take(&rest, g1);
    key->beta2 = section_take(&rest, g2);
    key->gamma2 = section_take(&rest, g2);
    key->delta1 = section_take(&rest, g1);
    key->delta2 = section_take(&rest, g2);
    return SNARKPLUG_OK;
}

static snarkplug_status read_records(zkey *key, const container *file, snarkplug_error *error)
{
    section found;
    TRY(container_section(file, ZKEY_RECORDS, "the coefficients", &found, error));
    key->record_count = found.size >= 4 ? load_u32(found.data) : 0;
    if (key->record_count > MAX_KEY_COUNT)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: %u coefficients are past the limit of %u",
                    key->name, key->record_count, MAX_KEY_COUNT);
    TRY(container_section_sized(file, ZKEY_RECORDS, "the coefficients",
                                4 + (uint64_t)key->record_count * RECORD_BYTES, &found.data,
                                error));
    key->records = found.data + 4;
    return SNARKPLUG_OK;
}

/* Gives each section of points its group and its count, which follow from the header. */
static void describe_points(zkey *key)
{
    const arith_group *g1 = &key->curve->g1, *g2 = &key->curve->g2;
    const uint64_t wires = key->wires, inputs = key->publics + 1;
    key->inputs = (point_section){ZKEY_INPUTS, "the public inputs' points", g1, NULL, inputs};
    key->b1 = (point_section){ZKEY_B1, "the B points in G1", g1, NULL, wires};
    key->queries[QUERY_A] = (point_section){ZKEY_A, "the A points", g1, NULL, wires};
    key->queries[QUERY_B] = (point_section){ZKEY_B2, "the B points in G2", g2, NULL, wires};
    key->queries[QUERY_C] = (point_section){ZKEY_C, "the C points", g1, NULL, wires - inputs};
    key->queries[QUERY_H] = (point_section){ZKEY_H, "the H points", g1, NULL, zkey_rows(key)};
}

static snarkplug_status find_points(const container *file, point_section *s, snarkplug_error *error)
{
    return container_section_sized(file, s->type, s->what, s->count * s->group->point_bytes,
                                   &s->points, error);
}

snarkplug_status zkey_read(zkey *key, const input_file *input, snarkplug_error *error)
{
    *key = (zkey){.name = input->name};
    container file;
    TRY(container_read(&file, input, CONTAINER_ZKEY, error));
    TRY(read_protocol(&file, error));
    TRY(read_header(key, &file, error));
    TRY(read_records(key, &file, error));

    describe_points(key);
    TRY(find_points(&file, &key->inputs, error));
    for (int i = 0; i < QUERY_COUNT; i++)
        TRY(find_points(&file, &key->queries[i], error));
    TRY(find_points(&file, &key->b1, error));

    /* A key proves whatever its section 10 holds, so only those who read that may refuse it. */
    if (file.occurrences[ZKEY_CONTRIBUTIONS] == 1)
        key->contributions = file.sections[ZKEY_CONTRIBUTIONS];
    key->version = file.version;
    memcpy(key->order, file.order, sizeof key->order);
    return SNARKPLUG_OK;
}

zkey zkey_of_size(const arith_curve *curve, uint32_t wires, uint32_t publics, uint32_t log2_domain,
                  uint32_t record_count)
{
    zkey key = {.name = "the key",
                .curve = curve,
                .wires = wires,
                .publics = publics,
                .log2_domain = log2_domain,
                .record_count = record_count,
                .version = 1};
    describe_points(&key);
    for (int type = ZKEY_PROTOCOL; type <= ZKEY_CONTRIBUTIONS; type++)
        key.order[type - ZKEY_PROTOCOL] = (uint8_t)type;
    return key;
}

void zkey_take_setup_order(zkey *key)
{
    static const uint8_t order[CONTAINER_TYPES] = {
        ZKEY_PROTOCOL, ZKEY_HEADER, ZKEY_RECORDS, ZKEY_INPUTS, ZKEY_H,
        ZKEY_C,        ZKEY_A,      ZKEY_B1,      ZKEY_B2,     ZKEY_CONTRIBUTIONS};
    memcpy(key->order, order, sizeof order);
}

const point_section *zkey_points(const zkey *key, uint32_t type)
{
    for (int i = 0; i < QUERY_COUNT; i++)
        if (key->queries[i].type == type)
            return &key->queries[i];
    return type == ZKEY_INPUTS ? &key->inputs : type == ZKEY_B1 ? &key->b1 : NULL;
}

static void put_header(section_layout *header, const zkey *key)
{
    const size_t g1 = key->curve->g1.point_bytes, g2 = key->curve->g2.point_bytes;
    layout_put_prime(header, &key->curve->fq);
    layout_put_prime(header, &key->curve->fr);
    layout_put_u32(header, key->wires);
    layout_put_u32(header, key->publics);
    layout_put_u32(header, (uint32_t)zkey_rows(key));
    layout_put(header, key->alpha1, g1);
    layout_put(header, key->beta1, g1);
    layout_put(header, key->beta2, g2);
    layout_put(header, key->gamma2, g2);
    layout_put(header, key->delta1, g1);
    layout_put(header, key->delta2, g2);
}

void zkey_write_header(uint8_t *body, const zkey *key)
{
    section_layout header = {0};
    put_header(&header, key);
    memcpy(body, header.prefix, header.prefix_bytes);
}

void zkey_lay_out(container_layout *layout, const zkey *key)
{
    const section records = {key->records, (uint64_t)key->record_count * RECORD_BYTES};

    *layout = (container_layout){.kind = CONTAINER_ZKEY, .version = key->version};
    for (const uint8_t *type = key->order; *type; type++) {
        const point_section *s = zkey_points(key, *type);
        if (s)
            layout_add(layout, *type, (section){s->points, s->count * s->group->point_bytes});
        else if (*type == ZKEY_PROTOCOL)
            layout_put_u32(layout_add(layout, *type, (section){0}), GROTH16);
        else if (*type == ZKEY_HEADER && !key->delta1)
            layout_add(layout, *type, (section){NULL, header_bytes(key->curve)});
        else if (*type == ZKEY_HEADER)
            put_header(layout_add(layout, *type, (section){0}), key);
        else if (*type == ZKEY_RECORDS)
            layout_put_u32(layout_add(layout, *type, records), key->record_count);
        else if (*type == ZKEY_CONTRIBUTIONS && key->contributions.size > 0)
            layout_add(layout, *type, key->contributions);
    }
}

typedef point_verdict judge_fn(const arith_group *g, const void *bytes);

static snarkplug_status check_section(const zkey *key, const point_section *s, judge_fn *judge,
                                      snarkplug_error *error)
{
    for (uint64_t i = 0; i < s->count; i++) {
        const point_verdict verdict = judge(s->group, s->points + i * s->group->point_bytes);
        if (verdict != POINT_VALID)
            return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: point %" PRIu64 " of section %u (%s) %s",
                        key->name, i, s->type, s->what, point_verdict_text(verdict));
    }
    return SNARKPLUG_OK;
}

snarkplug_status zkey_check_header(const zkey *key, snarkplug_error *error)
{
    const arith_group *g1 = &key->curve->g1, *g2 = &key->curve->g2;
    const struct {
        const char *name;
        const arith_group *group;
        const uint8_t *bytes;
        bool must_be_finite;
    } points[] = {{"alpha", g1, key->alpha1, false}, {"beta", g1, key->beta1, false},
                  {"beta", g2, key->beta2, false},   {"gamma", g2, key->gamma2, true},
                  {"delta", g1, key->delta1, true},  {"delta", g2, key->delta2, true}};
    static const uint8_t infinity[MAX_POINT_BYTES];
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        const arith_group *g = points[i].group;
        const point_verdict verdict = point_check_bytes(g, points[i].bytes);
        const bool missing =
            points[i].must_be_finite && memcmp(points[i].bytes, infinity, g->point_bytes) == 0;
        if (missing || verdict != POINT_VALID)
            return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: %s in G%u %s", key->name, points[i].name,
                        g->id, missing ? "is infinity" : point_verdict_text(verdict));
    }
    return check_section(key, &key->inputs, point_check_bytes, error);
}

snarkplug_status zkey_check_queries(const zkey *key, snarkplug_error *error)
{
    for (int i = 0; i < QUERY_COUNT; i++)
        TRY(check_section(key, &key->queries[i], point_check_curve_bytes, error));
    return SNARKPLUG_OK;
}
