// Expands Sobol direction vectors on the GPU, where a thread has a dimension.
#include "kernel/directions.h"
#include "kernel/gpu_stream.h"
#include "kernel/launch.cuh"

namespace cudpp {
namespace {

constexpr uint32_t threads = 64;

struct Expanding {
    cudpp_expansion expansion;
    cudpp_directions table;
};

__global__ void __launch_bounds__(threads) expand_kernel(const __grid_constant__ Expanding job)
{
    const uint32_t dimension = blockIdx.x * threads + threadIdx.x;
    if (dimension < job.table.stride)
        cudpp_expand_dimension(&job.expansion, dimension, job.table);
}

int expand(cudaStream_t stream, const void *context)
{
    Expanding job = *static_cast<const Expanding *>(context);
    const uint32_t dimensions = job.table.stride;
    auto *const records =
        reinterpret_cast<uint8_t *>(job.table.words) + cudpp_directions_bytes(dimensions);
    const cudaError_t error =
        cudaMemcpyAsync(records, job.expansion.records, size_t(dimensions) * CUDPP_RECORD_BYTES,
                        cudaMemcpyHostToDevice, stream);
    job.expansion.records = records;
    void *arguments[] = {&job};
    return error != cudaSuccess ? error
                                : cudaLaunchKernel(expand_kernel, ceil_div(dimensions, threads),
                                                   threads, arguments, 0, stream);
}

} // namespace
} // namespace cudpp

cudpp_status cudpp_gpu_expand(const cudpp_expansion *job, cudpp_directions table)
{
    const cudpp::Expanding expanding = {*job, table};
    return cudpp_gpu_aside(cudpp::expand, &expanding);
}
