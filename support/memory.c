#include "support/memory.h"

#include "support/cgroup.h"

#include <unistd.h>

static uint64_t folder_limit(const char *folder)
{
    long long bytes[2];
    cgroup_read_numbers(folder, "memory.max", bytes);
    if (bytes[0] <= 0)
        cgroup_read_numbers(folder, "memory.limit_in_bytes", bytes);
    return bytes[0] > 0 ? (uint64_t)bytes[0] : UINT64_MAX;
}

uint64_t cgroup_memory_limit(const char *membership, const char *mount)
{
    return cgroup_limit(membership, mount, "memory", folder_limit);
}

uint64_t usable_memory(void)
{
    const uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t limit = cgroup_memory_limit(CGROUP_MEMBERSHIP, CGROUP_MOUNT);
    return limit < machine ? limit : machine;
}
