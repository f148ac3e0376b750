/* Bringing scalars and bases onto the card. */
#ifndef KERNELS_UPLOAD_H
#define KERNELS_UPLOAD_H

enum { UPLOAD_THREADS = 256 };

/* Most wires of most circuits are small, so a scalar travels as a 32-bit tag: below TAG_WIDE the
 * value itself, otherwise TAG_WIDE plus its place among the wide scalars. */
#define TAG_WIDE 0x80000000u

typedef struct unpack_args {
    uint64_t tags; /* In pinned host memory, like the next. */
    uint64_t wide;
    uint64_t output;
    uint32_t count;
} unpack_args;

/* output[i] = input[i] * factor / R, which converts between plain and Montgomery form. */
typedef struct scale_args {
    uint64_t input;
    uint64_t output;
    uint32_t factor[8];
    uint32_t count;
} scale_args;

/* Sets bit i % 32 of finite[i / 32] where point i is finite, and clears the others. */
typedef struct mark_finite_args {
    uint64_t points;
    uint64_t finite;
    uint32_t point_bytes;
    uint32_t count;
} mark_finite_args;

#endif
