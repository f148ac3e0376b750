/* Runs a tape's tasks: in order on one thread, or as they become ready on several.
 *
 * Each task has a count of the tasks that it still waits for. A thread claims the most urgent one
 * whose count is zero, and afterwards lowers the counts of its successors. */
#include "lib/witness/tape/tape.h"

#include "support/clock.h"

#include <sched.h>

#define CLAIMED UINT32_MAX

enum {
    /* A thread is woken only for this much work, about in nanoseconds. */
    COST_PER_THREAD = 200000,
    /* A helper that finds nothing ready for this long leaves, since the circuit is a chain and the
     * pool may have other work. The caller stays to the end. */
    IDLE_NANOSECONDS = 500000
};

typedef struct tape_job {
    const tape_workspace *workspace;
    const void *inputs;
    uint8_t *wires;
    atomic_bool declined;
} tape_job;

static bool run_task(const tape_job *job, uint32_t t)
{
    const tape_content *c = &job->workspace->tape->content;
    const tape_task *task = (const tape_task *)c->arrays[TAPE_TASKS] + t;
    const tape_task before = t > 0 ? task[-1] : (tape_task){0};
    const tape_instruction *instructions = c->arrays[TAPE_INSTRUCTIONS];
    const wire_run *runs = c->arrays[TAPE_RUNS];
    if (!tape_execute(job->workspace, instructions + before.instruction_end,
                      instructions + task->instruction_end, job->inputs))
        return false;
    if (task->run_end > before.run_end)
        tape_write_wires(job->workspace, runs + before.run_end, runs + task->run_end,
                         job->wires + (size_t)before.wire_end * WIRE_BYTES);
    return true;
}

/* Gives a place in the order of urgency, or `count` if nothing is ready. All the tasks before
 * `*first` have been claimed. */
static uint32_t claim_task(atomic_uint *waiting, uint32_t count, uint32_t *first)
{
    for (uint32_t i = *first; i < count; i++) {
        unsigned seen = atomic_load_explicit(&waiting[i], memory_order_relaxed);
        if (seen == 0 && atomic_compare_exchange_strong(&waiting[i], &seen, CLAIMED))
            return i;
        *first += seen == CLAIMED && i == *first;
    }
    return count;
}

static void run_ready_tasks(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    tape_job *job = argument;
    const witness_tape *tape = job->workspace->tape;
    const uint32_t count = tape->content.header.counts[TAPE_TASKS];
    const tape_task *tasks = tape->content.arrays[TAPE_TASKS];
    const uint32_t *successors = tape->content.arrays[TAPE_SUCCESSORS];
    atomic_uint *waiting = job->workspace->waiting;
    uint64_t idle_since = 0;
    for (uint32_t first = 0; first < count && !atomic_load(&job->declined);) {
        const uint32_t place = claim_task(waiting, count, &first);
        if (place == count) {
            idle_since = idle_since ? idle_since : clock_nanoseconds();
            if (index > 0 && clock_nanoseconds() - idle_since > IDLE_NANOSECONDS)
                return;
            sched_yield();
            continue;
        }
        idle_since = 0;
        const uint32_t t = tape->by_urgency[place];
        if (!run_task(job, t)) {
            atomic_store(&job->declined, true);
            return;
        }
        for (uint32_t i = t ? tasks[t - 1].successor_end : 0; i < tasks[t].successor_end; i++)
            atomic_fetch_sub(&waiting[tape->urgency_rank[successors[i]]], 1);
    }
}

tape_outcome tape_run(const witness_tape *tape, tape_workspace *workspace, thread_pool *pool,
                      const void *inputs, void *wires)
{
    const uint32_t count = tape->content.header.counts[TAPE_TASKS];
    const tape_task *tasks = tape->content.arrays[TAPE_TASKS];
    tape_job job = {workspace, inputs, wires, false};
    uint64_t cost = 0;
    for (uint32_t t = 0; t < count; t++)
        cost += tasks[t].cost;
    const uint64_t wanted = cost / COST_PER_THREAD, available = pool ? pool_threads(pool) : 1;
    if (wanted < 2 || available < 2) {
        for (uint32_t t = 0; t < count; t++)
            if (!run_task(&job, t))
                return TAPE_DECLINED;
        return TAPE_DONE;
    }
    for (uint32_t t = 0; t < count; t++)
        atomic_store_explicit(&workspace->waiting[tape->urgency_rank[t]], tape->predecessors[t],
                              memory_order_relaxed);
    pool_run(pool, wanted < available ? wanted : available, run_ready_tasks, &job);
    return atomic_load(&job.declined) ? TAPE_DECLINED : TAPE_DONE;
}
