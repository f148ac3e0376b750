/* A container's CPU limit. pool.h declares usable_processors, which applies it. */
#ifndef SUPPORT_PROCESSORS_H
#define SUPPORT_PROCESSORS_H

/* The tightest CPU quota of a process's control groups and their ancestors, in processors, rounded
 * up; UINT_MAX for none. `membership` is a file like /proc/self/cgroup, and `mount` a folder like
 * /sys/fs/cgroup, of version 1 or 2. */
unsigned cgroup_processor_limit(const char *membership, const char *mount);

#endif
