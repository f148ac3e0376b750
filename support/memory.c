#include "support/memory.h"

#include "support/cgroup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

uint64_t available_memory(void)
{
    static const char label[] = "MemAvailable:";
    FILE *file = fopen("/proc/meminfo", "re");
    if (!file)
        return 0;
    uint64_t kibibytes = 0;
    for (char line[128]; !kibibytes && fgets(line, sizeof line, file);)
        if (strncmp(line, label, strlen(label)) == 0)
            kibibytes = strtoull(line + strlen(label), NULL, 10);
    fclose(file);
    return kibibytes * 1024;
}

uint64_t usable_memory(void)
{
    const uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t limit = cgroup_memory_limit(CGROUP_MEMBERSHIP, CGROUP_MOUNT);
    return limit < machine ? limit : machine;
}
