#include "lib/groth16/shard.h"

#include "lib/groth16/vectors.h"

#include <inttypes.h>

static base_range slice(uint64_t total, uint32_t index, uint32_t count)
{
    const uint64_t first = total * index / count;
    return (base_range){first, total * (index + 1) / count - first, first};
}

/* The C bases of the same wires as the shard's A and B bases, so that all three read the same
 * scalars. C has none for the first `inputs` wires, which are wire 0 and the publics. */
static base_range private_part(base_range wires, uint64_t inputs)
{
    const uint64_t start = wires.first > inputs ? wires.first : inputs;
    const uint64_t end = wires.first + wires.count;
    return (base_range){start - inputs, end > start ? end - start : 0, start};
}

key_shard shard_plan(const zkey *key, const optimized_bases *optimized, device *d, uint32_t index,
                     uint32_t count, bool often)
{
    key_shard s = {.key = key,
                   .optimized = optimized,
                   .device = d,
                   .index = index,
                   .count = count,
                   .load_flags = SPLUG_LOAD_BORROW | (often ? SPLUG_LOAD_OFTEN : 0),
                   .domain = fft_domain_of(key->curve, key->log2_domain)};
    const base_range wires = slice(key->wires, index, count);
    s.ranges[QUERY_A] = s.ranges[QUERY_B] = wires;
    s.ranges[QUERY_C] = optimized ? wires : private_part(wires, key->inputs.count);
    s.ranges[QUERY_H] = slice(optimized ? optimized->rows : zkey_rows(key), index, count);
    if (optimized && wires.first == 0 && wires.count > 0) {
        memcpy(s.wire_0.a, shard_points(&s, QUERY_A), key->curve->g1.point_bytes);
        memcpy(s.wire_0.b, shard_points(&s, QUERY_B), key->curve->g2.point_bytes);
        memcpy(s.wire_0.c, shard_points(&s, QUERY_C), key->curve->g1.point_bytes);
    }
    return s;
}

key_shard shard_plan_plain(const key_shard *lender, bool often)
{
    key_shard s =
        shard_plan(lender->key, NULL, lender->device, lender->index, lender->count, often);
    s.borrows = true;
    s.bases[QUERY_A] = lender->bases[QUERY_A];
    s.bases[QUERY_B] = lender->bases[QUERY_B];
    memcpy(s.matrices, lender->matrices, sizeof s.matrices);
    return s;
}

const uint8_t *shard_points(const key_shard *s, int query)
{
    const point_section *whole = &s->key->queries[query];
    const uint8_t *points = whole->points;
    if (s->optimized && query >= QUERY_C)
        points = query == QUERY_C ? s->optimized->wire_points : s->optimized->row_points;
    return points + s->ranges[query].first * whole->group->point_bytes;
}

/* The sets that the shard owns, which are the last ones. */
static splug_bases_args describe_bases(const key_shard *s, splug_base_set sets[QUERY_COUNT])
{
    uint64_t count = 0;
    for (int q = s->borrows ? QUERY_C : 0; q < QUERY_COUNT; q++)
        sets[count++] = (splug_base_set){.size = sizeof *sets,
                                         .group = s->key->queries[q].group->id,
                                         .job = (uint32_t)(q == QUERY_H ? QUERY_C : q),
                                         .points = shard_points(s, q),
                                         .count = s->ranges[q].count};
    return (splug_bases_args){sizeof(splug_bases_args), s->key->curve->id, s->load_flags, sets,
                              count};
}

static snarkplug_status load_bases(key_shard *s, snarkplug_error *error)
{
    device *d = s->device;
    splug_base_set sets[QUERY_COUNT];
    const splug_bases_args args = describe_bases(s, sets);
    splug_error cause;
    splug_bases *loaded[QUERY_COUNT] = {0};
    TRY(device_status(d, d->table->bases_load(d->context, &args, loaded, &cause), &cause, error));
    for (uint64_t i = 0; i < args.set_count; i++)
        s->bases[QUERY_COUNT - args.set_count + i] = loaded[i];
    return SNARKPLUG_OK;
}

