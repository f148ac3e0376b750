/* The calls that compile one text. NVRTC and hipRTC give them the same types and meaning. */
#ifndef PLUGIN_GPU_UNITS_PROGRAM_H
#define PLUGIN_GPU_UNITS_PROGRAM_H

#include "plugin/gpu/vendor.h"

typedef int rtc_result;
typedef struct rtc_program_s *rtc_program;

enum { RTC_SUCCESS = 0, RTC_OUT_OF_MEMORY = 1 };

/* Each member is the library's function of that name after "nvrtc" or "hiprtc". */
typedef struct program_api {
    const char *(*GetErrorString)(rtc_result result);
    rtc_result (*CreateProgram)(rtc_program *program, const char *text, const char *name,
                                int header_count, const char *const *headers,
                                const char *const *header_names);
    rtc_result (*DestroyProgram)(rtc_program *program);
    rtc_result (*CompileProgram)(rtc_program program, int count, const char *const *options);
    rtc_result (*GetProgramLogSize)(rtc_program program, size_t *size);
    rtc_result (*GetProgramLog)(rtc_program program, char *log);
} program_api;

/* The two functions that hand out one kind of a program's outputs. */
typedef struct program_output {
    rtc_result (*get_size)(rtc_program program, size_t *size);
    rtc_result (*get)(rtc_program program, char *bytes);
} program_output;

/* Their rows in a table of symbols.h, for a struct `type` with a program_api named `program`. */
/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a string and a member take none. */
#define PROGRAM_SYMBOL(prefix, type, name) {prefix #name, offsetof(type, program.name)}
#define PROGRAM_SYMBOLS(prefix, type)                                                              \
    PROGRAM_SYMBOL(prefix, type, GetErrorString), PROGRAM_SYMBOL(prefix, type, CreateProgram),     \
    PROGRAM_SYMBOL(prefix, type, DestroyProgram), PROGRAM_SYMBOL(prefix, type, CompileProgram),    \
    PROGRAM_SYMBOL(prefix, type, GetProgramLogSize), PROGRAM_SYMBOL(prefix, type, GetProgramLog)
#define OUTPUT_SYMBOLS(name, type, member)                                                         \
    {name "Size", offsetof(type, member) + offsetof(program_output, get_size)},                    \
    {name, offsetof(type, member) + offsetof(program_output, get)}
/* clang-format on */

/* As gpu_compile, with `input` as the library is to get it. A NUL follows the image's bytes. */
splug_status program_compile(const program_api *api, program_output output,
                             const compiler_input *input, unit_image *image, char **log,
                             splug_error *error);

#endif
