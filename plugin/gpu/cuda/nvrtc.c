/* Finds an NVRTC that suits the card and the driver.
 *
 * It is the library that SNARKPLUG_NVRTC names, or else the newest major version that the driver
 * supports and that lists the card's architecture, or else one whose PTX the driver can translate.
 */
#include "plugin/gpu/cuda/nvrtc.h"

#include "plugin/common/error.h"
#include "plugin/gpu/cuda/architecture.h"
#include "plugin/gpu/units/folders.h"
#include "plugin/gpu/units/symbols.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { OLDEST_MAJOR = 12, NEWEST_MAJOR = 13, OLDEST_ARCHITECTURE_OF_13 = 75 };
enum { MAX_ARCHITECTURES = 128 };

/* clang-format off */
#define SYMBOL(name) {"nvrtc" #name, offsetof(nvrtc_api, name)}
static const library_symbol symbols[] = {
    SYMBOL(Version), SYMBOL(GetNumSupportedArchs), SYMBOL(GetSupportedArchs),
    PROGRAM_SYMBOLS("nvrtc", nvrtc_api),
    OUTPUT_SYMBOLS("nvrtcGetCUBIN", nvrtc_api, cubin), OUTPUT_SYMBOLS("nvrtcGetPTX", nvrtc_api, ptx),
};
/* clang-format on */

/* Where toolkits, conda and pip put the library: a variable's value, if any, then a pattern. */
#define PIP_FOLDER "/lib/python3*/*-packages/nvidia/cu*/lib"
static const struct {
    const char *variable;
    const char *pattern;
} places[] = {
    {"CUDA_HOME", "/lib64"},          {"CUDA_PATH", "/lib64"},     {"CONDA_PREFIX", "/lib"},
    {"CONDA_PREFIX", PIP_FOLDER},     {"VIRTUAL_ENV", PIP_FOLDER}, {"HOME", "/.local" PIP_FOLDER},
    {NULL, "/usr/local/cuda*/lib64"}, {NULL, "/opt/cuda/lib64"},   {NULL, "/usr/local" PIP_FOLDER},
};

/* A library that was opened. */
typedef struct nvrtc {
    void *library;
    const char *path;
    nvrtc_api api;
    image_format format;
    int architecture; /* The card's or, for PTX, the newest one below it that the library lists. */
} nvrtc;

typedef struct nvrtc_search {
    const gpu_target *target;
    int architecture;  /* The target's. */
    nvrtc best;        /* Its architecture is 0 until one is found. */
    char refusal[200]; /* Why the last library that was found does not serve. */
} nvrtc_search;

bool nvrtc_find_functions(void *library, nvrtc_api *api)
{
    return !symbols_find(library, symbols, sizeof symbols / sizeof symbols[0], api);
}

static bool is_settled(const nvrtc_search *s)
{
    return s->best.architecture == s->architecture;
}

/* Sets the version, and the newest listed architecture up to `wanted`, or 0. */
static bool inspect(nvrtc *compiler, int wanted)
{
    const nvrtc_api *api = &compiler->api;
    int major = 0, minor = 0, count = 0, listed[MAX_ARCHITECTURES];
    if (api->Version(&major, &minor) != RTC_SUCCESS ||
        api->GetNumSupportedArchs(&count) != RTC_SUCCESS || count > MAX_ARCHITECTURES ||
        api->GetSupportedArchs(listed) != RTC_SUCCESS)
        return false;
    for (int i = 0; i < count; i++)
        if (listed[i] <= wanted && listed[i] > compiler->architecture)
            compiler->architecture = listed[i];
    compiler->format.version = (uint32_t)(major * 1000 + minor * 10);
    compiler->format.intermediate = compiler->architecture != wanted;
    return true;
}

static void judge(nvrtc_search *s, const nvrtc *found)
{
    const uint32_t major = found->format.version / 1000, minor = found->format.version % 1000 / 10;
    if (major < OLDEST_MAJOR)
        snprintf(s->refusal, sizeof s->refusal, "NVRTC %u.%u is too old", major, minor);
    else if (!found->architecture)
        snprintf(s->refusal, sizeof s->refusal, "NVRTC %u.%u no longer compiles for sm_%d", major,
                 minor, s->architecture);
    else if (!gpu_driver_loads(s->target, found->format))
        snprintf(s->refusal, sizeof s->refusal, "NVRTC %u.%u is newer than the driver's CUDA %d.%d",
                 major, minor, s->target->driver_version / 1000,
                 s->target->driver_version % 1000 / 10);
    else if (found->architecture > s->best.architecture)
        s->best = *found;
}

