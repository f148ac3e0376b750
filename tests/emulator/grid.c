/* A fiber runs one thread after another until one of them reaches a barrier. Only then does the
 * next thread need a fiber of its own, so a kernel without barriers switches stacks once a block.
 */
#include "tests/emulator/grid.h"

#include "support/clock.h"
#include "tests/emulator/call.h"
#include "tests/emulator/fiber.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const launch *work;
    emulator_thread *current;
    emulator_index threads[MAX_BLOCK_THREADS]; /* In the order in which they start. */
    unsigned thread_count, started;
    fiber scheduler;
    fiber waiting[MAX_BLOCK_THREADS];
    unsigned waiting_count;
    int barrier_line, votes, last_votes;
} block;

static void fail(const char *text, const char *file, int line)
{
    const emulator_thread *at = block.current;
    emulator_abort("%s:%d: %s fails in %s, block (%u, %u), thread %u", file, line, text,
                   block.work->kernel->name, at->block.x, at->block.y, at->thread.x);
}

static int barrier(int vote, int line)
{
    if (block.waiting_count > 0 && line != block.barrier_line)
        emulator_abort("threads of %s wait at different barriers, on lines %d and %d",
                       block.work->kernel->name, block.barrier_line, line);
    block.barrier_line = line;
    block.votes += vote != 0;
    const emulator_index self = block.current->thread;
    fiber_switch(&block.waiting[block.waiting_count++], block.scheduler);
    block.current->thread = self;
    return block.last_votes;
}

static void run_threads(void)
{
    while (block.started < block.thread_count) {
        block.current->thread = block.threads[block.started++];
        block.work->kernel->run(block.work->argument);
    }
    fiber ended;
    fiber_switch(&ended, block.scheduler);
}

/* A thread that has returned counts as having arrived, as on a card. */
static void pass_barrier(void)
{
    fiber ready[MAX_BLOCK_THREADS];
    unsigned count = block.waiting_count;
    memcpy(ready, block.waiting, count * sizeof ready[0]);
    block.last_votes = block.votes;
    block.votes = 0;
    block.waiting_count = 0;
    for (; count > 0; count--) {
        const unsigned chosen = random_below(count);
        fiber_switch(&block.scheduler, ready[chosen]);
        ready[chosen] = ready[count - 1];
    }
}

static void run_block(void)
{
    for (unsigned i = block.thread_count; i > 1; i--) {
        const unsigned chosen = random_below(i);
        const emulator_index moved = block.threads[chosen];
        block.threads[chosen] = block.threads[i - 1];
        block.threads[i - 1] = moved;
    }
    memset(block.current->shared, POISON, block.work->shared_bytes);
    block.started = 0;
    while (block.started < block.thread_count)
        fiber_switch(&block.scheduler, fiber_start(block.waiting_count, run_threads));
    while (block.waiting_count > 0)
        pass_barrier();
}

static uint64_t volume(emulator_index size)
{
    return (uint64_t)size.x * size.y * size.z;
}

static emulator_index index_in(emulator_index size, uint64_t i)
{
    return (emulator_index){(unsigned)(i % size.x), (unsigned)(i / size.x % size.y),
                            (unsigned)(i / size.x / size.y)};
}

void grid_run(const launch *work)
{
    const uint64_t start = clock_nanoseconds(), blocks = volume(work->grid_size);
    block.work = work;
    block.current = work->kernel->current;
    *block.current = (emulator_thread){.block_size = work->block_size,
                                       .grid_size = work->grid_size,
                                       .shared = must_allocate(work->shared_bytes),
                                       .barrier = barrier,
                                       .fail = fail};
    block.thread_count = (unsigned)volume(work->block_size);
    for (unsigned i = 0; i < block.thread_count; i++)
        block.threads[i] = index_in(work->block_size, i);

    const uint64_t step = random_below(2) ? 1 : blocks - 1;
    for (uint64_t i = 0, at = random_below(UINT32_MAX); i < blocks; i++) {
        at = (at + step) % blocks;
        block.current->block = index_in(work->grid_size, at);
        run_block();
    }
    free(block.current->shared);
    if (controls.trace)
        fprintf(stderr, "emulator: %s<<<(%u, %u), %u, %u>>> %.3f ms\n", work->kernel->name,
                work->grid_size.x, work->grid_size.y, block.thread_count, work->shared_bytes,
                (double)(clock_nanoseconds() - start) * 1e-6);
}
