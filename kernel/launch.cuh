// What all kernels share. Launches overlap with the end of the kernel before them (programmatic
// dependent launch).
#ifndef CUDPP_KERNEL_LAUNCH_CUH
#define CUDPP_KERNEL_LAUNCH_CUH

#include <initializer_list>
#include <type_traits>

#include "cta/config.h"
#include "kernel/gpu.h"

namespace cudpp {

constexpr int warp_bits = 5, warp_size = 1 << warp_bits;
constexpr unsigned whole_warp = 0xFFFFFFFFu;

template <class T>
constexpr __host__ __device__ T ceil_div(T a, T b)
{
    return a / b + (a % b != 0);
}

template <int Bytes>
using Unsigned = std::conditional_t<
    Bytes == 1, uint8_t,
    std::conditional_t<Bytes == 2, uint16_t, std::conditional_t<Bytes == 4, uint32_t, uint64_t>>>;

// Calls visit with an element size, 1, 2, 4 or 8, as a constant.
template <class Visit>
auto with_size(int bytes, Visit visit)
{
    switch (bytes) {
    case 1:
        return visit(std::integral_constant<int, 1>());
    case 2:
        return visit(std::integral_constant<int, 2>());
    case 4:
        return visit(std::integral_constant<int, 4>());
    default:
        return visit(std::integral_constant<int, 8>());
    }
}

// Lets the next kernel start its own preliminaries, if it has asked to.
inline __device__ void admit_later_kernels()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Each thread of a kernel started by launch() must call this, before it touches memory that other
// kernels use.
inline __device__ void await_earlier_kernels()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Whether the code that this device will run has that wait. Code for an older GPU has not.
inline bool has_waiting_code(const cudpp_device &device)
{
    for (const int architecture : {__CUDA_ARCH_LIST__})
        if (architecture >= 900 && architecture / 100 == device.capability / 10 &&
            architecture <= device.capability * 10)
            return true;
    return false;
}

// With so many bytes of dynamic shared memory.
template <class... Parameters, class... Arguments>
cudpp_status launch_sharing(size_t bytes, const cudpp_target &target, void (*kernel)(Parameters...),
                            size_t blocks, int threads, const Arguments &...arguments)
{
    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(unsigned(blocks));
    config.blockDim = dim3(threads);
    config.dynamicSmemBytes = bytes;
    config.stream = target.stream;
    config.attrs = &overlap;
    config.numAttrs = has_waiting_code(*target.device);
    return cudpp_gpu_status(cudaLaunchKernelEx(&config, kernel, arguments...));
}

template <class... Parameters, class... Arguments>
cudpp_status launch(const cudpp_target &target, void (*kernel)(Parameters...), size_t blocks,
                    int threads, const Arguments &...arguments)
{
    return launch_sharing(0, target, kernel, blocks, threads, arguments...);
}

// Moves words[by + i] to words[i] for i < Count, for a run-time `by` below 4.
template <int Count>
__device__ void shift_words(uint32_t *words, uint32_t by)
{
#pragma unroll
    for (int i = 0; i < Count + 1; i++)
        words[i] = by & 2 ? words[i + 2] : words[i];
#pragma unroll
    for (int i = 0; i < Count; i++)
        words[i] = by & 1 ? words[i + 1] : words[i];
}

// How far to turn a row's columns so that warps write whole lines, for a row that starts at
// `first`.
inline __host__ __device__ uint32_t turn_to_line(const void *first, size_t item_bytes)
{
    return uint32_t(-reinterpret_cast<uintptr_t>(first) % 128 / item_bytes);
}

// Loads a kernel's code now, which CUDA otherwise does at its first launch.
template <class Kernel>
cudpp_status load(Kernel kernel)
{
    cudaFuncAttributes attributes;
    return cudpp_gpu_status(cudaFuncGetAttributes(&attributes, kernel));
}

template <int File>
__global__ void file_marker()
{
}

// The same for all the kernels of a source file, which is how to reach CUB's. Each file that calls
// this gives its own number.
template <int File>
cudpp_status load_this_file()
{
    return cudpp_gpu_load_module(reinterpret_cast<const void *>(file_marker<File>));
}

} // namespace cudpp

#endif
