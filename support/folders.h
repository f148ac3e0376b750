/* The user's private cache folder, which holds compiled kernels and tapes. */
#ifndef SUPPORT_FOLDERS_H
#define SUPPORT_FOLDERS_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* The value of a variable; NULL where it is unset or empty, or the program is set-user-ID. */
const char *setting(const char *variable);

/* As snprintf, and false for a path that does not fit. */
bool path_format(char path[PATH_MAX], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `given` is the caller's choice, "" for none, or NULL for the environment's. False where there is
 * to be none. */
bool cache_folder(const char *given, char path[PATH_MAX]);

/* Makes the folder and its parents, where missing. On failure errno says why. */
bool folder_make(const char *path, mode_t mode);

/* Whether the folder is this user's, and no one else may write to it. */
bool folder_is_private(const char *path);

#endif
