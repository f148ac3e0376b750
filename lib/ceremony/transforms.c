#include "lib/ceremony/transforms.h"

#include "lib/formats/domain.h"

/* What one scalar multiplication in BN254's G1 costs the CPU plugin, roughly. */
#define CORE_SECONDS_PER_COST 4e-5

/* The jobs of one group_fft call, with what they point to. */
typedef struct fft_jobs {
    const transform_args *args;
    splug_fft_job jobs[MAX_TRANSFORMS];
    uint32_t types[MAX_TRANSFORMS];
    fft_domain domains[MAX_TRANSFORMS];
    size_t count;
    uint64_t cost;
    bool begun; /* Whether the plugin has reported any progress. */
} fft_jobs;

/* With n = 2^level and w the root of order n, the Lagrange basis of the domain is
 *
 *     L_i(X) = (1/n) sum over j < n of w^(-ij) X^j,
 *
 * so the points L_i(tau) G are the inverse FFT of the points tau^j G. Section 2 is one point short
 * of its top level, and the plugin takes infinity for that one, as snarkjs does.
 *
 * Where the field has no root of order n, snarkjs takes the basis of the domain of size n/2
 * together with its coset. The job's `shift` asks the plugin for that. */
static void add_job(fft_jobs *list, uint32_t type, uint32_t level, uint8_t *output)
{
    const ptau *file = list->args->file;
    const bool two_cosets = level > file->curve->two_adicity;
    fft_domain *domain = &list->domains[list->count];
    *domain = fft_domain_of(file->curve, two_cosets ? level - 1 : level);

    const uint64_t n = UINT64_C(1) << level, points = ptau_points(file, type);
    list->jobs[list->count] = (splug_fft_job){
        .size = sizeof(splug_fft_job),
        .curve = file->curve->id,
        .group = ptau_group(file, type)->id,
        .input = file->sections[type].data,
        .input_count = n < points ? n : points,
        .output = output,
        .root = domain->root,
        .shift = two_cosets ? domain->shift : NULL,
        .log2_size = level,
        .direction = SPLUG_INVERSE,
        .flags = level == ptau_top_level(file, type) ? SPLUG_FFT_CHECK_POINTS : 0,
    };
    list->types[list->count++] = type;
}

static uint32_t relay_progress(void *user, uint64_t done, uint64_t total)
{
    fft_jobs *list = user;
    const progress_hook *hook = &list->args->progress;
    list->begun |= done > 0;
    const uint64_t cost = total ? (uint64_t)((unsigned __int128)list->cost * done / total) : 0;
    return hook->report ? hook->report(hook->user, cost, list->cost) : 0;
}

static snarkplug_status run_on_device(fft_jobs *list, device *d, snarkplug_error *error)
{
    device_lane *lane = NULL;
    TRY(lane_borrow(d, LANE_ORDINARY, &list->args->progress, &lane, error));
    const splug_group_fft_args args = {.size = sizeof args,
                                       .jobs = list->jobs,
                                       .job_count = list->count,
                                       .progress = relay_progress,
                                       .progress_user = list};
    splug_error cause;
    const splug_status answer = d->table->group_fft(lane->handle, &args, &cause);
    const snarkplug_status status = device_status(d, answer, &cause, error);
    /* The lane's workspace may now fill the card, so it is not kept for the next borrower. */
    lane_discard(d, lane, status);
    const bool point_refused = answer == SPLUG_BAD_ARGUMENT && cause.item < list->count &&
                               cause.index < list->jobs[cause.item].input_count;
    if (!point_refused)
        return status;

    /* The host judges the point again. That gives the reason, and keeps a faulty card from being
     * taken for a damaged file. */
    TRY(ptau_check_point(list->args->file, list->types[cause.item], cause.index, error));
    error_set(error, "%s: the device refused a valid point", d->table->name);
    device_condemn(d, error->text);
    return SNARKPLUG_DEVICE_FAILED;
}

snarkplug_status transforms_start(snarkplug_engine *engine, const ptau *file, device_group **group,
                                  snarkplug_error *error)
{
    preparation_plan plan;
    plan_preparation(&plan, file, 1);
    return engine_start(engine, (double)plan.cost * CORE_SECONDS_PER_COST, group, error);
}

snarkplug_status transforms_run(snarkplug_engine *engine, device_group *group, uint32_t index,
                                const transform_args *args, snarkplug_error *error)
{
    fft_jobs list = {.args = args};
    for (size_t i = 0; i < args->count; i++) {
        const level_range *range = &args->ranges[i];
        const uint64_t start = ptau_level_offset(args->file, range->type, range->first);
        for (uint32_t level = range->first; level <= range->last; level++) {
            const uint64_t offset = ptau_level_offset(args->file, range->type, level) - start;
            add_job(&list, range->type, level, args->outputs[i] + offset);
        }
        list.cost += range->cost;
    }
    for (;;) {
        device *d = &group->devices[index % group->count];
        const snarkplug_status status = run_on_device(&list, d, error);
        if (status == SNARKPLUG_OK)
            return SNARKPLUG_OK;
        TRY(engine_fall_back(engine, status, !list.begun, &group, error));
    }
}
