/* The kernels that finish an upload of scalars or bases: unpacking small scalars, converting to
 * and from Montgomery form, and finding the bases that are infinity. */
#ifndef KERNELS_UPLOAD_H
#define KERNELS_UPLOAD_H

enum { UPLOAD_THREADS = 256 };

/* Most wires of most circuits are small, so a scalar crosses the bus as a 32-bit tag. A tag
 * below TAG_WIDE is the value itself. Any other is TAG_WIDE plus an index into `wide`, an array
 * of whole scalars. */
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
