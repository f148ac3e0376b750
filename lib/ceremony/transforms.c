#include "lib/ceremony/transforms.h"

#include "arith/point.h"
#include "lib/formats/domain.h"

#include <inttypes.h>

/* What one scalar multiplication in BN254's G1 costs the CPU plugin, roughly. */
#define CORE_SECONDS_PER_COST 4e-5

typedef struct fft_jobs {
    const transform_order *order;
    splug_fft_job jobs[MAX_TRANSFORMS];
    uint32_t types[MAX_TRANSFORMS];
    fft_domain domains[MAX_TRANSFORMS];
    size_t count;
    uint64_t cost;
    bool begun; /* Whether the plugin has reported any progress. */
} fft_jobs;

snarkplug_status check_ptau_point(const ptau *file, uint32_t type, uint64_t index,
                                  snarkplug_error *error)
{
    const arith_group *group = ptau_group(file, type);
    const point_verdict verdict =
        point_check_bytes(group, file->sections[type].data + index * group->point_bytes);
    if (verdict == POINT_VALID)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section %u (%s): point %" PRIu64 " %s", file->name,
                type, ptau_content(type), index, point_verdict_text(verdict));
}

static void add_job(fft_jobs *list, uint32_t type, uint32_t log2_size, uint8_t *output)
{
    const ptau *file = list->order->file;
    const bool two_cosets = log2_size > file->curve->two_adicity;
    fft_domain *domain = &list->domains[list->count];
    *domain = fft_domain_of(file->curve, log2_size - two_cosets);

    const uint64_t size = UINT64_C(1) << log2_size, points = ptau_points(file, type);
    list->jobs[list->count] = (splug_fft_job){
        .size = sizeof(splug_fft_job),
        .curve = file->curve->id,
        .group = ptau_group(file, type)->id,
        .input = file->sections[type].data,
        .input_count = size < points ? size : points,
        .output = output,
        .root = domain->root,
        .shift = two_cosets ? domain->shift : NULL,
        .log2_size = log2_size,
        .direction = SPLUG_INVERSE,
        .flags = log2_size == largest_transform(file, type) ? SPLUG_FFT_CHECK_POINTS : 0,
    };
    list->types[list->count++] = type;
}

static void list_jobs(fft_jobs *list, const transform_order *order)
{
    *list = (fft_jobs){.order = order};
    for (const transform_run *run = order->runs; run < order->runs + order->run_count; run++) {
        uint8_t *output = order->output + (run->offset - order->output_offset);
        for (uint32_t log2_size = run->first; log2_size <= run->last; log2_size++) {
            add_job(list, run->type, log2_size, output);
            output += (size_t)ptau_group(order->file, run->type)->point_bytes << log2_size;
        }
        list->cost += run->cost;
    }
}

static uint32_t relay_progress(void *user, uint64_t done, uint64_t total)
{
    fft_jobs *list = user;
    const progress_hook *hook = &list->order->progress;
    list->begun |= done > 0;
    const uint64_t cost = total ? (uint64_t)((unsigned __int128)list->cost * done / total) : 0;
    return hook->report(hook->user, cost, list->cost);
}

/* The host judges a refused point again: for the reason, and so that a faulty card is not taken
 * for a damaged file. */
static snarkplug_status explain_refusal(const fft_jobs *list, device *d, const splug_error *cause,
                                        snarkplug_error *error)
{
    TRY(check_ptau_point(list->order->file, list->types[cause->item], cause->index, error));
    error_set(error, "%s: the device refused a valid point", d->table->name);
    device_condemn(d, error->text);
    return SNARKPLUG_DEVICE_FAILED;
}

static snarkplug_status run_on(fft_jobs *list, device *d, snarkplug_error *error)
{
    TRY(device_check(d, error));
    splug_error cause;
    splug_lane *lane = NULL;
    TRY(device_status(d, d->table->lane_create(d->context, &lane, &cause), &cause, error));
    const splug_group_fft_args args = {.size = sizeof args,
                                       .jobs = list->jobs,
                                       .job_count = list->count,
                                       .progress = relay_progress,
                                       .progress_user = list};
    const splug_status status = d->table->group_fft(lane, &args, &cause);
    d->table->lane_destroy(lane);
    if (status == SPLUG_BAD_ARGUMENT && cause.item < list->count &&
        cause.index < list->jobs[cause.item].input_count)
        return explain_refusal(list, d, &cause, error);
    return device_status(d, status, &cause, error);
}

snarkplug_status transforms_start(snarkplug_engine *engine, const ptau *file, device_group **group,
                                  snarkplug_error *error)
{
    ceremony_plan plan;
    plan_ceremony(&plan, file, 1);
    return engine_start(engine, (double)plan.cost * CORE_SECONDS_PER_COST, group, error);
}

snarkplug_status transforms_run(snarkplug_engine *engine, device_group *group, uint32_t index,
                                const transform_order *order, snarkplug_error *error)
{
    fft_jobs list;
    list_jobs(&list, order);
    for (;;) {
        const snarkplug_status status = run_on(&list, &group->devices[index % group->count], error);
        if (status == SNARKPLUG_OK)
            return SNARKPLUG_OK;
        TRY(engine_fall_back(engine, status, !list.begun, &group, error));
    }
}
