/* The extension "precompile": compiles kernels ahead of time, for a store_folder.
 * The rules of splug.h apply. */
#ifndef SPLUG_PRECOMPILE_H
#define SPLUG_PRECOMPILE_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_PRECOMPILE_NAME "precompile"
#define SPLUG_PRECOMPILE_VERSION 1u

typedef struct splug_precompile_args {
    uint64_t size;
    const char *architecture; /* Such as "sm_89". */
    const char *folder;       /* Made if missing. NULL: beside the plugin. */
    uint64_t curves;          /* Bit n for curve n; 0 for all. */
    splug_log_fn log;         /* May be NULL. */
    void *log_user;
} splug_precompile_args;

typedef struct splug_precompile_table {
    uint64_t size;

    /* Any thread; needs no context and no device. */
    splug_status (*precompile)(const splug_precompile_args *args, splug_error *error);
} splug_precompile_table;

#ifdef __cplusplus
}
#endif

#endif
