#include "tests/library/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local snarkplug_error last_error;

typedef struct owned {
    struct owned *earlier;
    void *memory;
    snarkplug_key *key;
    snarkplug_engine *engine;
} owned;

static owned *newest;
static const char *scratch;

static void own(owned item)
{
    item.earlier = newest;
    newest = malloc(sizeof item);
    assert_non_null(newest);
    *newest = item;
}

static int remove_entry(const char *path, const struct stat *s, int kind, struct FTW *walk)
{
    (void)s, (void)kind, (void)walk;
    return remove(path);
}

int harness_clean(void **state)
{
    (void)state;
    const int removed = scratch ? nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : 0;
    scratch = NULL;
    while (newest) {
        owned *item = newest;
        newest = item->earlier;
        snarkplug_key_free(item->key);
        snarkplug_engine_close(item->engine);
        free(item->memory);
        free(item);
    }
    return removed;
}

blob blob_of(const void *data, size_t size)
{
    const blob b = {calloc(1, size + 1), size};
    assert_non_null(b.data);
    own((owned){.memory = b.data});
    if (data)
        memcpy(b.data, data, size);
    return b;
}

blob blob_text(const char *format, ...)
{
    char *text = NULL;
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&text, format, values);
    va_end(values);
    assert_true(length >= 0);
    own((owned){.memory = text});
    return (blob){(uint8_t *)text, (size_t)length};
}

blob blob_read(const char *path)
{
    input_file input;
    assert_ok(input_open(&input, &(snarkplug_source){.path = path}, "", UINT64_MAX, &last_error));
    const blob b = blob_of(input.data, input.size);
    input_close(&input);
    return b;
}

blob blob_splice(blob b, size_t offset, size_t removed, blob inserted)
{
    const blob result = blob_of(NULL, b.size - removed + inserted.size);
    memcpy(result.data, b.data, offset);
    memcpy(result.data + offset, inserted.data, inserted.size);
    memcpy(result.data + offset + inserted.size, b.data + offset + removed,
           b.size - offset - removed);
    return result;
}

blob blob_join(blob first, blob second)
{
    return blob_splice(first, first.size, 0, second);
}

void blob_write(blob b, const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(b.data, 1, b.size, file), b.size);
    assert_int_equal(fclose(file), 0);
}

snarkplug_source blob_source(blob b, const char *name)
{
    return (snarkplug_source){name, b.data, b.size};
}

const char *scratch_path(const char *name)
{
    if (!scratch)
        scratch = mkdtemp((char *)blob_text(P_tmpdir "/snarkplug-test-XXXXXX").data);
    assert_non_null(scratch);
    return (const char *)blob_text("%s/%s", scratch, name).data;
}

static blob fixture_file(const char *name, const char *file)
{
    return blob_read((const char *)blob_text("tests/fixtures/groth16/%s/%s", name, file).data);
}

circuit_files fixture(const char *name)
{
    return (circuit_files){fixture_file(name, "circuit.zkey"), fixture_file(name, "witness.wtns"),
                           fixture_file(name, "verification_key.json"),
                           fixture_file(name, "public.json"), fixture_file(name, "proof.json")};
}

blob section_of(blob file, uint32_t type)
{
    uint8_t *header = file.data + CONTAINER_HEADER_BYTES;
    for (; load_u32(header) != type; header += SECTION_HEADER_BYTES + load_u64(header + 4))
        assert_true(header < file.data + file.size);
    return (blob){header + SECTION_HEADER_BYTES, load_u64(header + 4)};
}

zkey zkey_of(blob file)
{
    zkey key;
    const input_file input = {.name = (char *)"key", .data = file.data, .size = file.size};
    assert_ok(zkey_read(&key, &input, &last_error));
    return key;
}

void store_u32(const void *at, uint32_t value)
{
    memcpy((void *)at, &value, sizeof value);
}

snarkplug_engine *open_engine(snarkplug_options options)
{
    options.size = sizeof options;
    options.threads = options.threads ? options.threads : 2;
    options.plugin_path = options.plugin_path ? options.plugin_path : PLUGIN_FOLDER;
    snarkplug_engine *engine = NULL;
    assert_ok(snarkplug_engine_open(&options, &engine, &last_error));
    own((owned){.engine = engine});
    return engine;
}

snarkplug_engine *cpu_engine(void)
{
    return open_engine((snarkplug_options){.plugin = "cpu"});
}

snarkplug_key *load_source(snarkplug_engine *engine, snarkplug_source source, uint64_t flags)
{
    const snarkplug_key_args args = {.size = sizeof args, .zkey = source, .flags = flags};
    snarkplug_key *key = NULL;
    assert_ok(snarkplug_key_load(engine, &args, &key, &last_error));
    own((owned){.key = key});
    return key;
}

snarkplug_key *load_key(snarkplug_engine *engine, blob file, uint64_t flags)
{
    return load_source(engine, blob_source(file, "my.zkey"), flags);
}

snarkplug_health health_of(snarkplug_engine *engine)
{
    snarkplug_health health = {.size = sizeof health};
    assert_ok(snarkplug_engine_health(engine, &health, &last_error));
    return health;
}

snarkplug_status try_load(snarkplug_engine *engine, blob file)
{
    const snarkplug_key_args args = {.size = sizeof args, .zkey = blob_source(file, "my.zkey")};
    snarkplug_key *key = NULL;
    const snarkplug_status status = snarkplug_key_load(engine, &args, &key, &last_error);
    snarkplug_key_free(key);
    return status;
}

snarkplug_status try_verify(blob vkey, blob publics, blob proof)
{
    const snarkplug_verify_args args = {sizeof args, blob_source(vkey, "vkey.json"),
                                        blob_source(publics, "public.json"),
                                        blob_source(proof, "proof.json")};
    return snarkplug_verify(&args, &last_error);
}

snarkplug_status try_prove_with(snarkplug_key *key, const circuit_files *c,
                                snarkplug_prove_args args)
{
    args.size = sizeof args;
    if (!args.witness.path && !args.witness.data)
        args.witness = blob_source(c->wtns, "my.wtns");
    snarkplug_proof *proof = NULL;
    TRY(snarkplug_prove(key, &args, &proof, &last_error));
    const blob text = {(uint8_t *)proof->proof_json, strlen(proof->proof_json)};
    const snarkplug_status status = try_verify(c->vkey, c->publics, text);
    snarkplug_proof_free(proof);
    return status;
}

snarkplug_status try_prove(snarkplug_key *key, const circuit_files *c)
{
    return try_prove_with(key, c, (snarkplug_prove_args){0});
}

void check_refused(snarkplug_status found, snarkplug_status expected, const char *const *texts,
                   const char *file, int line)
{
    if (found != expected)
        fail_msg("%s:%d: status %u, not %u: %s", file, line, found, expected,
                 found ? last_error.text : "");
    for (; *texts; texts++)
        if (!strstr(last_error.text, *texts))
            fail_msg("%s:%d: \"%s\" is not in: %s", file, line, *texts, last_error.text);
}
