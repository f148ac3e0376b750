/* How much host memory there is for this process. */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdint.h>

/* The machine's memory or, where that is less, the container's limit, in bytes. */
uint64_t usable_memory(void);

/* The container's limit alone, or UINT64_MAX; the arguments are those of cgroup_limit. */
uint64_t cgroup_memory_limit(const char *membership, const char *mount);

#endif
