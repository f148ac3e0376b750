/* Both sections hold a u32 count and then the records; a key's has the circuit's hash before them.
 *
 * A record is a row of points and hashes, which a table below lists, and then its origin: a u32
 * type, a u32 length, and that many bytes of parameters. Each parameter starts with a u8 tag, and
 * the tags rise. The exponent is a u8; the name and the beacon are a u8 length and their bytes. */
#include "lib/formats/contributions.h"

#include <stddef.h>
#include <stdlib.h>

enum { TAG_NAME = 1, TAG_EXPONENT, TAG_BEACON };

typedef enum { PART_G1, PART_G2, PART_HASH, PART_HASH_STATE } part_kind;

typedef struct record_part {
    size_t member; /* The offset of its pointer in the record's struct. */
    part_kind kind;
} record_part;

typedef struct record_format {
    uint32_t section_type;
    const record_part *parts; /* In the file's order. */
    size_t part_count;
    size_t struct_bytes;
    size_t origin_member;
} record_format;

static const record_part zkey_parts[] = {
    {offsetof(zkey_contribution, delta1), PART_G1},
    {offsetof(zkey_contribution, proof.s), PART_G1},
    {offsetof(zkey_contribution, proof.x_s), PART_G1},
    {offsetof(zkey_contribution, proof.x_p), PART_G2},
    {offsetof(zkey_contribution, transcript), PART_HASH},
};

static const record_part ptau_parts[] = {
    {offsetof(ptau_contribution, tau1), PART_G1},
    {offsetof(ptau_contribution, tau2), PART_G2},
    {offsetof(ptau_contribution, alpha1), PART_G1},
    {offsetof(ptau_contribution, beta1), PART_G1},
    {offsetof(ptau_contribution, beta2), PART_G2},
    {offsetof(ptau_contribution, proofs[SECRET_TAU].s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_TAU].x_s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_ALPHA].s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_ALPHA].x_s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_BETA].s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_BETA].x_s), PART_G1},
    {offsetof(ptau_contribution, proofs[SECRET_TAU].x_p), PART_G2},
    {offsetof(ptau_contribution, proofs[SECRET_ALPHA].x_p), PART_G2},
    {offsetof(ptau_contribution, proofs[SECRET_BETA].x_p), PART_G2},
    {offsetof(ptau_contribution, hash_state), PART_HASH_STATE},
    {offsetof(ptau_contribution, next_challenge), PART_HASH},
};

static const record_format zkey_format = {
    ZKEY_CONTRIBUTIONS, zkey_parts, sizeof zkey_parts / sizeof *zkey_parts,
    sizeof(zkey_contribution), offsetof(zkey_contribution, origin)};

static const record_format ptau_format = {
    PTAU_CONTRIBUTIONS, ptau_parts, sizeof ptau_parts / sizeof *ptau_parts,
    sizeof(ptau_contribution), offsetof(ptau_contribution, origin)};

static size_t part_bytes(const record_part *part, const arith_curve *curve)
{
    const size_t bytes[] = {[PART_G1] = curve->g1.point_bytes,
                            [PART_G2] = curve->g2.point_bytes,
                            [PART_HASH] = CONTRIBUTION_HASH_BYTES,
                            [PART_HASH_STATE] = sizeof(saved_hash)};
    return bytes[part->kind];
}

/* ---- Reading ---------------------------------------------------------------------------- */

/* This and the next return what is wrong with the record, or NULL. */
static const char *take_origin(contribution_origin *origin, section *rest)
{
    *origin = (contribution_origin){0};
    section parameters;
    if (!section_take_u32(rest, &origin->type) || !section_take_counted(rest, &parameters))
        return "is cut short";
    if (origin->type > CONTRIBUTION_BEACON)
        return "is neither a contribution nor a beacon";

    for (uint8_t last_tag = 0; parameters.size > 0;) {
        const uint8_t *pair = section_take(&parameters, 2);
        if (!pair)
            return "has a parameter that is cut short";
        const uint8_t tag = pair[0], value = pair[1];
        if (tag <= last_tag || tag > TAG_BEACON)
            return "has a parameter that is unknown or out of order";
        last_tag = tag;
        if (tag == TAG_EXPONENT) {
            origin->has_exponent = true;
            origin->exponent = value;
            continue;
        }
        section *text = tag == TAG_NAME ? &origin->name : &origin->beacon;
        *text = (section){section_take(&parameters, value), value};
        if (!text->data)
            return "has a parameter that is cut short";
    }
    if (origin->type == CONTRIBUTION_BEACON && (!origin->beacon.data || !origin->has_exponent))
        return "is a beacon without its value or its exponent";
    return NULL;
}

static const char *take_record(uint8_t *record, const record_format *format,
                               const arith_curve *curve, section *rest)
{
    for (const record_part *p = format->parts; p < format->parts + format->part_count; p++) {
        const uint8_t *bytes = section_take(rest, part_bytes(p, curve));
        if (!bytes)
            return "is cut short";
        if (p->kind == PART_HASH_STATE && saved_hash_read(bytes).waiting > HASH_BLOCK_BYTES)
            return "has an impossible hash state";
        memcpy(record + p->member, (const void *)&bytes, sizeof bytes);
    }
    return take_origin((void *)(record + format->origin_member), rest);
}

