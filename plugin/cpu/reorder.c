/* The bit-reversal permutation: each element is swapped with the one at its reversed index. */
#include "plugin/cpu/reorder.h"

#include <string.h>

/* A task swaps squares of 2^EDGE_BITS by 2^EDGE_BITS elements, which stay in the cache. */
enum { EDGE_BITS = 4, ELEMENTS_PER_TASK = 16384 };

typedef struct reorder_call {
    uint8_t *elements;
    uint32_t type;
    unsigned log2_size;
    size_t count;
} reorder_call;

static inline __attribute__((always_inline)) void swap_some(const reorder_call *call, size_t first,
                                                            size_t bytes)
{
    const unsigned edge = MIN(call->log2_size / 2, EDGE_BITS);
    for (size_t item = first; item < MIN(first + ELEMENTS_PER_TASK, call->count); item++) {
        const size_t index = spread_index(item, call->log2_size, edge);
        const size_t array = index >> call->log2_size << call->log2_size;
        const size_t partner = array + reverse_bits(index, call->log2_size);
        if (index >= partner)
            continue;
        uint8_t spare[SPLUG_SCALAR_BYTES];
        memcpy(spare, call->elements + index * bytes, bytes);
        memcpy(call->elements + index * bytes, call->elements + partner * bytes, bytes);
        memcpy(call->elements + partner * bytes, spare, bytes);
    }
}

static void reorder_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const reorder_call *call = argument;
    const size_t first = index * ELEMENTS_PER_TASK;
    if (call->type == SPLUG_WORDS_16)
        swap_some(call, first, sizeof(uint16_t));
    else if (call->type == SPLUG_WORDS_32)
        swap_some(call, first, sizeof(uint32_t));
    else if (call->type == SPLUG_WORDS_64)
        swap_some(call, first, sizeof(uint64_t));
    else
        swap_some(call, first, SPLUG_SCALAR_BYTES);
}

void reorder(cpu_context *context, void *elements, uint32_t type, unsigned log2_size, size_t batch)
{
    reorder_call call = {elements, type, log2_size, batch << log2_size};
    pool_run(context->pool, howmany(call.count, ELEMENTS_PER_TASK), reorder_part, &call);
}
