/* Compiles one text with NVRTC, to a CUBIN or to PTX that ends in NUL. */
#include "plugin/gpu/cuda/architecture.h"
#include "plugin/gpu/cuda/nvrtc.h"

#include <stdio.h>

const compiler_facts gpu_compiler_facts = {.name = "NVRTC",
                                           .libraries = {"libnvrtc"},
                                           .options = "--std=c++17 -default-device",
                                           .options_variable = "SNARKPLUG_NVRTC_OPTIONS"};

splug_status gpu_compile(const gpu_compiler *compiler, const compiler_input *input,
                         unit_image *image, char **log, splug_error *error)
{
    const bool ptx = compiler->format.intermediate;
    char target[32];
    snprintf(target, sizeof target, "-arch=%s_%d", ptx ? "compute" : "sm",
             architecture_number(compiler->architecture));
    const char *options[MAX_COMPILER_OPTIONS + 3] = {target, "-modify-stack-limit=false"};
    int count = 2;
    /* NVRTC's own cache would start the driver, and keep a second copy of each unit. */
    if (compiler->format.version >= 12090)
        options[count++] = "-no-cache";
    for (int i = 0; i < input->option_count; i++)
        options[count++] = input->options[i];

    nvrtc_api api;
    nvrtc_find_functions(compiler->library, &api);
    const compiler_input whole = {input->name, input->text, options, count};
    return program_compile(&api.program, ptx ? api.ptx : api.cubin, &whole, image, log, error);
}
