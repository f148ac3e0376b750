#include "lib/groth16/share.h"

#include "arith/scalar.h"

#include <inttypes.h>

static base_range slice(uint64_t total, uint32_t index, uint32_t count)
{
    const uint64_t first = total * index / count;
    return (base_range){first, total * (index + 1) / count - first, first};
}

/* The C points of the same wires as A's and B's, so that a plugin sorts those scalars once. */
static base_range private_part(base_range wires, uint64_t inputs)
{
    const uint64_t start = wires.first > inputs ? wires.first : inputs;
    const uint64_t end = wires.first + wires.count;
    return (base_range){start - inputs, end > start ? end - start : 0, start};
}

/* snarkjs's coset: the odd powers of a root of twice the order or, where the field has no such
 * root, the square of the non-residue. */
static void choose_domain(share *s)
{
    const arith_curve *curve = s->key->curve;
    const uint32_t log2_size = s->key->log2_domain;
    uint64_t root[SCALAR_LIMBS], shift[SCALAR_LIMBS];
    scalar_root_of_unity(curve, root, log2_size);
    if (log2_size < curve->two_adicity)
        scalar_root_of_unity(curve, shift, log2_size + 1);
    else
        field_set_u64(&curve->fr, shift, (uint64_t)curve->nonresidue * curve->nonresidue);
    field_to_plain(&curve->fr, s->root, root);
    field_to_plain(&curve->fr, s->shift, shift);
}

share share_plan(const zkey *key, device *d, uint32_t index, uint32_t count, bool often)
{
    share s = {
        .key = key, .device = d, .load_flags = SPLUG_LOAD_BORROW | (often ? SPLUG_LOAD_OFTEN : 0)};
    s.ranges[QUERY_A] = s.ranges[QUERY_B] = slice(key->wires, index, count);
    s.ranges[QUERY_C] = private_part(s.ranges[QUERY_A], key->inputs.count);
    s.ranges[QUERY_H] = slice(zkey_rows(key), index, count);
    choose_domain(&s);
    return s;
}

static splug_bases_args describe_bases(const share *s, splug_base_set sets[QUERY_COUNT])
{
    for (uint32_t q = 0; q < QUERY_COUNT; q++) {
        const point_section *query = &s->key->queries[q];
        sets[q] = (splug_base_set){.size = sizeof *sets,
                                   .group = query->group->id,
                                   .job = q == QUERY_H ? QUERY_C : q,
                                   .points = query->points +
                                             s->ranges[q].first * query->group->point_bytes,
                                   .count = s->ranges[q].count};
    }
    return (splug_bases_args){sizeof(splug_bases_args), s->key->curve->id, s->load_flags, sets,
                              QUERY_COUNT};
}

static snarkplug_status load_bases(share *s, snarkplug_error *error)
{
    device *d = s->device;
    splug_base_set sets[QUERY_COUNT];
    const splug_bases_args args = describe_bases(s, sets);
    splug_error cause;
    splug_bases *loaded[QUERY_COUNT] = {0};
    TRY(device_status(d, d->table->bases_load(d->context, &args, loaded, &cause), &cause, error));
    memcpy(s->bases, loaded, sizeof loaded);
    return SNARKPLUG_OK;
}

static snarkplug_status load_matrix(share *s, size_t matrix, const row_index *rows,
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

/* Spares the first proof the making of a lane. A failure here will come up again in that proof. */
static void warm_lane(const share *s)
{
    device *d = s->device;
    proof_lane *lane = NULL;
    snarkplug_error ignored;
    if (lanes_load(d).lent > 0 ||
        lane_borrow(d, false, &(progress_hook){0}, &lane, &ignored) != SNARKPLUG_OK)
        return;
    const proof_vectors *vectors = NULL;
    splug_error cause;
    if (lane_vectors(d, lane, s->key->curve->id, s->key->wires, zkey_rows(s->key), &vectors,
                     &ignored) == SNARKPLUG_OK &&
        device_status(d, d->table->wait(lane->handle, &cause), &cause, &ignored) == SNARKPLUG_OK)
        lane_return(d, lane);
    else
        lane_discard(d, lane, false);
}

snarkplug_status share_load_part(share *s, size_t part, const row_index *rows,
                                 snarkplug_error *error)
{
    TRY(device_check(s->device, error));
    if (part == PART_LANE) {
        warm_lane(s);
        return SNARKPLUG_OK;
    }
    if (part == PART_BASES)
        return s->bases[0] ? SNARKPLUG_OK : load_bases(s, error);
    const size_t matrix = part - PART_MATRIX_A;
    return s->matrices[matrix] ? SNARKPLUG_OK : load_matrix(s, matrix, rows, error);
}

void share_unload(share *s)
{
    for (int q = 0; q < QUERY_COUNT; q++)
        s->device->table->bases_free(s->bases[q]);
    for (int m = 0; m < MATRIX_COUNT; m++)
        s->device->table->matrix_free(s->matrices[m]);
    memset(s->bases, 0, sizeof s->bases);
    memset(s->matrices, 0, sizeof s->matrices);
}

snarkplug_status share_estimate(const share *s, const splug_table *table, uint32_t lanes,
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

void share_explain_shortage(const share *s, snarkplug_error *error)
{
    splug_estimate estimate;
    snarkplug_error ignored;
    if (share_estimate(s, s->device->table, 1, &estimate, &ignored) == SNARKPLUG_OK)
        error_set(error, "%s; %s alone needs a budget of %" PRIu64 "M", error->text, s->key->name,
                  (estimate.least >> 20) + 1);
}
