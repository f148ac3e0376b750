#include "lib/engine/log.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void log_values(const logger *log, uint32_t level, const char *format, va_list values)
{
    if (level > log->level)
        return;
    snarkplug_error line;
    error_set_values(&line, format, values);
    log->write(log->user, level, line.text);
}

void log_line(const logger *log, uint32_t level, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    log_values(log, level, format, values);
    va_end(values);
}

void log_note(logger *log, uint32_t level, const char *format, ...)
{
    snarkplug_error line;
    va_list values;
    va_start(values, format);
    error_set_values(&line, format, values);
    va_end(values);
    pthread_mutex_lock(&log->note_lock);
    const bool is_new = strcmp(log->note.text, line.text) != 0;
    error_set(&log->note, "%s", line.text);
    pthread_mutex_unlock(&log->note_lock);
    if (is_new)
        log_line(log, level, "%s", line.text);
}

void log_copy_note(logger *log, char *text, size_t capacity)
{
    pthread_mutex_lock(&log->note_lock);
    snprintf(text, capacity, "%.*s", (int)capacity - 1, log->note.text);
    pthread_mutex_unlock(&log->note_lock);
}
