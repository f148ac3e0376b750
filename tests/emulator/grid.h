/* Runs a kernel's blocks, and each block's threads, one after another in a varying order. */
#ifndef TESTS_EMULATOR_GRID_H
#define TESTS_EMULATOR_GRID_H

#include "tests/emulator/unit.h"

enum { MAX_BLOCK_THREADS = 1024, MAX_ARGUMENT_BYTES = 4096 };

typedef struct launch {
    const emulator_kernel *kernel;
    emulator_index grid_size, block_size;
    unsigned shared_bytes;
    _Alignas(16) unsigned char argument[MAX_ARGUMENT_BYTES]; /* Cut to the kernel's size. */
} launch;

void grid_run(const launch *work);

#endif
