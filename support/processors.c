#include "support/processors.h"

#include "support/pool.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads the two numbers that start a file. A missing one, or a word such as "max", gives 0. */
static void read_numbers(const char *folder, const char *name, long long numbers[2])
{
    char path[PATH_MAX + 32];
    char text[64] = "";
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(text, sizeof text, file))
            text[0] = '\0';
        (void)fclose(file);
    }
    char *rest;
    numbers[0] = strtoll(text, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static unsigned folder_limit(const char *folder)
{
    long long quota[2];
    read_numbers(folder, "cpu.max", quota);
    if (quota[0] <= 0) {
        long long period[2];
        read_numbers(folder, "cpu.cfs_quota_us", quota);
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    if (quota[0] <= 0 || quota[1] <= 0)
        return UINT_MAX;
    const long long processors = (quota[0] - 1) / quota[1] + 1;
    return processors < UINT_MAX ? (unsigned)processors : UINT_MAX;
}

/* Walks up to the mount itself, which is where a container sees its own group. */
static unsigned group_limit(const char *mount, const char *controller, char *group)
{
    unsigned limit = UINT_MAX;
    for (;;) {
        char folder[PATH_MAX];
        (void)snprintf(folder, sizeof folder, "%s%s%s", mount, controller, group);
        const unsigned own = folder_limit(folder);
        limit = own < limit ? own : limit;
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static bool lists_cpu(char *controllers)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

unsigned cgroup_processor_limit(const char *membership, const char *mount)
{
    unsigned limit = UINT_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return limit;
    char line[PATH_MAX / 2];
    while (fgets(line, sizeof line, file)) {
        /* A line is ID:CONTROLLERS:GROUP, with no controllers in version 2. */
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        (void)strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        const bool unified = controllers[0] == '\0';
        if (unified || lists_cpu(controllers)) {
            const unsigned own = group_limit(mount, unified ? "" : "/cpu", group);
            limit = own < limit ? own : limit;
        }
    }
    (void)fclose(file);
    return limit;
}

unsigned usable_processors(void)
{
    cpu_set_t sets[8]; /* Room for the 8192 processors that Linux supports. */
    if (sched_getaffinity(0, sizeof sets, sets) != 0)
        return 1;
    const unsigned allowed = (unsigned)CPU_COUNT_S(sizeof sets, sets);
    const unsigned limit = cgroup_processor_limit("/proc/self/cgroup", "/sys/fs/cgroup");
    return limit < allowed ? limit : allowed;
}
