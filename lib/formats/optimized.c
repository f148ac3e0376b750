#include "lib/formats/optimized.h"

#include <stdio.h>

enum { HEADER_BYTES = 28, VERSION = 1 };

/* Each sample of a key that is not in the page cache costs a read from the disk. */
enum { SAMPLES_PER_SECTION = 16 };

char *optimized_path(const char *key_path)
{
    char *path = NULL;
    return asprintf(&path, "%s" OPTIMIZED_SUFFIX, key_path) < 0 ? NULL : path;
}

/* FNV-1a of 64 bits. Loading a key may call no library of hashes, which librapidsnark.a lacks. */
static uint64_t fnv_add(uint64_t hash, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* Part of the format. Every contribution changes the header. Keys of two circuits can have the same
 * header, before their first contribution, so points are sampled too. */
static uint64_t fingerprint_of(const zkey *key)
{
    const point_section *sampled[] = {&key->inputs, &key->queries[QUERY_C], &key->queries[QUERY_H]};
    const size_t point_bytes = key->curve->g1.point_bytes;
    uint64_t hash = fnv_add(UINT64_C(0xcbf29ce484222325), key->header.data, key->header.size);
    for (size_t s = 0; s < sizeof sampled / sizeof *sampled; s++) {
        for (uint64_t i = 0; sampled[s]->count > 0 && i < SAMPLES_PER_SECTION; i++) {
            const uint64_t index = i * sampled[s]->count / SAMPLES_PER_SECTION;
            hash = fnv_add(hash, sampled[s]->points + index * point_bytes, point_bytes);
        }
    }
    return hash;
}

static uint64_t points_bytes(const arith_curve *curve, uint32_t wires, uint32_t rows)
{
    return ((uint64_t)wires + rows) * curve->g1.point_bytes;
}

snarkplug_status optimized_read(optimized_bases *file, const input_file *input,
                                snarkplug_error *error)
{
    container sections;
    const uint8_t *header = NULL;
    TRY(container_read(&sections, input, CONTAINER_OPTIMIZED, error));
    TRY(container_section_sized(&sections, OPTIMIZED_HEADER, "the header", HEADER_BYTES, &header,
                                error));
    const uint32_t curve = load_u32(header);
    *file = (optimized_bases){.name = input->name,
                              .version = sections.version,
                              .wires = load_u32(header + 4),
                              .log2_domain = load_u32(header + 8),
                              .rows = load_u32(header + 12),
                              .fingerprint = load_u64(header + 16)};
    if (curve != SNARKPLUG_BN254 && curve != SNARKPLUG_BLS12_381)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: curve %u is unknown", file->name, curve);
    file->curve = arith_curve_get(curve);
    if (file->wires == 0 || file->log2_domain >= 32 || file->rows > 1u << file->log2_domain ||
        load_u32(header + 24) != 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: its header is damaged", file->name);
    TRY(container_section_sized(&sections, OPTIMIZED_POINTS, "the points",
                                points_bytes(file->curve, file->wires, file->rows),
                                &file->wire_points, error));
    file->row_points = file->wire_points + optimized_rows_offset(file->curve, file->wires);
    return SNARKPLUG_OK;
}

snarkplug_status optimized_check_fits(const optimized_bases *file, const zkey *key,
                                      snarkplug_error *error)
{
    if (file->curve != key->curve || file->wires != key->wires ||
        file->log2_domain != key->log2_domain || file->fingerprint != fingerprint_of(key))
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: it was made for another key than %s, or for an earlier version of it",
                    file->name, key->name);
    return SNARKPLUG_OK;
}

void optimized_lay_out(container_layout *layout, const zkey *key, uint32_t rows)
{
    *layout = (container_layout){.kind = CONTAINER_OPTIMIZED, .version = VERSION};
    const uint32_t counts[] = {key->curve->id, key->wires, key->log2_domain, rows};
    const uint64_t fingerprint = fingerprint_of(key);
    section_layout *header = layout_add(layout, OPTIMIZED_HEADER, (section){0});
    layout_put(header, counts, sizeof counts);
    layout_put(header, &fingerprint, sizeof fingerprint);
    layout_put_u32(header, 0);
    layout_add(layout, OPTIMIZED_POINTS,
               (section){NULL, points_bytes(key->curve, key->wires, rows)});
}
