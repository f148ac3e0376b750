/* Statuses, error text and log lines, as every plugin words them. */
#ifndef PLUGIN_COMMON_ERROR_H
#define PLUGIN_COMMON_ERROR_H

#include <inttypes.h>
#include <splug.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const splug_status tried_ = (call);                                                        \
        if (tried_ != SPLUG_OK)                                                                    \
            return tried_;                                                                         \
    } while (0)

void error_describe(splug_error *error, const char *argument, uint64_t item, uint64_t index,
                    const char *format, ...) __attribute__((format(printf, 5, 6)));

/* These fill `error` and give the status. As macros they let static analysis see which. */
#define FAIL(error, status, ...)                                                                   \
    (error_describe(error, "", SPLUG_NO_INDEX, SPLUG_NO_INDEX, __VA_ARGS__), (splug_status)(status))
#define FAIL_ARGUMENT(error, argument, item, index, ...)                                           \
    (error_describe(error, argument, item, index, __VA_ARGS__), (splug_status)SPLUG_BAD_ARGUMENT)
#define FAIL_HOST_MEMORY(error) FAIL(error, SPLUG_OUT_OF_MEMORY, "out of host memory")

/* The faults in element data that a backend finds while it copies. Each gives SPLUG_BAD_ARGUMENT.
 */
#define FAIL_SCALAR(error, index)                                                                  \
    FAIL_ARGUMENT(error, "source", SPLUG_NO_INDEX, index,                                          \
                  "scalar %" PRIu64 " is not below the group order", (uint64_t)(index))
#define FAIL_COLUMN(error, record)                                                                 \
    FAIL_ARGUMENT(error, "columns", SPLUG_NO_INDEX, record,                                        \
                  "the column of record %" PRIu64 " is not below column_count",                    \
                  (uint64_t)(record))
#define FAIL_COEFFICIENT(error, record)                                                            \
    FAIL_ARGUMENT(error, "coefficients", SPLUG_NO_INDEX, record,                                   \
                  "the coefficient of record %" PRIu64 " is not below the group order",            \
                  (uint64_t)(record))
#define FAIL_POINT(error, job, index)                                                              \
    FAIL_ARGUMENT(error, "input", job, index,                                                      \
                  "point %" PRIu64 " of job %" PRIu64 " is off its curve or outside its subgroup", \
                  (uint64_t)(index), (uint64_t)(job))

#define FAIL_CANCELLED(error) FAIL(error, SPLUG_CANCELLED, "cancelled by the caller")

void context_log(const splug_context *context, uint32_t level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
