/* The macros and helpers that every kernel file uses.
 *
 * Kernel files include nothing. The host joins them into a unit, the text that is compiled in
 * one piece (unit_text.c lists the files of each). A unit starts with a generated prelude, which
 * holds the curve's constants, and this file comes next. Each .h file here is also included by
 * the host, and defines the arguments of the kernels in the .cu file of the same name. */

typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;

/* Whatever only NVIDIA's compiler takes stands behind this name, beside a twin in plain C++. AMD
 * cards and the emulator run the twins, and with -DPORTABLE_KERNELS so do NVIDIA's cards. */
#if defined(__CUDA_ARCH__) && !defined(PORTABLE_KERNELS)
#define NVIDIA_PTX
#endif

/* Declares a kernel with at most `max_threads` in a block. The compiler limits its registers so
 * that `min_blocks` such blocks fit on a multiprocessor. HIP takes that number in wavefronts for
 * each of a compute unit's four SIMD units, which with 64 lanes is one for every 256 threads. */
#ifdef __HIP__
#define KERNEL(max_threads, min_blocks)                                                            \
    extern "C" __global__ void __launch_bounds__(max_threads,                                      \
                                                 ((max_threads) * (min_blocks) + 255) / 256)
#else
#define KERNEL(max_threads, min_blocks)                                                            \
    extern "C" __global__ void __launch_bounds__(max_threads, min_blocks)
#endif

/* An assertion, which is compiled only where the checks are turned on, as in the emulator. */
#ifdef KERNEL_CHECKS
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : kernel_check_failed(#condition, __FILE__, __LINE__))
#else
#define CHECK(condition) ((void)0)
#endif

/* A product of limbs, and a step inside one. They touch only the thread's own values, at fixed
 * places, so the emulator gives them a definition that it unrolls and does not sanitize. NVRTC
 * would take minutes to inline the portable products. */
#if defined(__CUDA_ARCH__) && !defined(NVIDIA_PTX)
#define PRODUCT __noinline__
#define PRODUCT_STEP __forceinline__
#elif !defined(PRODUCT)
#define PRODUCT __forceinline__
#define PRODUCT_STEP __forceinline__
#endif

/* The shared memory whose size the host gives at the launch. */
extern __shared__ uint4 dynamic_shared[];

/* The pointer for an address in device memory. Addresses come from the host as integers. */
template <class T> __forceinline__ T *at(uint64_t address)
{
    T *pointer = reinterpret_cast<T *>(address);
#ifdef NVIDIA_PTX
    __builtin_assume(__isGlobal(pointer));
#endif
    return pointer;
}

/* Chooses where a thread keeps the point that it adds to: in `in_registers` or, to spare
 * registers, in shared memory. The padding puts neighbouring threads' points in different banks.
 *
 * In: the block has at most THREADS threads. Out: the point is not initialised. */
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
