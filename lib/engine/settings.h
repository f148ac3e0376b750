/* An engine's options, after variables and defaults have filled the gaps. */
#ifndef LIB_ENGINE_SETTINGS_H
#define LIB_ENGINE_SETTINGS_H

#include "lib/base/parse.h"

#include <stdbool.h>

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
    bool optimized;     /* Keys use their .zkey.opt. */
    uint32_t log_level; /* The last level that is shown; 0 for none. */
    snarkplug_log_fn log;
    void *log_user;
} settings;

/* `options` has our own size. settings_free is safe after a failure. */
snarkplug_status settings_read(settings *s, const snarkplug_options *options,
                               snarkplug_error *error);
void settings_free(settings *s);

#endif
