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

constexpr size_t large = size_t(1) << 28, scratch_bytes = 6 * large;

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

struct Bench {
    Memory a{4 * large}, b{4 * large}, scratch{scratch_bytes}, count{8};
    Plan plan{CUDPP_RAND_PHILOX};
    Curand peer{CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC};
    size_t bytes = scratch_bytes;

    void walks()
    {
        const double theirs = gpu_us([&] {
            curand_fill(peer, NORMAL_FLOAT, a.bytes, large);
            CHECK(cub::DeviceScan::InclusiveSum(scratch.bytes, bytes, a.as<float>(), a.as<float>(),
                                                int(large)));
        });
        for (const size_t steps : {size_t(256), size_t(1000), large}) {
            const Plan scan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, steps, large / steps);
            report(large, gpu_us([&] {
                       CHECK(cudppRandScan(plan, scan, a.bytes, steps, large / steps,
                                           output_distribution(NORMAL_FLOAT)));
                   }),
                   "cuRAND, flat CUB scan", theirs, "2^28 normals, in walks of %zu", steps);
        }
    }

    template <class In>
    double thrust_shuffle_us(In in, size_t n)
    {
        Pool pool{scratch.bytes};
        thrust::default_random_engine engine(1);
        return gpu_us([&] {
            thrust::shuffle_copy(thrust::cuda::par_nosync(pool), in, in + n, b.as<uint32_t>(),
                                 engine);
        });
    }

    void permutations()
    {
        const size_t n = 100000000;
        const double theirs = thrust_shuffle_us(thrust::make_counting_iterator(0u), n);
        for (const size_t taken : {n, size_t(1000)})
            report(double(taken), gpu_us([&] {
                       CHECK(cudppRandPermutation(plan, b.bytes, CUDPP_UINT, n, taken));
                   }),
                   "Thrust, all of it", theirs, "%zu of a permutation of 10^8", taken);
        CHECK(cudppRand(plan, a.bytes, large));
        for (const int log_n : {20, 24, 28}) {
            const size_t words = size_t(1) << log_n;
            report(double(words),
                   gpu_us([&] { CHECK(cudppRandShuffle(plan, b.bytes, a.bytes, words, 4)); }),
                   "Thrust", thrust_shuffle_us(a.as<uint32_t>(), words), "shuffle of 2^%d words",
                   log_n);
        }
    }

    void sorted_and_select()
    {
        report(large, gpu_us([&] {
                   CHECK(cudppRandSorted(plan, a.bytes, large, output_distribution(UNIFORM_FLOAT)));
               }),
               "cuRAND, CUB sort", gpu_us([&] {
                   curand_fill(peer, UNIFORM_FLOAT, a.bytes, large);
                   CHECK(cub::DeviceRadixSort::SortKeys(scratch.bytes, bytes, a.as<float>(),
                                                        b.as<float>(), large));
               }),
               "2^28 sorted uniform floats");
        for (const double p : {0.01, 0.5})
            report(large, gpu_us([&] {
                       CHECK(cudppRandSelect(plan, b.bytes, CUDPP_UINT, large, count.as<size_t>(),
                                             large, p));
                   }),
                   "cuRAND, CUB select", gpu_us([&] {
                       curand_fill(peer, WORDS, a.bytes, large);
                       CHECK(cub::DeviceSelect::FlaggedIf(
                           scratch.bytes, bytes, thrust::make_counting_iterator(0u),
                           a.as<uint32_t>(), b.as<uint32_t>(), count.as<size_t>(), int64_t(large),
                           Below{uint32_t(p * 0x1p32)}));
                   }),
                   "select from 2^28 at p = %g", p);
    }
};

} // namespace

void bench_composed()
{
    heading("Composed calls");
    Bench bench;
    bench.walks();
    bench.permutations();
    bench.sorted_and_select();
}
