/* Finding ROCm's libraries. */
#ifndef PLUGIN_GPU_HIP_LIBRARIES_H
#define PLUGIN_GPU_HIP_LIBRARIES_H

enum { OLDEST_ROCM = 6, NEWEST_ROCM = 7 };

/* Opens `name`.so.N for good, for the newest major version N up to `newest` in the first place that
 * has one, and sets `major` to N. A copy that the process has open already comes before all others.
 * NULL where there is none. */
void *rocm_library_open(const char *name, int newest, int *major);

#endif
