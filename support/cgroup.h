/* Limits from Linux's control groups, of version 1 or 2. */
#ifndef SUPPORT_CGROUP_H
#define SUPPORT_CGROUP_H

#include <stdint.h>

#define CGROUP_MEMBERSHIP "/proc/self/cgroup"
#define CGROUP_MOUNT "/sys/fs/cgroup"

/* The limit that one group's folder sets, or UINT64_MAX. */
typedef uint64_t cgroup_reader(const char *folder);

/* The tightest limit over a process's groups for `controller`, and their ancestors. */
uint64_t cgroup_limit(const char *membership, const char *mount, const char *controller,
                      cgroup_reader *reader);

/* Reads the two numbers that start a file. A missing one, or a word such as "max", gives 0. */
void cgroup_read_numbers(const char *folder, const char *name, long long numbers[2]);

#endif
