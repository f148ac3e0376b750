/* Asks the processor which instructions it has, and reads the user's choice in SNARKPLUG_CPU. */
#include "arith/path.h"

#include <stdlib.h>
#include <strings.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

const char *arith_path_name(arith_path path)
{
    static const char *const names[ARITH_PATHS] = {"portable", "adx", "ifma"};
    return names[path];
}

static arith_path fastest_path(void)
{
#ifdef __x86_64__
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !(ebx & bit_ADX) || !(ebx & bit_BMI2))
        return ARITH_PORTABLE;
    /* Unlike cpuid alone, the builtin knows whether the kernel saves the vector registers. */
    __builtin_cpu_init();
    bool ifma = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return ifma ? ARITH_IFMA : ARITH_ADX;
#else
    return ARITH_PORTABLE;
#endif
}

bool arith_path_supported(arith_path path)
{
    return path <= fastest_path();
}

const char *arith_path_choose(arith_path *path)
{
    *path = fastest_path();
    const char *name = getenv("SNARKPLUG_CPU");
    if (!name || !*name || strcasecmp(name, "auto") == 0)
        return NULL;
    for (arith_path named = ARITH_PORTABLE; named < ARITH_PATHS; named++) {
        if (strcasecmp(name, arith_path_name(named)) != 0)
            continue;
        if (named > *path)
            return "SNARKPLUG_CPU names instructions that this processor lacks";
        *path = named;
        return NULL;
    }
    return "SNARKPLUG_CPU must be auto, portable, adx or ifma";
}
