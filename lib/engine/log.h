/* An engine's log, and the last note that the health call shows. */
#ifndef LIB_ENGINE_LOG_H
#define LIB_ENGINE_LOG_H

#include "lib/base/error.h"

#include <pthread.h>
#include <stdarg.h>

typedef struct logger {
    uint32_t level; /* The last level that is shown; 0 for none. */
    snarkplug_log_fn write;
    void *user;
    pthread_mutex_t note_lock;
    snarkplug_error note;
} logger;

void log_line(const logger *log, uint32_t level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void log_values(const logger *log, uint32_t level, const char *format, va_list values)
    __attribute__((format(printf, 3, 0)));

/* Logs a line, unless it repeats the last note, and keeps it as the note. */
void log_note(logger *log, uint32_t level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Copies as much of the note as fits. */
void log_copy_note(logger *log, char *text, size_t capacity);

#endif
