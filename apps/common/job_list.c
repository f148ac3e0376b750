#include "apps/common/jobs.h"

#include "lib/formats/wtns.h"

#include <errno.h>
#include <stdlib.h>

static char *output_path(const char *folder, const char *witness, const char *ending)
{
    const char *name = basename(witness);
    const char *dot = strrchr(name, '.');
    const size_t stem = dot && !strcasecmp(dot, ".wtns") ? (size_t)(dot - name) : strlen(name);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    char *path = NULL;
    return asprintf(&path, "%s%s%.*s%s", folder, slash, (int)stem, name, ending) < 0 ? NULL : path;
}

static snarkplug_status name_jobs(job_list *list, const cli_call *call, const char *folder,
                                  snarkplug_error *error)
{
    const int given = call->operand_count;
    if (!folder && given != 2 && given != 4)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "name both outputs or neither; several witnesses take --out DIR");
    if (folder && !*folder)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "--out: the folder has no name");
    const size_t count = folder ? (size_t)given - 1 : 1;
    list->jobs = calloc(count, sizeof *list->jobs);
    if (!list->jobs)
        return FAIL_MEMORY(error);
    list->count = list->pending = count;
    for (size_t i = 0; i < count; i++) {
        prove_job *job = &list->jobs[i];
        job->witness = call->operands[1 + i];
        job->proof = folder ? output_path(folder, job->witness, ".proof.json")
                            : strdup(given == 4 ? call->operands[2] : "proof.json");
        job->publics = folder ? output_path(folder, job->witness, ".public.json")
                              : strdup(given == 4 ? call->operands[3] : "public.json");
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
    const bool exists = stat(path, &s) == 0;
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
    files[count - 1] = identify(list->key.name, NULL);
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
    if (stat(source.path, &s) == 0 && (S_ISFIFO(s.st_mode) || S_ISSOCK(s.st_mode)))
        return SNARKPLUG_OK;
    input_file input;
    wtns witness;
    snarkplug_status status = container_open(&input, &source, "the witness", error);
    if (status == SNARKPLUG_OK)
        status = wtns_read(&witness, &input, error);
    if (status == SNARKPLUG_OK)
        status = wtns_check_fits(&witness, &list->key, error);
    input_close(&input);
    return status;
}

/* `prove KEY A.wtns B.wtns C.wtns`, from a glob, would otherwise write over B and C. */
static snarkplug_status check_not_precious(const char *path, snarkplug_error *error)
{
    struct stat s;
    if (stat(path, &s) != 0 || !S_ISREG(s.st_mode))
        return SNARKPLUG_OK;
    input_file input;
    snarkplug_status status = SNARKPLUG_OK;
    if (input_open(&input, &(snarkplug_source){.path = path}, "", UINT64_MAX, error) ==
            SNARKPLUG_OK &&
        (container_is(&input, CONTAINER_WTNS) || container_is(&input, CONTAINER_ZKEY) ||
         container_is(&input, CONTAINER_PTAU)))
        status = FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                      "%s: the output would replace %s; several witnesses take --out DIR", path,
                      container_guess(&input));
    input_close(&input);
    return status;
}

snarkplug_status job_list_read(job_list *list, const cli_call *call, snarkplug_error *error)
{
    const char *folder = cli_value(call, "out");
    *list = (job_list){.batch = folder != NULL};
    TRY(name_jobs(list, call, folder, error));
    const snarkplug_source source = {.path = call->operands[0]};
    TRY(container_open(&list->key_input, &source, "the key", error));
    TRY(zkey_read(&list->key, &list->key_input, error));
    TRY(check_distinct(list, error));
    if (!folder) {
        TRY(check_witness(list, error));
        TRY(check_not_precious(list->jobs->proof, error));
        TRY(check_not_precious(list->jobs->publics, error));
    } else if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
        return FAIL_ERRNO(error, folder, "make the folder");
    }
    TRY(check_writable(list->jobs->proof, error));
    return check_writable(list->jobs->publics, error);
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