static snarkplug_status read_records(void **records, uint32_t *count, const record_format *format,
                                     const char *name, const arith_curve *curve, section rest,
                                     snarkplug_error *error)
{
    /* A record is longer in the file than in memory, so this bounds what a false count costs. */
    if (!section_take_u32(&rest, count) || *count > rest.size / format->struct_bytes)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (the contributions) is too short",
                    name, format->section_type);
    uint8_t *list = calloc((size_t)*count + 1, format->struct_bytes);
    if (!list)
        return FAIL_MEMORY(error);

    snarkplug_status status = SNARKPLUG_OK;
    for (uint32_t i = 0; i < *count && status == SNARKPLUG_OK; i++) {
        const char *fault = take_record(list + i * format->struct_bytes, format, curve, &rest);
        if (fault)
            status = FAIL(error, SNARKPLUG_BAD_INPUT,
                          "%s: section %u (the contributions): contribution #%u %s", name,
                          format->section_type, i + 1, fault);
    }
    if (status == SNARKPLUG_OK && rest.size > 0)
        status = FAIL(error, SNARKPLUG_BAD_INPUT,
                      "%s: section %u (the contributions) goes on after its %u records", name,
                      format->section_type, *count);
    if (status == SNARKPLUG_OK)
        *records = list;
    else
        free(list);
    return status;
}

snarkplug_status zkey_contributions_read(zkey_contributions *list, const zkey *key,
                                         snarkplug_error *error)
{
    *list = (zkey_contributions){0};
    section rest = key->contributions;
    list->circuit_hash = section_take(&rest, CONTRIBUTION_HASH_BYTES);
    if (!list->circuit_hash)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section 10 (the contributions) is %s",
                    key->name, rest.data ? "too short" : "missing or repeated");
    void *records = NULL;
    TRY(read_records(&records, &list->count, &zkey_format, key->name, key->curve, rest, error));
    list->records = records;
    return SNARKPLUG_OK;
}

snarkplug_status ptau_contributions_read(ptau_contributions *list, const ptau *file,
                                         snarkplug_error *error)
{
    *list = (ptau_contributions){0};
    void *records = NULL;
    TRY(read_records(&records, &list->count, &ptau_format, file->name, file->curve,
                     file->sections[PTAU_CONTRIBUTIONS], error));
    list->records = records;
    return SNARKPLUG_OK;
}

/* ---- Writing ---------------------------------------------------------------------------- */

/* Each of these writes at `offset` unless `out` is NULL, and returns the offset after that. */
static uint64_t put_bytes(uint8_t *out, uint64_t offset, const void *data, size_t bytes)
{
    if (out)
        memcpy(out + offset, data, bytes);
    return offset + bytes;
}

static uint64_t put_text(uint8_t *out, uint64_t offset, uint8_t tag, section text)
{
    if (!text.data)
        return offset;
    offset = put_bytes(out, offset, (const uint8_t[]){tag, (uint8_t)text.size}, 2);
    return put_bytes(out, offset, text.data, text.size);
}

static uint64_t put_origin(uint8_t *out, uint64_t offset, const contribution_origin *origin)
{
    const uint64_t length_offset = put_bytes(out, offset, &origin->type, sizeof origin->type);
    const uint64_t start = length_offset + sizeof(uint32_t);
    uint64_t end = put_text(out, start, TAG_NAME, origin->name);
    if (origin->has_exponent)
        end = put_bytes(out, end, (const uint8_t[]){TAG_EXPONENT, origin->exponent}, 2);
    end = put_text(out, end, TAG_BEACON, origin->beacon);
    put_bytes(out, length_offset, &(uint32_t){(uint32_t)(end - start)}, sizeof(uint32_t));
    return end;
}

static uint64_t put_records(uint8_t *out, uint64_t offset, const void *records, uint32_t count,
                            const record_format *format, const arith_curve *curve)
{
    offset = put_bytes(out, offset, &count, sizeof count);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = (const uint8_t *)records + i * format->struct_bytes;
        for (const record_part *p = format->parts; p < format->parts + format->part_count; p++) {
            const uint8_t *bytes = NULL;
            memcpy((void *)&bytes, record + p->member, sizeof bytes);
            offset = put_bytes(out, offset, bytes, part_bytes(p, curve));
        }
        offset = put_origin(out, offset, (const void *)(record + format->origin_member));
    }
    return offset;
}

uint64_t zkey_contributions_write(uint8_t *out, const zkey_contributions *list,
                                  const arith_curve *curve)
{
    const uint64_t offset = put_bytes(out, 0, list->circuit_hash, CONTRIBUTION_HASH_BYTES);
    return put_records(out, offset, list->records, list->count, &zkey_format, curve);
}

uint64_t ptau_contributions_write(uint8_t *out, const ptau_contributions *list,
                                  const arith_curve *curve)
{
    return put_records(out, 0, list->records, list->count, &ptau_format, curve);
}
