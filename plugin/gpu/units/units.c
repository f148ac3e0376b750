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
    bool cache_refused; /* The driver has refused what the cache holds, so it is only written. */
    bool filling_store;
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

/* A job that is found gives up its text. Intermediate code is looked for in a second search, which
 * repeats no warning. */
static bool find_in(const unit_request *r, const char *folder, const char *architecture,
                    bool intermediate, compile_job *job)
{
    if (!*folder)
        return false;
    const entry_key key = {job, r->options, architecture};
    image_format format;
    const entry_state state = cache_entry_read(folder, &key, &job->image, &format);
    if (state == ENTRY_DAMAGED && !intermediate)
        context_log(r->source->log, SPLUG_LOG_WARNING, "%s in %s is damaged", job->name, folder);
    if (state != ENTRY_FOUND)
        return false;
    const bool loads = gpu_driver_loads(&r->source->target, format);
    if (!loads && !intermediate)
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "%s in %s comes from %s %u.%u, which is newer than the driver", job->name,
                    folder, gpu_compiler_facts.name, format.version / 1000,
                    format.version % 1000 / 10);
    if (!loads || format.intermediate != intermediate) {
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

static bool find(const unit_request *r, bool intermediate, compile_job *job)
{
    gpu_target target = r->source->target;
    if (find_in(r, r->store, target.architecture, intermediate, job) ||
        (!r->cache_refused && find_in(r, r->cache, target.architecture, intermediate, job)))
        return true;
    while (!r->filling_store && gpu_older_architecture(&target))
        if (find_in(r, r->store, target.architecture, intermediate, job))
            return true;
    return false;
}

/* Returns whether every job now has its image. */
static bool find_all(const unit_request *r, bool intermediate)
{
    bool complete = true;
    for (size_t i = 0; i < r->count; i++)
        complete &= !r->jobs[i].text || find(r, intermediate, &r->jobs[i]);
    return complete;
}

static void log_messages(const splug_context *log, const char *messages)
{
    for (const char *line = messages; line && *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        context_log(log, SPLUG_LOG_DEBUG, "%.*s", (int)length, line);
        line += length;
    }
}

/* Gives every job an image. Intermediate code, which a compiler older than the card has left,
 * serves only while machine code cannot be made. */
static splug_status find_or_compile(unit_request *r, bool *compiled, splug_error *error)
{
    *compiled = false;
    if (find_all(r, false))
        return SPLUG_OK;
    const unit_source *source = r->source;
    gpu_compiler compiler;
    const splug_status opened = gpu_compiler_open(&source->target, &compiler, error);
    if ((opened != SPLUG_OK || compiler.format.intermediate) && find_all(r, true))
        return SPLUG_OK;
    TRY(opened);
    *compiled = true;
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
    bool compiled;
    TRY(find_or_compile(r, &compiled, error));
    if (compiled && *r->cache && !(folder_make(r->cache, 0700) && save_compiled(r, r->cache, 0600)))
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "kernels will be compiled again next time, since %s cannot be written (%m); "
                    "set SNARKPLUG_CACHE to another folder",
                    r->cache);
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

/* Loads the cache's image of one of the two ids or, if that was refused too, the compiler's. */
static splug_status load_another(unit_request *r, const unit_id *id, const word_unit_id *words,
                                 gpu_module *module, splug_error *error)
{
    const splug_error refusal = *error;
    TRY(request_open(r, 1, error));
    TRY(id ? compile_job_init(r->jobs, id, error) : compile_job_init_words(r->jobs, *words, error));
    if (!r->cache_refused)
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "the driver refuses the stored %s, so it is replaced: %s", r->jobs->name,
                    refusal.text);
    r->store[0] = '\0';
    unit_image image = {0};
    TRY(get_all(r, &image, error));
    const splug_status status = gpu_module_load(image.bytes, module, error);
    free(image.bytes);
    return status;
}

static splug_status load(const unit_source *source, const unit_id *id, const word_unit_id *words,
                         const unit_image *image, gpu_module *module, splug_error *error)
{
    splug_status status = gpu_module_load(image->bytes, module, error);
    for (int attempt = 0; attempt < 2 && status == SPLUG_COMPILE_FAILED; attempt++) {
        unit_request r = {.source = source, .cache_refused = attempt > 0};
        status = load_another(&r, id, words, module, error);
        const bool from_cache = r.count == 1 && !r.jobs->text;
        request_close(&r);
        if (!from_cache)
            break;
    }
    return status;
}

splug_status unit_load(const unit_source *source, unit_id id, const unit_image *image,
                       gpu_module *module, splug_error *error)
{
    return load(source, &id, NULL, image, module, error);
}

splug_status word_unit_load(const unit_source *source, word_unit_id id, const unit_image *image,
                            gpu_module *module, splug_error *error)
{
    return load(source, NULL, &id, image, module, error);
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
    bool compiled;
    TRY(find_or_compile(r, &compiled, error));
    if (compiled && r->format.intermediate)
        context_log(r->source->log, SPLUG_LOG_WARNING,
                    "this %s is older than %s, so the driver will have to translate the kernels; "
                    "precompile again with a newer one",
                    gpu_compiler_facts.name, r->source->target.architecture);
    return save_compiled(r, r->store, 0644) ? SPLUG_OK : refuse_store(r, error);
}

splug_status units_precompile(const unit_source *source, const unit_id *ids, size_t count,
                              splug_error *error)
{
    unit_request r = {.source = source, .filling_store = true};
    splug_status status = request_units(&r, ids, count, error);
    if (status == SPLUG_OK)
        status = fill_store(&r, error);
    request_close(&r);
    return status;
}
