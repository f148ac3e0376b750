/* The extension "estimate". */
#include "plugin/common/estimate.h"

#include "plugin/common/backend.h"
#include "reference/sizes.h"

/* Covers the heads of a key's few vectors and matrices, whose number the arguments leave out. */
#define HEAD_BYTES 1024

splug_status backend_estimate(const splug_estimate_args *args, splug_estimate *result,
                              splug_error *error)
{
    (void)error;
    uint64_t key = matrix_bytes(args->matrix_entries) + HEAD_BYTES, longest = 0;
    for (uint64_t i = 0; i < args->bases->set_count; i++) {
        const splug_base_set *set = &args->bases->sets[i];
        key += bases_bytes(args->bases, set);
        longest = set->count > longest ? set->count : longest;
    }
    const uint64_t scalars = args->vector_scalars + (UINT64_C(1) << args->log2_domain);
    const uint64_t lane = sizeof(splug_lane) + scalars * SPLUG_SCALAR_BYTES +
                          msm_workspace_bytes(longest) + HEAD_BYTES;
    result->least = result->preferred = key + args->lanes * lane;
    return SPLUG_OK;
}
