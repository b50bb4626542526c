// Poisson counts and Sobol points, beside cuRAND. peers.py has the other distributions.
#include "gpu.cuh"

namespace {

constexpr size_t n = size_t(1) << 28;

void poisson(const Memory &out)
{
    const Plan plan(CUDPP_RAND_PHILOX);
    const Curand peers[] = {Curand(CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC),
                            Curand(CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DYNAMIC)};
    for (const double rate : {10.0, 1000.0, 1e5}) {
        double best = 1e30;
        for (const Curand &peer : peers)
            best = std::min(best, gpu_us([&] {
                                CHECK(curandGeneratePoisson(peer, out.as<unsigned>(), n, rate));
                            }));
        report(n, fill_us(plan, out.bytes, n, cudppPoisson(CUDPP_UINT, rate)), "cuRAND's best",
               best, "Poisson(%g)", rate);
    }
}

void sobol(const Memory &out, uint32_t dimensions, int which)
{
    const size_t count = n / dimensions * dimensions;
    const bool wide = output_size(which) == 8;
    const Plan plan(wide ? CUDPP_RAND_SCRAMBLED_SOBOL64 : CUDPP_RAND_SCRAMBLED_SOBOL32);
    const Curand peer(wide ? CURAND_RNG_QUASI_SOBOL64 : CURAND_RNG_QUASI_SOBOL32);
    CHECK(curandSetQuasiRandomGeneratorDimensions(peer, dimensions));
    CHECK(cudppRandSetDimensions(plan, dimensions));
    const double theirs = gpu_us([&] { curand_fill(peer, which, out.bytes, count); });
    for (const CUDPPLayout layout : {CUDPP_LAYOUT_BY_POINT, CUDPP_LAYOUT_BY_DIMENSION}) {
        const char *const by = layout == CUDPP_LAYOUT_BY_POINT ? "point" : "dimension";
        CHECK(cudppRandSetLayout(plan, layout));
        const double ours = gpu_us([&] {
            CHECK(cudppRandSetOffset(plan, 0));
            CHECK(cudppRandFill(plan, out.bytes, count, output_distribution(which)));
        });
        report(double(count), ours, "cuRAND Sobol", theirs, "%s, %u by %s", output_name(which),
               dimensions, by);
        if (which == UNIFORM_FLOAT)
            report(double(count), ours, "cudaMemsetAsync", memset_us(out.bytes, 4 * count),
                   "%s, %u by %s", output_name(which), dimensions, by);
    }
}

} // namespace

void bench_quasi()
{
    const Memory out(8 * n);
    heading("Poisson and Sobol fills of 2^28");
    poisson(out);
    for (const int which : {UNIFORM_FLOAT, NORMAL_FLOAT, NORMAL_DOUBLE})
        sobol(out, 128, which);
    for (const uint32_t dimensions : {3, 1001})
        sobol(out, dimensions, UNIFORM_FLOAT);
}
