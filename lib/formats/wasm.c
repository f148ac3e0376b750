#include "lib/formats/wasm.h"

#include <stdlib.h>

enum {
    SECTION_CUSTOM = 0,
    SECTION_TYPES = 1,
    SECTION_IMPORTS = 2,
    SECTION_FUNCTIONS = 3,
    SECTION_TABLE = 4,
    SECTION_MEMORY = 5,
    SECTION_EXPORTS = 7,
    SECTION_ELEMENTS = 9,
    SECTION_CODE = 10,
    SECTION_DATA = 11,
    SECTION_DATA_COUNT = 12,
    SECTION_KINDS
};

enum { KIND_FUNCTION = 0, KIND_MEMORY = 2, FUNCTION_TYPE = 0x60, FUNCTION_REFERENCE = 0x70 };
enum { FUNCTION_NAMES = 1, MAX_ITEMS = 1 << 22 };

/* ---- Numbers and lists ------------------------------------------------------------------- */

static bool take_byte(section *rest, uint8_t *byte)
{
    const uint8_t *taken = section_take(rest, 1);
    *byte = taken ? *taken : 0;
    return taken != NULL;
}

static bool expect_byte(section *rest, uint8_t expected)
{
    uint8_t byte;
    return take_byte(rest, &byte) && byte == expected;
}

/* LEB128: seven bits a byte, the lowest first, with the top bit set on all bytes but the last. */
static bool take_leb(section *rest, unsigned bits, bool is_signed, uint64_t *value)
{
    *value = 0;
    uint8_t byte;
    for (unsigned shift = 0; shift < bits && take_byte(rest, &byte); shift += 7) {
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        if (is_signed && (byte & 0x40) && shift + 7 < 64)
            *value |= UINT64_MAX << (shift + 7);
        return true;
    }
    return false;
}

static bool take_index(section *rest, uint32_t *value)
{
    uint64_t wide;
    const bool taken = take_leb(rest, 32, false, &wide);
    *value = (uint32_t)wide;
    return taken && wide <= UINT32_MAX;
}

/* Every item takes a byte at least, so a count can never ask for much more than the file's size. */
static bool take_count(section *rest, uint32_t *count)
{
    *count = 0;
    return !rest->data || (take_index(rest, count) && *count <= rest->size && *count <= MAX_ITEMS);
}

static bool take_bytes(section *rest, section *bytes)
{
    uint32_t length;
    if (!take_index(rest, &length))
        return false;
    const uint8_t *data = section_take(rest, length);
    *bytes = (section){data, data ? length : 0};
    return data != NULL;
}

static bool take_limits(section *rest, uint32_t *least, uint32_t *most)
{
    uint8_t has_most;
    return take_byte(rest, &has_most) && has_most <= 1 && take_index(rest, least) &&
           (!has_most || (take_index(rest, most) && *least <= *most));
}

/* The start of a segment: the index 0, and an expression that is one constant. */
static bool take_segment_start(section *rest, uint32_t *start)
{
    wasm_instruction constant = {0};
    const bool taken = expect_byte(rest, 0) && wasm_next(rest, &constant) &&
                       constant.opcode == WASM_I32_CONST && expect_byte(rest, WASM_END);
    *start = (uint32_t)constant.immediate;
    return taken;
}

static bool is_integer(uint64_t type)
{
    return type == WASM_I32 || type == WASM_I64;
}

bool wasm_name_is(section name, const char *text)
{
    return name.size == strlen(text) && memcmp(name.data, text, name.size) == 0;
}

/* ---- Sections. Each reader gets the items, whose count and room are in the file already. - */

