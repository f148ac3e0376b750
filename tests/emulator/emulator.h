/* Stand-ins for libcuda.so.1, NVRTC, HIP's runtime and hipRTC, which run the kernels on the
 * processor.
 *
 * A program finds them through the library path: see `emulate` in Emulate.cmake. A misuse of the
 * driver, a failed CHECK in a kernel, or releasing a context that still owns something prints a
 * line and aborts. Each control starts from the variable named beside it. A test that links to
 * the target emulated_driver may change the controls while no driver call is running. */
#ifndef TESTS_EMULATOR_EMULATOR_H
#define TESTS_EMULATOR_EMULATOR_H

#include <stdbool.h>
#include <stdint.h>

#define EMULATOR_EXPORT __attribute__((visibility("default")))

enum { EMULATOR_MAX_DEVICES = 8 };

typedef enum emulator_order {
    ORDER_MIXED, /* As lazy, but now and then a stream runs ahead of the others. */
    ORDER_LAZY,  /* Work runs only when a wait needs it. */
    ORDER_EAGER  /* Work runs when it is queued. */
} emulator_order;

/* Numbers the calls of a library from 1, and fails one of them. */
typedef struct emulator_faults {
    uint64_t calls;     /* So far. */
    uint64_t fail_at;   /* 0 for none. */
    const char *failed; /* The function that was made to fail. */
} emulator_faults;

typedef struct emulator_controls {
    int devices;      /* EMULATOR_DEVICES: 1, or 0 where CUDA_VISIBLE_DEVICES is empty. */
    int first_card;   /* EMULATOR_FIRST_CARD: 0. Which card of the machine device 0 is. */
    int nvrtc_minor;  /* EMULATOR_NVRTC_MINOR: 4, of NVRTC 12. */
    int architecture; /* EMULATOR_ARCH: 90. */
    const char *amd_architecture; /* EMULATOR_AMD_ARCH: gfx90a, what the devices are to HIP. */
    int multiprocessors;          /* EMULATOR_MULTIPROCESSORS: 2. */
    int driver_version;           /* EMULATOR_DRIVER: 13000. */
    uint64_t memory;              /* EMULATOR_MEMORY: each device's bytes, 2^30. */
    uint64_t taken;               /* EMULATOR_TAKEN: the bytes of it that other processes hold. */
    bool integrated;              /* EMULATOR_INTEGRATED=1: the device's memory is the host's. */
    uint64_t page_cache; /* EMULATOR_PAGE_CACHE: bytes that can be had, but do not count as free. */
    uint64_t seed;       /* EMULATOR_SEED, of the order of streams, blocks and threads. */
    emulator_order order;    /* EMULATOR_ORDER: mixed, lazy or eager. */
    emulator_faults driver;  /* EMULATOR_FAIL_AT. A failed release still releases. */
    emulator_faults nvrtc;   /* EMULATOR_NVRTC_FAIL_AT, for hipRTC too. */
    uint64_t lose_at;        /* EMULATOR_LOSE_AT: the driver call that loses the devices. */
    uint64_t lose_at_launch; /* EMULATOR_LOSE_AT_LAUNCH: the same, counting only launches. */
    int loss_error;          /* EMULATOR_LOSS_ERROR: 700, what calls give from then on. */
    const char *broken;      /* EMULATOR_BROKEN: a driver function that always fails, or NULL. */
    int broken_error;        /* EMULATOR_BROKEN_ERROR: 2, what it gives. */
    int refused_version;     /* EMULATOR_REFUSE_NVRTC: a major version whose images do not load. */
    bool lost;               /* Queued work is dropped, and calls in a context fail. */
    bool trace;              /* EMULATOR_TRACE=1 prints each kernel that runs, and its time. */
    /* Sees device and pinned memory as it is freed, unless NULL. */
    void (*on_free)(const void *bytes, uint64_t size);
    /* Runs in every wait for a stream or the card, unless NULL. It must not call the driver. */
    void (*on_wait)(void);

    /* Counts, for reading. */
    uint64_t waits_for_busy_card; /* Waits for all streams, as in a free, that met queued work. */
    uint64_t launches, allocations;
    uint64_t in_use[EMULATOR_MAX_DEVICES], peak[EMULATOR_MAX_DEVICES]; /* Bytes. */
} emulator_controls;

EMULATOR_EXPORT emulator_controls *emulator(void);

/* Allocations, streams, events, modules and retained contexts that have not been given back. */
EMULATOR_EXPORT uint64_t emulator_live_objects(void);

/* Shows each live block of device and pinned memory. No driver call may be running. */
EMULATOR_EXPORT void emulator_visit_memory(void (*visit)(const void *bytes, uint64_t size));

/* Whether the calling thread has pushed more contexts than it has popped, or has left HIP
 * with another device than the first or with an error. */
EMULATOR_EXPORT bool emulator_context_is_current(void);

/* For the stand-in NVRTC: counts a call, and says whether it is to fail. */
EMULATOR_EXPORT bool emulator_nvrtc_fails(const char *function);

#endif
