/* A prover is an engine with a cache and a queue. This file also holds the addon's entry point. */
#include "addon.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* Behind snarkjs's calls, in the main thread and in every worker thread, so that they load a key
 * once and keep to one memory budget. It lasts as long as the process. */
static prover *common;
static pthread_mutex_t common_lock = PTHREAD_MUTEX_INITIALIZER;

static void close_handles(prover *p)
{
    snarkplug_queue_close(p->queue);
    snarkplug_cache_close(p->cache);
    snarkplug_engine_close(p->engine);
    p->queue = NULL;
    p->cache = NULL;
    p->engine = NULL;
}

void prover_release(prover *p)
{
    if (--p->references > 0)
        return;
    close_handles(p);
    free(p);
}

/* With one reference. `given` may be NULL. */
static prover *create(napi_env env, napi_value given)
{
    snarkplug_options engine = {.size = sizeof engine, .flags = SNARKPLUG_ENGINE_CATCH_SIGBUS};
    snarkplug_cache_options cache = {.size = sizeof cache};
    /* snarkjs refuses no call for being one too many. */
    snarkplug_queue_options queue = {.size = sizeof queue, .capacity = UINT32_MAX};
    const struct {
        const char *name, **text;
    } texts[] = {{"plugin", &engine.plugin},
                 {"pluginPath", &engine.plugin_path},
                 {"devices", &engine.devices},
                 {"memory", &engine.memory},
                 {"cacheFolder", &engine.cache_folder},
                 {"kernelFolder", &engine.kernel_folder},
                 {"keyCache", &cache.limit}};
    const size_t text_count = sizeof texts / sizeof *texts;

    bool ok = !given || (get_number(env, given, "threads", &engine.threads) &&
                         get_number(env, given, "fallback", &engine.fallback) &&
                         get_number(env, given, "verify", &engine.verify) &&
                         get_number(env, given, "capacity", &queue.capacity));
    for (size_t i = 0; i < text_count && given && ok; i++)
        ok = get_text(env, given, texts[i].name, texts[i].text);

    prover *p = ok ? calloc(1, sizeof *p) : NULL;
    if (ok && !p)
        throw_status(env, SNARKPLUG_OUT_OF_MEMORY, "out of memory");
    if (p) {
        p->references = 1;
        snarkplug_error error;
        snarkplug_status status = snarkplug_engine_open(&engine, &p->engine, &error);
        if (status == SNARKPLUG_OK)
            status = snarkplug_cache_open(p->engine, &cache, &p->cache, &error);
        if (status == SNARKPLUG_OK)
            status = snarkplug_queue_open(p->engine, &queue, &p->queue, &error);
        if (status != SNARKPLUG_OK) {
            throw_status(env, status, error.text);
            prover_release(p);
            p = NULL;
        }
    }
    for (size_t i = 0; i < text_count; i++)
        free((void *)*texts[i].text);
    return p;
}

static prover *hold_common(napi_env env)
{
    pthread_mutex_lock(&common_lock);
    if (!common)
        common = create(env, NULL);
    prover *p = common;
    if (p)
        p->references++;
    pthread_mutex_unlock(&common_lock);
    return p;
}

/* The prover's object was collected, or its thread ends. The common prover is never closed, so what
 * proofs left on the devices is wiped here. */
static void finalize(napi_env env, void *data, void *hint)
{
    (void)env;
    (void)hint;
    prover *p = data;
    if (p->engine)
        snarkplug_engine_wipe(p->engine, NULL);
    prover_release(p);
}

static napi_value prover_open(napi_env env, napi_callback_info call)
{
    size_t count = 1;
    napi_value options, object = NULL;
    napi_valuetype type;
    if (!succeeded(env, napi_get_cb_info(env, call, &count, &options, NULL, NULL)) ||
        !succeeded(env, napi_typeof(env, options, &type)))
        return NULL;
    prover *p = type == napi_null ? hold_common(env) : create(env, options);
    if (p && !succeeded(env, napi_create_external(env, p, finalize, NULL, &object)))
        prover_release(p);
    return object;
}

prover *prover_of_call(napi_env env, napi_callback_info call, size_t count, napi_value *arguments)
{
    void *data = NULL;
    if (!succeeded(env, napi_get_cb_info(env, call, &count, arguments, NULL, NULL)) ||
        !succeeded(env, napi_get_value_external(env, arguments[0], &data)))
        return NULL;
    prover *p = data;
    if (p->engine)
        return p;
    throw_status(env, SNARKPLUG_BAD_ARGUMENT, "the prover is closed");
    return NULL;
}

static napi_value prover_close(napi_env env, napi_callback_info call)
{
    napi_value argument;
    prover *p = prover_of_call(env, call, 1, &argument);
    if (p)
        close_handles(p);
    return NULL;
}

static napi_value prover_health(napi_env env, napi_callback_info call)
{
    napi_value argument, result;
    prover *p = prover_of_call(env, call, 1, &argument);
    if (!p)
        return NULL;
    snarkplug_health engine = {.size = sizeof engine};
    snarkplug_cache_info cache = {.size = sizeof cache};
    snarkplug_queue_info queue = {.size = sizeof queue};
    snarkplug_error error;
    snarkplug_status status = snarkplug_engine_health(p->engine, &engine, &error);
    if (status == SNARKPLUG_OK)
        status = snarkplug_cache_describe(p->cache, &cache, &error);
    if (status == SNARKPLUG_OK)
        status = snarkplug_queue_describe(p->queue, NULL, &queue, &error);
    const bool ok = (status == SNARKPLUG_OK || throw_status(env, status, error.text)) &&
                    succeeded(env, napi_create_object(env, &result)) &&
                    set_text(env, result, "plugin", engine.plugin) &&
                    set_text(env, result, "device", engine.device_name) &&
                    set_text(env, result, "note", engine.note) &&
                    set_number(env, result, "proofs", engine.proofs) &&
                    set_number(env, result, "fallbacks", engine.fallbacks) &&
                    set_number(env, result, "devicesLost", engine.devices_lost) &&
                    set_number(env, result, "optimizedKeys", engine.optimized_keys) &&
                    set_number(env, result, "optimizedDropped", engine.optimized_dropped) &&
                    set_number(env, result, "cacheHits", cache.hits) &&
                    set_number(env, result, "cacheMisses", cache.misses) &&
                    set_number(env, result, "waiting", queue.waiting) &&
                    set_number(env, result, "running", queue.running);
    return ok ? result : NULL;
}

/* The plugin has loaded NVIDIA's driver, or the kernel has its device. */
static bool machine_has_card(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (driver)
        dlclose(driver);
    return driver || access("/dev/nvidiactl", F_OK) == 0;
}

bool prover_should_warn(prover *p, snarkplug_health *health)
{
    *health = (snarkplug_health){.size = sizeof *health};
    return !p->warned && snarkplug_engine_health(p->engine, health, NULL) == SNARKPLUG_OK &&
           health->fallbacks > 0 && !atomic_exchange(&p->warned, true) && machine_has_card();
}

NAPI_MODULE_INIT()
{
    const napi_property_descriptor functions[] = {{.utf8name = "open", .method = prover_open},
                                                  {.utf8name = "close", .method = prover_close},
                                                  {.utf8name = "health", .method = prover_health},
                                                  {.utf8name = "submit", .method = job_submit},
                                                  {.utf8name = "cancel", .method = job_cancel}};
    const size_t count = sizeof functions / sizeof *functions;
    const bool ok = succeeded(env, napi_define_properties(env, exports, count, functions)) &&
                    set_text(env, exports, "version", snarkplug_version());
    return ok ? exports : NULL;
}
