#include "lib/engine/engine.h"

#include "lib/base/sigbus.h"
#include "lib/base/sized.h"

#include <stdarg.h>
#include <stdio.h>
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
                               .first.starting = PTHREAD_MUTEX_INITIALIZER,
                               .spare.starting = PTHREAD_MUTEX_INITIALIZER,
                               .note_lock = PTHREAD_MUTEX_INITIALIZER};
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
    group_stop(&engine->first);
    group_stop(&engine->spare);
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
    if (level > engine->settings.log_level)
        return;
    snarkplug_error line;
    va_list values;
    va_start(values, format);
    vsnprintf(line.text, sizeof line.text, format, values);
    va_end(values);
    engine->settings.log(engine->settings.log_user, level, line.text);
}

void engine_note(snarkplug_engine *engine, const char *format, ...)
{
    snarkplug_error line;
    va_list values;
    va_start(values, format);
    vsnprintf(line.text, sizeof line.text, format, values);
    va_end(values);
    pthread_mutex_lock(&engine->note_lock);
    const bool is_new = strcmp(engine->note.text, line.text) != 0;
    error_set(&engine->note, "%s", line.text);
    pthread_mutex_unlock(&engine->note_lock);
    if (is_new)
        engine_log(engine, SNARKPLUG_LOG_WARNING, "%s", line.text);
}
