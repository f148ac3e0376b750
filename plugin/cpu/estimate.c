/* The extension "estimate", for this machine's processors. */
#include "plugin/common/estimate.h"

#include "plugin/cpu/memory.h"
#include "plugin/cpu/msm/msm.h"
#include "plugin/cpu/transform.h"

/* SLACK_BYTES covers handles and the rounding of blocks. THREAD_BYTES is the stack that a thread
 * touches. */
enum { SLACK_BYTES = 4096, THREAD_BYTES = 128 << 10 };

static uint64_t key_bytes(const splug_estimate_args *args)
{
    const bool copies = !(args->bases->flags & SPLUG_LOAD_BORROW);
    uint64_t bytes = SLACK_BYTES + sizeof(uint32_t) * (args->matrix_rows + args->matrix_entries);
    if (!copies)
        return bytes;
    for (uint64_t i = 0; i < args->bases->set_count; i++) {
        const splug_base_set *set = &args->bases->sets[i];
        bytes += memory_footprint(set->count * SPLUG_POINT_BYTES(args->bases->curve, set->group));
    }
    return bytes + args->matrix_entries * SPLUG_SCALAR_BYTES;
}

static uint64_t points_in_job(const splug_bases_args *bases, uint32_t job)
{
    uint64_t points = 0;
    for (uint64_t i = 0; i < bases->set_count; i++)
        points += bases->sets[i].job == job ? bases->sets[i].count : 0;
    return points;
}

/* The quotient and the MSM use the same workspace, one after the other, so only the larger
 * counts. */
static uint64_t lane_bytes(const splug_estimate_args *args, const path_kernels *kernels,
                           unsigned threads, uint64_t allowance)
{
    const splug_bases_args *bases = args->bases;
    uint64_t points = 0;
    uint64_t worker_bytes = 0;
    for (uint64_t i = 0; i < bases->set_count; i++) {
        const splug_base_set *set = &bases->sets[i];
        const size_t bytes = msm_worker_bytes(kernels, arith_group_get(bases->curve, set->group),
                                              points_in_job(bases, set->job), threads, allowance);
        worker_bytes = MAX(worker_bytes, bytes);
        points += set->count;
    }
    const uint64_t sums =
        msm_shared_bytes(bases->set_count, bases->set_count, points) + threads * worker_bytes;
    const uint64_t quotient = transform_workspace_bytes(args->log2_domain, threads);
    return SLACK_BYTES + args->vector_scalars * SPLUG_SCALAR_BYTES + MAX(sums, quotient);
}

splug_status backend_estimate(const splug_estimate_args *args, splug_estimate *result,
                              splug_error *error)
{
    (void)error;
    arith_path path;
    arith_path_choose(&path);
    const path_kernels *kernels = kernels_of_path(path);
    const unsigned threads = usable_processors();
    result->least = key_bytes(args) + args->lanes * lane_bytes(args, kernels, 1, 0);
    result->preferred =
        key_bytes(args) + args->lanes * lane_bytes(args, kernels, threads, UINT64_MAX);
    result->host = (uint64_t)threads * THREAD_BYTES;
    return SPLUG_OK;
}
