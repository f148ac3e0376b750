/* Where compiled units are kept. */
#ifndef PLUGIN_GPU_UNITS_FOLDERS_H
#define PLUGIN_GPU_UNITS_FOLDERS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* The value of a variable; NULL where it is unset or empty, or the program is set-user-ID. */
const char *setting(const char *variable);

/* As snprintf, and false for a path that does not fit. */
bool path_format(char path[PATH_MAX], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The folder that holds the plugin's own file. */
bool plugin_folder(char path[PATH_MAX]);

/* These take a folder as splug_init_args gives it, and are false where there is to be none. */
bool store_folder(const char *given, char path[PATH_MAX]);
bool cache_folder(const char *given, char path[PATH_MAX]);

/* Makes the folder and its parents, where missing. On failure errno says why. */
bool folder_make(const char *path, mode_t mode);

/* Whether the folder is this user's, and no one else may write to it. */
bool folder_is_private(const char *path);

#endif
