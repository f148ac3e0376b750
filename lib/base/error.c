#include "lib/base/error.h"

#include "lib/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Only a text that is too long takes memory. Without any, it stays cut at the end. */
void error_set_values(snarkplug_error *error, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    snarkplug_error start;
    char *whole = NULL;
    if (vsnprintf(start.text, sizeof start.text, format, values) >= (int)sizeof start.text &&
        vasprintf(&whole, format, again) < 0)
        whole = NULL;
    va_end(again);

    const char *raw = whole ? whole : start.text;
    const size_t length = text_escape(error->text, sizeof error->text, raw, ESCAPE_CONTROLS);
    char *escaped = length < sizeof error->text ? NULL : text_escaped(raw, ESCAPE_CONTROLS);
    if (escaped) {
        text_shorten(escaped, sizeof error->text);
        memcpy(error->text, escaped, strlen(escaped) + 1);
    }
    free(escaped);
    free(whole);
}

void error_set(snarkplug_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    error_set_values(error, format, values);
    va_end(values);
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
