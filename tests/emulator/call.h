/* What all the emulated driver's functions share. One lock covers each call, and all that runs. */
#ifndef TESTS_EMULATOR_CALL_H
#define TESTS_EMULATOR_CALL_H

#include "plugin/gpu/cuda/driver.h"
#include "tests/emulator/emulator.h"

enum {
    CU_INVALID_VALUE = 1,
    CU_NOT_INITIALIZED = 3,
    CU_NO_DEVICE = 100,
    CU_INVALID_DEVICE = 101,
    CU_INVALID_IMAGE = 200,
    CU_NO_BINARY_FOR_GPU = 209,
    CU_OPERATING_SYSTEM = 304,
    CU_NOT_FOUND = 500,
    CU_ILLEGAL_ADDRESS = 700
};

/* Fills memory that nothing has written yet. */
enum { POISON = 0xa5 };
enum { DEFAULT_SHARED_BYTES = 48 << 10, AMD_SHARED_BYTES = 64 << 10 };

typedef enum object_kind { MEMORY, PINNED, STREAM, EVENT, MODULE, OBJECT_KINDS } object_kind;

/* A device, and its primary context. */
struct cu_context_s {
    unsigned retained;
    uint64_t live[OBJECT_KINDS];
};

extern emulator_controls controls;
extern struct cu_context_s devices[EMULATOR_MAX_DEVICES];

/* The thread's device while it is in a function of HIP's, else NULL. */
cu_context hip_context(void);
bool hip_state_is_changed(void);

/* That device, else the top of the calling thread's stack of contexts, or NULL. */
cu_context current_context(void);

/* What a block may have on the emulated architecture, once its kernel has asked. */
int max_shared_bytes(void);

/* Starts the definition of a driver function, and holds it to the type that the plugin gives it. */
#define DRIVER(name, version)                                                                      \
    EMULATOR_EXPORT __typeof__(*cu.name) cu##name##version;                                        \
    cu_result cu##name##version

typedef enum call_kind {
    ANY_TIME,
    IN_CONTEXT, /* Needs a current context, and fails on a lost device. */
    ALLOCATING  /* The same, and its injected failure is "out of memory". */
} call_kind;

cu_result call_begin(const char *function, call_kind kind);
void call_end(const cu_result *fault);

/* Takes the lock until the function returns. `fault` is the failure that the call is to report. */
#define ENTER(kind)                                                                                \
    __attribute__((cleanup(call_end))) const cu_result fault = call_begin(__func__, kind)

/* The same, for a function that does nothing when it fails. */
#define ENTER_OR_FAIL(kind)                                                                        \
    ENTER(kind);                                                                                   \
    if (fault)                                                                                     \
    return fault

_Noreturn void emulator_abort(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : emulator_abort("%s needs %s", __func__, #condition))

/* Zeroed memory for the emulator's own use. */
void *must_allocate(size_t bytes);

/* A seeded number below `bound`. */
uint32_t random_below(uint32_t bound);

#endif
