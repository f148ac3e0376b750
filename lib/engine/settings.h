/* An engine's options, after variables and defaults have filled the gaps. */
#ifndef LIB_ENGINE_SETTINGS_H
#define LIB_ENGINE_SETTINGS_H

#include "lib/base/error.h"

#include <stdbool.h>

enum { MAX_DEVICES = 64, MAX_THREADS = 4096 };

typedef struct settings {
    char *plugin; /* Never NULL; the other strings may be. */
    char *plugin_path;
    char *cache_folder;
    char *kernel_folder;
    uint32_t devices[MAX_DEVICES];
    uint32_t device_count; /* 0 for all that the plugin has. */
    bool devices_named;
    uint64_t memory_bytes; /* At most one of these two is not 0. */
    uint32_t memory_percent;
    uint32_t threads; /* 0 for all. */
    uint32_t fallback;
    bool verify;
    uint32_t log_level; /* The last level that is shown; 0 for none. */
    snarkplug_log_fn log;
    void *log_user;
} settings;

/* `options` has our own size. settings_free is safe after a failure. */
snarkplug_status settings_read(settings *s, const snarkplug_options *options,
                               snarkplug_error *error);
void settings_free(settings *s);

/* The words of options, for the command line too. `name` is the flag or variable. */
snarkplug_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                             uint64_t *value, snarkplug_error *error);
/* Bytes such as "8G", "1.5GiB" or "512m". Every unit is a power of 1024. */
snarkplug_status parse_bytes(const char *name, const char *text, uint64_t *value,
                             snarkplug_error *error);
snarkplug_status parse_fallback(const char *name, const char *text, uint32_t *value,
                                snarkplug_error *error);
snarkplug_status parse_log_level(const char *name, const char *text, uint32_t *value,
                                 snarkplug_error *error);

#endif
