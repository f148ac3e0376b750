/* What plans need to know of a card. Tests make up such facts, and so need no GPU. */
#ifndef PLUGIN_GPU_CARD_H
#define PLUGIN_GPU_CARD_H

#include <stdbool.h>
#include <stdint.h>

typedef struct card_facts {
    uint32_t multiprocessors;
    uint32_t shared_bytes; /* The most dynamic shared memory that a block may ask for. */
    uint32_t window_bits;  /* 0, or the width that tests force on every MSM. Not the vendor's. */
    uint32_t warp_size;    /* The threads that run in step: 32 or 64. */
    uint32_t multiprocessor_shared_bytes; /* For all the blocks on one multiprocessor together. */
    bool integrated;                      /* Its memory is the host's. */
} card_facts;

/* A vendor keeps this much back from `shared_bytes`, for the static arrays of the same kernel. */
enum { STATIC_SHARED_BYTES = 1024 };

#endif
