#include "lib/ceremony/prepared.h"

#include "lib/ceremony/plan.h"

/* Between two writes the caller reports progress and looks for a cancel. */
enum { WRITE_BYTES = 8 << 20 };

static void put_section_header(uint8_t *header, uint32_t type, uint64_t size)
{
    memcpy(header, &type, sizeof type);
    memcpy(header + sizeof type, &size, sizeof size);
}

static void add_piece(prepared_file *prepared, const void *data, uint64_t size)
{
    prepared->pieces[prepared->piece_count++] = (section){data, size};
}

/* Returns the bytes of sections 1 to 7, with all the headers. */
static uint64_t list_copied_pieces(prepared_file *prepared, const ptau *file)
{
    static const uint8_t version_1_with_11_sections[CONTAINER_HEADER_BYTES] = {
        'p', 't', 'a', 'u', 1, 0, 0, 0, 11, 0, 0, 0};
    add_piece(prepared, version_1_with_11_sections, CONTAINER_HEADER_BYTES);
    uint64_t bytes = CONTAINER_HEADER_BYTES;
    for (uint32_t type = PTAU_HEADER; type <= PTAU_CONTRIBUTIONS; type++) {
        const section *content = &file->sections[type];
        put_section_header(prepared->headers[type], type, content->size);
        add_piece(prepared, prepared->headers[type], SECTION_HEADER_BYTES);
        /* The header ends in the ceremony's power, which becomes the file's own. */
        const uint64_t replaced = type == PTAU_HEADER ? sizeof file->power : 0;
        add_piece(prepared, content->data, content->size - replaced);
        if (replaced)
            add_piece(prepared, &file->power, replaced);
        bytes += SECTION_HEADER_BYTES + content->size;
    }
    return bytes;
}

snarkplug_status prepared_open(prepared_file *prepared, const ptau *file, const char *path,
                               snarkplug_error *error)
{
    *prepared = (prepared_file){0};
    const uint64_t copied = list_copied_pieces(prepared, file);
    const uint64_t computed = lagrange_offset(file, PTAU_BETA_G2);
    TRY(output_open(&prepared->output, path, 0, error));
    if (prepared->output.in_place) {
        TRY(mapping_of_scratch(&prepared->mapping, computed, error));
        prepared->lagrange = prepared->mapping.data;
        add_piece(prepared, prepared->lagrange, computed);
    } else {
        TRY(mapping_of_output(&prepared->mapping, &prepared->output, copied + computed, error));
        prepared->lagrange = prepared->mapping.data + copied;
    }
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        const uint64_t start = lagrange_offset(file, type), end = lagrange_offset(file, type + 1);
        put_section_header(prepared->lagrange + start, type + PTAU_TO_LAGRANGE,
                           end - start - SECTION_HEADER_BYTES);
    }
    return SNARKPLUG_OK;
}

void prepared_close(prepared_file *prepared)
{
    mapping_close(&prepared->mapping);
    output_close(&prepared->output);
}

bool prepared_can_write(const prepared_file *prepared, bool finished)
{
    return prepared->next_piece < prepared->piece_count && (finished || !prepared->output.in_place);
}

snarkplug_status prepared_write(prepared_file *prepared, snarkplug_error *error)
{
    section *piece = &prepared->pieces[prepared->next_piece];
    const size_t bytes = piece->size < WRITE_BYTES ? piece->size : WRITE_BYTES;
    TRY(output_write(&prepared->output, section_take(piece, bytes), bytes, error));
    prepared->next_piece += piece->size == 0;
    return SNARKPLUG_OK;
}

snarkplug_status prepared_commit(prepared_file *prepared, snarkplug_error *error)
{
    mapping_close(&prepared->mapping);
    return output_commit(&prepared->output, error);
}
