/* Compiles one text with NVRTC, to a CUBIN or to PTX that ends in NUL. */
#include "plugin/common/error.h"
#include "plugin/gpu/cuda/architecture.h"
#include "plugin/gpu/cuda/nvrtc.h"

#include <stdio.h>
#include <stdlib.h>

const compiler_facts gpu_compiler_facts = {.name = "NVRTC",
                                           .library = "libnvrtc",
                                           .options = "--std=c++17 -default-device",
                                           .options_variable = "SNARKPLUG_NVRTC_OPTIONS"};

/* Copies one of a program's outputs to new memory. */
static nvrtc_result fetch(nvrtc_program program, nvrtc_result (*get_size)(nvrtc_program, size_t *),
                          nvrtc_result (*get)(nvrtc_program, char *), unit_image *output)
{
    size_t size = 0;
    nvrtc_result result = get_size(program, &size);
    if (result != NVRTC_SUCCESS)
        return result;
    char *bytes = calloc(size + 1, 1);
    result = bytes ? get(program, bytes) : NVRTC_OUT_OF_MEMORY;
    if (result == NVRTC_SUCCESS)
        *output = (unit_image){bytes, size};
    else
        free(bytes);
    return result;
}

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
    nvrtc_program program = NULL;
    nvrtc_result result = api.CreateProgram(&program, input->text, input->name, 0, NULL, NULL);
    if (result == NVRTC_SUCCESS) {
        result = api.CompileProgram(program, count, options);
        unit_image messages = {0};
        if (fetch(program, api.GetProgramLogSize, api.GetProgramLog, &messages) == NVRTC_SUCCESS)
            *log = messages.bytes;
        if (result == NVRTC_SUCCESS)
            result = ptx ? fetch(program, api.GetPTXSize, api.GetPTX, image)
                         : fetch(program, api.GetCUBINSize, api.GetCUBIN, image);
        api.DestroyProgram(&program);
    }
    if (result == NVRTC_OUT_OF_MEMORY)
        return FAIL_HOST_MEMORY(error);
    if (result != NVRTC_SUCCESS)
        return FAIL(error, SPLUG_COMPILE_FAILED, "%s", api.GetErrorString(result));
    return SPLUG_OK;
}
