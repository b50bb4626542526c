// The composed calls, beside the best that cuRAND, CUB and Thrust do together.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random.h>
#include <thrust/shuffle.h>

#include "gpu.cuh"

namespace {

constexpr size_t large = size_t(1) << 28;

// Gives Thrust scratch that is already allocated.
struct Pool {
    using value_type = char;
    char *memory;
    char *allocate(std::ptrdiff_t) const { return memory; }
    void deallocate(char *, size_t) const {}
};

struct Below {
    uint32_t limit;
    __device__ bool operator()(uint32_t word) const { return word < limit; }
};

// A sweep's outputs start one element past a line, and its plan at offset 1.
struct Bench {
    size_t most;
    bool sweeps;
    size_t bytes = 6 * most;
    Memory a{4 * most + 8}, b{4 * most + 8}, scratch{bytes}, count{8};
    Plan plan{CUDPP_RAND_PHILOX};
    Curand peer{CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC};
    uint32_t *out = b.as<uint32_t>() + sweeps;

    template <class Work>
    double us(Work work) const
    {
        return sweeps ? sweep_us(work)[0] : gpu_us(work);
    }

    void walks(size_t n, size_t steps, int which = NORMAL_FLOAT)
    {
        const double theirs = us([&] {
            curand_fill(peer, which, a.bytes, n);
            CHECK(cub::DeviceScan::InclusiveSum(scratch.bytes, bytes, a.as<float>(), a.as<float>(),
                                                int(n)));
        });
        const Plan scan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, steps, n / steps);
        const double ours = us([&] {
            CHECK(cudppRandScan(plan, scan, out, steps, n / steps, output_distribution(which)));
        });
        if (steps == n)
            report_size(n, ours, "cuRAND and CUB", theirs, "one walk of %s", output_name(which));
        else
            report_size(n, ours, "cuRAND and CUB", theirs, "walks of %zu %s", steps,
                        output_name(which));
    }

    template <class In>
    double thrust_shuffle_us(In in, size_t n)
    {
        Pool pool{scratch.bytes};
        thrust::default_random_engine engine(1);
        return us(
            [&] { thrust::shuffle_copy(thrust::cuda::par_nosync(pool), in, in + n, out, engine); });
    }

    void permutation(size_t n)
    {
        const double theirs = thrust_shuffle_us(thrust::make_counting_iterator(0u), n);
        report_size(n, us([&] { CHECK(cudppRandPermutation(plan, out, CUDPP_UINT, n, n)); }),
                    "Thrust", theirs, "permutation");
        if (!sweeps)
            report_size(n, us([&] { CHECK(cudppRandPermutation(plan, out, CUDPP_UINT, n, 1000)); }),
                        "Thrust, all of it", theirs, "1000 of a permutation");
    }

    void shuffle(size_t n)
    {
        report_size(n, us([&] { CHECK(cudppRandShuffle(plan, out, a.bytes, n, 4)); }), "Thrust",
                    thrust_shuffle_us(a.as<uint32_t>(), n), "shuffle of words");
    }

    void sorted_and_select(size_t n)
    {
        report_size(n, us([&] {
                        CHECK(cudppRandSorted(plan, out, n, output_distribution(UNIFORM_FLOAT)));
                    }),
                    "cuRAND and CUB", us([&] {
                        curand_fill(peer, UNIFORM_FLOAT, a.bytes, n);
                        CHECK(cub::DeviceRadixSort::SortKeys(scratch.bytes, bytes, a.as<float>(),
                                                             b.as<float>(), n));
                    }),
                    "sorted uniform floats");
        for (const double p : {0.01, 0.5})
            report_size(
                n, us([&] {
                    CHECK(cudppRandSelect(plan, out, CUDPP_UINT, n, count.as<size_t>(), n, p));
                }),
                "cuRAND and CUB", us([&] {
                    curand_fill(peer, WORDS, a.bytes, n);
                    CHECK(cub::DeviceSelect::FlaggedIf(
                        scratch.bytes, bytes, thrust::make_counting_iterator(0u), a.as<uint32_t>(),
                        out, count.as<size_t>(), int64_t(n), Below{uint32_t(p * 0x1p32)}));
                }),
                "select at p = %g", p);
    }
};

} // namespace

void bench_composed()
{
    heading("Composed calls");
    Bench bench{large, false};
    for (const size_t steps : {size_t(256), size_t(1000), large})
        bench.walks(large, steps);
    bench.permutation(100000000);
    for (const int log_n : {20, 24, 28})
        bench.shuffle(size_t(1) << log_n);
    bench.sorted_and_select(large);
}

void sweep_composed()
{
    Bench bench{sweep_sizes[SWEEP_SIZES - 1], true};
    CHECK(cudppRandSetOffset(bench.plan, 1));
    sweep_through("GPU composed");
    for (const size_t n : sweep_sizes) {
        for (const int which :
             {NORMAL_FLOAT, LOG_NORMAL_FLOAT}) { // with a fused kernel, and without
            bench.walks(n, n, which);
            if (n > 365)
                bench.walks(n, 365, which);
        }
        bench.permutation(n);
        bench.shuffle(n);
        bench.sorted_and_select(n);
    }
    sweep_through(nullptr);
}
