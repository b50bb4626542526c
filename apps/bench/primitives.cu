// Scans, reductions, compactions and sorts, beside CUB with its scratch already allocated.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "gpu.cuh"

namespace {

constexpr size_t large = size_t(1) << 28;

struct Arrays {
    Memory in{large * 8}, out{large * 8 + 64}, flags{large * 4}, spare{large * 4}, scratch{large},
        count{8};
    Plan random{CUDPP_RAND_PHILOX};

    // CUB's calls take the scratch's size by reference.
    template <class Call>
    double cub_us(Call call) const
    {
        return gpu_us([&] {
            size_t bytes = large;
            CHECK(call(scratch.bytes, bytes));
        });
    }
};

template <class T>
void scan_and_reduce(const Arrays &a, const char *name, CUDPPDatatype type, int log_n)
{
    const int n = 1 << log_n;
    const T *in = a.in.as<T>();
    T *out = a.out.as<T>();
    CHECK(cudppRandFill(a.random, a.in.bytes, n,
                        std::is_integral_v<T> ? cudppBits(type) : cudppNormal(type, 0, 1)));
    const Plan scan({CUDPP_SCAN, CUDPP_ADD, type, 0, {}}, n),
        reduce({CUDPP_REDUCE, CUDPP_ADD, type, 0, {}}, n);
    report(n, gpu_us([&] { CHECK(cudppScan(scan, out, in, n)); }), "CUB",
           a.cub_us([&](void *p, size_t &bytes) {
               return cub::DeviceScan::InclusiveSum(p, bytes, in, out, n);
           }),
           "scan of %s, 2^%d", name, log_n);
    report(n, gpu_us([&] { CHECK(cudppReduce(reduce, out, in, n)); }), "CUB",
           a.cub_us([&](void *p, size_t &bytes) {
               return cub::DeviceReduce::Sum(p, bytes, in, out, n);
           }),
           "reduce of %s, 2^%d", name, log_n);
}

__global__ void make_flags(unsigned *words, unsigned below)
{
    words[blockIdx.x * 256 + threadIdx.x] = words[blockIdx.x * 256 + threadIdx.x] < below;
}

void flagged(const Arrays &a, int log_n)
{
    const int n = 1 << log_n;
    const float *in = a.in.as<float>();
    float *out = a.out.as<float>();
    unsigned *flags = a.flags.as<unsigned>();
    CHECK(cudppRandFill(a.random, a.in.bytes, n, cudppNormal(CUDPP_FLOAT, 0, 1)));
    CHECK(cudppRand(a.random, flags, n));
    make_flags<<<n / 256, 256>>>(flags, 1u << 30);
    const Plan compact({CUDPP_COMPACT, {}, CUDPP_FLOAT, 0, {}}, n),
        segmented({CUDPP_SEGMENTED_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n);
    const Plan largest({CUDPP_SCAN, CUDPP_MAX, CUDPP_FLOAT, 0, {}}, n);
    report(n, gpu_us([&] { CHECK(cudppScan(largest, out, in, n)); }), "CUB",
           a.cub_us([&](void *p, size_t &bytes) {
               return cub::DeviceScan::InclusiveScan(p, bytes, in, out, cuda::maximum<>(), n);
           }),
           "max scan of float, 2^%d", log_n);
    report(n, gpu_us([&] { CHECK(cudppSegmentedScan(segmented, out, in, flags, n)); }),
           "CUB, by key", a.cub_us([&](void *p, size_t &bytes) {
               return cub::DeviceScan::InclusiveSumByKey(p, bytes, flags, in, out, n);
           }),
           "segmented scan of float, 2^%d", log_n);
    report(n,
           gpu_us([&] { CHECK(cudppCompact(compact, out, a.count.as<size_t>(), in, flags, n)); }),
           "CUB", a.cub_us([&](void *p, size_t &bytes) {
               return cub::DeviceSelect::Flagged(p, bytes, in, flags, out, a.count.as<size_t>(), n);
           }),
           "compact of float, 2^%d", log_n);
}

// Each sort starts from fresh keys, whose time is taken off.
void sorts(const Arrays &a, int log_n, bool pairs)
{
    const int n = 1 << log_n;
    unsigned *keys = a.in.as<unsigned>(), *values = a.flags.as<unsigned>();
    const auto refill = [&] { CHECK(cudppRand(a.random, keys, n)); };
    const Plan sort(
        {CUDPP_SORT_RADIX, {}, CUDPP_UINT, unsigned(pairs ? 0 : CUDPP_OPTION_KEYS_ONLY), {}}, n);
    const double refilling = gpu_us(refill);
    const double ours = gpu_us([&] {
        refill();
        CHECK(cudppRadixSort(sort, keys, values, n));
    });
    const double theirs = a.cub_us([&](void *p, size_t &bytes) {
        refill();
        cub::DoubleBuffer<unsigned> k(keys, a.out.as<unsigned>()),
            v(values, a.spare.as<unsigned>());
        const cudaError_t error = pairs ? cub::DeviceRadixSort::SortPairs(p, bytes, k, v, n)
                                        : cub::DeviceRadixSort::SortKeys(p, bytes, k, n);
        for (int i = 0; k.selector != 0 && i <= int(pairs); i++)
            CHECK(cudaMemcpyAsync(i ? values : keys, (i ? v : k).Current(), n * sizeof *keys,
                                  cudaMemcpyDeviceToDevice));
        return error;
    });
    report(n, ours - refilling, "CUB", theirs - refilling, "sort of 32-bit %s, 2^%d",
           pairs ? "pairs" : "keys", log_n);
}

void shapes(const Arrays &a)
{
    heading("Float scans of about 2^28 in rows");
    const float *in = a.in.as<float>();
    float *out = a.out.as<float>();
    CHECK(cudppRandFill(a.random, a.in.bytes, large, cudppNormal(CUDPP_FLOAT, 0, 1)));
    const double flat = a.cub_us([&](void *p, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(p, bytes, in, out, int(large));
    });
    for (const size_t n : {10, 256, 257, 1000, 4096, 4100, 65536, 1000003, 1 << 26}) {
        const Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n, large / n);
        report(large, gpu_us([&] { CHECK(cudppMultiScan(plan, out, in, n, large / n)); }),
               "flat CUB", flat, "rows of %zu", n);
    }
    const Plan backward(
        {CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, CUDPP_OPTION_BACKWARD | CUDPP_OPTION_EXCLUSIVE, {}},
        large);
    report(large, gpu_us([&] { CHECK(cudppScan(backward, out, in, large)); }), "flat CUB", flat,
           "one row, backward and exclusive");
    report(large, gpu_us([&] { CHECK(cudppScan(backward, out + 1, in + 2, large)); }), "flat CUB",
           flat, "the same, off the 16-byte grid");
}

} // namespace

void bench_scan()
{
    const Arrays a;
    heading("Scans, reductions and compactions");
    for (const int log_n : {10, 20, 28}) {
        scan_and_reduce<float>(a, "float", CUDPP_FLOAT, log_n);
        scan_and_reduce<double>(a, "double", CUDPP_DOUBLE, log_n);
        scan_and_reduce<int>(a, "int", CUDPP_INT, log_n);
        scan_and_reduce<uint8_t>(a, "bytes", CUDPP_UCHAR, log_n);
        flagged(a, log_n);
    }
    shapes(a);
}

void bench_sort()
{
    const Arrays a;
    heading("Sorts");
    for (const int log_n : {10, 20, 28})
        for (const bool pairs : {false, true})
            sorts(a, log_n, pairs);
}
