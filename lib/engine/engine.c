#include "lib/engine/engine.h"

#include "lib/base/sigbus.h"
#include "lib/base/sized.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static snarkplug_status configure(snarkplug_engine *engine, const snarkplug_options *given,
                                  snarkplug_error *error)
{
    snarkplug_options options = {0};
    if (given)
        TRY(sized_read(&options, sizeof options, given, "options", error));
    if (options.flags & ~(uint64_t)SNARKPLUG_ENGINE_CATCH_SIGBUS)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "options->flags: unknown flag");
    TRY(settings_read(&engine->settings, &options, error));
    engine->log.level = engine->settings.log_level;
    engine->log.write = engine->settings.log;
    engine->log.user = engine->settings.log_user;
    engine->automatic = strcmp(engine->settings.plugin, "auto") == 0;
    engine->pool = pool_create(engine->settings.threads);
    if (!engine->pool)
        return FAIL_MEMORY(error);
    if (options.flags & SNARKPLUG_ENGINE_CATCH_SIGBUS)
        sigbus_catch();
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_engine_open(const snarkplug_options *options, snarkplug_engine **engine,
                                       snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!engine)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "engine is NULL");
    snarkplug_engine *made = *engine = malloc(sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (snarkplug_engine){.process = getpid(),
                               .primary.starting = PTHREAD_MUTEX_INITIALIZER,
                               .backup.starting = PTHREAD_MUTEX_INITIALIZER,
                               .log.note_lock = PTHREAD_MUTEX_INITIALIZER};
    const snarkplug_status status = configure(made, options, error);
    if (status != SNARKPLUG_OK) {
        snarkplug_engine_close(made);
        *engine = NULL;
    }
    return status;
}

void snarkplug_engine_close(snarkplug_engine *engine)
{
    if (!engine || engine->process != getpid())
        return;
    device_group_stop(&engine->primary);
    device_group_stop(&engine->backup);
    pool_destroy(engine->pool);
    settings_free(&engine->settings);
    free(engine);
}

snarkplug_status engine_check(const snarkplug_engine *engine, snarkplug_error *error)
{
    if (!engine)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "engine is NULL");
    if (engine->process != getpid())
        return FAIL(error, SNARKPLUG_FORKED,
                    "this engine was opened before a fork, and serves only the parent");
    return SNARKPLUG_OK;
}

unsigned engine_threads(const snarkplug_engine *engine)
{
    return pool_threads(engine->pool);
}

void engine_log(const snarkplug_engine *engine, uint32_t level, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    log_values(&engine->log, level, format, values);
    va_end(values);
}
