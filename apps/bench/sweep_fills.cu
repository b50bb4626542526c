// Every generator and distribution at the sweep's sizes, through plans and the drop-in.
//
// Our output starts one element past a line, and our plans at offset 1. cuRAND gets an aligned
// output and an even count, as it may crash or refuse otherwise.
#include <cstring>
#include <functional>
#include <map>
#include <vector>

#include "drop_in.h"
#include "gpu.cuh"

namespace {

using Work = std::function<void()>;

// The library and memory of one back end.
class Sweep : Owner {
public:
    explicit Sweep(bool on_gpu) : gpu(on_gpu), sizes(sweep_sizes, sweep_sizes + SWEEP_SIZES)
    {
        if (!gpu) // cuRAND would take hours
            sizes.pop_back();
        const size_t bytes = std::max(8 * sizes.back(), sweep_sizes[SWEEP_SIZES - 1]) + 256;
        CHECK(gpu ? cudppCreate(&lib) : cudppCreateHost(&lib));
        CHECK(cudppSetThreads(lib, 1));
        CHECK(gpu ? cudaMalloc(&out, bytes)
                  : posix_memalign(reinterpret_cast<void **>(&out), 128, bytes));
    }

    ~Sweep()
    {
        sweep_through(nullptr);
        CHECK(cudppDestroy(lib));
        if (gpu)
            CHECK(cudaFree(out));
        else
            free(out);
    }

    void beside_curand(int kind) const
    {
        const generator_kind &k = generator_kinds[kind];
        const drop_in ours = drop_in_create(our_curand(), k.type, gpu),
                      theirs = drop_in_create(nvidia_curand(), k.type, gpu);
        const CUDPPRandPlan plan = open(k.algorithm);
        for (int which = 0; which < DROP_IN_OUTPUTS; which++) {
            const named_distribution d = {drop_in_output_name(which),
                                          drop_in_distribution(kind, which),
                                          drop_in_output_size(kind, which)};
            for (const size_t n : sizes) {
                CHECK(cudppRandPrepare(plan, n, d.dist));
                const auto [peer, dropped_in, planned] =
                    time([&] { drop_in_fill(&theirs, which, out, n + n % 2); },
                         [&] { drop_in_fill(&ours, which, out + d.size, n); },
                         filler(plan, k.algorithm, d, n));
                sweep_through(gpu ? "GPU drop-in" : "CPU drop-in");
                report_size(n, dropped_in, "cuRAND", peer, "%s %s", k.name, d.name);
                sweep_through(gpu ? "GPU plan" : "CPU plan");
                report_size(n, planned, "cuRAND", peer, "%s %s", k.name, d.name);
            }
        }
        CHECK(cudppDestroyPlan(plan));
        drop_in_destroy(&ours);
        drop_in_destroy(&theirs);
    }

    // What cuRAND lacks.
    void beside_memory() const
    {
        const CUDPPHandle weights = make_weights(lib);
        std::vector<named_distribution> all(DROP_IN_OUTPUTS);
        for (int which = 0; which < DROP_IN_OUTPUTS; which++)
            all[which] = {drop_in_output_name(which), drop_in_distribution(0, which),
                          drop_in_output_size(0, which)};
        for (const named_distribution *d = further_distributions(weights); d->name; d++)
            all.push_back(*d);
        sweep_through(gpu ? "GPU plan" : "CPU plan");
        beside_memory("Philox-7", CUDPP_RAND_PHILOX7, all);
        beside_memory("MD5", CUDPP_RAND_MD5, all);
        all.erase(all.begin(), all.begin() + DROP_IN_OUTPUTS);
        for (const generator_kind &k : generator_kinds)
            beside_memory(k.name, k.algorithm, all);
        CHECK(cudppDestroyPlan(weights));
    }

private:
    template <class... Works>
    std::array<double, sizeof...(Works)> time(const Works &...works) const
    {
        if (gpu)
            return sweep_us(works...);
        const auto on_cpu = [](Work work) {
            cpu_work timed = {[](void *f) { (*static_cast<Work *>(f))(); }, &work, 0};
            time_on_cpu(&timed, 1);
            return timed.us;
        };
        return {on_cpu(works)...};
    }

    CUDPPRandPlan open(CUDPPAlgorithm algorithm) const
    {
        CUDPPRandPlan plan = 0;
        CHECK(cudppRandPlan(lib, &plan, algorithm, 1));
        CHECK(cudppRandSetOffset(plan, 1));
        return plan;
    }

    // Sobol's points would run out if they were not rewound.
    Work filler(CUDPPRandPlan plan, CUDPPAlgorithm algorithm, const named_distribution &d,
                size_t n) const
    {
        return [=, to = out + d.size] {
            CHECK(algorithm >= CUDPP_RAND_SOBOL32 && cudppRandSetOffset(plan, 1));
            CHECK(cudppRandFill(plan, to, n, d.dist));
        };
    }

    double memset_us(size_t bytes) const
    {
        double &us = memsets[bytes];
        if (us == 0)
            us = time([&] {
                if (gpu)
                    CHECK(cudaMemsetAsync(out, 0x5A, bytes));
                else
                    memset(out, 0x5A, bytes);
            })[0];
        return us;
    }

    void beside_memory(const char *name, CUDPPAlgorithm algorithm,
                       const std::vector<named_distribution> &distributions) const
    {
        const CUDPPRandPlan plan = open(algorithm);
        for (const named_distribution &d : distributions)
            for (const size_t n : sweep_sizes)
                // The CPU takes the largest size once a generator, and Sobol lacks some values.
                if ((n <= sizes.back() || std::strcmp(d.name, "bits uint8") == 0) &&
                    cudppRandPrepare(plan, n, d.dist) == CUDPP_SUCCESS)
                    report_size(n, time(filler(plan, algorithm, d, n))[0], MEMORY_LIMIT,
                                memset_us(n * d.size), "%s %s", name, d.name);
        CHECK(cudppDestroyPlan(plan));
    }

    bool gpu;
    std::vector<size_t> sizes;
    mutable std::map<size_t, double> memsets;
    CUDPPHandle lib = 0;
    char *out = nullptr;
};

void beside_curand(bool gpu)
{
    const Sweep sweep(gpu);
    for (int kind = 0; kind < KINDS; kind++)
        sweep.beside_curand(kind);
}

} // namespace

void sweep_fills() { beside_curand(true); }
void sweep_host_fills() { beside_curand(false); }
void sweep_further() { Sweep(true).beside_memory(); }
void sweep_host_further() { Sweep(false).beside_memory(); }
