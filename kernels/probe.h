/* Applies one field or curve operation to arrays of operands. It serves the ABI's `probe`, with
 * which tests compare the kernels' arithmetic with GMP's, one operation at a time. */
#ifndef KERNELS_PROBE_H
#define KERNELS_PROBE_H

enum { PROBE_THREADS = 64 };

/* The ABI's SPLUG_OP_ values. */
enum {
    PROBE_ADD = 1,
    PROBE_SUBTRACT,
    PROBE_NEGATE,
    PROBE_DOUBLE,
    PROBE_SUM_FOUR,
    PROBE_MULTIPLY,
    PROBE_SQUARE,
    PROBE_INVERT,
    PROBE_CROSS,
    PROBE_CONSTANTS
};

typedef struct probe_args {
    uint64_t operands[4]; /* 0 where unused. */
    uint64_t results;
    uint32_t operation;
    uint32_t count;
} probe_args;

#endif
