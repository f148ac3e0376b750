#include "support/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cgroup_read_numbers(const char *folder, const char *name, long long numbers[2])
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

/* Walks up to the mount itself, which is where a container sees its own group. */
static uint64_t group_limit(const char *mount, const char *controller, char *group,
                            cgroup_reader *reader)
{
    uint64_t limit = UINT64_MAX;
    for (;;) {
        char folder[PATH_MAX];
        (void)snprintf(folder, sizeof folder, "%s/%s%s", mount, controller, group);
        const uint64_t own = reader(folder);
        limit = own < limit ? own : limit;
        char *slash = strrchr(group, '/');
        if (!slash)
            return limit;
        *slash = '\0';
    }
}

static bool lists(char *controllers, const char *controller)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), controller) == 0)
            return true;
    return false;
}

uint64_t cgroup_limit(const char *membership, const char *mount, const char *controller,
                      cgroup_reader *reader)
{
    uint64_t limit = UINT64_MAX;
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
        if (unified || lists(controllers, controller)) {
            const uint64_t own = group_limit(mount, unified ? "" : controller, group, reader);
            limit = own < limit ? own : limit;
        }
    }
    (void)fclose(file);
    return limit;
}
