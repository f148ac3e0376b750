/* Compiles several units at once, each on a thread of its own. */
#ifndef PLUGIN_GPU_UNITS_COMPILE_H
#define PLUGIN_GPU_UNITS_COMPILE_H

#include "plugin/gpu/units/unit_text.h"

enum { OPTIONS_BYTES = 2 * MAX_COMPILER_OPTIONS };

typedef struct compile_job {
    char name[UNIT_NAME_BYTES];
    char *text;       /* From malloc, like the image's bytes and the log. */
    unit_image image; /* A job that has one is not compiled. */
    char *log;        /* The compiler's messages, or NULL. */
    double seconds;   /* Of processor time. */
    splug_status status;
    splug_error error;
} compile_job;

/* The options that shape the code, between spaces: the vendor's, then a developer's. */
splug_status compile_options(char options[OPTIONS_BYTES], splug_error *error);

/* These name a zeroed job and give it the unit's text. */
splug_status compile_job_init(compile_job *job, const unit_id *id, splug_error *error);
splug_status compile_job_init_words(compile_job *job, word_unit_id id, splug_error *error);
void compile_job_release(compile_job *job);

/* Compiles the jobs in parallel, and returns the first failure. Any thread, however small its
 * stack. The signal actions and the stack limit are left as they were. */
splug_status compile_all(const gpu_compiler *compiler, const char *options, compile_job *jobs,
                         size_t count, splug_error *error);

#endif
