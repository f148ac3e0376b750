#include "tests/emulator/program.h"

#include "tests/emulator/unit.h"

#include <stdio.h>
#include <stdlib.h>

EMULATOR_EXPORT const char *JOIN(RTC_PREFIX, GetErrorString)(rtc_result result);
const char *JOIN(RTC_PREFIX, GetErrorString)(rtc_result result)
{
    return result == COMPILATION_FAILED ? "ERROR_COMPILATION"
           : result == INVALID_OPTION   ? "ERROR_INVALID_OPTION"
                                        : "ERROR_INTERNAL_ERROR";
}

RTC(CreateProgram)
(rtc_program *program, const char *text, const char *name, int header_count,
 const char *const *headers, const char *const *header_names)
{
    (void)name, (void)header_count, (void)headers, (void)header_names;
    MAY_FAIL();
    *program = calloc(1, sizeof **program);
    if (*program && ((*program)->text = strdup(text)))
        return RTC_SUCCESS;
    free(*program);
    return RTC_OUT_OF_MEMORY;
}

RTC(DestroyProgram)(rtc_program *program)
{
    free((*program)->text);
    free((*program)->log);
    free(*program);
    *program = NULL;
    MAY_FAIL();
    return RTC_SUCCESS;
}

OUTPUT(ProgramLog, program->log ? program->log : "")

rtc_result program_translate(rtc_program program, const char *text, int count,
                             const char *const *options, int version, const char *architecture)
{
    char library[PATH_MAX];
    if (!translate(text, count, options, library, &program->log))
        return COMPILATION_FAILED;
    snprintf(program->image, sizeof program->image, EMULATOR_IMAGE_FORMAT, version, architecture,
             library);
    return RTC_SUCCESS;
}
