/* Compiles on threads of our own, because a compiler needs a far larger stack than a caller may
 * have. The calling thread meanwhile undoes what the compiler does to signal actions (see
 * signals.h). */
#include "plugin/gpu/units/compile.h"

#include "plugin/common/error.h"
#include "plugin/gpu/units/folders.h"
#include "plugin/gpu/units/signals.h"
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
    STACK_BYTES = 64 << 20, /* A compiler recurses deeply on long unrolled code. */
    /* How long a compiler's signal handlers may stay in place, against how often the caller wakes.
     */
    REPAIR_NANOSECONDS = 2000000
};

/* The jobs of one call. Each thread takes the next one until none is left. */
typedef struct compile_queue {
    const gpu_compiler *compiler;
    const char *options[MAX_COMPILER_OPTIONS];
    int option_count;
    compile_job *jobs;
    size_t count;
    atomic_size_t next, ended_threads;
} compile_queue;

splug_status compile_options(char options[OPTIONS_BYTES], splug_error *error)
{
    const char *variable = gpu_compiler_facts.options_variable, *more = setting(variable);
    if (snprintf(options, OPTIONS_BYTES, "%s %s", gpu_compiler_facts.options, more ? more : "") >=
        OPTIONS_BYTES)
        return FAIL(error, SPLUG_COMPILE_FAILED, "%s is too long", variable);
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

/* The log's first line that tells of an error, else its first line. */
static const char *telling_line(const char *log)
{
    const char *line = strstr(log, "error");
    while (line && line > log && line[-1] != '\n')
        line--;
    return line ? line : log;
}

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static splug_status compile_one(const compile_queue *queue, compile_job *job)
{
    const compiler_input input = {job->name, job->text, queue->options, queue->option_count};
    splug_error cause;
    const double start = thread_seconds();
    const splug_status status =
        gpu_compile(queue->compiler, &input, &job->image, &job->log, &cause);
    job->seconds = thread_seconds() - start;
    if (status == SPLUG_OK)
        return SPLUG_OK;
    if (status == SPLUG_OUT_OF_MEMORY)
        return FAIL(&job->error, status, "out of host memory compiling %s", job->name);
    const char *line = telling_line(job->log ? job->log : "");
    return FAIL(&job->error, status, "%s did not compile with %s: %s%s%.*s", job->name,
                queue->compiler->path, cause.text, *line ? ": " : "", (int)strcspn(line, "\n"),
                line);
}

static void *work(void *argument)
{
    compile_queue *queue = argument;
    for (size_t i = queue->next++; i < queue->count; i = queue->next++)
        if (!queue->jobs[i].image.bytes)
            queue->jobs[i].status = compile_one(queue, &queue->jobs[i]);
    queue->ended_threads++;
    return NULL;
}

/* The threads block every signal, so that the program's handlers run only on its own threads. */
static size_t start_threads(compile_queue *queue, pthread_t threads[MAX_THREADS])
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
    while (started < queue->count && started < processors && started < MAX_THREADS &&
           pthread_create(&threads[started], &attributes, work, queue) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

splug_status compile_all(const gpu_compiler *compiler, const char *options, compile_job *jobs,
                         size_t count, splug_error *error)
{
    compile_queue queue = {.compiler = compiler, .jobs = jobs, .count = count};
    char words[OPTIONS_BYTES], *rest = NULL;
    snprintf(words, sizeof words, "%s", options);
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        queue.options[queue.option_count++] = word;

    pthread_t threads[MAX_THREADS];
    signals_guard_begin();
    const size_t started = start_threads(&queue, threads);
    while (queue.ended_threads < started) {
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
