/* Prints a curve's constants as C++ source. */
#include "plugin/gpu/units/prelude.h"

#include "arith/curve.h"

#include <stdio.h>
#include <stdlib.h>

/* Constants are function results, not arrays, so that they become immediates. */
static void print_constant(FILE *out, const char *name, const uint64_t *limbs, uint32_t count)
{
    fprintf(out, "    template <class T> static __forceinline__ T %s() { return {{", name);
    for (uint32_t i = 0; i < count; i++)
        fprintf(out, "%#xu, %#xu, ", (uint32_t)limbs[i], (uint32_t)(limbs[i] >> 32));
    fprintf(out, "}}; }\n");
}

static void print_prime(FILE *out, const char *name, const arith_prime *prime)
{
    fprintf(out,
            "struct %s_parameters {\n"
            "    static constexpr int limbs = %u, spare_bits = %u;\n"
            "    static constexpr unsigned negated_inverse = %#xu;\n",
            name, 2 * prime->limbs, 64 * prime->limbs - prime->bits, (uint32_t)prime->inverse);
    print_constant(out, "modulus", prime->modulus, prime->limbs);
    print_constant(out, "one", prime->one, prime->limbs);
    print_constant(out, "r_squared", prime->r_squared, prime->limbs);
    fprintf(out, "};\n");
}

char *prelude_text(uint32_t curve_id, uint32_t group)
{
    const arith_curve *curve = arith_curve_get(curve_id);
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    fprintf(out, "#define GROUP %u\n#define SCALAR_BITS %u\n#define FQ2_NON_RESIDUE %u\n", group,
            curve->fr.prime.bits, curve->fq2.minus_nonresidue);
    print_prime(out, "fr", &curve->fr.prime);
    print_prime(out, "fq", &curve->fq.prime);
    const int failed = ferror(out);
    if (fclose(out) != 0 || failed) {
        free(text);
        return NULL;
    }
    return text;
}
