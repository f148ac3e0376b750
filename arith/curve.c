/* The descriptors of the curves. At the first call, each curve's constants are copied once for
 * each path, and completed with the sizes, the pointers between the members and that path's
 * functions. */
#include "arith/curve.h"

#include "abi/splug.h"
#include "arith/constants.h"
#include "arith/kernels.h"

#include <pthread.h>

static pthread_once_t bound = PTHREAD_ONCE_INIT;
static arith_curve curves[ARITH_PATHS][ARITH_CURVES];
static arith_path chosen_path;

static void bind_field(arith_field *f, const arith_field *base, arith_path path)
{
    f->base = base;
    f->degree = f == base ? 1 : 2;
    f->words = f->degree * f->prime.limbs;
    f->bytes = 8 * f->words;
    f->kernels = field_kernels_for(f->prime.limbs, f->degree, path);
}

static void bind_group(arith_group *g, uint32_t id, const arith_curve *curve, const arith_field *f)
{
    g->id = id;
    g->curve = curve;
    g->field = f;
    g->point_bytes = 2 * f->bytes;
}

static void bind_curves(void)
{
    /* A bad setting costs nothing here; the CPU plugin reports it. */
    (void)arith_path_choose(&chosen_path);
    for (arith_path path = ARITH_PORTABLE; path < ARITH_PATHS; path++) {
        for (unsigned i = 0; i < ARITH_CURVES; i++) {
            arith_curve *curve = &curves[path][i];
            *curve = curve_constants[i];
            curve->path = path;
            curve->fq2.prime = curve->fq.prime;
            bind_field(&curve->fr, &curve->fr, path);
            bind_field(&curve->fq, &curve->fq, path);
            bind_field(&curve->fq2, &curve->fq, path);
            bind_group(&curve->g1, SPLUG_G1, curve, &curve->fq);
            bind_group(&curve->g2, SPLUG_G2, curve, &curve->fq2);
        }
    }
}

const arith_curve *arith_curve_on_path(uint32_t curve, arith_path path)
{
    pthread_once(&bound, bind_curves);
    return curve >= 1 && curve <= ARITH_CURVES ? &curves[path][curve - 1] : NULL;
}

const arith_curve *arith_curve_get(uint32_t curve)
{
    pthread_once(&bound, bind_curves);
    return arith_curve_on_path(curve, chosen_path);
}

const arith_group *arith_group_of(const arith_curve *curve, uint32_t group)
{
    if (!curve || (group != SPLUG_G1 && group != SPLUG_G2))
        return NULL;
    return group == SPLUG_G1 ? &curve->g1 : &curve->g2;
}

const arith_group *arith_group_get(uint32_t curve, uint32_t group)
{
    return arith_group_of(arith_curve_get(curve), group);
}
