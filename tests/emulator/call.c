#include "tests/emulator/call.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

emulator_controls controls;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t number(const char *variable, uint64_t otherwise)
{
    const char *text = getenv(variable);
    if (!text || !*text)
        return otherwise;
    char *end = NULL;
    const uint64_t value = strtoull(text, &end, 0);
    if (*end)
        emulator_abort("%s is not a number", variable);
    return value;
}

static emulator_order order_named(const char *name)
{
    static const char *const names[] = {"mixed", "lazy", "eager"};
    for (emulator_order order = ORDER_MIXED; order <= ORDER_EAGER; order++)
        if (!name || strcmp(name, names[order]) == 0)
            return order;
    emulator_abort("EMULATOR_ORDER is not mixed, lazy or eager");
}

__attribute__((constructor)) static void read_variables(void)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    const char *amd = getenv("EMULATOR_AMD_ARCH");
    controls = (emulator_controls){
        .devices = visible && !*visible ? 0 : (int)number("EMULATOR_DEVICES", 1),
        .first_card = (int)number("EMULATOR_FIRST_CARD", 0),
        .nvrtc_minor = (int)number("EMULATOR_NVRTC_MINOR", 4),
        .architecture = (int)number("EMULATOR_ARCH", 90),
        .amd_architecture = amd ? amd : "gfx90a",
        .multiprocessors = (int)number("EMULATOR_MULTIPROCESSORS", 2),
        .driver_version = (int)number("EMULATOR_DRIVER", 13000),
        .memory = number("EMULATOR_MEMORY", 1 << 30),
        .taken = number("EMULATOR_TAKEN", 0),
        .integrated = number("EMULATOR_INTEGRATED", 0),
        .page_cache = number("EMULATOR_PAGE_CACHE", 0),
        .seed = number("EMULATOR_SEED", 1),
        .order = order_named(getenv("EMULATOR_ORDER")),
        .driver.fail_at = number("EMULATOR_FAIL_AT", 0),
        .nvrtc.fail_at = number("EMULATOR_NVRTC_FAIL_AT", 0),
        .lose_at = number("EMULATOR_LOSE_AT", 0),
        .lose_at_launch = number("EMULATOR_LOSE_AT_LAUNCH", 0),
        .loss_error = (int)number("EMULATOR_LOSS_ERROR", CU_ILLEGAL_ADDRESS),
        .broken = getenv("EMULATOR_BROKEN"),
        .broken_error = (int)number("EMULATOR_BROKEN_ERROR", CU_OUT_OF_MEMORY),
        .refused_version = (int)number("EMULATOR_REFUSE_NVRTC", 0),
        .trace = number("EMULATOR_TRACE", 0)};
    REQUIRE(controls.devices <= EMULATOR_MAX_DEVICES);
}

emulator_controls *emulator(void)
{
    return &controls;
}

/* ThreadSanitizer is to see nothing of a driver call. Otherwise the one lock would order all
 * threads, and hide the plugin's own races. */
#define ANNOTATION(name) extern void Annotate##name(const char *, int) __attribute__((weak))
ANNOTATION(IgnoreSyncBegin);
ANNOTATION(IgnoreSyncEnd);
ANNOTATION(IgnoreWritesBegin);
ANNOTATION(IgnoreWritesEnd);

static void take_lock(void)
{
    if (AnnotateIgnoreSyncBegin) {
        AnnotateIgnoreSyncBegin(__FILE__, __LINE__);
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    }
    pthread_mutex_lock(&lock);
}

static void drop_lock(void)
{
    pthread_mutex_unlock(&lock);
    if (AnnotateIgnoreSyncBegin) {
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
        AnnotateIgnoreSyncEnd(__FILE__, __LINE__);
    }
}

static bool is_due(emulator_faults *faults, const char *function)
{
    if (++faults->calls != faults->fail_at)
        return false;
    faults->failed = function;
    return true;
}

cu_result call_begin(const char *function, call_kind kind)
{
    take_lock();
    if (kind != ANY_TIME && !hip_context() && !(current_context() && current_context()->retained))
        emulator_abort("%s was called without a current context", function);
    const bool due = is_due(&controls.driver, function);
    controls.lost |= controls.driver.calls == controls.lose_at;
    if (controls.lost && kind != ANY_TIME)
        return controls.loss_error;
    if (controls.broken && strcmp(function, controls.broken) == 0)
        return controls.broken_error;
    if (due)
        return kind == ALLOCATING ? CU_OUT_OF_MEMORY : CU_OPERATING_SYSTEM;
    return CU_SUCCESS;
}

void call_end(const cu_result *fault)
{
    (void)fault;
    drop_lock();
}

bool emulator_nvrtc_fails(const char *function)
{
    take_lock();
    const bool due = is_due(&controls.nvrtc, function);
    drop_lock();
    return due;
}

uint64_t emulator_live_objects(void)
{
    take_lock();
    uint64_t count = 0;
    for (size_t i = 0; i < EMULATOR_MAX_DEVICES; i++) {
        count += devices[i].retained;
        for (object_kind kind = 0; kind < OBJECT_KINDS; kind++)
            count += devices[i].live[kind];
    }
    drop_lock();
    return count;
}

void emulator_abort(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("emulator: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    abort();
}

void *must_allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    REQUIRE(memory);
    return memory;
}

uint32_t random_below(uint32_t bound)
{
    controls.seed = controls.seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((controls.seed >> 32) * bound >> 32);
}