static bool read_types(wasm_file *file, section *rest)
{
    for (wasm_type *type = file->types; type < file->types + file->type_count; type++) {
        section results;
        if (!expect_byte(rest, FUNCTION_TYPE) || !take_bytes(rest, &type->parameters) ||
            type->parameters.size > WASM_MAX_PARAMETERS || !take_bytes(rest, &results) ||
            results.size > 1 || (results.size == 1 && !is_integer(results.data[0])))
            return false;
        type->result = results.size ? results.data[0] : WASM_VOID;
        for (size_t i = 0; i < type->parameters.size; i++)
            if (!is_integer(type->parameters.data[i]))
                return false;
    }
    return true;
}

static bool read_imports(wasm_file *file, section *rest)
{
    for (wasm_function *f = file->functions; f < file->functions + file->import_count; f++) {
        section origin;
        if (!take_bytes(rest, &origin) || !wasm_name_is(origin, "runtime") ||
            !take_bytes(rest, &f->name) || !expect_byte(rest, KIND_FUNCTION) ||
            !take_index(rest, &f->type) || f->type >= file->type_count)
            return false;
    }
    return true;
}

/* circom 1 imports env.memory, where circom 2 defines its own. */
static bool imports_memory(section imports)
{
    static const char entry[] = "\003env\006memory\002";
    return imports.data && memmem(imports.data, imports.size, entry, sizeof entry - 1);
}

static bool read_functions(wasm_file *file, section *rest)
{
    for (uint32_t i = file->import_count; i < file->function_count; i++)
        if (!take_index(rest, &file->functions[i].type) ||
            file->functions[i].type >= file->type_count)
            return false;
    return true;
}

static bool read_memory(wasm_file *file, section *rest)
{
    file->max_pages = WASM_MAX_PAGES;
    return take_limits(rest, &file->pages, &file->max_pages);
}

static bool read_exports(wasm_file *file, section *rest)
{
    for (wasm_export *e = file->exports; e < file->exports + file->export_count; e++) {
        uint8_t kind;
        if (!take_bytes(rest, &e->name) || !take_byte(rest, &kind) ||
            !take_index(rest, &e->function))
            return false;
        if (kind != KIND_FUNCTION)
            e->function = WASM_NO_FUNCTION;
        else if (e->function < file->import_count || e->function >= file->function_count)
            return false;
    }
    return true;
}

static bool read_elements(wasm_file *file, section *rest, uint32_t segments)
{
    for (uint32_t i = 0; i < file->table_size; i++)
        file->table[i] = WASM_NO_FUNCTION;
    while (segments-- > 0) {
        uint32_t start, count;
        if (!take_segment_start(rest, &start) || !take_count(rest, &count) ||
            (uint64_t)start + count > file->table_size)
            return false;
        for (uint32_t *entry = file->table + start; count-- > 0; entry++)
            if (!take_index(rest, entry) || *entry < file->import_count ||
                *entry >= file->function_count)
                return false;
    }
    return true;
}

static bool read_code(wasm_file *file, section *rest)
{
    for (uint32_t i = file->import_count; i < file->function_count; i++)
        if (!take_bytes(rest, &file->functions[i].body))
            return false;
    return true;
}

static bool read_data(wasm_file *file, section *rest)
{
    for (wasm_segment *s = file->segments; s < file->segments + file->segment_count; s++)
        if (!take_segment_start(rest, &s->address) || !take_bytes(rest, &s->bytes) ||
            s->address + s->bytes.size > (uint64_t)file->pages * WASM_PAGE_BYTES)
            return false;
    return true;
}

/* Names only serve messages, so a fault in them merely ends the reading. */
static void read_names(wasm_file *file, section rest)
{
    uint8_t kind;
    section names;
    while (take_byte(&rest, &kind) && take_bytes(&rest, &names)) {
        uint32_t count, index;
        if (kind != FUNCTION_NAMES || !take_count(&names, &count))
            continue;
        section name;
        while (count-- > 0 && take_index(&names, &index) && take_bytes(&names, &name))
            if (index >= file->import_count && index < file->function_count)
                file->functions[index].name = name;
    }
}

/* ---- The file ---------------------------------------------------------------------------- */

