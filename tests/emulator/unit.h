/* What passes between the emulated driver and a unit that was compiled for the processor. Like the
 * kernels, it includes nothing. */
#ifndef TESTS_EMULATOR_UNIT_H
#define TESTS_EMULATOR_UNIT_H

/* An image is a text of this form: the compiler's major version, the architecture as the compiler
 * was given it, and the path of the unit's shared library. */
#define EMULATOR_IMAGE_FORMAT "emulated unit: %d %s %s"
#define EMULATOR_IMAGE_HEAD "emulated unit: %d %31s %n"

/* For each kernel, the library has a function with this before the kernel's name, which returns
 * its emulator_kernel. */
#define EMULATOR_KERNEL_PREFIX "emulator_kernel_"

typedef struct emulator_index {
    unsigned x, y, z;
} emulator_index;

/* The running thread's surroundings, which the driver keeps up to date. */
typedef struct emulator_thread {
    emulator_index thread, block, block_size, grid_size;
    void *shared;
    /* Waits for the block's other threads, and counts those whose vote was not zero. */
    int (*barrier)(int vote, int line);
    void (*fail)(const char *text, const char *file, int line);
} emulator_thread;

typedef struct emulator_kernel {
    const char *name;
    void (*run)(const void *argument);
    unsigned argument_bytes, max_threads;
    emulator_thread *current;
} emulator_kernel;

#endif
