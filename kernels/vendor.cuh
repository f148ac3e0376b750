/* The vocabulary that every kernel file uses. It follows the prelude in each unit. */

typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;

#define KERNEL(max_threads, min_blocks)                                                            \
    extern "C" __global__ void __launch_bounds__(max_threads, min_blocks)

#ifdef KERNEL_CHECKS
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : kernel_check_failed(#condition, __FILE__, __LINE__))
#else
#define CHECK(condition) ((void)0)
#endif

/* A product of limbs, and a step inside one. They touch only the thread's own values, at fixed
 * places, so the emulator gives them a definition that it unrolls and does not sanitize. */
#ifndef PRODUCT
#define PRODUCT __forceinline__
#define PRODUCT_STEP __forceinline__
#endif

extern __shared__ uint4 dynamic_shared[];

/* Device addresses cross from the host as integers. */
template <class T> __forceinline__ T *at(uint64_t address)
{
    T *pointer = reinterpret_cast<T *>(address);
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(pointer));
#endif
    return pointer;
}

/* Where a thread keeps a sum: in its own variable or, to spare registers, in shared memory. */
template <bool SHARED, int THREADS, class T> __forceinline__ T &running_sum(T &in_registers)
{
    if constexpr (SHARED) {
        struct padded {
            T sum;
            uint4 next_bank;
        };
        __shared__ padded sums[THREADS];
        return sums[threadIdx.x].sum;
    } else {
        return in_registers;
    }
}

__forceinline__ uint32_t thread_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}
