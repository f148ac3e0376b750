/* Loads a module, and learns its circuit by calling the exports that describe it. */
#include "lib/witness/wasm/machine.h"

#include "lib/formats/curves.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The exports that describe a circuit return at once. */
enum { DESCRIBING_STEPS = 1 << 16 };

/* The table of inputs starts this far past the buffer. */
enum { INPUT_TABLE_DISTANCE = 40 };

static snarkplug_status refuse(const circom_module *module, const char *why, const char *what,
                               snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: damaged, or not a module of circom 2: %s%s",
                module->info.name, why, what);
}

static snarkplug_status find_export(const circom_module *module, const char *name,
                                    uint32_t parameters, uint32_t *function, snarkplug_error *error)
{
    *function = wasm_exported(&module->file, name);
    if (*function == WASM_NO_FUNCTION || module->code.functions[*function].parameters != parameters)
        return refuse(module, "it lacks the function ", name, error);
    return SNARKPLUG_OK;
}

static snarkplug_status ask(wasm_machine *m, const char *name, uint32_t *answer)
{
    uint32_t function;
    TRY(find_export(m->module, name, 0, &function, m->error));
    machine_begin(m, function, (const uint32_t[3]){0});
    if (machine_finish(m) != SNARKPLUG_OK)
        return refuse(m->module, "it fails in ", name, m->error);
    *answer = (uint32_t)m->result;
    return SNARKPLUG_OK;
}

static bool exports(const circom_module *module, const char *name)
{
    return wasm_exported(&module->file, name) != WASM_NO_FUNCTION;
}

/* circom's name for one of its other primes, which their lowest 64 bits tell apart. */
static const char *prime_name(const uint8_t *prime)
{
    static const struct {
        uint64_t low;
        const char *name;
    } primes[] = {{0xffffffff00000001, "goldilocks"}, {0x3c208c16d87cfd47, "grumpkin"},
                  {0x992d30ed00000001, "pallas"},     {0x8c46eb2100000001, "vesta"},
                  {0xffffffffffffffff, "secq256r1"},  {0x0a11800000000001, "bls12377"}};
    for (size_t i = 0; i < sizeof primes / sizeof *primes; i++)
        if (primes[i].low == load_u64(prime))
            return primes[i].name;
    return "an unknown one";
}

static snarkplug_status learn_curve(circom_module *module, wasm_machine *m)
{
    uint32_t words, nothing;
    TRY(ask(m, "getFieldNumLen32", &words));
    TRY(ask(m, "getSharedRWMemoryStart", &module->buffer));
    TRY(ask(m, "getRawPrime", &nothing));
    if ((uint64_t)module->buffer + WIRE_BYTES > (uint64_t)module->file.pages * WASM_PAGE_BYTES)
        return refuse(module, "its buffer is outside its memory", "", m->error);
    const uint8_t *prime = m->memory + module->buffer;
    const arith_curve *curve = curve_with_r((section){prime, WIRE_BYTES});
    if (words != WIRE_BYTES / 4 || !curve)
        return FAIL(m->error, SNARKPLUG_BAD_INPUT,
                    "%s: the circuit is for another prime, %s; compile it for bn128 or bls12381",
                    module->info.name, prime_name(prime));
    module->info.curve = curve;
    return SNARKPLUG_OK;
}

static snarkplug_status learn_circuit(circom_module *module, wasm_machine *m)
{
    module_info *info = &module->info;
    TRY(ask(m, "getVersion", &info->version[0]));
    if (info->version[0] != 2)
        return FAIL(m->error, SNARKPLUG_BAD_INPUT,
                    "%s: this is a module of circom %u, and only circom 2 is supported", info->name,
                    info->version[0]);
    if (exports(module, "getMinorVersion")) {
        TRY(ask(m, "getMinorVersion", &info->version[1]));
        TRY(ask(m, "getPatchVersion", &info->version[2]));
    }
    TRY(learn_curve(module, m));
    TRY(ask(m, "getInputSize", &info->inputs));
    TRY(ask(m, "getWitnessSize", &info->wires));
    /* Each input and each wire is an element in the memory. */
    const uint64_t memory_bytes = (uint64_t)module->file.pages * WASM_PAGE_BYTES;
    if (info->wires == 0 || (uint64_t)info->wires * sizeof(field_element) > memory_bytes ||
        (uint64_t)info->inputs * sizeof(field_element) > memory_bytes)
        return refuse(module, "its signals do not fit its memory", "", m->error);

    /* getMessageChar starts by loading the cursor, which stands before the text. */
    const uint32_t reader = wasm_exported(&module->file, "getMessageChar");
    if (reader != WASM_NO_FUNCTION) {
        const code_instruction *load =
            &module->code.instructions.items[module->code.functions[reader].entry];
        if (load->op == CODE_LOAD32 && load->a == 0 && load->x == 0 &&
            load->y + sizeof(uint32_t) + MESSAGE_BYTES <= memory_bytes)
            module->message = load->y;
    }
    return SNARKPLUG_OK;
}

/* ---- Inputs ------------------------------------------------------------------------------ */

static int compare_places(const void *left, const void *right)
{
    const module_input *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->count < b->count) - (a->count > b->count);
}