/* The magic word and the version. */
static const uint8_t file_header[8] = {0, 'a', 's', 'm', 1, 0, 0, 0};

static bool starts_like_module(const input_file *input)
{
    return input->size >= sizeof file_header &&
           memcmp(input->data, file_header, sizeof file_header) == 0;
}

uint64_t wasm_least_bytes(const input_file *so_far)
{
    return so_far->size < sizeof file_header || starts_like_module(so_far) ? so_far->size + 1 : 0;
}

/* Entry SECTION_CUSTOM gets the name section. */
static snarkplug_status find_sections(section sections[SECTION_KINDS], const input_file *input,
                                      snarkplug_error *error)
{
    section rest = {input->data, input->size};
    if (!starts_like_module(input) && rest.size >= MAGIC_BYTES &&
        memcmp(rest.data, file_header, MAGIC_BYTES) == 0)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the file is cut short, or not of WebAssembly's version 1", input->name);
    if (!starts_like_module(input))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: expected a circuit (.wasm), found %s",
                    input->name, container_guess(input));
    section_take(&rest, sizeof file_header);
    uint8_t kind;
    while (take_byte(&rest, &kind)) {
        section content, name;
        if (!take_bytes(&rest, &content))
            return FAIL(error, SNARKPLUG_BAD_INPUT,
                        "%s: the file is cut short: it ends within section %u, after %llu bytes",
                        input->name, kind, (unsigned long long)input->size);
        if (kind == SECTION_CUSTOM) {
            if (take_bytes(&content, &name) && wasm_name_is(name, "name"))
                sections[kind] = content;
        } else if (kind >= SECTION_KINDS || sections[kind].data) {
            return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u is unknown or repeated",
                        input->name, kind);
        } else {
            sections[kind] = content;
        }
    }
    return SNARKPLUG_OK;
}

/* Takes each section's count, and refuses the sections and the counts that circom never has. */
static bool read_counts(wasm_file *file, section s[SECTION_KINDS], uint32_t counts[SECTION_KINDS])
{
    for (unsigned kind = SECTION_TYPES; kind <= SECTION_DATA; kind++)
        if (!take_count(&s[kind], &counts[kind]))
            return false;
    file->type_count = counts[SECTION_TYPES];
    file->import_count = counts[SECTION_IMPORTS];
    file->function_count = file->import_count + counts[SECTION_FUNCTIONS];
    file->export_count = counts[SECTION_EXPORTS];
    file->segment_count = counts[SECTION_DATA];
    uint32_t most = 0;
    const bool has_globals_or_start = s[SECTION_MEMORY + 1].data || s[SECTION_EXPORTS + 1].data;
    return !has_globals_or_start && counts[SECTION_MEMORY] == 1 &&
           counts[SECTION_CODE] == counts[SECTION_FUNCTIONS] &&
           (counts[SECTION_TABLE] == 0 ||
            (expect_byte(&s[SECTION_TABLE], FUNCTION_REFERENCE) &&
             take_limits(&s[SECTION_TABLE], &file->table_size, &most) &&
             file->table_size <= MAX_ITEMS));
}

