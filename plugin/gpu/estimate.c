/* The extension "estimate": the plans' sizes, for a card as wide as any. */
#include "plugin/common/estimate.h"

#include "plugin/gpu/lane.h"
#include "plugin/gpu/msm/bases.h"

#include "kernels/gather.h"

static const card_facts wide_card = {.multiprocessors = 192,
                                     .shared_bytes = 63 * 1024,
                                     .warp_size = 32,
                                     .multiprocessor_shared_bytes = 64 * 1024};

/* Pages that the blocks of a key and of a lane leave partly unused. */
#define ROUNDING (16 * MEBIBYTE)

/* The workspace of one lane with no limit on it: that of every job at once. */
static uint64_t preferred_workspace(const splug_bases_args *load)
{
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < load->set_count; i++) {
        const splug_base_set *set = &load->sets[i];
        job_shape shape = {load->curve, set->group, .wave = wide_card.multiprocessors * 512};
        shape.pair_wave = set->group == SPLUG_G2 ? wide_card.multiprocessors * 256 : 0;
        bool first_of_job = true;
        for (uint64_t k = 0; k < load->set_count; k++)
            if (load->sets[k].job == set->job && load->sets[k].group == set->group) {
                first_of_job &= k >= i;
                shape.count += load->sets[k].count;
                shape.longest_term = larger(shape.longest_term, load->sets[k].count);
            }
        if (load->flags & SPLUG_LOAD_OFTEN)
            shape.table = table_for_set(&wide_card, load, i, 0);
        if (first_of_job && shape.count > 0)
            bytes += plan_job(&wide_card, &shape, UINT64_MAX).bytes;
    }
    return bytes;
}

splug_status backend_estimate(const splug_estimate_args *args, splug_estimate *result,
                              splug_error *error)
{
    (void)error;
    const splug_bases_args *load = args->bases;
    const uint64_t domain_bytes = (uint64_t)SPLUG_SCALAR_BYTES << args->log2_domain;
    const uint64_t vectors = args->lanes * (args->vector_scalars * SPLUG_SCALAR_BYTES + ROUNDING);

    /* The shape does not say how many coefficients repeat, so none is taken to. */
    const uint64_t matrices = args->matrix_rows * 2 * sizeof(uint32_t) +
                              args->matrix_entries * (sizeof(matrix_entry) + SPLUG_SCALAR_BYTES);
    result->least = matrices + vectors + 3 * domain_bytes;

    uint64_t bases = 0, largest = 0;
    for (uint64_t i = 0; i < load->set_count; i++) {
        const splug_bases set = {NULL, load->curve, load->sets[i].group, load->sets[i].count};
        bases += memory_charge(resident_bytes(&set));
        largest = larger(largest, set.count);
    }
    const uint64_t tables = load->flags & SPLUG_LOAD_OFTEN ? tables_bytes(&wide_card, load, 0) : 0;
    const uint64_t workspace = preferred_workspace(load) + ROUNDING;
    const uint64_t key = matrices + bases + tables;
    /* A derivative has one table of twiddles and two spare vectors in each lane. A quotient has two
     * and one, which is never more. */
    const uint64_t in_use =
        key + vectors + domain_bytes + args->lanes * (2 * domain_bytes + workspace);
    const uint64_t at_load = tables ? key + largest * RESERVE_PER_BASE : 0;
    result->preferred = larger(larger(in_use, workspace * WORKSPACE_FRACTION),
                               at_load + divide_up(at_load, WORKSPACE_FRACTION - 1));

    const uint64_t staging = STAGING_BUFFERS * (STAGING_BYTES + STAGING_BYTES / 8);
    result->host = args->lanes * staging + args->matrix_entries * sizeof(matrix_entry) +
                   (load->flags & SPLUG_LOAD_BORROW ? 0 : bases);
    return SPLUG_OK;
}
