/* What plans need to know of a card. */
#ifndef PLUGIN_GPU_CARD_H
#define PLUGIN_GPU_CARD_H

#include <stdint.h>

typedef struct card_facts {
    uint32_t multiprocessors;
    uint32_t shared_bytes; /* The most dynamic shared memory that a block may ask for. */
    uint32_t window_bits;  /* 0, or the width that tests force on every MSM. */
} card_facts;

#endif
