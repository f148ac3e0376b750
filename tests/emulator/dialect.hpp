/* CUDA C's vocabulary in plain C++. It comes after unit.h and intrinsics.hpp, and before a unit's
 * own text.
 *
 * One thread runs at a time, up to its next barrier. So shared memory is static memory, and an
 * atomic operation is an ordinary one. */

#define KERNEL_CHECKS 1

#define __global__
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __shared__ static
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))

/* Products take nearly all the time, and run ten times faster this way. */
#define PRODUCT __attribute__((noinline, no_sanitize("address", "undefined"))) inline
#define PRODUCT_STEP __attribute__((always_inline, no_sanitize("address", "undefined"))) inline

#ifdef EMULATOR_FIND_KERNELS
#define __launch_bounds__(threads, ...) EMULATOR_KERNEL(threads)
#else
#define __launch_bounds__(...)
#endif

static emulator_thread emulator_current;

#define threadIdx (emulator_current.thread)
#define blockIdx (emulator_current.block)
#define blockDim (emulator_current.block_size)
#define gridDim (emulator_current.grid_size)

typedef __SIZE_TYPE__ size_t;
extern "C" void *memcpy(void *to, const void *from, size_t bytes) noexcept;
extern "C" void *memset(void *to, int value, size_t bytes) noexcept;

/* Each launch has heap memory of its exact size. The array's declaration becomes the pointer's. */
static uint4 (*emulator_shared)[];
#define dynamic_shared (*emulator_shared)

inline void kernel_check_failed(const char *text, const char *file, int line)
{
    emulator_current.fail(text, file, line);
}

inline int __syncthreads_count(int vote, int line = __builtin_LINE())
{
    return emulator_current.barrier(vote, line);
}
inline void __syncthreads(int line = __builtin_LINE())
{
    __syncthreads_count(0, line);
}
inline int __syncthreads_or(int vote, int line = __builtin_LINE())
{
    return __syncthreads_count(vote, line) != 0;
}
inline int __syncthreads_and(int vote, int line = __builtin_LINE())
{
    return __syncthreads_count(!vote, line) == 0;
}
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

template <class T, class V> T atomicExch(T *word, V value)
{
    const T old = *word;
    *word = T(value);
    return old;
}
template <class T, class V> T atomicAdd(T *word, V value)
{
    return atomicExch(word, *word + T(value));
}
template <class T, class V> T atomicSub(T *word, V value)
{
    return atomicExch(word, *word - T(value));
}
template <class T, class V> T atomicOr(T *word, V value)
{
    return atomicExch(word, *word | T(value));
}
template <class T, class V> T atomicAnd(T *word, V value)
{
    return atomicExch(word, *word & T(value));
}
template <class T, class V> T atomicMin(T *word, V value)
{
    return atomicExch(word, min(*word, T(value)));
}
template <class T, class V> T atomicMax(T *word, V value)
{
    return atomicExch(word, max(*word, T(value)));
}

template <class Argument> Argument emulator_argument_of(void (*kernel)(Argument));

/* The stand-in NVRTC adds one of these for each kernel. */
#define EMULATOR_EXPORT_KERNEL(name, max_threads)                                                  \
    extern "C" __attribute__((visibility("default")))                                              \
    const emulator_kernel *emulator_kernel_##name()                                                \
    {                                                                                              \
        using emulator_argument = decltype(emulator_argument_of(::name));                          \
        static const emulator_kernel emulator_description = {                                      \
            #name,                                                                                 \
            [](const void *emulator_bytes) {                                                       \
                emulator_shared = static_cast<uint4(*)[]>(emulator_current.shared);                \
                ::name(*static_cast<const emulator_argument *>(emulator_bytes));                   \
            },                                                                                     \
            sizeof(emulator_argument), max_threads, &emulator_current};                            \
        return &emulator_description;                                                              \
    }
