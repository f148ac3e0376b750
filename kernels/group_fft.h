/* The kernels of the group FFT: a Fourier transform whose elements are points, with the
 * butterfly (P, Q) -> (P + w Q, P - w Q) for a scalar twiddle w.
 *
 * The kernels know nothing of the transform's shape. They offer four operations on an array of
 * Jacobian points that stay in place, and the host builds the transform from those:
 *
 *     fft_load       affine points to Jacobian ones, with a check of range and curve
 *     fft_multiply   Q -> w Q, or a check of the subgroup
 *     fft_combine    (P, Q) -> (P + Q, P - Q), or just one of the two
 *     fft_store      Jacobian points back to affine ones
 *
 * A step is one operation on many items, each a point or a pair, and its forms say where those
 * lie. One launch does several steps side by side, one for each tile that the host has in
 * flight. */
#ifndef KERNELS_GROUP_FFT_H
#define KERNELS_GROUP_FFT_H

enum { FFT_MAX_STEPS = 24 /* What fits in 4 KB of kernel parameters. */ };

typedef enum fft_mode {
    FFT_PLAIN,
    FFT_CHECK,    /* fft_load and fft_multiply: report a bad point. */
    FFT_UNIFORM,  /* fft_multiply: neighbouring threads have the same scalar. */
    FFT_ADD,      /* fft_combine: the point becomes the sum with the other one, */
    FFT_SUBTRACT, /* or the difference, */
    FFT_BUTTERFLY /* or the sum, while the other one becomes the difference. */
} fft_mode;

/* A step's item number is split into the bit fields (row, block, column), with the column
 * lowest. A form maps each item to an index or an exponent:
 *
 *     first + row * per_row + block * per_block + column * (per_column + row * skew) */
typedef struct fft_form {
    uint32_t first;
    uint32_t per_row;
    uint32_t per_block;
    uint32_t per_column;
    uint32_t skew;
} fft_form;

typedef struct fft_step {
    uint32_t first_thread_block; /* Of those that the launch's steps take together. */
    uint32_t items;
    unsigned char column_bits;
    unsigned char block_bits;
    unsigned char reversed_bits; /* If not 0, `other` takes the row with that many bits reversed. */
    unsigned char mode;
    fft_form point; /* The item's Jacobian point. */
    fft_form other; /* Its affine point, its partner, or the exponent of its scalar. */
    /* The scalar is factor * base^exponent. The factor is plain, the base in Montgomery form. */
    uint32_t factor[8];
    uint32_t base[8];
} fft_step;

typedef struct fft_args {
    uint64_t points;
    uint64_t spare;              /* The affine points, or fft_multiply's scratch. */
    uint64_t first_bad;          /* A uint32_t, lowered to the position of each bad point. */
    uint32_t first_thread_block; /* A long list of steps takes several launches. */
    uint32_t step_count;
    group_constants constants;
    fft_step steps[FFT_MAX_STEPS];
} fft_args;

#endif
