/* A plugin named "cuda" that computes with the CPU plugin, shows three devices, and fails as a test
 * tells it to. The test links to it, and so shares these controls with the host's copy. */
#ifndef TESTS_LIBRARY_FAULTY_PLUGIN_H
#define TESTS_LIBRARY_FAULTY_PLUGIN_H

#include <splug.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { FAULTY_DEVICES = 3, FAULTY_LANES = 3 };

typedef struct faulty_device {
    atomic_bool lost;
    atomic_int wrong_sums; /* How many more calls of msm give a wrong point of the subgroup. */
    atomic_int msm_calls;
    atomic_uint_fast64_t points_loaded;
} faulty_device;

typedef struct faulty_controls {
    faulty_device devices[FAULTY_DEVICES];
    splug_status init_status, load_status, msm_status;
    atomic_int init_calls;
    atomic_int vectors;
    atomic_int vector_limit; /* Past it, memory runs out. 0 for none. */
    atomic_int lanes_destroyed;
    bool wrong_sums_vary;     /* Every second wrong sum is infinity. */
    void (*before_msm)(void); /* These two may be NULL. */
    void (*before_lane_destroy)(void);
} faulty_controls;

__attribute__((visibility("default"))) faulty_controls *faulty(void);

#endif
