#include "lib/engine/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
    const char *text = secure_getenv(name);
    return text && *text ? text : NULL;
}

static snarkplug_status read_devices(settings *s, const char *given, snarkplug_error *error)
{
    const char *name = given ? "device" : "SNARKPLUG_DEVICE";
    const char *text = given ? given : variable(name);
    s->devices_named = text != NULL;
    if (text && strcasecmp(text, "all") == 0)
        return SNARKPLUG_OK;
    for (const char *rest = text ? text : "0";; rest += 1 + (rest[1] == ' ')) {
        uint64_t index = 0;
        if (!parse_digits(&rest, &index) || index > UINT32_MAX || (*rest && *rest != ',') ||
            s->device_count == MAX_DEVICES)
            return parse_refuse(name, text, "all, or up to 64 numbers such as 0,1", error);
        s->devices[s->device_count++] = (uint32_t)index;
        if (!*rest)
            return SNARKPLUG_OK;
    }
}

static snarkplug_status read_memory(settings *s, const char *given, snarkplug_error *error)
{
    const char *name = given ? "memory" : "SNARKPLUG_MEMORY";
    const char *text = given ? given : variable(name);
    if (!text)
        return SNARKPLUG_OK;
    const char *rest = text;
    uint64_t percent = 0;
    if (parse_digits(&rest, &percent) && strcmp(rest, "%") == 0 && percent >= 1 && percent <= 100)
        s->memory_percent = (uint32_t)percent;
    else if (parse_bytes(name, text, &s->memory_bytes, error) != SNARKPLUG_OK || !s->memory_bytes)
        return parse_refuse(name, text, "a size such as 8G, or a share such as 50%", error);
    return SNARKPLUG_OK;
}

static snarkplug_status read_threads(settings *s, uint32_t given, snarkplug_error *error)
{
    const char *text = given ? NULL : variable("SNARKPLUG_THREADS");
    uint64_t threads = given;
    if (text)
        TRY(parse_count("SNARKPLUG_THREADS", text, 0, MAX_THREADS, &threads, error));
    if (threads > MAX_THREADS)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "threads: past the limit of %d", MAX_THREADS);
    s->threads = (uint32_t)threads;
    return SNARKPLUG_OK;
}

static snarkplug_status read_fallback(settings *s, uint32_t given, snarkplug_error *error)
{
    if (given > SNARKPLUG_FALLBACK_ALWAYS)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "fallback: unknown value %u", given);
    const char *text = given ? NULL : variable("SNARKPLUG_FALLBACK");
    s->fallback = given ? given : SNARKPLUG_FALLBACK_ALWAYS;
    return text ? parse_fallback("SNARKPLUG_FALLBACK", text, &s->fallback, error) : SNARKPLUG_OK;
}

/* For a variable that turns off what is on by default. */
static snarkplug_status read_opt_out(const char *name, bool *on, snarkplug_error *error)
{
    static const keyword words[] = {{"1", 1},     {"true", 1}, {"yes", 1}, {"on", 1}, {"0", 0},
                                    {"false", 0}, {"no", 0},   {"off", 0}, {0}};
    const char *text = variable(name);
    uint32_t off = 0;
    if (text && !parse_word(words, text, &off))
        return parse_refuse(name, text, "1 or 0", error);
    *on = !off;
    return SNARKPLUG_OK;
}

static snarkplug_status read_verify(settings *s, uint32_t given, snarkplug_error *error)
{
    if (given > SNARKPLUG_VERIFY_OFF)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "verify: unknown value %u", given);
    s->verify = given == SNARKPLUG_VERIFY_ON;
    return given ? SNARKPLUG_OK : read_opt_out("SNARKPLUG_NO_VERIFY", &s->verify, error);
}

static void log_to_stderr(void *user, uint32_t level, const char *line)
{
    (void)user;
    (void)level;
    fprintf(stderr, "snarkplug: %s\n", line);
}

static snarkplug_status read_log(settings *s, const snarkplug_options *options,
                                 snarkplug_error *error)
{
    uint32_t level = options->log_level;
    if (level > SNARKPLUG_LOG_DEBUG && level != SNARKPLUG_LOG_OFF)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "log_level: unknown value %u", level);
    const char *text = level ? NULL : variable("SNARKPLUG_LOG");
    if (text)
        TRY(parse_log_level("SNARKPLUG_LOG", text, &level, error));
    if (!level && options->log)
        level = SNARKPLUG_LOG_WARNING;
    s->log_level = level == SNARKPLUG_LOG_OFF ? 0 : level;
    s->log = options->log ? options->log : log_to_stderr;
    s->log_user = options->log_user;
    return SNARKPLUG_OK;
}

static bool copy_text(char **copy, const char *given, const char *otherwise)
{
    const char *text = given ? given : otherwise;
    *copy = text ? strdup(text) : NULL;
    return !text || *copy;
}

snarkplug_status settings_read(settings *s, const snarkplug_options *options,
                               snarkplug_error *error)
{
    *s = (settings){0};
    const char *plugin = variable("SNARKPLUG_PLUGIN");
    if (!copy_text(&s->plugin, options->plugin, plugin ? plugin : "auto") ||
        !copy_text(&s->plugin_path, options->plugin_path, variable("SNARKPLUG_PLUGIN_PATH")) ||
        !copy_text(&s->cache_folder, options->cache_folder, secure_getenv("SNARKPLUG_CACHE")) ||
        !copy_text(&s->kernel_folder, options->kernel_folder, variable("SNARKPLUG_KERNELS")))
        return FAIL_MEMORY(error);
    TRY(read_devices(s, options->devices, error));
    TRY(read_memory(s, options->memory, error));
    TRY(read_threads(s, options->threads, error));
    TRY(read_fallback(s, options->fallback, error));
    TRY(read_verify(s, options->verify, error));
    TRY(read_opt_out("SNARKPLUG_NO_OPT", &s->optimized, error));
    return read_log(s, options, error);
}

void settings_free(settings *s)
{
    free(s->plugin);
    free(s->plugin_path);
    free(s->cache_folder);
    free(s->kernel_folder);
    *s = (settings){0};
}
