// The device header at the sweep's sizes: each thread makes its generator and draws one value.
#include <curand_kernel.h>

#include "cudpp_device.h"
#include "gpu.cuh"

namespace {

using Peer = curandStatePhilox4_32_10_t;

// X(name, our draw, cuRAND's)
#define DRAWS(X)                                                                              \
    X("words", cudppRngBits(rng), curand(rng))                                                \
    X("uniform float", cudppRngUniform(rng), curand_uniform(rng))                             \
    X("uniform double", cudppRngUniformDouble(rng), curand_uniform_double(rng))               \
    X("normal float", cudppRngNormal(rng), curand_normal(rng))                                \
    X("normal double", cudppRngNormalDouble(rng), curand_normal_double(rng))                  \
    X("log-normal float", cudppRngLogNormal(rng), curand_log_normal(rng, 0, 1))               \
    X("log-normal double", cudppRngLogNormalDouble(rng), curand_log_normal_double(rng, 0, 1)) \
    X("Poisson 10", cudppRngPoisson(rng, 10 * one), curand_poisson(rng, 10 * one))            \
    X("Poisson 1000", cudppRngPoisson(rng, 1000 * one), curand_poisson(rng, 1000 * one))      \
    X("Poisson 10000", cudppRngPoisson(rng, 10000 * one), curand_poisson(rng, 10000 * one))

// `one` keeps the compiler from knowing the rates.
template <int Draw, class Rng>
__global__ void draw(double *out, size_t n, uint64_t seed, double one)
{
    const size_t thread = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (thread >= n)
        return;
    Rng state, *const rng = &state;
    constexpr bool is_peer = std::is_same_v<Rng, Peer>;
    if constexpr (is_peer)
        curand_init(seed, thread, 0, rng);
    else
        state = cudppRngAt(seed, thread, 0);
    int index = 0;
#define X(name, ours, theirs)                                           \
    if (index++ == Draw) {                                              \
        if constexpr (is_peer)                                          \
            reinterpret_cast<decltype(theirs) *>(out)[thread] = theirs; \
        else                                                            \
            reinterpret_cast<decltype(ours) *>(out)[thread] = ours;     \
    }
    DRAWS(X)
#undef X
}

#define X(name, ...) name,
constexpr const char *names[] = {DRAWS(X)};
#undef X

template <int Draw = 0>
void sweep_draws(double *out)
{
    for (const size_t n : sweep_sizes) {
        const unsigned blocks = unsigned((n + 255) / 256);
        const auto [ours, theirs] =
            sweep_us([&] { draw<Draw, CUDPPRng><<<blocks, 256>>>(out, n, 7, 1); },
                     [&] { draw<Draw, Peer><<<blocks, 256>>>(out, n, 7, 1); });
        report_size(n, ours, "cuRAND", theirs, "%s", names[Draw]);
    }
    if constexpr (Draw + 1 < CUDPP_LENGTH(names))
        sweep_draws<Draw + 1>(out);
}

} // namespace

void sweep_in_kernel()
{
    const Memory out(8 * sweep_sizes[SWEEP_SIZES - 1] + 8);
    sweep_through("device header");
    sweep_draws(out.as<double>() + 1);
    sweep_through(nullptr);
}
