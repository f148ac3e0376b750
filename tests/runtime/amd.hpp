/* The kernels' vocabulary on clang's AMD target, with no ROCm headers. It comes before a unit. */

#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline /* Forcing it would take minutes, and check nothing more. */
#define __noinline__ __attribute__((noinline))
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))

struct dim3 {
    unsigned x, y, z;
};

/* As NVRTC's -default-device, for the rest of the unit. */
#pragma clang force_cuda_host_device begin

#include "../emulator/intrinsics.hpp"

#define AMD_INDEX(kind)                                                                            \
    (dim3{__builtin_amdgcn_##kind##_x(), __builtin_amdgcn_##kind##_y(),                            \
          __builtin_amdgcn_##kind##_z()})
#define threadIdx AMD_INDEX(workitem_id)
#define blockIdx AMD_INDEX(workgroup_id)
#define blockDim AMD_INDEX(workgroup_size)
#define gridDim (dim3{AMD_INDEX(grid_size).x / blockDim.x, AMD_INDEX(grid_size).y / blockDim.y, 1})

inline void __syncthreads()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

inline unsigned atomicAdd(unsigned *word, unsigned value)
{
    return __atomic_fetch_add(word, value, __ATOMIC_RELAXED);
}
inline unsigned atomicOr(unsigned *word, unsigned value)
{
    return __atomic_fetch_or(word, value, __ATOMIC_RELAXED);
}
inline unsigned atomicMin(unsigned *word, unsigned value)
{
    return __atomic_fetch_min(word, value, __ATOMIC_RELAXED);
}
