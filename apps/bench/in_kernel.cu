// Draws inside a kernel of 2^22 threads, making the generator included.
#include <curand_kernel.h>
#include <thrust/random.h>

#include "cudpp_device.h"
#include "gpu.cuh"

namespace {

constexpr unsigned threads = 1 << 22, block = 256;

template <CUDPPAlgorithm Algorithm = CUDPP_RAND_PHILOX>
struct Ours {
    CUDPPRng rng;
    __device__ Ours(uint64_t seed, unsigned thread, CUDPPRandTicket)
        : rng(cudppRngAtWith(Algorithm, seed, thread, 0))
    {
    }
    __device__ float uniform() { return cudppRngUniform(&rng); }
    __device__ float normal() { return cudppRngNormal(&rng); }
    __device__ double normalDouble() { return cudppRngNormalDouble(&rng); }
    __device__ CUDPPFloat4 uniform4() { return cudppRngUniform4(&rng); }
};

struct Ticketed {
    CUDPPRng rng;
    __device__ Ticketed(uint64_t, unsigned thread, CUDPPRandTicket ticket)
        : rng(cudppRngFrom(ticket, uint64_t(1024) * thread))
    {
    }
    __device__ float uniform() { return cudppRngUniform(&rng); }
};

struct CurandPhilox {
    curandStatePhilox4_32_10_t state;
    __device__ CurandPhilox(uint64_t seed, unsigned thread, CUDPPRandTicket)
    {
        curand_init(seed, thread, 0, &state);
    }
    __device__ float uniform() { return curand_uniform(&state); }
    __device__ float normal() { return curand_normal(&state); }
    __device__ double normalDouble() { return curand_normal_double(&state); }
    __device__ float4 uniform4() { return curand_uniform4(&state); }
};

struct ThrustMinstd {
    thrust::minstd_rand engine;
    __device__ ThrustMinstd(uint64_t seed, unsigned thread, CUDPPRandTicket)
        : engine(unsigned(seed))
    {
        engine.discard(thread);
    }
    __device__ float uniform() { return thrust::uniform_real_distribution<float>(0, 1)(engine); }
};

enum Draw { uniforms, uniforms4, normals, normalDoubles };

// The count is an int, or a constant.
template <class Generator, Draw Kind, class Count>
__global__ void draw(float *out, Count count, uint64_t seed, CUDPPRandTicket ticket)
{
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    Generator generator(seed, thread, ticket);
    std::conditional_t<Kind == normalDoubles, double, float> sum = 0;
    for (int i = 0; i < count; i += Kind == uniforms4 ? 4 : 1) {
        if constexpr (Kind == uniforms) {
            sum += generator.uniform();
        } else if constexpr (Kind == normals) {
            sum += generator.normal();
        } else if constexpr (Kind == normalDoubles) {
            sum += generator.normalDouble();
        } else {
            const auto four = generator.uniform4();
            sum += four.x + four.y + four.z + four.w;
        }
    }
    out[thread] = float(sum);
}

template <class Generator, Draw Kind = uniforms, class Count>
double draw_us(const Memory &out, Count count, CUDPPRandTicket ticket = {})
{
    return gpu_us([&] {
        draw<Generator, Kind><<<threads / block, block>>>(out.as<float>(), count, 7, ticket);
    });
}

} // namespace

void bench_in_kernel()
{
    heading("In a kernel of 2^22 threads, each drawing");
    const Memory out(threads * sizeof(float));
    const double all = threads;
    const cuda::std::integral_constant<int, 1> one;
    report(all, draw_us<Ours<>>(out, one), "cuRAND Philox", draw_us<CurandPhilox>(out, one),
           "1 uniform, with no loop");
    for (const int count : {1, 16, 1024}) {
        const double ours = draw_us<Ours<>>(out, count), n = all * count;
        report(n, ours, "cuRAND Philox", draw_us<CurandPhilox>(out, count), "%d uniforms", count);
        report(n, ours, "Thrust minstd", draw_us<ThrustMinstd>(out, count), "%d uniforms", count);
        if (count == 1)
            continue;
        const double four = draw_us<CurandPhilox, uniforms4>(out, count);
        report(n, ours, "curand_uniform4", four, "%d uniforms", count);
        report(n, draw_us<Ours<>, uniforms4>(out, count), "curand_uniform4", four,
               "%d uniforms, four at a time", count);
    }
    const int count = 1024;
    const double n = all * count;
    report(n, draw_us<Ours<CUDPP_RAND_PHILOX7>>(out, count), "Thrust minstd",
           draw_us<ThrustMinstd>(out, count), "1024 uniforms, Philox-7");
    CUDPPRandTicket ticket;
    CHECK(cudppRandReserve(Plan(CUDPP_RAND_PHILOX), &ticket, uint64_t(n), cudppBits(CUDPP_UINT)));
    report(n, draw_us<Ticketed>(out, count, ticket), "cuRAND Philox",
           draw_us<CurandPhilox>(out, count), "1024 uniforms, from a ticket");
    report(n, draw_us<Ours<>, normals>(out, count), "cuRAND Philox",
           draw_us<CurandPhilox, normals>(out, count), "1024 normals");
    report(n / 4, draw_us<Ours<>, normalDoubles>(out, count / 4), "cuRAND Philox",
           draw_us<CurandPhilox, normalDoubles>(out, count / 4), "256 normal doubles");
}
