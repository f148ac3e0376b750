/* The vendor's part of compile_units: how to learn what a unit's kernels use. */
#ifndef TESTS_RUNTIME_USAGE_H
#define TESTS_RUNTIME_USAGE_H

#include "plugin/gpu/units/compile.h"

typedef struct usage_facts {
    const char *architecture; /* The default. */
    const char *prefix;       /* Of an architecture's name, before what --arch gives. */
    const char *options;      /* That make the compiler tell. */
    const char *suffix;       /* Of a file of machine code. */
} usage_facts;

extern const usage_facts vendor_usage;

/* Prints each kernel's name, registers, and bytes spilled, of stack and of shared memory. False if
 * no card could run one of them. In: the job has compiled. */
bool print_usage(const compile_job *job);

#endif
