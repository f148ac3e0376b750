/* The operations of the group FFT, in the form that its kernels take.
 *
 * A step is one operation on one tile. A round is that operation on all the tiles of a batch, which
 * one kernel does. The symbols are those at the top of worker.c. */
#ifndef PLUGIN_GPU_GROUP_FFT_STEPS_H
#define PLUGIN_GPU_GROUP_FFT_STEPS_H

#include "plugin/gpu/card.h"
#include "plugin/gpu/group_fft/batch.h"

typedef enum fft_operation {
    /* Affine to Jacobian, with the rows in bit-reversed order. In the pass of checks it also tests
     * that each point is on the curve. */
    STEP_LOAD,
    STEP_SUBGROUP, /* Tests that each point is in the subgroup, where the curve has other points. */

    /* Stage s pairs the rows u and v that lie 2^s apart. With j the number of u's row modulo 2^s,
     * its twiddle is t = w^(j n / 2^(s + 1)). */
    STEP_STAGE_TWIDDLES, /* v = t v */
    STEP_BUTTERFLIES,    /* (u, v) = (u + v, u - v) */

    STEP_PASS_TWIDDLES, /* Row k1 of column c is multiplied by w^(c k1), and 1/n if inverse. */

    /* These join two cosets. In the second pass they act on forward transforms, as written here. In
     * the first pass they act on inverse ones, and divide or subtract instead. */
    STEP_SHIFT_B,    /* b[k] = g^k b[k] */
    STEP_ADD_B_TO_A, /* a[k] = a[k] + b[k] */
    STEP_SCALE_B,    /* b[k] = (g^m - 1) b[k] */
    STEP_ADD_A_TO_B, /* b[k] = b[k] + a[k] */

    STEP_STORE /* Jacobian to affine, and transposed in the first pass. */
} fft_operation;

typedef enum fft_kernel { FFT_LOAD, FFT_MULTIPLY, FFT_COMBINE, FFT_STORE, FFT_KERNELS } fft_kernel;

typedef struct fft_round {
    fft_kernel kernel;
    uint32_t thread_blocks; /* May be 0. */
} fft_round;

/* The stages of the batch's longest column. Tiles with shorter ones sit the last stages out. */
uint32_t stage_count(const fft_batch *batch);

/* Fills the steps of `args`. Only the two operations of a stage read `stage`. */
fft_round plan_round(const card_facts *card, const fft_batch *batch, fft_operation operation,
                     uint32_t stage, fft_args *args);

/* About how many products the batch takes, in units that are alike for all groups. */
uint64_t batch_cost(const fft_batch *batch);

#endif
