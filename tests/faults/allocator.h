/* Fails the Nth host allocation of the code that is linked with --wrap for it. */
#ifndef TESTS_FAULTS_ALLOCATOR_H
#define TESTS_FAULTS_ALLOCATOR_H

#include "tests/emulator/emulator.h"

/* Threads count as allocations. The counts change only while no library call is running. */
EMULATOR_EXPORT emulator_faults *allocator_faults(void);

#endif
