#include "plugin/gpu/hip/libraries.h"

#include "plugin/gpu/units/folders.h"

#include <dlfcn.h>
#include <stddef.h>

/* Where ROCm and conda put the libraries: a variable's value, if any, then a folder. */
static const struct {
    const char *variable;
    const char *folder;
    int flags;
} places[] = {
    {NULL, "", RTLD_NOLOAD},      {NULL, "", 0},
    {"ROCM_PATH", "/lib/", 0},    {"HIP_PATH", "/lib/", 0},
    {"CONDA_PREFIX", "/lib/", 0}, {NULL, "/opt/rocm/lib/", 0},
};

void *rocm_library_open(const char *name, int newest, int *major)
{
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        const char *prefix = places[i].variable ? setting(places[i].variable) : "";
        for (*major = newest; prefix && *major >= OLDEST_ROCM; --*major) {
            char path[PATH_MAX];
            if (!path_format(path, "%s%s%s.so.%d", prefix, places[i].folder, name, *major))
                break;
            void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE | places[i].flags);
            if (library)
                return library;
        }
    }
    return NULL;
}
