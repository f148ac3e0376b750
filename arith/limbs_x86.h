/* The x86-64 twins of the carry chains in arith/limbs.h, which states their contracts.
 *
 * Each statement is one chain. The compiler gives out the registers between them, so shifting an
 * accumulator by a limb costs nothing and a result can feed the next operation without a store. */
#ifndef ARITH_LIMBS_X86_H
#define ARITH_LIMBS_X86_H

#include "arith/limbs.h"

/* clang-format off */
#define X86_T4(c) [t0] c(t[0]), [t1] c(t[1]), [t2] c(t[2]), [t3] c(t[3])
#define X86_T6(c) X86_T4(c), [t4] c(t[4]), [t5] c(t[5])
#define X86_A4 [a0] "rm"(a[0]), [a1] "rm"(a[1]), [a2] "rm"(a[2]), [a3] "rm"(a[3])
#define X86_A6 X86_A4, [a4] "rm"(a[4]), [a5] "rm"(a[5])

#define X86_STEP(op, i) op " %[a" #i "], %[t" #i "]\n\t"
#define X86_CHAIN4(first, next) \
    X86_STEP(first, 0) X86_STEP(next, 1) X86_STEP(next, 2) X86_STEP(next, 3)
#define X86_CHAIN6(first, next) X86_CHAIN4(first, next) X86_STEP(next, 4) X86_STEP(next, 5)

/* Adds a[i] * rdx to limbs i and j = i + 1 of t. The low halves of a row carry through the
 * overflow flag (adox) and the high halves through the carry flag (adcx), so two chains run side
 * by side. */
#define X86_MULADD(i, j) \
    "mulx %[a" #i "], %[low], %[high]\n\t" \
    "adox %[low], %[t" #i "]\n\t" \
    "adcx %[high], %[t" #j "]\n\t"
#define X86_MULADD3 X86_MULADD(0, 1) X86_MULADD(1, 2) X86_MULADD(2, 3)
#define X86_MULADD5 X86_MULADD3 X86_MULADD(3, 4) X86_MULADD(4, 5)
#define X86_CLEAR(name) "xor %k[" #name "], %k[" #name "]\n\t"

/* The last product of a row whose top limb is new: its high half takes both carries. */
#define X86_MULADD_TOP(i) \
    "mulx %[a" #i "], %[low], %[high]\n\t" \
    "adox %[low], %[t" #i "]\n\t" \
    "adcx %[zero], %[high]\n\t" \
    "adox %[zero], %[high]"

#define X86_MUL(op, i, j) "mulx %[a" #i "], %[low], %[t" #j "]\n\t" op " %[low], %[t" #i "]\n\t"
#define X86_MUL4 \
    "mulx %[a0], %[t0], %[t1]\n\t" X86_MUL("add", 1, 2) X86_MUL("adc", 2, 3) X86_MUL("adc", 3, 4)

/* Linters do not see that the assembly writes through `t`. */
/* NOLINTBEGIN(readability-non-const-parameter) */

ARITH_INLINE void x86_add(unsigned n, uint64_t *t, const uint64_t *a)
{
    if (n == 4)
        __asm__(X86_CHAIN4("add", "adc") : X86_T4("+&r") : X86_A4 : "cc");
    else
        __asm__(X86_CHAIN6("add", "adc") : X86_T6("+&r") : X86_A6 : "cc");
}

ARITH_INLINE uint64_t x86_sub(unsigned n, uint64_t *t, const uint64_t *a)
{
    uint64_t mask = 0; /* Set first, because sbb waits for the register's last value. */
    if (n == 4)
        __asm__(X86_CHAIN4("sub", "sbb") "sbb %[mask], %[mask]"
                : X86_T4("+&r"), [mask] "+r"(mask) : X86_A4 : "cc");
    else
        __asm__(X86_CHAIN6("sub", "sbb") "sbb %[mask], %[mask]"
                : X86_T6("+&r"), [mask] "+r"(mask) : X86_A6 : "cc");
    return mask;
}

#define X86_KEPT4 [k0] "rm"(k[0]), [k1] "rm"(k[1]), [k2] "rm"(k[2]), [k3] "rm"(k[3])
#define X86_RESTORE(i) "cmovc %[k" #i "], %[t" #i "]\n\t"
#define X86_RESTORE4 X86_RESTORE(0) X86_RESTORE(1) X86_RESTORE(2) X86_RESTORE(3)

ARITH_INLINE void x86_reduce(unsigned n, uint64_t *t, const uint64_t *a)
{
    if (n == 4) {
        uint64_t k[4] = {t[0], t[1], t[2], t[3]};
        __asm__(X86_CHAIN4("sub", "sbb") X86_RESTORE4
                : X86_T4("+&r") : X86_A4, X86_KEPT4 : "cc");
    } else {
        uint64_t k[6] = {t[0], t[1], t[2], t[3], t[4], t[5]};
        __asm__(X86_CHAIN6("sub", "sbb") X86_RESTORE4 X86_RESTORE(4) X86_RESTORE(5)
                : X86_T6("+&r") : X86_A6, X86_KEPT4, [k4] "rm"(k[4]), [k5] "rm"(k[5]) : "cc");
    }
}

ARITH_INLINE void x86_add_row(unsigned n, uint64_t *t, const uint64_t *a, uint64_t word)
{
    uint64_t low;
    uint64_t zero;
    if (n == 4)
        __asm__(X86_CLEAR(zero) X86_MULADD3 X86_MULADD_TOP(3)
                : X86_T4("+&r"), [high] "=&r"(t[4]), [low] "=&r"(low), [zero] "=&r"(zero)
                : X86_A4, "d"(word) : "cc");
    else
        __asm__(X86_CLEAR(zero) X86_MULADD5 X86_MULADD_TOP(5)
                : X86_T6("+&r"), [high] "=&r"(t[6]), [low] "=&r"(low), [zero] "=&r"(zero)
                : X86_A6, "d"(word) : "cc");
}

ARITH_INLINE void x86_cancel_row(unsigned n, uint64_t *t, const uint64_t *a, uint64_t word)
{
    uint64_t low;
    uint64_t high;
    if (n == 4)
        __asm__(X86_CLEAR(low) X86_MULADD3 X86_MULADD(3, 4) "adox %[t0], %[t4]"
                : X86_T4("+&r"), [t4] "+&r"(t[4]), [low] "=&r"(low), [high] "=&r"(high)
                : X86_A4, "d"(word) : "cc");
    else
        __asm__(X86_CLEAR(low) X86_MULADD5 X86_MULADD(5, 6) "adox %[t0], %[t6]"
                : X86_T6("+&r"), [t6] "+&r"(t[6]), [low] "=&r"(low), [high] "=&r"(high)
                : X86_A6, "d"(word) : "cc");
}

ARITH_INLINE void x86_set_row(unsigned n, uint64_t *t, const uint64_t *a, uint64_t word)
{
    uint64_t low;
    if (n == 4)
        __asm__(X86_MUL4 "adc $0, %[t4]"
                : X86_T4("=&r"), [t4] "=&r"(t[4]), [low] "=&r"(low)
                : X86_A4, "d"(word) : "cc");
    else
        __asm__(X86_MUL4 X86_MUL("adc", 4, 5) X86_MUL("adc", 5, 6) "adc $0, %[t6]"
                : X86_T6("=&r"), [t6] "=&r"(t[6]), [low] "=&r"(low)
                : X86_A6, "d"(word) : "cc");
}

/* NOLINTEND(readability-non-const-parameter) */
/* clang-format on */

#endif
