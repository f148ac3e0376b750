/* What the extension "estimate" needs to know of the entry msm. */
#ifndef PLUGIN_CPU_MSM_MSM_H
#define PLUGIN_CPU_MSM_MSM_H

#include "plugin/cpu/context.h"

/* The workspace that the threads share, for jobs of that many terms and points in all. */
size_t msm_shared_bytes(uint64_t jobs, uint64_t terms, uint64_t points);

/* One worker's workspace for a job of `points` points. Where the fastest plan needs more than
 * `allowance`, this is the size of a slower plan that fits, or else of the smallest plan. */
size_t msm_worker_bytes(const path_kernels *kernels, const arith_group *group, uint64_t points,
                        unsigned threads, uint64_t allowance);

#endif
