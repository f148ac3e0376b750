/* Additions and subtractions that pass a carry from limb to limb. This is the only arithmetic
 * that knows the vendor: it is PTX on NVIDIA, and plain C++ elsewhere.
 *
 * A `chain` stands for the carry. Its first step takes none, and each later step takes the carry
 * (or borrow) of the step before. One chain either adds or subtracts. On NVIDIA the carry is a
 * single flag, so the steps of two chains must never alternate in the source. Loops over a chain
 * are unrolled, so `started` is known at compile time and costs nothing. */

#ifdef NVIDIA_PTX

struct chain {
    bool started = false;

    __forceinline__ uint32_t add(uint32_t a, uint32_t b)
    {
        uint32_t sum;
        if (started)
            asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
        else
            asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
        started = true;
        return sum;
    }

    __forceinline__ uint32_t subtract(uint32_t a, uint32_t b)
    {
        uint32_t difference;
        if (started)
            asm volatile("subc.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
        else
            asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
        started = true;
        return difference;
    }

    /* (high, low) += a * b. The assembler makes one wide multiply of the pair. */
    __forceinline__ void multiply_add(uint32_t &low, uint32_t &high, uint32_t a, uint32_t b)
    {
        if (started)
            asm volatile("madc.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                         : "+r"(low), "+r"(high)
                         : "r"(a), "r"(b));
        else
            asm volatile("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                         : "+r"(low), "+r"(high)
                         : "r"(a), "r"(b));
        started = true;
    }
};

#else

struct chain {
    uint32_t carry = 0;

    PRODUCT_STEP uint32_t add(uint32_t a, uint32_t b)
    {
        const uint64_t sum = (uint64_t)a + b + carry;
        carry = (uint32_t)(sum >> 32);
        return (uint32_t)sum;
    }

    PRODUCT_STEP uint32_t subtract(uint32_t a, uint32_t b)
    {
        const uint64_t difference = (uint64_t)a - b - carry;
        carry = (uint32_t)(difference >> 63);
        return (uint32_t)difference;
    }

    PRODUCT_STEP void multiply_add(uint32_t &low, uint32_t &high, uint32_t a, uint32_t b)
    {
        const uint64_t lower = (uint64_t)a * b + low + carry;
        const uint64_t upper = (lower >> 32) + high;
        low = (uint32_t)lower;
        high = (uint32_t)upper;
        carry = (uint32_t)(upper >> 32);
    }
};

#endif
