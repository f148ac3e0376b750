#include "plugin/gpu/runtime/compile.h"

#include "plugin/common/error.h"
#include "plugin/gpu/runtime/folders.h"
#include "plugin/gpu/runtime/signals.h"
#include "support/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_THREADS = 16,       /* Each compile takes some hundreds of megabytes. */
    STACK_BYTES = 64 << 20, /* NVRTC recurses deeply on long unrolled code. */
    /* How long NVRTC's signal handlers may stay in place, against how often the caller wakes. */
    REPAIR_NANOSECONDS = 2000000
};

typedef struct batch {
    const nvrtc *compiler;
    const char *options[OPTIONS_BYTES / 2 + 3];
    int option_count;
    char option_text[OPTIONS_BYTES], target[32];
    compile_job *jobs;
    size_t count;
    atomic_size_t next, ended_threads;
} batch;

splug_status compile_options(char options[OPTIONS_BYTES], splug_error *error)
{
    const char *more = setting("SNARKPLUG_NVRTC_OPTIONS");
    if (snprintf(options, OPTIONS_BYTES, "--std=c++17 -default-device %s", more ? more : "") >=
        OPTIONS_BYTES)
        return FAIL(error, SPLUG_COMPILE_FAILED, "SNARKPLUG_NVRTC_OPTIONS is too long");
    return SPLUG_OK;
}

splug_status compile_job_init(compile_job *job, const unit_id *id, splug_error *error)
{
    unit_name(id, job->name);
    return unit_text(id, &job->text, error);
}

splug_status compile_job_init_words(compile_job *job, word_unit_id id, splug_error *error)
{
    word_unit_name(id, job->name);
    return word_unit_text(id, &job->text, error);
}

void compile_job_release(compile_job *job)
{
    free(job->text);
    free(job->image.bytes);
    free(job->log);
}

static void set_options(batch *b, const char *options)
{
    const nvrtc *compiler = b->compiler;
    snprintf(b->target, sizeof b->target, "-arch=%s_%d", compiler->format.ptx ? "compute" : "sm",
             compiler->architecture);
    b->options[b->option_count++] = b->target;
    b->options[b->option_count++] = "-modify-stack-limit=false";
    /* NVRTC's own cache would start the driver, and keep a second copy of each unit. */
    if (compiler->format.version >= 13000)
        b->options[b->option_count++] = "-no-cache";
    snprintf(b->option_text, sizeof b->option_text, "%s", options);
    char *rest = NULL;
    for (char *word = strtok_r(b->option_text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        b->options[b->option_count++] = word;
}

/* Copies one of a program's outputs to new memory. */
static nvrtc_result fetch(nvrtc_program program, nvrtc_result (*get_size)(nvrtc_program, size_t *),
                          nvrtc_result (*get)(nvrtc_program, char *), unit_image *output)
{
    size_t size = 0;
    nvrtc_result result = get_size(program, &size);
    if (result != NVRTC_SUCCESS)
        return result;
    char *bytes = calloc(size + 1, 1);
    result = bytes ? get(program, bytes) : NVRTC_OUT_OF_MEMORY;
    if (result == NVRTC_SUCCESS)
        *output = (unit_image){bytes, size};
    else
        free(bytes);
    return result;
}

static nvrtc_result run_nvrtc(const batch *b, compile_job *job)
{
    const nvrtc_api *api = &b->compiler->api;
    nvrtc_program program = NULL;
    nvrtc_result result = api->CreateProgram(&program, job->text, job->name, 0, NULL, NULL);
    if (result != NVRTC_SUCCESS)
        return result;
    result = api->CompileProgram(program, b->option_count, b->options);
    unit_image log = {0};
    if (fetch(program, api->GetProgramLogSize, api->GetProgramLog, &log) == NVRTC_SUCCESS)
        job->log = log.bytes;
    if (result == NVRTC_SUCCESS && b->compiler->format.ptx)
        result = fetch(program, api->GetPTXSize, api->GetPTX, &job->image);
    else if (result == NVRTC_SUCCESS)
        result = fetch(program, api->GetCUBINSize, api->GetCUBIN, &job->image);
    api->DestroyProgram(&program);
    return result;
}

/* The log's first line that tells of an error, else its first line. */
static const char *telling_line(const char *log)
{
    const char *line = strstr(log, "error");
    while (line && line > log && line[-1] != '\n')
        line--;
    return line ? line : log;
}

static splug_status explain(const nvrtc *compiler, nvrtc_result result, compile_job *job)
{
    if (result == NVRTC_OUT_OF_MEMORY)
        return FAIL(&job->error, SPLUG_OUT_OF_MEMORY, "out of host memory compiling %s", job->name);
    const char *line = telling_line(job->log ? job->log : "");
    return FAIL(&job->error, SPLUG_COMPILE_FAILED, "%s did not compile with %s: %s%s%.*s",
                job->name, compiler->path, compiler->api.GetErrorString(result), *line ? ": " : "",
                (int)strcspn(line, "\n"), line);
}

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *work(void *argument)
{
    batch *b = argument;
    for (size_t i = b->next++; i < b->count; i = b->next++) {
        compile_job *job = &b->jobs[i];
        if (job->image.bytes)
            continue;
        const double start = thread_seconds();
        const nvrtc_result result = run_nvrtc(b, job);
        job->seconds = thread_seconds() - start;
        if (result != NVRTC_SUCCESS)
            job->status = explain(b->compiler, result, job);
    }
    b->ended_threads++;
    return NULL;
}

/* The threads block every signal, so that the program's handlers run only on its own threads. */
static size_t start_threads(batch *b, pthread_t threads[MAX_THREADS])
{
    const size_t processors = usable_processors();
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    size_t started = 0;
    while (started < b->count && started < processors && started < MAX_THREADS &&
           pthread_create(&threads[started], &attributes, work, b) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

splug_status compile_all(const nvrtc *compiler, const char *options, compile_job *jobs,
                         size_t count, splug_error *error)
{
    batch b = {.compiler = compiler, .jobs = jobs, .count = count};
    set_options(&b, options);
    pthread_t threads[MAX_THREADS];
    signals_guard_begin();
    const size_t started = start_threads(&b, threads);
    while (b.ended_threads < started) {
        nanosleep(&(struct timespec){.tv_nsec = REPAIR_NANOSECONDS}, NULL);
        signals_repair();
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    signals_guard_end();

    if (count > 0 && started == 0)
        return FAIL(error, SPLUG_OUT_OF_MEMORY,
                    "the system refused a thread for compiling kernels");
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].status != SPLUG_OK) {
            *error = jobs[i].error;
            return jobs[i].status;
        }
    }
    return SPLUG_OK;
}
