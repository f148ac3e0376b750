/* The definitions of the curves. They are copied from each curve's specification and never from
 * arith/, so that the reference stays an independent check. */
#include "reference/curves.h"

#include "plugin/common/checks.h"

#include <pthread.h>
#include <splug.h>

/* G1 is y^2 = x^3 + b over Fq. G2 is y^2 = x^3 + b' over Fq[u] / (u^2 + k), where b' is b / (xi +
 * u) if `twist_divides`, and b * (xi + u) otherwise. */
typedef struct definition {
    const char *q, *r;
    unsigned b, k, xi;
    bool twist_divides;
} definition;

static const definition definitions[] = {
    [SPLUG_BN254] = {.q = "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
                     .r = "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
                     .b = 3,
                     .k = 1,
                     .xi = 9,
                     .twist_divides = true},
    [SPLUG_BLS12_381] = {.q = "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
                         .r = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
                         .b = 4,
                         .k = 1,
                         .xi = 1,
                         .twist_divides = false},
    [SPLUG_BLS12_377] = {.q = "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
                              "1ef3622fba094800170b5d44300000008508c00000000001",
                         .r = "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001",
                         .b = 1,
                         .k = 5,
                         .xi = 0,
                         .twist_divides = true},
};

enum { CURVE_SLOTS = sizeof definitions / sizeof *definitions };
_Static_assert(CURVE_SLOTS == LAST_CURVE + 1, "every curve needs a definition here");

static struct {
    field fr;
    group g1, g2;
} curves[CURVE_SLOTS];

static pthread_once_t curves_made = PTHREAD_ONCE_INIT;

static void make_curves(void)
{
    for (unsigned id = SPLUG_BN254; id < CURVE_SLOTS; id++) {
        const definition *d = &definitions[id];
        const field fr = prime_field(d->r), fq = prime_field(d->q);
        const field fq2 = quadratic_field(&fq, d->k);
        const element b = element_of(d->b), xi = {{{d->xi}}, {{1}}};
        const element twisted = d->twist_divides ? divide(&fq2, b, xi) : multiply(&fq2, b, xi);
        curves[id].fr = fr;
        curves[id].g1 = (group){fq, b, fr.modulus};
        curves[id].g2 = (group){fq2, twisted, fr.modulus};
    }
}

const field *scalar_field(uint32_t curve)
{
    pthread_once(&curves_made, make_curves);
    return &curves[curve].fr;
}

const group *group_of(uint32_t curve, uint32_t group_id)
{
    pthread_once(&curves_made, make_curves);
    return group_id == SPLUG_G1 ? &curves[curve].g1 : &curves[curve].g2;
}
