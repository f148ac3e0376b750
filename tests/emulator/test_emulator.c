/* The emulator runs kernels as a card would, and shows the faults that it is there to show. */
#include "plugin/gpu/cuda/driver.h"
#include "plugin/gpu/units/compile.h"
#include "tests/emulator/emulator.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { THREADS = 96, BLOCKS = 6, WORDS = THREADS * BLOCKS, BYTES = WORDS * 4 };

#define OK(name, ...) assert_int_equal(cu.name(__VA_ARGS__), CU_SUCCESS)

static const char kernels[] =
    "struct args { unsigned *words; unsigned option; };\n"
    "extern __shared__ uint4 dynamic_shared[];\n"
    "#define KERNEL(name) extern \"C\" __global__ void __launch_bounds__((48 * 2), 1) name\n"
    "KERNEL(reverse)(const args a) {\n"
    "    unsigned *shared = (unsigned *)dynamic_shared, t = threadIdx.x;\n"
    "    unsigned first = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x;\n"
    "    shared[t] = first + t;\n"
    "    if (a.option) __syncthreads();\n"
    "    a.words[first + t] = shared[blockDim.x - 1 - t];\n"
    "}\n"
    "KERNEL(vote)(const args a) {\n"
    "    if (threadIdx.x >= 50) return;\n"
    "    atomicAdd(&a.words[0], __syncthreads_or(threadIdx.x == 7));\n"
    "    atomicAdd(&a.words[1], __syncthreads_or(threadIdx.x == 70));\n"
    "}\n"
    "KERNEL(stray)(const args a) {\n"
    "    a.words[a.option] = ((unsigned *)dynamic_shared)[a.option == 96 ? 96 : 0];\n"
    "}\n"
    "KERNEL(diverge)(const args a) {\n"
    "    if (threadIdx.x & 1) __syncthreads();\n"
    "    else __syncthreads();\n"
    "}\n";

static cu_context context;
static cu_module module;
static cu_stream one, other;
static cu_event event;
static cu_address device_words;
static uint32_t *words;

static int start(void **state)
{
    (void)state;
    splug_error error;
    gpu_compiler compiler;
    compile_job job = {.name = "test", .text = strdup(kernels)};
    assert_int_equal(driver_open(&error), SPLUG_OK);
    assert_int_equal(gpu_compiler_open(&(gpu_target){"sm_90", 13000}, &compiler, &error), SPLUG_OK);
    if (compile_all(&compiler, "", &job, 1, &error) != SPLUG_OK)
        fail_msg("%s", error.text);
    OK(DevicePrimaryCtxRetain, &context, 0);
    OK(CtxPushCurrent, context);
    OK(ModuleLoadData, &module, job.image.bytes);
    compile_job_release(&job);
    OK(StreamCreateWithPriority, &one, CU_STREAM_NON_BLOCKING, 0);
    OK(StreamCreateWithPriority, &other, CU_STREAM_NON_BLOCKING, 0);
    OK(EventCreate, &event, 0);
    OK(MemAlloc, &device_words, BYTES);
    OK(MemHostAlloc, (void **)&words, BYTES, 0);
    return 0;
}

static void run(const char *name, unsigned threads, uint32_t option)
{
    cu_function function;
    struct {
        uint32_t *words;
        uint32_t option;
    } args = {words, option};
    memset(words, 0, BYTES);
    OK(ModuleGetFunction, &function, module, name);
    OK(LaunchKernel, function, BLOCKS / 2, 2, 1, threads, 1, 1, THREADS * 4, one, (void *[]){&args},
       NULL);
    OK(StreamSynchronize, one);
}

static unsigned reversed_words(void)
{
    unsigned right = 0;
    for (uint32_t i = 0; i < WORDS; i++)
        right += words[i] == i / THREADS * THREADS + THREADS - 1 - i % THREADS;
    return right;
}

static void a_missing_barrier_shows(void **state)
{
    (void)state;
    run("reverse", THREADS, 1);
    assert_int_equal(reversed_words(), WORDS);
    run("reverse", THREADS, 0);
    assert_int_equal(reversed_words(), WORDS / 2);
}

