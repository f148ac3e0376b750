#include "apps/common/jobs.h"

#include "lib/base/descriptor.h"
#include "lib/base/framing.h"
#include "support/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static snarkplug_source key_bytes(const job_list *list)
{
    const input_file *key = &list->key_input;
    return (snarkplug_source){key->name, key->data, key->size};
}

static char *output_path(const char *folder, const prove_job *job, const char *ending)
{
    const char *name = basename(job->witness);
    const char *extension = job->from_inputs ? ".json" : ".wtns";
    const size_t stem = strlen(name) - (cli_has_extension(name, extension) ? strlen(extension) : 0);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    char *path = NULL;
    return asprintf(&path, "%s%s%.*s%s", folder, slash, (int)stem, name, ending) < 0 ? NULL : path;
}

snarkplug_status job_paths_read(job_paths *paths, const cli_call *call, snarkplug_error *error)
{
    const char *folder = cli_value(call, "out");
    const int given = call->operand_count;
    if (!folder && given != 2 && given != 4)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "name both outputs or neither; several witnesses take --out DIR");
    *paths = (job_paths){.key = call->operands[0],
                         .witnesses = call->operands + 1,
                         .count = folder ? (size_t)given - 1 : 1,
                         .folder = folder,
                         .proof = given == 4 ? call->operands[2] : "proof.json",
                         .publics = given == 4 ? call->operands[3] : "public.json"};
    return SNARKPLUG_OK;
}

static snarkplug_status name_jobs(job_list *list, const job_paths *paths, snarkplug_error *error)
{
    const char *folder = paths->folder;
    if (folder && !*folder)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--out: the folder has no name");
    list->jobs = calloc(paths->count, sizeof *list->jobs);
    if (!list->jobs)
        return FAIL_MEMORY(error);
    list->count = list->pending = paths->count;
    for (size_t i = 0; i < paths->count; i++) {
        prove_job *job = &list->jobs[i];
        job->witness = paths->witnesses[i];
        job->from_inputs = paths->circuit != NULL;
        job->proof = folder ? output_path(folder, job, ".proof.json") : strdup(paths->proof);
        job->publics = folder ? output_path(folder, job, ".public.json") : strdup(paths->publics);
        if (!job->proof || !job->publics)
            return FAIL_MEMORY(error);
    }
    return SNARKPLUG_OK;
}

/* A file of the run. Existing ones are told apart by inode, and the others by name. */
typedef struct file_use {
    uint64_t device, inode;
    const char *path;
    const char *made_from; /* The witness, for an output. */
} file_use;

static file_use identify(const char *path, const char *made_from)
{
    struct stat s;
    const bool exists = descriptor_stat(path, made_from ? STDOUT_FILENO : STDIN_FILENO, &s);
    return (file_use){exists ? s.st_dev : 0, exists ? s.st_ino : 0, path, made_from};
}

static int compare_files(const void *left, const void *right)
{
    const file_use *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return a->inode ? 0 : strcmp(a->path, b->path);
}

static snarkplug_status check_neighbours(const file_use *a, const file_use *b,
                                         snarkplug_error *error)
{
    if (compare_files(a, b) != 0 || (!a->made_from && !b->made_from))
        return SNARKPLUG_OK;
    if (a->made_from && b->made_from && a->made_from != b->made_from && !strcmp(a->path, b->path))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s and %s would both be written to %s",
                    a->made_from, b->made_from, a->path);
    return a->made_from ? output_check_distinct(a->path, b->path, error)
                        : output_check_distinct(b->path, a->path, error);
}

/* By sorting, since a batch may have a hundred thousand witnesses. */
static snarkplug_status check_distinct(const job_list *list, snarkplug_error *error)
{
    const size_t count = 1 + 3 * list->count;
    file_use *files = malloc(count * sizeof *files);
    if (!files)
        return FAIL_MEMORY(error);
    files[count - 1] = identify(list->key_input.name, NULL);
    for (size_t i = 0; i < list->count; i++) {
        const prove_job *job = &list->jobs[i];
        files[3 * i] = identify(job->witness, NULL);
        files[3 * i + 1] = identify(job->proof, job->witness);
        files[3 * i + 2] = identify(job->publics, job->witness);
    }
    qsort(files, count, sizeof *files, compare_files);
    snarkplug_status status = SNARKPLUG_OK;
    for (size_t i = 1; i < count && status == SNARKPLUG_OK; i++)
        status = check_neighbours(&files[i - 1], &files[i], error);
    free(files);
    TRY(status);
    return output_check_distinct(list->jobs->proof, list->jobs->publics, error);
}

static snarkplug_status check_writable(const char *path, snarkplug_error *error)
{
    /* Opening a pipe would wait for its reader, and closing it would then end the reading. */
    struct stat s;
    if (stat(path, &s) == 0 && S_ISFIFO(s.st_mode))
        return SNARKPLUG_OK;
    output_file output;
    snarkplug_status status = output_open(&output, path, 0, error);
    if (status == SNARKPLUG_OK)
        status = output_reserve(&output, 1, error);
    output_close(&output);
    return status;
}

