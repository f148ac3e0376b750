/* Fills in the caller's splug_error. */
#include "plugin/common/error.h"

#include "plugin/common/backend.h"

#include <stdarg.h>
#include <stdio.h>

void error_describe(splug_error *error, const char *argument, uint64_t item, uint64_t index,
                    const char *format, ...)
{
    error->item = item;
    error->index = index;
    snprintf(error->argument, sizeof error->argument, "%s", argument);
    va_list values;
    va_start(values, format);
    vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
}

void context_log(const splug_context *context, uint32_t level, const char *format, ...)
{
    if (!context->log)
        return;
    char line[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    context->log(context->log_user, level, line);
}
