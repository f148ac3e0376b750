/* Loading units onto the card, and launching their kernels. */
#ifndef PLUGIN_GPU_LAUNCH_H
#define PLUGIN_GPU_LAUNCH_H

#include "plugin/gpu/call.h"

enum { MAX_UNITS_AT_ONCE = 8 };

/* Loads those of the units that the context lacks, compiling them side by side. Each has to agree
 * with the host's arithmetic before it is used. */
splug_status modules_load(gpu_call *call, const unit_id *ids, size_t count);
void modules_unload(gpu_context *context);

/* Where a unit's kernels are sent. */
typedef struct launcher {
    gpu_call *call;
    gpu_module module;
    gpu_stream stream;
    loaded_unit *unit; /* NULL for a module that the context does not keep. */
} launcher;

/* Loads the unit if it must. */
splug_status launcher_for(gpu_call *call, unit_id id, gpu_stream stream, launcher *result);

/* A thread for each of `count` things. */
static inline grid grid_over(uint64_t count, uint32_t threads)
{
    return (grid){divide_up(count, threads), threads, 0};
}

/* Queues the kernel `name`, whose one parameter is the struct at `args`. A grid of no blocks
 * launches nothing. In: `name` is a literal, here and below. */
splug_status launch(const launcher *target, const char *name, grid shape, const void *args);

/* How many blocks of that shape the whole card holds at once. */
splug_status resident_blocks(const launcher *target, const char *name, grid shape,
                             uint32_t *blocks);

#endif
