#include "support/folders.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *setting(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && *value ? value : NULL;
}

bool path_format(char path[PATH_MAX], const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(path, PATH_MAX, format, values);
    va_end(values);
    if (length >= PATH_MAX)
        errno = ENAMETOOLONG;
    return length >= 0 && length < PATH_MAX;
}

bool cache_folder(const char *given, char path[PATH_MAX])
{
    if (!given)
        given = secure_getenv("SNARKPLUG_CACHE");
    if (given)
        return *given && path_format(path, "%s", given);
    const char *caches = setting("XDG_CACHE_HOME"), *home = setting("HOME");
    if (caches && caches[0] == '/')
        return path_format(path, "%s/snarkplug", caches);
    return home && path_format(path, "%s/.cache/snarkplug", home);
}

bool folder_make(const char *path, mode_t mode)
{
    char parent[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        /* A parent that cannot be made shows in the last step. */
        if (path_format(parent, "%.*s", (int)(slash - path), path))
            (void)mkdir(parent, mode);
    }
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

bool folder_is_private(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}
