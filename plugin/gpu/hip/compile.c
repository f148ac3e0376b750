/* The compiler's half of vendor.h, on hipRTC, which makes a code object for one architecture. */
#include "plugin/gpu/hip/compile.h"

#include "plugin/common/error.h"
#include "plugin/gpu/hip/libraries.h"
#include "plugin/gpu/units/folders.h"
#include "plugin/gpu/units/symbols.h"

#include <stdio.h>
#include <stdlib.h>

#define PREFIX "gfx"
enum { OLDEST_ARCHITECTURE = 0x900 }; /* Its last two digits are hexadecimal. */
enum { OLDEST_COMGR = 2, NEWEST_COMGR = 3 };

/* -Wpass-failed says that fewer wavefronts fit than a kernel's bounds allow for. That is so in
 * the sums of G2, for want of shared memory or registers, and it costs only speed. */
const compiler_facts gpu_compiler_facts = {.name = "hipRTC",
                                           .libraries = {"libamd_comgr", "libLLVM"},
                                           .options = "-std=c++17 -O3 -Wno-pass-failed",
                                           .options_variable = "SNARKPLUG_HIPRTC_OPTIONS"};

static const library_symbol symbols[] = {PROGRAM_SYMBOLS("hiprtc", hiprtc_api),
                                         OUTPUT_SYMBOLS("hiprtcGetCode", hiprtc_api, code)};
enum { SYMBOL_COUNT = sizeof symbols / sizeof symbols[0] };

/* Only the compiler can tell whether a name of the right form is an architecture. */
splug_status gpu_parse_architecture(const char *text, gpu_target *target, splug_error *error)
{
    const size_t prefix = strlen(PREFIX);
    const size_t digits =
        strncmp(text, PREFIX, prefix) ? 0 : strspn(text + prefix, "0123456789abcdef");
    if (digits < 3 || digits > 4 || text[prefix + digits] != '\0')
        return FAIL_ARGUMENT(error, "architecture", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                             "\"%.40s\" is not an architecture such as gfx90a", text);
    if (strtol(text + prefix, NULL, 16) < OLDEST_ARCHITECTURE)
        return FAIL(error, SPLUG_UNSUPPORTED, "%s is too old; the kernels need gfx%x or later",
                    text, OLDEST_ARCHITECTURE);
    *target = (gpu_target){0};
    snprintf(target->architecture, sizeof target->architecture, "%s", text);
    return SPLUG_OK;
}

/* A code object runs on one architecture only. */
bool gpu_older_architecture(gpu_target *target)
{
    (void)target;
    return false;
}

/* A later major version may make code objects in a format that the runtime does not know. */
bool gpu_driver_loads(const gpu_target *target, image_format format)
{
    return target->driver_version == 0 ||
           (uint32_t)target->driver_version / 1000 >= format.version / 1000;
}

static splug_status explain_absence(const char *refusal, splug_error *error)
{
    return FAIL(error, SPLUG_COMPILE_FAILED,
                "%.200s; install ROCm's hip-runtime-amd and, if it is not found, set "
                "SNARKPLUG_HIPRTC to its libhiprtc.so; or use kernels from snarkplug precompile",
                refusal);
}

/* hipRTC opens this library by itself, from its own folder or from the linker's path. */
static void *open_comgr(const char *hiprtc_path)
{
    const char *slash = strrchr(hiprtc_path, '/');
    const int folder_lengths[] = {slash ? (int)(slash + 1 - hiprtc_path) : 0, 0};
    void *library = NULL;
    for (size_t i = 0; i < 2; i++)
        for (int major = NEWEST_COMGR; !library && major >= OLDEST_COMGR; major--) {
            char path[PATH_MAX];
            if (path_format(path, "%.*slibamd_comgr.so.%d", folder_lengths[i], hiprtc_path, major))
                library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
        }
    return library;
}

/* hipRTC crashes on an architecture that it does not know. The library that compiles for it lists
 * those that it does, as "amdgcn-amd-amdhsa--gfx90a". */
static splug_status require_known(const char *hiprtc_path, const char *architecture,
                                  splug_error *error)
{
    static const library_symbol lists[] = {
        {"amd_comgr_get_isa_count", offsetof(comgr_api, get_isa_count)},
        {"amd_comgr_get_isa_name", offsetof(comgr_api, get_isa_name)}};
    void *library = open_comgr(hiprtc_path);
    comgr_api comgr;
    size_t count;
    if (!library || symbols_find(library, lists, 2, &comgr) || comgr.get_isa_count(&count) != 0)
        return explain_absence("hipRTC needs libamd_comgr.so, which was not found", error);
    for (size_t i = 0; i < count; i++) {
        const char *name = NULL;
        const char *dash = comgr.get_isa_name(i, &name) == 0 ? strrchr(name, '-') : NULL;
        if (dash && strcmp(dash + 1, architecture) == 0)
            return SPLUG_OK;
    }
    return FAIL(error, SPLUG_COMPILE_FAILED,
                "%.200s does not know %s; check the name with rocminfo, or install a later ROCm",
                hiprtc_path, architecture);
}

/* hiprtcVersion gives 9.0 for every release, so the version is that in the file's name. That of a
 * library which the user names is not known, and counts as the oldest. */
splug_status gpu_compiler_open(const gpu_target *target, gpu_compiler *compiler, splug_error *error)
{
    const char *named = setting("SNARKPLUG_HIPRTC");
    const int newest = target->driver_version ? target->driver_version / 1000 : NEWEST_ROCM;
    int major = OLDEST_ROCM;
    void *library = named ? dlopen(named, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE)
                          : rocm_library_open("libhiprtc", newest, &major);
    if (!library)
        return explain_absence(named ? dlerror() : "hipRTC, HIP's kernel compiler, was not found",
                               error);
    hiprtc_api api;
    Dl_info origin;
    if (symbols_find(library, symbols, SYMBOL_COUNT, &api) ||
        !dladdr(dlsym(library, symbols[0].name), &origin))
        return explain_absence("the library that was found is not a working hipRTC", error);
    TRY(require_known(origin.dli_fname, target->architecture, error));
    *compiler = (gpu_compiler){.library = library,
                               .path = origin.dli_fname,
                               .product = "a code object",
                               .format.version = (uint32_t)major * 1000};
    memcpy(compiler->architecture, target->architecture, sizeof compiler->architecture);
    return SPLUG_OK;
}

splug_status gpu_compile(const gpu_compiler *compiler, const compiler_input *input,
                         unit_image *image, char **log, splug_error *error)
{
    char target[ARCHITECTURE_BYTES + 16];
    snprintf(target, sizeof target, "--offload-arch=%s", compiler->architecture);
    const char *options[MAX_COMPILER_OPTIONS + 1] = {target};
    memcpy(options + 1, input->options, (size_t)input->option_count * sizeof *options);
    char *text;
    if (asprintf(&text, HIP_UNIT_BEGIN "%s" HIP_UNIT_END, input->text) < 0)
        return FAIL_HOST_MEMORY(error);

    hiprtc_api api = {0}; /* gpu_compiler_open has seen that none is missing. */
    symbols_find(compiler->library, symbols, SYMBOL_COUNT, &api);
    const compiler_input whole = {input->name, text, options, input->option_count + 1};
    const splug_status status = program_compile(&api.program, api.code, &whole, image, log, error);
    free(text);
    return status;
}
