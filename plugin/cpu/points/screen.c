/* The array is cut into equal spans, each with rounds of its own. A task is one round of one span,
 * or that span's test of range and curve. */
#include "plugin/cpu/points/screen.h"

#include "plugin/common/first_fault.h"
#include "plugin/cpu/msm/buckets.h"
#include "plugin/cpu/points/check.h"

#include <string.h>
#include <sys/random.h>

enum {
    SECURITY_BITS = 128,
    /* More buckets make fewer rounds. With this many points for each, testing the sums is about a
     * sixth of a round. */
    POINTS_PER_BUCKET = 512,
    MOST_SPAN = 1 << 18, /* The rounds read a span again and again, so it should stay in memory. */
    CHOICES_AT_ONCE = 2048
};

typedef struct screen_call {
    const arith_group *group;
    const point_kernels *kernels;
    size_t batch;
    const uint8_t *points;
    uint64_t count, spans;
    unsigned log2_buckets, rounds;
    workspace *space;
    cpu_progress *progress;
    first_fault doubted; /* The start of the first span that did not pass. */
} screen_call;

typedef struct screen_worker {
    bucket_set buckets;
    uint8_t *sums;
    point_batch batch;
} screen_worker;

static size_t lay_out(const screen_call *call, screen_worker *w, arena a)
{
    const size_t buckets = (size_t)1 << call->log2_buckets;
    w->sums = arena_take(&a, buckets, call->group->point_bytes);
    a.used = batch_lay_out(&w->batch, a, call->kernels, call->group, buckets);
    return buckets_lay_out(&w->buckets, a, call->kernels, call->group, call->log2_buckets,
                           call->batch);
}

static bool round_passes(const screen_call *call, const uint8_t *points, size_t count,
                         unsigned worker)
{
    const size_t buckets = (size_t)1 << call->log2_buckets, bytes = call->group->point_bytes;
    screen_worker w;
    lay_out(call, &w, worker_arena(call->space, worker));
    for (size_t first = 0; first < count; first += CHOICES_AT_ONCE) {
        uint16_t choices[CHOICES_AT_ONCE];
        if (getrandom(choices, sizeof choices, GRND_NONBLOCK) != (ssize_t)sizeof choices ||
            !progress_advance(call->progress, worker, 0))
            return false;
        for (size_t i = first; i < MIN(first + CHOICES_AT_ONCE, count); i++)
            buckets_add(&w.buckets, choices[i - first] % buckets,
                        (point_ref)(points + i * bytes) << 1);
    }
    while (w.buckets.pending_count > 0)
        buckets_flush(&w.buckets);
    memset(w.sums, 0, buckets * bytes);
    for (size_t i = 0; i < buckets; i++)
        if (w.buckets.contents[i])
            memcpy(w.sums + i * bytes, (const uint8_t *)(w.buckets.contents[i] >> 1), bytes);
    return batch_first_bad(&w.batch, w.sums, buckets) == buckets;
}

static void screen_task(void *argument, size_t index, unsigned worker)
{
    screen_call *call = argument;
    const uint64_t tasks = call->rounds + 1, span = index / tasks, task = index % tasks;
    const uint64_t first = call->count * span / call->spans;
    const size_t count = call->count * (span + 1) / call->spans - first;
    const uint8_t *points = call->points + first * call->group->point_bytes;
    if (first >= call->doubted)
        return;
    const bool passes = task == 0 ? count_on_curve(call->group, points, count) == count
                                  : round_passes(call, points, count, worker);
    if (!passes || !progress_advance(call->progress, worker,
                                     count * (task + 1) / tasks - count * task / tasks))
        note_fault(&call->doubted, first);
}

uint64_t screen_points(cpu_context *context, const arith_group *group, const uint8_t *points,
                       uint64_t count, cpu_progress *progress)
{
    screen_call call = {.group = group,
                        .kernels = point_kernels_of(context->kernels, group),
                        .batch = batch_of(context->kernels, group),
                        .points = points,
                        .count = count,
                        .spans = howmany(count, MOST_SPAN),
                        .progress = progress,
                        .doubted = count};
    call.log2_buckets = 63 - (unsigned)__builtin_clzll(count / call.spans / POINTS_PER_BUCKET);
    call.rounds = howmany(SECURITY_BITS, call.log2_buckets);
    const size_t tasks = call.spans * (call.rounds + 1);
    splug_error unused;
    if (workspace_acquire(context, 0, lay_out(&call, &(screen_worker){0}, (arena){0}), tasks,
                          &call.space, &unused) != SPLUG_OK)
        return 0;
    workspace_run(context, call.space, tasks, screen_task, &call);
    workspace_release(context, call.space);
    return call.doubted;
}
