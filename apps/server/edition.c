#include "apps/server/edition.h"

#include <limits.h>
#include <snarkplug_export.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TRACE_POLL_MICROSECONDS = 10000 };

typedef struct circuit_files {
    char paths[FILE_KINDS][PATH_MAX];
    bool present[FILE_KINDS];
    file_stamps stamps;
} circuit_files;

static void find_files(circuit_files *files, const char *stem)
{
    static const char *const extensions[FILE_KINDS] = {[FILE_KEY] = ".zkey",
                                                       [FILE_OPTIMIZED] = ".zkey.opt",
                                                       [FILE_WASM] = ".wasm",
                                                       [FILE_SAMPLE] = ".sample.json"};
    memset(&files->stamps, 0, sizeof files->stamps);
    for (int kind = 0; kind < FILE_KINDS; kind++) {
        snprintf(files->paths[kind], PATH_MAX, "%s%s", stem, extensions[kind]);
        struct stat file;
        /* A link that leads nowhere counts as present, so that loading it reports the fault. */
        files->present[kind] =
            stat(files->paths[kind], &file) == 0 || lstat(files->paths[kind], &file) == 0;
        if (!files->present[kind])
            continue;
        files->stamps.of[kind].device = (int64_t)file.st_dev;
        files->stamps.of[kind].inode = (int64_t)file.st_ino;
        files->stamps.of[kind].bytes = file.st_size;
        files->stamps.of[kind].written = file.st_mtim;
        files->stamps.of[kind].changed = file.st_ctim;
    }
}

bool edition_is_current(const edition *e, const char *stem)
{
    circuit_files files;
    find_files(&files, stem);
    return memcmp(&files.stamps, &e->stamps, sizeof e->stamps) == 0;
}

static uint32_t is_stopping(void *stop, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    return *(atomic_bool *)stop;
}

snarkplug_status edition_warm(edition *e, atomic_bool *stop, snarkplug_error *error)
{
    return snarkplug_key_warm(e->key, is_stopping, stop, error);
}

/* Traces the circuit with its sample, and proves that. This also shows that the .wasm and the key
 * belong together, which their sizes alone do not. */
static snarkplug_status prove_sample(edition *e, const char *path, atomic_bool *stop,
                                     snarkplug_error *error)
{
    const snarkplug_compile_args compile = {.size = sizeof compile,
                                            .sample.path = path,
                                            .progress = is_stopping,
                                            .progress_user = stop};
    const snarkplug_status traced = snarkplug_circuit_compile(e->circuit, &compile, error);
    if (traced != SNARKPLUG_UNSUPPORTED) /* The interpreter serves such a circuit. */
        TRY(traced);
    const snarkplug_calculate_args calculate = {.size = sizeof calculate,
                                                .inputs.path = path,
                                                .progress = is_stopping,
                                                .progress_user = stop};
    const snarkplug_prove_args prove = {.size = sizeof prove,
                                        .progress = is_stopping,
                                        .progress_user = stop,
                                        .verify = SNARKPLUG_VERIFY_ON};
    snarkplug_proof *proof = NULL;
    TRY(snarkplug_fullprove(e->key, e->circuit, &calculate, &prove, &proof, error));
    snarkplug_proof_free(proof);
    return SNARKPLUG_OK;
}

/* The key is read into memory, not mapped, so that it outlasts a `cp` over its file. */
static snarkplug_status load_key(edition *e, snarkplug_engine *engine, const circuit_files *files,
                                 snarkplug_error *error)
{
    const snarkplug_source file = {.path = files->paths[FILE_KEY]};
    TRY(input_open_with(
        &e->key_bytes, &file, "the key",
        (input_rules){.limit = (uint64_t)files->stamps.of[FILE_KEY].bytes, .copy = true}, error));
    const snarkplug_key_args args = {
        .size = sizeof args,
        .zkey = {file.path, e->key_bytes.data, e->key_bytes.size},
        .flags = SNARKPLUG_KEY_OFTEN | SNARKPLUG_KEY_BORROW,
        .optimized.path = files->present[FILE_OPTIMIZED] ? files->paths[FILE_OPTIMIZED] : NULL};
    TRY(snarkplug_key_load(engine, &args, &e->key, error));
    TRY(snarkplug_key_describe(e->key, &e->key_info, error));
    return snarkplug_export_verification_key(snarkplug_key_verifier(e->key), &e->verification_key,
                                             error);
}

static snarkplug_status load(edition *e, snarkplug_engine *engine, const char *stem,
                             atomic_bool *stop, snarkplug_error *error)
{
    circuit_files files;
    find_files(&files, stem);
    e->stamps = files.stamps;
    for (int kind = 0; kind < FILE_KINDS; kind++)
        if (files.present[kind] && !input_is_regular(files.paths[kind]))
            return FAIL(error, SNARKPLUG_IO_FAILED, "%s: not a regular file", files.paths[kind]);

    /* What is quick to refuse comes first. The circuit is then traced while the key loads. */
    const bool has_sample = files.present[FILE_WASM] && files.present[FILE_SAMPLE];
    e->key_info.size = sizeof e->key_info;
    TRY(snarkplug_key_inspect(&(snarkplug_source){.path = files.paths[FILE_KEY]}, &e->key_info,
                              error));
    if (files.present[FILE_WASM]) {
        const snarkplug_circuit_args args = {.size = sizeof args,
                                             .wasm.path = files.paths[FILE_WASM],
                                             .flags = has_sample ? 0 : SNARKPLUG_CIRCUIT_OFTEN};
        TRY(snarkplug_circuit_load(engine, &args, &e->circuit, error));
        TRY(snarkplug_circuit_fits(e->circuit, &e->key_info, error));
    }
    TRY(load_key(e, engine, &files, error));
    TRY(has_sample ? prove_sample(e, files.paths[FILE_SAMPLE], stop, error)
                   : edition_warm(e, stop, error));

    while (e->circuit) {
        snarkplug_circuit_info info = {.size = sizeof info};
        TRY(snarkplug_circuit_describe(e->circuit, &info, error));
        e->input_values = info.input_values;
        if (!info.tracing || *stop)
            break;
        usleep(TRACE_POLL_MICROSECONDS);
    }
    return SNARKPLUG_OK;
}

snarkplug_status edition_load(snarkplug_engine *engine, const char *stem, atomic_bool *stop,
                              edition **loaded, snarkplug_error *error)
{
    edition *e = calloc(1, sizeof *e);
    const snarkplug_status status = e ? load(e, engine, stem, stop, error) : FAIL_MEMORY(error);
    *loaded = status == SNARKPLUG_OK ? e : NULL;
    if (status != SNARKPLUG_OK)
        edition_free(e);
    return status;
}

void edition_free(edition *e)
{
    if (!e)
        return;
    snarkplug_text_free(e->verification_key);
    snarkplug_circuit_free(e->circuit);
    snarkplug_key_free(e->key);
    input_close(&e->key_bytes);
    free(e);
}
