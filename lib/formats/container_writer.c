#include "lib/formats/container_writer.h"

/* Longer writes cost fewer system calls; shorter ones let the caller notice a cancel sooner. */
enum { WRITE_BYTES = 8 << 20 };

section_layout *layout_add(container_layout *layout, uint32_t type, section body)
{
    section_layout *s = &layout->sections[layout->count++];
    s->type = type;
    s->prefix_bytes = 0;
    s->body = body;
    return s;
}

void layout_put(section_layout *s, const void *data, size_t bytes)
{
    memcpy(s->prefix + s->prefix_bytes, data, bytes);
    s->prefix_bytes += (uint32_t)bytes;
}

void layout_put_u32(section_layout *s, uint32_t value)
{
    layout_put(s, &value, sizeof value);
}

void layout_put_prime(section_layout *s, const arith_field *field)
{
    layout_put_u32(s, field->bytes);
    layout_put(s, field->prime.modulus, field->bytes);
}

uint64_t layout_bytes(const container_layout *layout)
{
    uint64_t bytes = CONTAINER_HEADER_BYTES;
    for (const section_layout *s = layout->sections; s < layout->sections + layout->count; s++)
        bytes += SECTION_HEADER_BYTES + s->prefix_bytes + s->body.size;
    return bytes;
}

/* Notes bytes to be written at `offset`, and returns the offset after them. */
static uint64_t add_extent(container_writer *writer, const uint8_t *data, uint64_t size,
                           uint64_t offset)
{
    if (size > 0)
        writer->extents[writer->extent_count++] = (file_extent){{data, size}, offset};
    return offset + size;
}

/* Lists what the writer has to write, in the file's order, and finds each blank body its memory.
 * `memory` is an image of the whole file, where a blank body is in its place once it is filled. For
 * a pipe it holds just the blank bodies, one after another, and those are written like the rest. */
static void list_extents(container_writer *writer, const container_layout *layout, uint8_t *memory)
{
    uint8_t *start = writer->framing;
    uint8_t *end = mempcpy(start, container_magic(layout->kind), MAGIC_BYTES);
    end = mempcpy(end, &layout->version, sizeof layout->version);
    end = mempcpy(end, &layout->count, sizeof layout->count);
    uint64_t offset = add_extent(writer, start, (uint64_t)(end - start), 0);

    for (const section_layout *s = layout->sections; s < layout->sections + layout->count; s++) {
        const uint64_t bytes = s->prefix_bytes + s->body.size;
        start = end;
        end = mempcpy(end, &s->type, sizeof s->type);
        end = mempcpy(end, &bytes, sizeof bytes);
        end = mempcpy(end, s->prefix, s->prefix_bytes);
        offset = add_extent(writer, start, (uint64_t)(end - start), offset);

        if (s->body.data) {
            add_extent(writer, s->body.data, s->body.size, offset);
        } else if (memory && writer->output.in_place) {
            writer->bodies[s->type] = memory;
            add_extent(writer, memory, s->body.size, offset);
            memory += s->body.size;
        } else if (memory) {
            writer->bodies[s->type] = memory + offset;
        }
        offset += s->body.size;
    }
}

snarkplug_status container_writer_open(container_writer *writer, const container_layout *layout,
                                       const char *path, snarkplug_error *error)
{
    *writer = (container_writer){0};
    uint64_t blank_bytes = 0;
    for (const section_layout *s = layout->sections; s < layout->sections + layout->count; s++)
        blank_bytes += s->body.data ? 0 : s->body.size;

    TRY(output_open_binary(&writer->output, path, container_magic(layout->kind), error));
    if (blank_bytes == 0)
        TRY(output_reserve(&writer->output, layout_bytes(layout), error));
    else if (writer->output.in_place)
        TRY(mapping_of_scratch(&writer->mapping, blank_bytes, error));
    else
        TRY(mapping_of_output(&writer->mapping, &writer->output, layout_bytes(layout), error));
    list_extents(writer, layout, writer->mapping.data);
    return SNARKPLUG_OK;
}

void container_writer_close(container_writer *writer)
{
    mapping_close(&writer->mapping);
    output_close(&writer->output);
}

void container_writer_in_memory(container_writer *writer, const container_layout *layout,
                                void *buffer)
{
    *writer = (container_writer){0};
    list_extents(writer, layout, buffer);
    for (; writer->next_extent < writer->extent_count; writer->next_extent++) {
        const file_extent *extent = &writer->extents[writer->next_extent];
        memcpy((uint8_t *)buffer + extent->offset, extent->rest.data, extent->rest.size);
    }
}

snarkplug_status container_fill(const container_writer *writer, uint32_t type, uint64_t offset,
                                const void *data, size_t bytes, snarkplug_error *error)
{
    if (bytes == 0)
        return SNARKPLUG_OK;
    uint8_t *place = writer->bodies[type] + offset;
    if (writer->mapping.data && !writer->output.in_place)
        return output_write_at(&writer->output, (uint64_t)(place - writer->mapping.data), data,
                               bytes, error);
    memcpy(place, data, bytes);
    return SNARKPLUG_OK;
}

bool container_can_write(const container_writer *writer, bool filled)
{
    return writer->next_extent < writer->extent_count && (filled || !writer->output.in_place);
}

uint64_t container_unwritten(const container_writer *writer)
{
    uint64_t bytes = 0;
    for (size_t i = writer->next_extent; i < writer->extent_count; i++)
        bytes += writer->extents[i].rest.size;
    return bytes;
}

snarkplug_status container_write_some(container_writer *writer, snarkplug_error *error)
{
    file_extent *extent = &writer->extents[writer->next_extent];
    const size_t bytes = extent->rest.size < WRITE_BYTES ? extent->rest.size : WRITE_BYTES;
    const uint8_t *data = section_take(&extent->rest, bytes);
    TRY(writer->output.in_place
            ? output_write(&writer->output, data, bytes, error)
            : output_write_at(&writer->output, extent->offset, data, bytes, error));
    extent->offset += bytes;
    writer->next_extent += extent->rest.size == 0;
    return SNARKPLUG_OK;
}

snarkplug_status container_commit(container_writer *writer, snarkplug_error *error)
{
    while (container_can_write(writer, true))
        TRY(container_write_some(writer, error));
    mapping_close(&writer->mapping);
    return output_commit(&writer->output, error);
}

snarkplug_status container_write(const container_layout *layout, const char *path,
                                 snarkplug_error *error)
{
    container_writer writer;
    snarkplug_status status = container_writer_open(&writer, layout, path, error);
    if (status == SNARKPLUG_OK)
        status = container_commit(&writer, error);
    container_writer_close(&writer);
    return status;
}
