#include "lib/engine/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct word {
    const char *text;
    uint32_t value;
} word;

static snarkplug_status refuse(const char *name, const char *text, const char *expected,
                               snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: expected %s, found \"%s\"", name, expected,
                text);
}

static bool find_word(const word *words, const char *text, uint32_t *value)
{
    while (words->text && strcasecmp(words->text, text) != 0)
        words++;
    *value = words->value;
    return words->text != NULL;
}

/* Reads the digits at `*text`, and steps past them. */
static bool take_number(const char **text, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(*text, &end, 10);
    const bool valid = isdigit((unsigned char)**text) && errno == 0;
    *text = end;
    return valid;
}

snarkplug_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                             uint64_t *value, snarkplug_error *error)
{
    const char *rest = text;
    if (take_number(&rest, value) && !*rest && *value >= least && *value <= most)
        return SNARKPLUG_OK;
    char expected[80];
    snprintf(expected, sizeof expected, "a number from %" PRIu64 " to %" PRIu64, least, most);
    return refuse(name, text, expected, error);
}

snarkplug_status parse_bytes(const char *name, const char *text, uint64_t *value,
                             snarkplug_error *error)
{
    static const word shifts[] = {{"", 0},     {"B", 0},   {"K", 10},   {"KB", 10},  {"KiB", 10},
                                  {"M", 20},   {"MB", 20}, {"MiB", 20}, {"G", 30},   {"GB", 30},
                                  {"GiB", 30}, {"T", 40},  {"TB", 40},  {"TiB", 40}, {0}};
    const char *rest = text;
    uint64_t whole = 0;
    const bool has_number = take_number(&rest, &whole);
    /* Not strtod, whose decimal point is the locale's. */
    double amount = (double)whole;
    if (*rest == '.')
        for (uint64_t scale = 10; isdigit((unsigned char)*++rest) && scale < UINT32_MAX;
             scale *= 10)
            amount += (*rest - '0') / (double)scale;
    uint32_t shift = 0;
    const bool has_unit = find_word(shifts, rest + (*rest == ' '), &shift);
    amount *= (double)(UINT64_C(1) << shift);
    if (!has_number || !has_unit || amount >= 0x1p63)
        return refuse(name, text, "a size such as 8G or 512M", error);
    *value = (uint64_t)amount;
    return SNARKPLUG_OK;
}

snarkplug_status parse_fallback(const char *name, const char *text, uint32_t *value,
                                snarkplug_error *error)
{
    static const word words[] = {{"never", SNARKPLUG_FALLBACK_NEVER},
                                 {"start", SNARKPLUG_FALLBACK_START},
                                 {"always", SNARKPLUG_FALLBACK_ALWAYS},
                                 {0}};
    return find_word(words, text, value) ? SNARKPLUG_OK
                                         : refuse(name, text, "never, start or always", error);
}

snarkplug_status parse_log_level(const char *name, const char *text, uint32_t *value,
                                 snarkplug_error *error)
{
    static const word words[] = {{"off", SNARKPLUG_LOG_OFF},
                                 {"error", SNARKPLUG_LOG_ERROR},
                                 {"warning", SNARKPLUG_LOG_WARNING},
                                 {"warn", SNARKPLUG_LOG_WARNING},
                                 {"info", SNARKPLUG_LOG_INFO},
                                 {"debug", SNARKPLUG_LOG_DEBUG},
                                 {0}};
    return find_word(words, text, value)
               ? SNARKPLUG_OK
               : refuse(name, text, "off, error, warning, info or debug", error);
}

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
        if (!take_number(&rest, &index) || index > UINT32_MAX || (*rest && *rest != ',') ||
            s->device_count == MAX_DEVICES)
            return refuse(name, text, "all, or up to 64 numbers such as 0,1", error);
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
    if (take_number(&rest, &percent) && strcmp(rest, "%") == 0 && percent >= 1 && percent <= 100)
        s->memory_percent = (uint32_t)percent;
    else if (parse_bytes(name, text, &s->memory_bytes, error) != SNARKPLUG_OK || !s->memory_bytes)
        return refuse(name, text, "a size such as 8G, or a share such as 50%", error);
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

static snarkplug_status read_verify(settings *s, uint32_t given, snarkplug_error *error)
{
    static const word words[] = {{"1", 1},     {"true", 1}, {"yes", 1}, {"on", 1}, {"0", 0},
                                 {"false", 0}, {"no", 0},   {"off", 0}, {0}};
    if (given > SNARKPLUG_VERIFY_OFF)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "verify: unknown value %u", given);
    const char *text = given ? NULL : variable("SNARKPLUG_NO_VERIFY");
    uint32_t off = given == SNARKPLUG_VERIFY_OFF;
    if (text && !find_word(words, text, &off))
        return refuse("SNARKPLUG_NO_VERIFY", text, "1 or 0", error);
    s->verify = !off;
    return SNARKPLUG_OK;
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
