/* Gives a call's batches to its workers. */
#ifndef PLUGIN_GPU_GROUP_FFT_SCHEDULE_H
#define PLUGIN_GPU_GROUP_FFT_SCHEDULE_H

#include "plugin/gpu/group_fft/worker.h"

/* Returns when every batch is done, or all workers have stopped after a failure.
 * In: each of the plan's workers has its stream, event and memory, and the units are loaded. */
splug_status schedule_batches(gpu_call *call, const splug_group_fft_args *args,
                              const fft_plan *plan, const fft_worker *workers);

#endif