static int compare_hashes(const void *left, const void *right)
{
    const module_input *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

/* The hash table of inputs is a data segment. An entry is a u64 hash, the u32 index of the first
 * signal and, from circom 2.0.4, a u32 count. `names` gets the entries twice: by place, and then by
 * hash. */
static snarkplug_status list_inputs(circom_module *module, snarkplug_error *error)
{
    module_info *info = &module->info;
    section table = {0};
    for (uint32_t i = 0; i < module->file.segment_count; i++)
        if (module->file.segments[i].address == module->buffer + INPUT_TABLE_DISTANCE)
            table = module->file.segments[i].bytes;
    const bool counted = exports(module, "getInputSignalSize");
    const size_t entry_bytes = counted ? 16 : 12;
    module_input *names = calloc(2 * (table.size / entry_bytes) + 1, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    info->names = names;
    uint32_t count = 0;
    for (const uint8_t *entry; (entry = section_take(&table, entry_bytes));)
        if (load_u64(entry) != 0)
            names[count++] = (module_input){load_u64(entry), load_u32(entry + 8),
                                            counted ? load_u32(entry + 12) : 0};
    qsort(names, count, sizeof *names, compare_places);
    info->name_count = count;
    info->first_input_signal = names[0].first;

    for (uint32_t i = 0; i < count; i++)
        names[i].first -= info->first_input_signal;
    uint64_t covered = 0;
    for (uint32_t i = 0; i < count && names[i].first <= covered; i++) {
        if (!counted)
            names[i].count = (i + 1 < count ? names[i + 1].first : info->inputs) - names[i].first;
        if (covered < (uint64_t)names[i].first + names[i].count)
            covered = (uint64_t)names[i].first + names[i].count;
    }
    for (uint32_t i = 0; i < count; i++)
        if ((uint64_t)names[i].first + names[i].count > covered)
            covered = UINT64_MAX;
    if (covered != info->inputs)
        return refuse(module, "its table of inputs does not match their count", "", error);
    memcpy(names + count, names, count * sizeof *names);
    qsort(names + count, count, sizeof *names, compare_hashes);
    return SNARKPLUG_OK;
}

const module_input *module_find_input(const circom_module *module, const char *name, size_t length)
{
    module_input wanted = {.hash = FNV_START};
    for (size_t i = 0; i < length; i++)
        wanted.hash = (wanted.hash ^ (uint8_t)name[i]) * FNV_PRIME;
    const module_input *names = module->info.names;
    const uint32_t count = module->info.name_count;
    const module_input *found =
        bsearch(&wanted, names + count, count, sizeof *names, compare_hashes);
    if (!found)
        return NULL;
    /* Names of one place, such as a bus and its only field, stand side by side. */
    const module_input *entry = bsearch(found, names, count, sizeof *names, compare_places);
    while (entry && entry > names && compare_places(entry - 1, found) == 0)
        entry--;
    while (entry && entry->hash != found->hash)
        entry++;
    return entry;
}

/* ---- Loading ----------------------------------------------------------------------------- */

static snarkplug_status load(circom_module *module, const input_file *file, snarkplug_error *error)
{
    module_info *info = &module->info;
    if (file->size > MODULE_MAX_BYTES)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: a module may have at most 1 GiB", file->name);
    input_file copy = {.name = strdup(file->name), .size = file->size};
    info->name = copy.name;
    copy.data = module->bytes = malloc(file->size + 1);
    if (!copy.name || !copy.data)
        return FAIL_MEMORY(error);
    if (file->size > 0)
        memcpy(module->bytes, file->data, file->size);
    const XXH128_hash_t digest = XXH3_128bits(copy.data, copy.size);
    memcpy(info->digest, &digest, sizeof info->digest);

    TRY(wasm_read(&module->file, &copy, error));
    if (module->file.pages == 0)
        return refuse(module, "it has no memory", "", error);
    TRY(code_translate(&module->code, &module->file, info->name, error));
    info->logs = module->code.logs;
    TRY(find_export(module, "init", 1, &module->init, error));
    TRY(find_export(module, "setInputSignal", 3, &module->set_input, error));
    TRY(find_export(module, "getWitness", 1, &module->get_witness, error));

    /* The machine wants a field, though the exports that it runs here compute nothing in it. */
    info->curve = arith_curve_get(SPLUG_BN254);
    wasm_machine m;
    snarkplug_status status =
        machine_open(&m, module, &(run_control){.max_steps = DESCRIBING_STEPS}, error);
    if (status == SNARKPLUG_OK)
        status = learn_circuit(module, &m);
    machine_close(&m);
    TRY(status);
    return list_inputs(module, error);
}

snarkplug_status module_load(const input_file *file, circom_module **module, snarkplug_error *error)
{
    *module = calloc(1, sizeof **module);
    const snarkplug_status status = *module ? load(*module, file, error) : FAIL_MEMORY(error);
    if (status != SNARKPLUG_OK) {
        module_free(*module);
        *module = NULL;
    }
    return status;
}

void module_free(circom_module *module)
{
    if (!module)
        return;
    code_free(&module->code);
    wasm_free(&module->file);
    free(module->bytes);
    free((void *)module->info.name);
    free((void *)module->info.names);
    free(module);
}

const module_info *module_describe(const circom_module *module)
{
    return &module->info;
}
