/* The entry `gather`: a launch for each class of rows. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/matrix.h"

#include "kernels/gather.h"

static splug_status gather(gpu_call *call, const void *data)
{
    const splug_gather_args *args = data;
    const gpu_matrix *matrix = (const gpu_matrix *)args->matrix;
    launcher stages;
    TRY(stages_launcher(call, args->matrix->curve, &stages));
    for (unsigned kind = 0; kind < ROW_CLASSES; kind++) {
        const gather_args rows = {.row_starts = matrix->row_starts,
                                  .entries = matrix->entries,
                                  .coefficients = matrix->coefficients,
                                  .rows = matrix->rows[kind],
                                  .input = vector_address(args->input, 0),
                                  .output = vector_address(args->output, 0),
                                  .row_count = matrix->row_counts[kind],
                                  .longest = row_classes[kind].longest,
                                  .row_threads_log2 = row_classes[kind].row_threads_log2};
        const uint64_t threads = (uint64_t)rows.row_count << rows.row_threads_log2;
        TRY(launch(&stages, "gather", grid_over(threads, GATHER_THREADS), &rows));
    }
    TRY(vector_written(call, args->output));
    return end_stage(call, "gather");
}

splug_status backend_gather(splug_lane *lane, const splug_gather_args *args, splug_error *error)
{
    return run_on_lane(lane, gather, args, error);
}