/* Returns whether the file opens. */
static bool consider(nvrtc_search *s, const char *file)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return false;
    nvrtc found = {.library = library};
    Dl_info origin;
    if (!nvrtc_find_functions(library, &found.api) ||
        !dladdr(dlsym(library, symbols[0].name), &origin) || !inspect(&found, s->architecture)) {
        snprintf(s->refusal, sizeof s->refusal, "%.150s is not a working NVRTC", file);
        return true;
    }
    found.path = origin.dli_fname;
    judge(s, &found);
    return true;
}

static void consider_place(nvrtc_search *s, const char *prefix, const char *pattern, int major)
{
    char path[PATH_MAX];
    glob_t matches = {0};
    if (path_format(path, "%s%s/libnvrtc.so.%d", prefix, pattern, major) &&
        glob(path, 0, NULL, &matches) == 0) {
        /* Later names hold later versions. */
        for (size_t i = matches.gl_pathc; i > 0 && !is_settled(s); i--)
            consider(s, matches.gl_pathv[i - 1]);
    }
    globfree(&matches);
}

static void consider_major(nvrtc_search *s, int major)
{
    char path[PATH_MAX];
    if (path_format(path, "libnvrtc.so.%d", major))
        consider(s, path);
    if (!is_settled(s) && plugin_folder(path))
        consider_place(s, path, "", major);
    for (size_t i = 0; i < sizeof places / sizeof places[0] && !is_settled(s); i++) {
        const char *prefix = places[i].variable ? setting(places[i].variable) : "";
        if (prefix)
            consider_place(s, prefix, places[i].pattern, major);
    }
}

/* NVRTC asks the loader for this library by its bare name, which finds one that is off the library
 * path only if it is open already. */
static void open_builtins(const nvrtc *compiler)
{
    const char *slash = strrchr(compiler->path, '/');
    const uint32_t version = compiler->format.version;
    char path[PATH_MAX];
    if (slash && path_format(path, "%.*s/libnvrtc-builtins.so.%u.%u", (int)(slash - compiler->path),
                             compiler->path, version / 1000, version % 1000 / 10))
        (void)dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
}

static splug_status explain_absence(const nvrtc_search *s, splug_error *error)
{
    const bool old_driver = !gpu_driver_loads(s->target, (image_format){.version = 13000});
    const bool only_12 = old_driver || s->architecture < OLDEST_ARCHITECTURE_OF_13;
    return FAIL(
        error, SPLUG_COMPILE_FAILED,
        "%s; sm_%d needs NVRTC %s: install it (pip install %s) and, if it is not found, set "
        "SNARKPLUG_NVRTC to its libnvrtc.so.%d; or use kernels from snarkplug precompile",
        s->refusal, s->architecture,
        !only_12                                      ? "12 or 13"
        : s->architecture < OLDEST_ARCHITECTURE_OF_13 ? "12"
                                                      : "12, or 13 with driver 580",
        only_12 ? "nvidia-cuda-nvrtc-cu12" : "nvidia-cuda-nvrtc", only_12 ? 12 : 13);
}

splug_status gpu_compiler_open(const gpu_target *target, gpu_compiler *compiler, splug_error *error)
{
    nvrtc_search s = {.target = target,
                      .architecture = architecture_number(target->architecture),
                      .refusal = "NVRTC, the CUDA kernel compiler, was not found"};
    const char *named = setting("SNARKPLUG_NVRTC");
    if (named && !consider(&s, named))
        snprintf(s.refusal, sizeof s.refusal, "SNARKPLUG_NVRTC names no NVRTC (%s)", dlerror());
    for (int major = NEWEST_MAJOR; !named && major >= OLDEST_MAJOR && !is_settled(&s); major--)
        consider_major(&s, major);
    if (!s.best.architecture)
        return explain_absence(&s, error);
    open_builtins(&s.best);
    *compiler = (gpu_compiler){.library = s.best.library,
                               .path = s.best.path,
                               .product = s.best.format.intermediate ? "PTX" : "a CUBIN",
                               .format = s.best.format};
    architecture_name(s.best.architecture, compiler->architecture);
    return SPLUG_OK;
}
