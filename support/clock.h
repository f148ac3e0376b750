/* Time for measuring. */
#ifndef SUPPORT_CLOCK_H
#define SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Nanoseconds since some fixed moment. They never fall. */
static inline uint64_t clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

#define NO_DEADLINE UINT64_MAX

/* The time that lies `timeout_ns` ahead, or NO_DEADLINE for 0. */
static inline uint64_t deadline_after(uint64_t timeout_ns)
{
    uint64_t deadline = 0;
    if (timeout_ns == 0 || __builtin_add_overflow(clock_nanoseconds(), timeout_ns, &deadline))
        return NO_DEADLINE;
    return deadline;
}

#endif
