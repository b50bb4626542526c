#include "kernels.h"

#include <cub/device/device_scan.cuh>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/shuffle.h>

#include "cudpp_engine.hpp"

namespace {

__global__ void ticketKernel(CUDPPRandTicket ticket, uint32_t *out)
{
    CUDPPRng rng = cudppRngFrom(ticket, blockIdx.x);
    out[blockIdx.x] = cudppRngBits(&rng);
}

__global__ void curandKernel(uint64_t seed, uint64_t subsequence, uint64_t offset, uint32_t *out,
                             unsigned n)
{
    curandStatePhilox4_32_10_t state;
    curand_init(seed, subsequence, offset, &state);
    for (unsigned i = 0; i < n; i++)
        out[i] = curand(&state);
}

__global__ void thrustKernel(float *uniforms, float *normals, int *dice)
{
    CUDPPEngine engine(1);
    engine.discard(3ull * blockIdx.x);
    uniforms[blockIdx.x] = thrust::uniform_real_distribution<float>(0, 1)(engine);
    normals[blockIdx.x] = thrust::normal_distribution<float>(0, 1)(engine);
    dice[blockIdx.x] = thrust::uniform_int_distribution<int>(0, 5)(engine);
}

} // namespace

void drawFromTicket(CUDPPRandTicket ticket, uint32_t *out, unsigned n, CUstream_st *stream)
{
    ticketKernel<<<n, 1, 0, stream>>>(ticket, out);
}

void drawWithCurand(uint64_t seed, uint64_t subsequence, uint64_t offset, uint32_t *out, unsigned n)
{
    curandKernel<<<1, 1>>>(seed, subsequence, offset, out, n);
}

void drawWithThrust(float *uniforms, float *normals, int *dice, unsigned n)
{
    thrustKernel<<<n, 1>>>(uniforms, normals, dice);
}

void shuffleWithThrust(uint64_t seed, uint32_t *values, unsigned n)
{
    thrust::shuffle(thrust::device, values, values + n, CUDPPEngine(seed));
}

template <class T>
void sumWithCub(T *values, size_t n)
{
    size_t bytes = n;
    thrust::device_vector<char> scratch(bytes);
    cub::DeviceScan::InclusiveSum(scratch.data().get(), bytes, values, values, int(n));
}
template void sumWithCub(float *, size_t);
template void sumWithCub(double *, size_t);
