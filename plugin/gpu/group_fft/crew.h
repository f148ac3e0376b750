/* A thread for each worker takes a call's batches in order, while the caller reports progress. */
#ifndef PLUGIN_GPU_GROUP_FFT_CREW_H
#define PLUGIN_GPU_GROUP_FFT_CREW_H

#include "plugin/gpu/group_fft/worker.h"

/* In: each of the plan's workers has its stream, event and memory, and the units are loaded. */
splug_status run_crew(gpu_call *call, const splug_group_fft_args *args, const fft_plan *plan,
                      const fft_worker *workers);

#endif
