/* compile_units [--arch N] [--keep DIR | --sources DIR] [FILTER]
 *
 * Compiles each unit whose name holds FILTER with the real NVRTC, which needs no GPU, and prints
 * what its kernels use. --keep writes each unit's source and image. Exits 77 without NVRTC.
 * --sources only writes the sources. compile_units_hip does the same with hipRTC, as for --arch
 * 90a. */
#include "plugin/common/error.h"
#include "plugin/gpu/units/folders.h"
#include "tests/runtime/usage.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each size of word, with and without a spare bit. */
static const word_unit_id word_units[] = {
    {3329, 2}, {8380417, 4}, {0xfff00001, 4}, {0x1fffffffffe00001, 8}, {0xffffffff00000001, 8}};
enum { WORD_UNITS = sizeof word_units / sizeof word_units[0] };

static compile_job jobs[MAX_UNITS + WORD_UNITS];

static bool keep(const char *folder, const char *name, const char *suffix, const void *bytes,
                 size_t size)
{
    char path[PATH_MAX];
    FILE *file = folder_make(folder, 0755) && path_format(path, "%s/%s.%s", folder, name, suffix)
                     ? fopen(path, "wb")
                     : NULL;
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) == 0 && written)
        return true;
    perror(folder);
    return false;
}

/* A warning counts as a failure. */
static bool report(const compile_job *job, const gpu_compiler *compiler, const char *folder)
{
    const char *log = job->log ? job->log : "";
    printf("%-34s %42.2f\n", job->name, job->seconds);
    const bool clean = job->status == SPLUG_OK && !strstr(log, "warning") && print_usage(job);
    if (!clean)
        puts(log);
    if (folder &&
        !(keep(folder, job->name, "cu", job->text, strlen(job->text)) &&
          (!job->image.bytes ||
           keep(folder, job->name, compiler->format.intermediate ? "ptx" : vendor_usage.suffix,
                job->image.bytes, job->image.size))))
        return false;
    return clean;
}

static splug_status choose_jobs(const char *filter, size_t *count, splug_error *error)
{
    unit_id ids[MAX_UNITS];
    const size_t listed = units_list(UINT64_MAX, ids);
    for (size_t i = 0; i < listed; i++) {
        char name[UNIT_NAME_BYTES];
        unit_name(&ids[i], name);
        if (strstr(name, filter))
            TRY(compile_job_init(&jobs[(*count)++], &ids[i], error));
    }
    for (size_t i = 0; i < WORD_UNITS; i++) {
        char name[UNIT_NAME_BYTES];
        word_unit_name(word_units[i], name);
        if (strstr(name, filter))
            TRY(compile_job_init_words(&jobs[(*count)++], word_units[i], error));
    }
    return *count ? SPLUG_OK : FAIL(error, SPLUG_BAD_ARGUMENT, "no unit is named %s", filter);
}

static splug_status run(const gpu_compiler *compiler, const char *filter, const char *folder,
                        splug_error *error)
{

    size_t count = 0;
    char options[OPTIONS_BYTES], verbose[OPTIONS_BYTES + 32];
    TRY(compile_options(options, error));
    snprintf(verbose, sizeof verbose, "%s %s", vendor_usage.options, options);
    TRY(choose_jobs(filter, &count, error));
    splug_status status = compile_all(compiler, verbose, jobs, count, error);
    printf("%-34s %9s %7s %7s %7s %8s\n", compiler->architecture, "registers", "spilled", "stack",
           "shared", "seconds");
    for (size_t i = 0; i < count; i++) {
        if (!report(&jobs[i], compiler, folder) && status == SPLUG_OK)
            status = FAIL(error, SPLUG_COMPILE_FAILED, "%s is not clean", jobs[i].name);
        compile_job_release(&jobs[i]);
    }
    return status;
}

static splug_status write_sources(const char *filter, const char *folder, splug_error *error)
{
    size_t count = 0;
    TRY(choose_jobs(filter, &count, error));
    for (size_t i = 0; i < count; i++)
        if (!keep(folder, jobs[i].name, "cu", jobs[i].text, strlen(jobs[i].text)))
            return FAIL(error, SPLUG_BAD_ARGUMENT, "%s was not written", jobs[i].name);
    return SPLUG_OK;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"arch", required_argument, NULL, 'a'},
                                            {"keep", required_argument, NULL, 'k'},
                                            {"sources", required_argument, NULL, 's'},
                                            {0}};
    gpu_target target = {0};
    snprintf(target.architecture, sizeof target.architecture, "%s", vendor_usage.architecture);
    const char *folder = NULL, *sources = NULL;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 'a')
            snprintf(target.architecture, sizeof target.architecture, "%s%s", vendor_usage.prefix,
                     optarg);
        else if (option == 'k')
            folder = optarg;
        else if (option == 's')
            sources = optarg;
        else
            return 2;
    }
    const char *filter = optind < argc ? argv[optind] : "";
    gpu_compiler compiler;
    splug_error error;
    if (!sources && gpu_compiler_open(&target, &compiler, &error) != SPLUG_OK) {
        printf("skipped: %s\n", error.text);
        return 77;
    }
    const splug_status status =
        sources ? write_sources(filter, sources, &error) : run(&compiler, filter, folder, &error);
    if (status != SPLUG_OK)
        puts(error.text);
    return status != SPLUG_OK;
}
