#include "lib/formats/container.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the files are read as they lie");

static const struct {
    const char *magic;
    uint32_t newest_version;
} kinds[] = {
    [CONTAINER_ZKEY] = {"zkey", 2},      [CONTAINER_WTNS] = {"wtns", 2},
    [CONTAINER_PTAU] = {"ptau", 1},      [CONTAINER_R1CS] = {"r1cs", 1},
    [CONTAINER_OPTIMIZED] = {"zopt", 1},
};

/* What users pass by mistake. */
static const struct {
    const char *start;
    const char *description;
} mistakes[] = {
    {"version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"},
    {"<", "an HTML or XML page (did a download fail?)"},
    {"{", "JSON"},
    {"[", "JSON"},
    {"\x1f\x8b", "a gzip archive"},
    {"\x28\xb5\x2f\xfd", "a zstd archive"},
    {"PK\x03\x04", "a zip archive"},
};

static bool starts_with(section bytes, const char *start)
{
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

const char *container_magic(container_kind kind)
{
    return kinds[kind].magic;
}

bool container_is(const input_file *input, container_kind kind)
{
    return starts_with((section){input->data, input->size}, kinds[kind].magic);
}

const char *container_guess(const input_file *input)
{
    if (input->size == 0)
        return "an empty file";
    const file_kind *known = input->size >= MAGIC_BYTES ? file_kind_of(input->data) : NULL;
    if (known)
        return known->description;
    section text = {input->data, input->size < 256 ? input->size : 256};
    if (starts_with(text, "\xef\xbb\xbf"))
        section_take(&text, 3);
    while (text.size > 0 && isspace(*text.data))
        section_take(&text, 1);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        if (starts_with(text, mistakes[i].start))
            return mistakes[i].description;
    return UNKNOWN_DATA;
}

static snarkplug_status too_short(const char *name, uint64_t size, uint64_t offset, uint64_t wanted,
                                  snarkplug_error *error)
{
    uint64_t expected = 0;
    if (__builtin_add_overflow(offset, wanted, &expected))
        expected = UINT64_MAX;
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: cut short: expected at least %" PRIu64 " bytes, found %" PRIu64, name,
                expected, size);
}

static snarkplug_status cut_short(const input_file *input, const section *rest, uint64_t wanted,
                                  snarkplug_error *error)
{
    return too_short(input->name, input->size, input->size - rest->size, wanted, error);
}

/* For a file that is too large to map. This reads the headers alone, to see whether the file is cut
 * short, and leaves every other fault unreported. */
static snarkplug_status check_length(int fd, const char *name, uint64_t size,
                                     snarkplug_error *error)
{
    uint8_t start[CONTAINER_HEADER_BYTES], header[SECTION_HEADER_BYTES];
    if (size < sizeof start || pread(fd, start, sizeof start, 0) != sizeof start)
        return SNARKPLUG_OK;
    bool known = false;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        known |= starts_with((section){start, sizeof start}, kinds[i].magic);
    const uint32_t count = load_u32(start + 8);
    if (!known || count > CONTAINER_MAX_SECTIONS)
        return SNARKPLUG_OK;

    for (uint64_t i = 0, offset = sizeof start; i < count; i++) {
        if (size - offset < sizeof header)
            return too_short(name, size, offset, sizeof header, error);
        if (pread(fd, header, sizeof header, (off_t)offset) != sizeof header)
            return SNARKPLUG_OK;
        offset += sizeof header;
        const uint64_t bytes = load_u64(header + 4);
        if (size - offset < bytes)
            return too_short(name, size, offset, bytes, error);
        offset += bytes;
    }
    return SNARKPLUG_OK;
}

/* A stream is read on only if it is a container of a kind and a version that can be read. */
static uint64_t least_bytes(const input_file *so_far)
{
    if (so_far->size < CONTAINER_HEADER_BYTES)
        return CONTAINER_HEADER_BYTES;
    const uint32_t version = load_u32(so_far->data + MAGIC_BYTES);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (container_is(so_far, (container_kind)i) && version >= 1 &&
            version <= kinds[i].newest_version)
            return framing_least_bytes(so_far);
    return 0;
}

snarkplug_status container_open(input_file *input, const snarkplug_source *source, const char *role,
                                snarkplug_error *error)
{
    const input_rules rules = {.limit = CONTAINER_MAX_BYTES, .least_bytes = least_bytes};
    const snarkplug_status status = input_open_with(input, source, role, rules, error);
    if (status != SNARKPLUG_OUT_OF_MEMORY || !S_ISREG(input->opened.st_mode))
        return status;
    const int fd = open(input->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return status;
    const snarkplug_status cut =
        check_length(fd, input->name, (uint64_t)input->opened.st_size, error);
    close(fd);
    return cut == SNARKPLUG_OK ? status : cut;
}

snarkplug_status container_read(container *file, const input_file *input, container_kind kind,
                                snarkplug_error *error)
{
    *file = (container){.name = input->name};
    section rest = {input->data, input->size};
    if (input->size == 0 ||
        memcmp(rest.data, kinds[kind].magic, rest.size < 4 ? rest.size : 4) != 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: expected %s, found %s", input->name,
                    file_kind_of(kinds[kind].magic)->description, container_guess(input));
    const uint8_t *header = section_take(&rest, CONTAINER_HEADER_BYTES);
    if (!header)
        return cut_short(input, &rest, CONTAINER_HEADER_BYTES, error);
    file->version = load_u32(header + 4);
    if (file->version < 1 || file->version > kinds[kind].newest_version)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: version %u of the .%s format is not supported",
                    input->name, file->version, kinds[kind].magic);
    const uint32_t count = load_u32(header + 8);
    if (count > CONTAINER_MAX_SECTIONS)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: %u sections, past the limit of %d",
                    input->name, count, CONTAINER_MAX_SECTIONS);

    bool blank_header = false;
    for (uint32_t i = 0, types_seen = 0; i < count; i++) {
        header = section_take(&rest, SECTION_HEADER_BYTES);
        if (!header)
            return cut_short(input, &rest, SECTION_HEADER_BYTES, error);
        const uint32_t type = load_u32(header);
        const uint64_t size = load_u64(header + 4);
        const uint8_t *data = section_take(&rest, size);
        if (!data && blank_header)
            return FAIL(error, SNARKPLUG_BAD_INPUT,
                        "%s: a section header is all zeros: the program that wrote the file left "
                        "out the section's type and length",
                        input->name);
        if (!data)
            return cut_short(input, &rest, size, error);
        blank_header |= type == 0 && size == 0;
        if (type == 0 || type >= CONTAINER_TYPES)
            continue;
        file->sections[type] = (section){data, size};
        if (file->occurrences[type]++ == 0)
            file->order[types_seen++] = (uint8_t)type;
    }
    return SNARKPLUG_OK;
}

snarkplug_status container_section(const container *file, uint32_t type, const char *what,
                                   section *found, snarkplug_error *error)
{
    if (file->occurrences[type] != 1)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (%s) is %s", file->name, type, what,
                    file->occurrences[type] ? "repeated" : "missing");
    *found = file->sections[type];
    return SNARKPLUG_OK;
}

snarkplug_status container_section_sized(const container *file, uint32_t type, const char *what,
                                         uint64_t bytes, const uint8_t **data,
                                         snarkplug_error *error)
{
    section found;
    TRY(container_section(file, type, what, &found, error));
    if (found.size != bytes)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: section %u (%s) should have %" PRIu64 " bytes, but has %" PRIu64,
                    file->name, type, what, bytes, found.size);
    *data = found.data;
    return SNARKPLUG_OK;
}
