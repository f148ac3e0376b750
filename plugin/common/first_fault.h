/* The first bad element of an array that many threads check. It starts as SPLUG_NO_INDEX. */
#ifndef PLUGIN_COMMON_FIRST_FAULT_H
#define PLUGIN_COMMON_FIRST_FAULT_H

#include <stdatomic.h>
#include <stdint.h>

typedef _Atomic uint64_t first_fault;

static inline void note_fault(first_fault *first, uint64_t index)
{
    uint64_t known = atomic_load(first);
    while (index < known && !atomic_compare_exchange_weak(first, &known, index))
        continue;
}

#endif
