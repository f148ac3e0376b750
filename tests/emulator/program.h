/* What the stand-ins for NVRTC and hipRTC have in common. It is built into each, with RTC_PREFIX as
 * the start of its functions' names. */
#ifndef TESTS_EMULATOR_PROGRAM_H
#define TESTS_EMULATOR_PROGRAM_H

#include "plugin/gpu/units/program.h"
#include "tests/emulator/emulator.h"
#include "tests/emulator/translate.h"

#include <string.h>

enum { INVALID_OPTION = 5, COMPILATION_FAILED = 6, INTERNAL_ERROR = 11 };

struct rtc_program_s {
    char *text, *log;
    bool virtual_target; /* Then there is no machine code. */
    char image[64 + PATH_MAX];
};

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

/* Starts a function's definition, and holds it to the type of the plugin's pointer `member`. */
#define RTC_FUNCTION(name, member)                                                                 \
    EMULATOR_EXPORT __typeof__(*(member)) JOIN(RTC_PREFIX, name);                                  \
    rtc_result JOIN(RTC_PREFIX, name)
#define RTC(name) RTC_FUNCTION(name, (program_api){0}.name)

#define MAY_FAIL()                                                                                 \
    if (emulator_nvrtc_fails(__func__))                                                            \
    return INTERNAL_ERROR

/* Defines the two functions that hand out one of a program's texts. */
#define OUTPUT(name, text)                                                                         \
    RTC_FUNCTION(Get##name##Size, (program_output){0}.get_size)                                    \
    (rtc_program program, size_t * size)                                                           \
    {                                                                                              \
        MAY_FAIL();                                                                                \
        *size = strlen(text) + 1;                                                                  \
        return RTC_SUCCESS;                                                                        \
    }                                                                                              \
    RTC_FUNCTION(Get##name, (program_output){0}.get)(rtc_program program, char *copy)              \
    {                                                                                              \
        MAY_FAIL();                                                                                \
        memcpy(copy, text, strlen(text) + 1);                                                      \
        return RTC_SUCCESS;                                                                        \
    }

/* Compiles `text` for the processor, and gives the program an image that names the rest. */
rtc_result program_translate(rtc_program program, const char *text, int count,
                             const char *const *options, int version, const char *architecture);

#endif
