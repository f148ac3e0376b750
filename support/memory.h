/* How much host memory there is for this process. */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdint.h>

/* The machine's memory or, where that is less, the container's limit, in bytes. */
uint64_t usable_memory(void);

/* What the system could give without swapping, the page cache included, or 0 if it does not say. */
uint64_t available_memory(void);

/* The container's limit alone, or UINT64_MAX; the arguments are those of cgroup_limit. */
uint64_t cgroup_memory_limit(const char *membership, const char *mount);

#endif
