/* Forces each window width in turn, on scalars whose signed digits carry as far as they can.
 *
 * Usage: test_cuda_windows PLUGIN WIDEST CURVES */
#include "tests/gpu/rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { NARROWEST = 4, PATTERNS = 5, SCALARS = 2 * (PATTERNS + 2) };

/* Repeats `digit` in every window, up to two bits short of r, so that it is not folded. */
static void repeat_digit(const arith_field *fr, uint64_t *scalar, uint32_t digit, uint32_t width)
{
    field_set_zero(fr, scalar);
    for (uint32_t bit = 0; bit < fr->prime.bits - 2; bit++)
        scalar[bit / 64] |= (uint64_t)(digit >> bit % width & 1) << bit % 64;
}

static void make_scalars(const arith_field *fr, uint32_t width, plain_scalar *scalars)
{
    const uint32_t half = 1u << (width - 1);
    const uint32_t digits[PATTERNS] = {1, half - 1, half, half + 1, 2 * half - 1};
    for (size_t i = 0; i < PATTERNS; i++)
        repeat_digit(fr, scalars[i], digits[i], width);

    /* (r - 1) / 2 is the largest magnitude of all; and a carry through every window. */
    const uint64_t *r = fr->prime.modulus;
    for (size_t k = 0; k < SCALAR_LIMBS; k++) {
        scalars[PATTERNS][k] = r[k] >> 1 | (k + 1 < SCALAR_LIMBS ? r[k + 1] << 63 : 0);
        scalars[PATTERNS + 1][k] = k + 1 < SCALAR_LIMBS ? UINT64_MAX : (r[k] >> 1) - 1;
    }
    for (size_t i = 0; i < SCALARS / 2; i++)
        field_neg(fr, scalars[SCALARS / 2 + i], scalars[i]);
}

static void try_width(rig *r, uint32_t curve, uint32_t width)
{
    plain_scalar scalars[SCALARS];
    make_scalars(&arith_curve_get(curve)->fr, width, scalars);
    splug_vector *vector = rig_vector(r, curve, scalars, SCALARS);
    for (uint32_t group = SPLUG_G1; group <= SPLUG_G2; group++)
        for (uint32_t flags = 0; flags <= SPLUG_LOAD_OFTEN; flags += SPLUG_LOAD_OFTEN) {
            known_bases bases = known_load(r, curve, group, SCALARS, flags);
            rig_require(r, known_sum(r, &bases, vector, scalars, SCALARS));
            known_free(r, &bases);
        }
    r->table->vector_free(vector);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    const uint32_t widest = (uint32_t)strtoul(argv[2], NULL, 10);
    const uint32_t curves = (uint32_t)strtoul(argv[3], NULL, 10);

    /* It keeps the card open from one width's context to the next. */
    rig first;
    rig_open(&first, argv[1], 0);
    for (uint32_t width = NARROWEST; width <= widest; width++) {
        char text[16];
        snprintf(text, sizeof text, "%u", width);
        setenv("SNARKPLUG_WINDOW_BITS", text, 1);
        rig r;
        rig_open(&r, argv[1], 0);
        for (uint32_t curve = 1; curve <= curves; curve++)
            try_width(&r, curve, width);
        rig_close(&r);
    }
    rig_close(&first);
    printf("windows of %d to %u bits are right on %u curves\n", NARROWEST, widest, curves);
    return 0;
}
