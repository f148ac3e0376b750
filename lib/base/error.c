#include "lib/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(snarkplug_error *error, const char *format, ...)
{
    snarkplug_error fresh;
    va_list values;
    va_start(values, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, values);
    va_end(values);
    memcpy(error->text, fresh.text, strlen(fresh.text) + 1);
}

void error_set_errno(snarkplug_error *error, const char *name, const char *verb)
{
    char buffer[128];
    error_set(error, "%s: cannot %s: %s", name, verb, strerror_r(errno, buffer, sizeof buffer));
}

static snarkplug_status translate(splug_status status)
{
    switch (status) {
    case SPLUG_BAD_ARGUMENT:
        return SNARKPLUG_BAD_ARGUMENT;
    case SPLUG_UNSUPPORTED:
        return SNARKPLUG_UNSUPPORTED;
    case SPLUG_NO_DEVICE:
        return SNARKPLUG_NO_DEVICE;
    case SPLUG_OUT_OF_MEMORY:
        return SNARKPLUG_OUT_OF_MEMORY;
    case SPLUG_COMPILE_FAILED:
        return SNARKPLUG_COMPILE_FAILED;
    case SPLUG_DEVICE_LOST:
        return SNARKPLUG_DEVICE_LOST;
    case SPLUG_CANCELLED:
        return SNARKPLUG_CANCELLED;
    default:
        return SNARKPLUG_DEVICE_FAILED;
    }
}

snarkplug_status from_plugin(const splug_table *table, splug_status status,
                             const splug_error *cause, snarkplug_error *error)
{
    if (status == SPLUG_OK)
        return SNARKPLUG_OK;
    if (status == SPLUG_CANCELLED)
        return FAIL(error, SNARKPLUG_CANCELLED, "cancelled");
    return FAIL(error, translate(status), "%s: %.*s", table->name, (int)sizeof cause->text,
                cause->text);
}
