/* Looks for each unit in the store and the cache, compiles the rest together, and saves those. */
#include "plugin/gpu/units/units.h"

#include "plugin/common/error.h"
#include "plugin/gpu/units/entry.h"
#include "plugin/gpu/units/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct unit_request {
    const unit_source *source;
    char options[OPTIONS_BYTES];
    char store[PATH_MAX], cache[PATH_MAX]; /* Empty for none. */
    compile_job *jobs;
    size_t count;
    image_format format; /* Of the jobs compiled now: those that still have their text. */
} unit_request;

static splug_status request_open(unit_request *r, size_t count, splug_error *error)
{
    TRY(compile_options(r->options, error));
    if (!store_folder(r->source->store_folder, r->store))
        r->store[0] = '\0';
    r->jobs = calloc(count + 1, sizeof *r->jobs);
    if (!r->jobs)
        return FAIL_HOST_MEMORY(error);
    r->count = count;
    return SPLUG_OK;
}

static splug_status request_units(unit_request *r, const unit_id *ids, size_t count,
                                  splug_error *error)
{
    TRY(request_open(r, count, error));
    for (size_t i = 0; i < count; i++)
        TRY(compile_job_init(&r->jobs[i], &ids[i], error));
    return SPLUG_OK;
}

static void request_close(unit_request *r)
{
    for (size_t i = 0; i < r->count; i++)
        compile_job_release(&r->jobs[i]);
    free(r->jobs);
}

/* Kernels see the witness, so they are never taken from a cache that another user can write. */
static void choose_cache(unit_request *r)
{
    if (!cache_folder(r->source->cache_folder, r->cache)) {
        r->cache[0] = '\0';
    } else if (access(r->cache, F_OK) == 0 && !folder_is_private(r->cache)) {
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "the kernel cache %s is not used, since it is not a folder that only this "
                    "user can write to",
                    r->cache);
        r->cache[0] = '\0';
    }
}

/* A job that is found gives up its text. */
static bool find_in(const unit_request *r, const char *folder, const char *architecture,
                    compile_job *job)
{
    if (!*folder)
        return false;
    const entry_key key = {job, r->options, architecture};
    image_format format;
    const entry_state state = cache_entry_read(folder, &key, &job->image, &format);
    if (state == ENTRY_DAMAGED)
        context_log(r->source->log, SPLUG_LOG_WARNING, "%s in %s is damaged", job->name, folder);
    if (state != ENTRY_FOUND)
        return false;
    if (!gpu_driver_loads(&r->source->target, format)) {
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "%s in %s comes from %s %u.%u, which is newer than the driver", job->name,
                    folder, gpu_compiler_facts.name, format.version / 1000,
                    format.version % 1000 / 10);
        free(job->image.bytes);
        job->image = (unit_image){0};
        return false;
    }
    context_log(r->source->log, SPLUG_LOG_DEBUG, "found %s for %s in %s", job->name, architecture,
                folder);
    free(job->text);
    job->text = NULL;
    return true;
}

static bool find(const unit_request *r, compile_job *job)
{
    gpu_target target = r->source->target;
    if (find_in(r, r->store, target.architecture, job) ||
        find_in(r, r->cache, target.architecture, job))
        return true;
    while (gpu_older_architecture(&target))
        if (find_in(r, r->store, target.architecture, job))
            return true;
    return false;
}

static void log_messages(const splug_context *log, const char *messages)
{
    for (const char *line = messages; line && *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        context_log(log, SPLUG_LOG_DEBUG, "%.*s", (int)length, line);
        line += length;
    }
}

static splug_status compile_missing(unit_request *r, splug_error *error)
{
    const unit_source *source = r->source;
    gpu_compiler compiler;
    TRY(gpu_compiler_open(&source->target, &compiler, error));
    r->format = compiler.format;
    for (size_t i = 0; i < r->count; i++)
        if (r->jobs[i].text)
            context_log(source->log, SPLUG_LOG_INFO, "compiling %s to %s for %s with %s",
                        r->jobs[i].name, compiler.product, compiler.architecture, compiler.path);
    const splug_status status = compile_all(&compiler, r->options, r->jobs, r->count, error);
    for (size_t i = 0; i < r->count; i++)
        log_messages(source->log, r->jobs[i].log);
    return status;
}

static bool save_compiled(const unit_request *r, const char *folder, mode_t mode)
{
    for (size_t i = 0; i < r->count; i++) {
        const entry_key key = {&r->jobs[i], r->options, r->source->target.architecture};
        if (key.job->text && !cache_entry_write(folder, &key, r->format, mode))
            return false;
    }
    return true;
}

static splug_status get_all(unit_request *r, unit_image *images, splug_error *error)
{
    choose_cache(r);
    bool complete = true;
    for (size_t i = 0; i < r->count; i++)
        complete &= find(r, &r->jobs[i]);
    if (!complete) {
        TRY(compile_missing(r, error));
        if (*r->cache && !(folder_make(r->cache, 0700) && save_compiled(r, r->cache, 0600)))
            context_log(r->source->log, SPLUG_LOG_WARNING,
                        "kernels will be compiled again next time, since %s cannot be written "
                        "(%m); set SNARKPLUG_CACHE to another folder",
                        r->cache);
    }
    for (size_t i = 0; i < r->count; i++) {
        images[i] = r->jobs[i].image;
        r->jobs[i].image = (unit_image){0};
    }
    return SPLUG_OK;
}

splug_status units_get(const unit_source *source, const unit_id *ids, size_t count,
                       unit_image *images, splug_error *error)
{
    unit_request r = {.source = source};
    splug_status status = request_units(&r, ids, count, error);
    if (status == SPLUG_OK)
        status = get_all(&r, images, error);
    request_close(&r);
    return status;
}

splug_status word_unit_get(const unit_source *source, word_unit_id id, unit_image *image,
                           splug_error *error)
{
    unit_request r = {.source = source};
    splug_status status = request_open(&r, 1, error);
    if (status == SPLUG_OK)
        status = compile_job_init_words(r.jobs, id, error);
    if (status == SPLUG_OK)
        status = get_all(&r, image, error);
    request_close(&r);
    return status;
}

static splug_status refuse_store(const unit_request *r, splug_error *error)
{
    return FAIL_ARGUMENT(error, "folder", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                         "cannot write kernels to \"%s\": %m", r->store);
}

static splug_status fill_store(unit_request *r, splug_error *error)
{
    char inside[PATH_MAX];
    if (!folder_make(r->store, 0755) || !path_format(inside, "%s/.", r->store) ||
        access(inside, W_OK) != 0)
        return refuse_store(r, error);
    bool complete = true;
    for (size_t i = 0; i < r->count; i++)
        complete &= find_in(r, r->store, r->source->target.architecture, &r->jobs[i]);
    if (complete)
        return SPLUG_OK;
    TRY(compile_missing(r, error));
    return save_compiled(r, r->store, 0644) ? SPLUG_OK : refuse_store(r, error);
}

splug_status units_precompile(const unit_source *source, const unit_id *ids, size_t count,
                              splug_error *error)
{
    unit_request r = {.source = source};
    splug_status status = request_units(&r, ids, count, error);
    if (status == SPLUG_OK)
        status = fill_store(&r, error);
    request_close(&r);
    return status;
}
