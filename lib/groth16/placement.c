#include "lib/groth16/placement.h"

#include "lib/base/together.h"

#include <stdlib.h>

typedef struct loading {
    placement *placement;
    const row_index *rows;
} loading;

static snarkplug_status load_part(void *argument, size_t task, snarkplug_error *error)
{
    const loading *l = argument;
    return share_load_part(&l->placement->shares[task / PART_COUNT], task % PART_COUNT, l->rows,
                           error);
}

/* One part at a time needs the least scratch, and the bases go last since they can be streamed. */
static snarkplug_status load_sparingly(share *s, const row_index *rows, snarkplug_error *error)
{
    static const size_t parts[] = {PART_MATRIX_A, PART_MATRIX_B, PART_BASES};
    share_unload(s);
    lanes_trim(s->device);
    snarkplug_status status = SNARKPLUG_OK;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && status == SNARKPLUG_OK; i++)
        status = share_load_part(s, parts[i], rows, error);
    if (status == SNARKPLUG_OUT_OF_MEMORY)
        share_explain_shortage(s, error);
    return status;
}

static snarkplug_status load_shares(placement *p, const row_index *rows, snarkplug_error *error)
{
    if (p->split && !(p->runners = pool_create(p->count)))
        return FAIL_MEMORY(error);
    loading l = {p, rows};
    const snarkplug_status status = run_together(p->count * PART_COUNT, load_part, &l, error);
    if (status != SNARKPLUG_OUT_OF_MEMORY)
        return status;
    for (uint32_t i = 0; i < p->count; i++)
        TRY(load_sparingly(&p->shares[i], rows, error));
    return SNARKPLUG_OK;
}

snarkplug_status placement_create(const zkey *key, const row_index *rows, device_group *group,
                                  placement_plan plan, placement **made, snarkplug_error *error)
{
    device *sound[MAX_DEVICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->count; i++)
        if (device_check(&group->devices[i], error) == SNARKPLUG_OK)
            sound[count++] = &group->devices[i];
    if (count == 0)
        return SNARKPLUG_DEVICE_LOST;

    placement *p = calloc(1, sizeof *p + count * sizeof(share));
    if (!p)
        return FAIL_MEMORY(error);
    p->group = group;
    p->split = plan.split && count > 1;
    p->count = count;
    const uint32_t cuts = p->split ? count : 1;
    for (uint32_t i = 0; i < count; i++)
        p->shares[i] =
            share_plan(key, sound[i], plan.index * cuts + i % cuts, plan.count * cuts, plan.often);
    const snarkplug_status status = load_shares(p, rows, error);
    if (status == SNARKPLUG_OK)
        *made = p;
    else
        placement_free(p);
    return status;
}

void placement_free(placement *p)
{
    if (!p)
        return;
    for (uint32_t i = 0; i < p->count; i++)
        share_unload(&p->shares[i]);
    pool_destroy(p->runners);
    free(p);
}

bool placement_usable(const placement *p)
{
    uint32_t sound = 0;
    for (uint32_t i = 0; i < p->count; i++)
        sound += !p->shares[i].device->lost;
    return p->split ? sound == p->count : sound > 0;
}

static double busyness(device *d)
{
    const lane_load load = lanes_load(d);
    return d->lost ? INFINITY : (double)(load.lent + load.waiting) / load.limit;
}

void crew_choose(crew *c, placement *p)
{
    c->placement = p;
    c->shares = p->shares;
    c->count = p->split ? p->count : 1;
    if (c->count == p->count)
        return;
    /* Callers that arrive together see the same loads, so ties go round. */
    const unsigned turn = p->turn++;
    double least = INFINITY;
    for (uint32_t i = 0; i < p->count; i++) {
        const share *s = &p->shares[(turn + i) % p->count];
        const double busy = busyness(s->device);
        if (busy < least) {
            least = busy;
            c->shares = s;
        }
    }
}

typedef struct split_run {
    crew *crew;
    const share_job *job;
    pthread_mutex_t lock;
    _Atomic snarkplug_status status; /* The first failure, which stops the other shares. */
    snarkplug_error *error;
} split_run;

static uint32_t follow(void *user, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    return ((const split_run *)user)->status != SNARKPLUG_OK;
}

static uint32_t lead(void *user, uint64_t done, uint64_t total)
{
    const progress_hook *hook = &((const split_run *)user)->job->progress;
    return follow(user, done, total) || (hook->report && hook->report(hook->user, done, total));
}

static void run_share(void *argument, size_t i, unsigned worker)
{
    split_run *r = argument;
    share_job job = i == 0 ? *r->job : (share_job){.witness = r->job->witness};
    job.progress = (progress_hook){worker == 0 ? lead : follow, r};
    snarkplug_error error;
    const snarkplug_status status =
        share_sums(&r->crew->shares[i], &job, &r->crew->sums[i], &error);
    pthread_mutex_lock(&r->lock);
    if (status != SNARKPLUG_OK && r->status == SNARKPLUG_OK)
        r->status = FAIL(r->error, status, "%s", error.text);
    pthread_mutex_unlock(&r->lock);
}

snarkplug_status crew_run(crew *c, const share_job *job, snarkplug_error *error)
{
    if (c->count == 1)
        return share_sums(c->shares, job, c->sums, error);
    split_run r = {c, job, PTHREAD_MUTEX_INITIALIZER, SNARKPLUG_OK, error};
    pool_run(c->placement->runners, c->count, run_share, &r);
    return r.status;
}
