#include "support/processors.h"

#include "support/cgroup.h"
#include "support/pool.h"

#include <limits.h>
#include <sched.h>

static uint64_t folder_limit(const char *folder)
{
    long long quota[2];
    cgroup_read_numbers(folder, "cpu.max", quota);
    if (quota[0] <= 0) {
        long long period[2];
        cgroup_read_numbers(folder, "cpu.cfs_quota_us", quota);
        cgroup_read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    if (quota[0] <= 0 || quota[1] <= 0)
        return UINT64_MAX;
    return (uint64_t)(quota[0] - 1) / (uint64_t)quota[1] + 1;
}

unsigned cgroup_processor_limit(const char *membership, const char *mount)
{
    const uint64_t limit = cgroup_limit(membership, mount, "cpu", folder_limit);
    return limit < UINT_MAX ? (unsigned)limit : UINT_MAX;
}

unsigned usable_processors(void)
{
    cpu_set_t sets[8]; /* Room for the 8192 processors that Linux supports. */
    if (sched_getaffinity(0, sizeof sets, sets) != 0)
        return 1;
    const unsigned allowed = (unsigned)CPU_COUNT_S(sizeof sets, sets);
    const unsigned limit = cgroup_processor_limit(CGROUP_MEMBERSHIP, CGROUP_MOUNT);
    return limit < allowed ? limit : allowed;
}
