/* The entry `gather`: one launch, with blocks for each class of rows. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/matrix.h"

static splug_status gather(gpu_call *call, const void *data)
{
    const splug_gather_args *args = data;
    const gpu_matrix *matrix = (const gpu_matrix *)args->matrix;
    launcher stages;
    TRY(stages_launcher(call, args->matrix->curve, &stages));
    gather_args product = {.row_starts = matrix->row_starts,
                           .entries = matrix->entries,
                           .coefficients = matrix->coefficients,
                           .input = vector_address(args->input, 0),
                           .output = vector_address(args->output, 0)};
    grid shape = {.threads = GATHER_THREADS};
    for (unsigned kind = ROW_CLASSES; kind-- > 0;) {
        const row_class rows = row_classes[kind];
        product.classes[kind] =
            (gather_class){matrix->rows[kind], matrix->row_counts[kind], rows.longest,
                           rows.row_threads_log2, (uint32_t)shape.blocks};
        shape.blocks +=
            divide_up(matrix->row_counts[kind], GATHER_THREADS >> rows.row_threads_log2);
    }
    TRY(launch(&stages, "gather", shape, &product));
    TRY(vector_written(call, args->output));
    return end_stage(call, "gather");
}

splug_status backend_gather(splug_lane *lane, const splug_gather_args *args, splug_error *error)
{
    return run_on_lane(lane, gather, args, error);
}