static snarkplug_status load_matrix(key_shard *s, size_t matrix, const row_index *rows,
                                    snarkplug_error *error)
{
    const zkey *key = s->key;
    const splug_matrix_args args = {.size = sizeof args,
                                    .curve = key->curve->id,
                                    .flags = s->load_flags,
                                    .row_count = zkey_rows(key),
                                    .column_count = key->wires,
                                    .record_count = key->record_count,
                                    .row_starts = rows->row_starts[matrix],
                                    .order = rows->order[matrix],
                                    .columns = key->records + RECORD_WIRE,
                                    .column_stride = RECORD_BYTES,
                                    .coefficients = key->records + RECORD_COEFFICIENT,
                                    .coefficient_stride = RECORD_BYTES,
                                    .form = SPLUG_MONTGOMERY_SQUARED};
    device *d = s->device;
    splug_error cause;
    splug_matrix *loaded = NULL;
    const splug_status status = d->table->matrix_load(d->context, &args, &loaded, &cause);
    if (status == SPLUG_BAD_ARGUMENT && strcmp(cause.argument, "coefficients") == 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: record %" PRIu64 " of section 4 (the coefficients) is not below r",
                    key->name, cause.index);
    TRY(device_status(d, status, &cause, error));
    s->matrices[matrix] = loaded;
    return SNARKPLUG_OK;
}

snarkplug_status shard_load_part(key_shard *s, size_t part, const row_index *rows,
                                 snarkplug_error *error)
{
    TRY(device_check(s->device, error));
    if (part == PART_LANE) {
        proof_vectors_warm(s->device, s->key);
        return SNARKPLUG_OK;
    }
    if (part == PART_BASES)
        return s->bases[QUERY_H] ? SNARKPLUG_OK : load_bases(s, error);
    const size_t matrix = part - PART_MATRIX_A;
    return s->matrices[matrix] ? SNARKPLUG_OK : load_matrix(s, matrix, rows, error);
}

void shard_unload_c(key_shard *s)
{
    for (int q = QUERY_C; q < QUERY_COUNT; q++) {
        s->device->table->bases_free(s->bases[q]);
        s->bases[q] = NULL;
    }
}

void shard_unload(key_shard *s)
{
    shard_unload_c(s);
    if (s->borrows)
        return;
    for (int q = 0; q < QUERY_C; q++)
        s->device->table->bases_free(s->bases[q]);
    for (int m = 0; m < MATRIX_COUNT; m++)
        s->device->table->matrix_free(s->matrices[m]);
    memset(s->bases, 0, sizeof s->bases);
    memset(s->matrices, 0, sizeof s->matrices);
}

snarkplug_status shard_estimate(const key_shard *s, const splug_table *table, uint32_t lanes,
                                splug_estimate *estimate, snarkplug_error *error)
{
    const splug_estimate_table *extension =
        table->extension(SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION);
    if (!extension)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "%s: gives no estimates", table->name);
    splug_base_set sets[QUERY_COUNT];
    const splug_bases_args bases = describe_bases(s, sets);
    const splug_estimate_args args = {.size = sizeof args,
                                      .bases = &bases,
                                      .matrix_rows = MATRIX_COUNT * zkey_rows(s->key),
                                      .matrix_entries = s->key->record_count,
                                      .vector_scalars = s->key->wires + 2 * zkey_rows(s->key),
                                      .log2_domain = s->key->log2_domain,
                                      .lanes = lanes};
    splug_error cause;
    *estimate = (splug_estimate){.size = sizeof *estimate};
    return from_plugin(table, extension->estimate(&args, estimate, &cause), &cause, error);
}

void shard_explain_shortage(const key_shard *s, snarkplug_error *error)
{
    splug_estimate estimate;
    snarkplug_error ignored;
    if (shard_estimate(s, s->device->table, 1, &estimate, &ignored) == SNARKPLUG_OK)
        error_set(error, "%s; %s alone needs a budget of %" PRIu64 "M", error->text, s->key->name,
                  (estimate.least >> 20) + 1);
}