static void votes_leave_out_threads_that_have_returned(void **state)
{
    (void)state;
    run("vote", THREADS, 0);
    assert_int_equal(words[0], 50 * BLOCKS);
    assert_int_equal(words[1], 0);
}

static uint32_t fill_then_copy(unsigned char value, bool ordered)
{
    OK(MemsetD8Async, device_words, value, BYTES, one);
    OK(EventRecord, event, one);
    if (ordered)
        OK(StreamWaitEvent, other, event, 0);
    OK(MemcpyDtoHAsync, words, device_words, BYTES, other);
    OK(StreamSynchronize, other);
    return words[0];
}

static void a_missing_dependency_shows(void **state)
{
    (void)state;
    emulator()->order = ORDER_LAZY;
    assert_int_equal(fill_then_copy(1, true), 0x01010101);
    assert_int_equal(fill_then_copy(2, false), 0x01010101);
}

static void only_pinned_memory_is_read_late(void **state)
{
    (void)state;
    emulator()->order = ORDER_LAZY;
    uint32_t ordinary = 1, arrived[2];
    words[0] = 1;
    OK(MemcpyHtoDAsync, device_words, &ordinary, 4, one);
    OK(MemcpyHtoDAsync, device_words + 4, words, 4, one);
    ordinary = words[0] = 2;
    OK(MemcpyDtoHAsync, arrived, device_words, 8, one);
    assert_int_equal(arrived[0], 1);
    assert_int_equal(arrived[1], 2);
}

static void calls_fail_on_demand(void **state)
{
    (void)state;
    emulator_controls *controls = emulator();
    cu_address address;
    assert_int_equal(cu.MemAlloc(&address, controls->memory), CU_OUT_OF_MEMORY);
    controls->driver.fail_at = controls->driver.calls + 2;
    OK(StreamSynchronize, one);
    assert_int_equal(cu.MemAlloc(&address, 1), CU_OUT_OF_MEMORY);
    OK(StreamSynchronize, one);
    controls->lose_at = controls->driver.calls + 1;
    splug_error error;
    for (int i = 0; i < 2; i++)
        assert_int_equal(CU(&error, StreamSynchronize, one), SPLUG_DEVICE_LOST);
    controls->lost = false;
}

static void commit_misuse(size_t which)
{
    if (which == 0)
        run("diverge", THREADS, 0);
    else if (which == 1)
        run("vote", THREADS + 1, 0);
    else if (which == 2)
        cu.MemsetD8Async(device_words + 1, 0, BYTES, one);
    else if (which == 3)
        cu.DevicePrimaryCtxRelease(0);
    else
        run("stray", 1, which == 4 ? WORDS : THREADS);
}

static void misuse_and_leaks_abort(void **state)
{
    (void)state;
    static const char *const expected[] = {
        "different barriers",          "up to 96 threads",    "is_device_range",
        "1 device allocations leaked",
#ifdef __SANITIZE_ADDRESS__
        "heap-buffer-overflow",        "heap-buffer-overflow"
#endif
    };
    for (size_t which = 0; which < sizeof expected / sizeof expected[0]; which++) {
        int ends[2], status = 0;
        assert_int_equal(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0) {
            dup2(ends[1], STDERR_FILENO);
            signal(SIGABRT, SIG_DFL);
            commit_misuse(which);
            _exit(0);
        }
        close(ends[1]);
        waitpid(child, &status, 0);
        char message[512] = "";
        assert_true(read(ends[0], message, sizeof message - 1) > 0);
        close(ends[0]);
        assert_int_not_equal(status, 0);
        assert_non_null(strstr(message, expected[which]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_barrier_shows),
        cmocka_unit_test(votes_leave_out_threads_that_have_returned),
        cmocka_unit_test(a_missing_dependency_shows),
        cmocka_unit_test(only_pinned_memory_is_read_late),
        cmocka_unit_test(calls_fail_on_demand),
        cmocka_unit_test(misuse_and_leaks_abort),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