static snarkplug_status check_witness(const job_list *list, snarkplug_error *error)
{
    /* A pipe can be read only once, and the proof needs it. */
    const snarkplug_source source = {.path = list->jobs->witness};
    struct stat s;
    if (descriptor_stat(source.path, STDIN_FILENO, &s) && !input_is_regular(source.path) &&
        (S_ISFIFO(s.st_mode) || S_ISSOCK(s.st_mode) || strcmp(source.path, "-") == 0))
        return SNARKPLUG_OK;
    const snarkplug_source key = key_bytes(list);
    return snarkplug_witness_fits(&key, &source, error);
}

/* A pipe is read on only if it starts like a key, and only as far as its headers call for. */
static uint64_t least_key_bytes(const input_file *so_far)
{
    const snarkplug_source start = {so_far->name, so_far->data, so_far->size};
    uint32_t kind = SNARKPLUG_KIND_OTHER;
    const bool is_other =
        snarkplug_file_identify(&start, &kind, NULL) == SNARKPLUG_OK && kind != SNARKPLUG_KIND_ZKEY;
    return is_other ? 0 : framing_least_bytes(so_far);
}

/* Keeps the key's bytes, since a pipe can be read only once, and checks its header. */
static snarkplug_status open_key(job_list *list, const char *path, snarkplug_error *error)
{
    snarkplug_key_info info = {.size = sizeof info};
    const snarkplug_source file = {.path = path};
    const input_rules rules = {.limit = CONTAINER_MAX_BYTES, .least_bytes = least_key_bytes};
    const snarkplug_status status =
        input_open_with(&list->key_input, &file, "the key", rules, error);
    /* A file that is too large to map may also be cut short, and the library would say so. */
    if (status == SNARKPLUG_OUT_OF_MEMORY && input_is_regular(path))
        TRY(snarkplug_key_inspect(&file, &info, error));
    TRY(status);
    const snarkplug_source bytes = key_bytes(list);
    return snarkplug_key_inspect(&bytes, &info, error);
}

snarkplug_status job_list_read(job_list *list, const job_paths *paths, snarkplug_error *error)
{
    const char *folder = paths->folder;
    *list = (job_list){.batch = folder != NULL};
    TRY(name_jobs(list, paths, error));
    TRY(open_key(list, paths->key, error));
    TRY(check_distinct(list, error));
    if (!folder && !paths->circuit)
        TRY(check_witness(list, error));
    if (folder && mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return FAIL_ERRNO(error, folder, "make the folder");
    snarkplug_status status = check_writable(list->jobs->proof, error);
    if (status == SNARKPLUG_OK)
        status = check_writable(list->jobs->publics, error);
    /* `prove KEY A.wtns B.wtns C.wtns`, from a glob, asks to write over B and C. */
    if (status == SNARKPLUG_BAD_ARGUMENT && !folder && !paths->circuit)
        error_set(error, "%s; several witnesses take --out DIR", error->text);
    return status;
}

void job_list_free(job_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->jobs[i].proof);
        free(list->jobs[i].publics);
    }
    free(list->jobs);
    input_close(&list->key_input);
}

snarkplug_key_args job_list_key_args(const job_list *list)
{
    const input_file *input = &list->key_input;
    const bool piped = input->kind != INPUT_MAPPED;
    return (snarkplug_key_args){.size = sizeof(snarkplug_key_args),
                                .zkey = {input->name, piped ? input->data : NULL, input->size},
                                .flags = SNARKPLUG_KEY_BORROW,
                                .expected_proofs = list->pending};
}

typedef struct resume_check {
    const job_list *list;
    snarkplug_verifier *verifier;
} resume_check;

static void skip_if_proved(void *argument, size_t i, unsigned worker)
{
    (void)worker;
    const resume_check *check = argument;
    prove_job *job = &check->list->jobs[i];
    const snarkplug_verify_json_args args = {.size = sizeof args,
                                             .publics.path = job->publics,
                                             .proof.path = job->proof,
                                             .witness.path = job->witness};
    job->skipped = input_is_regular(job->proof) && input_is_regular(job->publics) &&
                   input_is_regular(job->witness) &&
                   snarkplug_verify_json(check->verifier, &args, NULL) == SNARKPLUG_OK;
}

snarkplug_status job_list_resume(job_list *list, snarkplug_engine *engine, snarkplug_error *error)
{
    snarkplug_health health = {.size = sizeof health};
    TRY(snarkplug_engine_health(engine, &health, error));
    const snarkplug_verifier_args args = {.size = sizeof args, .zkey = key_bytes(list)};
    resume_check check = {.list = list};
    TRY(snarkplug_verifier_load(&args, &check.verifier, error));
    thread_pool *pool = pool_create(health.threads);
    if (!pool) {
        snarkplug_verifier_free(check.verifier);
        return FAIL_MEMORY(error);
    }
    pool_run(pool, list->count, skip_if_proved, &check);
    pool_destroy(pool);
    snarkplug_verifier_free(check.verifier);
    list->pending = 0;
    for (size_t i = 0; i < list->count; i++)
        list->pending += !list->jobs[i].skipped;
    return SNARKPLUG_OK;
}
