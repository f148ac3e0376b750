/* Finds the store from the arguments and the environment. */
#include "plugin/gpu/units/folders.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

bool plugin_folder(char path[PATH_MAX])
{
    static const char anchor = 0;
    Dl_info self;
    if (!dladdr(&anchor, &self) || !realpath(self.dli_fname, path))
        return false;
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash != NULL;
}

bool store_folder(const char *given, char path[PATH_MAX])
{
    if (!given)
        given = setting("SNARKPLUG_KERNELS");
    if (given)
        return *given && path_format(path, "%s", given);
    char beside[PATH_MAX];
    return plugin_folder(beside) && path_format(path, "%s/kernels", beside);
}
