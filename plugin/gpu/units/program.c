/* Takes one text through a run-time compiler. */
#include "plugin/gpu/units/program.h"

#include "plugin/common/error.h"

#include <stdlib.h>

/* Copies one of a program's outputs to new memory. */
static rtc_result fetch(rtc_program program, program_output output, unit_image *copy)
{
    size_t size = 0;
    rtc_result result = output.get_size(program, &size);
    if (result != RTC_SUCCESS)
        return result;
    char *bytes = calloc(size + 1, 1);
    result = bytes ? output.get(program, bytes) : RTC_OUT_OF_MEMORY;
    if (result == RTC_SUCCESS)
        *copy = (unit_image){bytes, size};
    else
        free(bytes);
    return result;
}

splug_status program_compile(const program_api *api, program_output output,
                             const compiler_input *input, unit_image *image, char **log,
                             splug_error *error)
{
    rtc_program program = NULL;
    rtc_result result = api->CreateProgram(&program, input->text, input->name, 0, NULL, NULL);
    if (result == RTC_SUCCESS) {
        result = api->CompileProgram(program, input->option_count, input->options);
        unit_image messages = {0};
        const program_output log_output = {api->GetProgramLogSize, api->GetProgramLog};
        if (fetch(program, log_output, &messages) == RTC_SUCCESS)
            *log = messages.bytes;
        if (result == RTC_SUCCESS)
            result = fetch(program, output, image);
        api->DestroyProgram(&program);
    }
    if (result == RTC_OUT_OF_MEMORY)
        return FAIL_HOST_MEMORY(error);
    if (result != RTC_SUCCESS)
        return FAIL(error, SPLUG_COMPILE_FAILED, "%s", api->GetErrorString(result));
    return SPLUG_OK;
}
