/* Statuses and error text inside the library, where `error` is never NULL. */
#ifndef LIB_BASE_ERROR_H
#define LIB_BASE_ERROR_H

#include <snarkplug.h>
#include <splug.h>
#include <stdarg.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const snarkplug_status tried_ = (call);                                                    \
        if (tried_ != SNARKPLUG_OK)                                                                \
            return tried_;                                                                         \
    } while (0)

/* The text becomes one printable line, and long paths in it are shortened to fit (see text.h). The
 * arguments may include error->text itself. */
void error_set(snarkplug_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void error_set_values(snarkplug_error *error, const char *format, va_list values)
    __attribute__((format(printf, 2, 0)));

/* These fill `error` and give the status. They are macros so that static analysis can see it. */
#define FAIL(error, status, ...) (error_set(error, __VA_ARGS__), (snarkplug_status)(status))
#define FAIL_MEMORY(error) FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "out of host memory")

/* "NAME: cannot VERB: " and errno's text. */
void error_set_errno(snarkplug_error *error, const char *name, const char *verb);
#define FAIL_ERRNO(error, name, verb)                                                              \
    (error_set_errno(error, name, verb), (snarkplug_status)SNARKPLUG_IO_FAILED)

/* The library's status for a plugin's, with the text "PLUGIN: CAUSE" unless it is SPLUG_OK. */
snarkplug_status from_plugin(const splug_table *table, splug_status status,
                             const splug_error *cause, snarkplug_error *error);

/* Comes first in a public function. If the caller passed NULL, it points `error` at a local. */
#define ENSURE_ERROR(error)                                                                        \
    snarkplug_error unwanted_error_;                                                               \
    (error) = (error) ? (error) : &unwanted_error_

#endif