snarkplug_status wasm_read(wasm_file *file, const input_file *input, snarkplug_error *error)
{
    *file = (wasm_file){0};
    section s[SECTION_KINDS] = {0};
    uint32_t counts[SECTION_KINDS] = {0};
    TRY(find_sections(s, input, error));
    if (imports_memory(s[SECTION_IMPORTS]))
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: this seems to be a module of circom 1; compile the circuit with circom 2",
                    input->name);
    if (!s[SECTION_CODE].data || !s[SECTION_DATA].data)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the file is cut short, or is not circom's: it lacks code or data",
                    input->name);
    if (!read_counts(file, s, counts))
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: not a module of circom 2: it has other sections", input->name);

    file->types = calloc(file->type_count + 1, sizeof *file->types);
    file->functions = calloc(file->function_count + 1, sizeof *file->functions);
    file->exports = calloc(file->export_count + 1, sizeof *file->exports);
    file->segments = calloc(file->segment_count + 1, sizeof *file->segments);
    file->table = calloc(file->table_size + 1, sizeof *file->table);
    if (!file->types || !file->functions || !file->exports || !file->segments || !file->table)
        return FAIL_MEMORY(error);

    const char *faulty = !read_types(file, &s[SECTION_TYPES])           ? "types"
                         : !read_imports(file, &s[SECTION_IMPORTS])     ? "imports"
                         : !read_functions(file, &s[SECTION_FUNCTIONS]) ? "functions"
                         : !read_memory(file, &s[SECTION_MEMORY])       ? "memory limits"
                         : !read_exports(file, &s[SECTION_EXPORTS])     ? "exports"
                         : !read_elements(file, &s[SECTION_ELEMENTS], counts[SECTION_ELEMENTS])
                             ? "table entries"
                         : !read_code(file, &s[SECTION_CODE]) ? "function bodies"
                         : !read_data(file, &s[SECTION_DATA]) ? "data segments"
                                                              : NULL;
    if (faulty)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: damaged, or not a module of circom 2: its %s cannot be read", input->name,
                    faulty);
    if (file->pages > WASM_MAX_PAGES || file->max_pages > WASM_MAX_PAGES)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the module asks for more memory than WebAssembly's limit of 4 GiB",
                    input->name);
    read_names(file, s[SECTION_CUSTOM]);
    return SNARKPLUG_OK;
}

void wasm_free(wasm_file *file)
{
    free(file->types);
    free(file->functions);
    free(file->exports);
    free(file->segments);
    free(file->table);
    *file = (wasm_file){0};
}

uint32_t wasm_exported(const wasm_file *file, const char *name)
{
    for (uint32_t i = 0; i < file->export_count; i++)
        if (wasm_name_is(file->exports[i].name, name))
            return file->exports[i].function;
    return WASM_NO_FUNCTION;
}

/* ---- Function bodies --------------------------------------------------------------------- */

bool wasm_take_locals(section *body, uint8_t *types, uint32_t capacity, uint32_t *count)
{
    uint32_t groups;
    *count = 0;
    if (!take_index(body, &groups))
        return false;
    while (groups-- > 0) {
        uint32_t size;
        uint8_t type;
        if (!take_index(body, &size) || size > capacity - *count || !take_byte(body, &type) ||
            !is_integer(type))
            return false;
        memset(types + *count, type, size);
        *count += size;
    }
    return true;
}

bool wasm_next(section *body, wasm_instruction *instruction)
{
    uint32_t index = 0;
    uint8_t byte = 0;
    bool taken = take_byte(body, &instruction->opcode);
    switch (instruction->opcode) {
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF:
        taken = take_byte(body, &byte) && (byte == WASM_VOID || is_integer(byte));
        index = byte;
        break;
    case WASM_BR:
    case WASM_BR_IF:
    case WASM_CALL:
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
        taken = take_index(body, &index);
        break;
    case WASM_CALL_INDIRECT:
        taken = take_index(body, &index) && expect_byte(body, 0);
        break;
    case WASM_MEMORY_SIZE:
    case WASM_MEMORY_GROW:
        taken = expect_byte(body, 0);
        break;
    case WASM_I32_CONST:
        return take_leb(body, 32, true, &instruction->immediate);
    case WASM_I64_CONST:
        return take_leb(body, 64, true, &instruction->immediate);
    default:
        /* An access has its alignment, which is only a hint, and then its offset. */
        if (instruction->opcode >= WASM_I32_LOAD && instruction->opcode <= WASM_I64_STORE32) {
            uint32_t alignment;
            taken = take_index(body, &alignment) && take_index(body, &index);
        }
    }
    instruction->immediate = index;
    return taken;
}
