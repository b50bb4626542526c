// Scans, reductions, compactions and sorts, beside CUB with its scratch already allocated.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "gpu.cuh"

namespace {

constexpr size_t large = size_t(1) << 28;

// A sweep's arrays start one element past a line, for us and for CUB.
struct Arrays {
    size_t most;
    bool sweeps;
    Memory in{most * 8 + 64}, out{most * 8 + 64}, flags{most * 4 + 64}, spare{most * 4 + 64},
        scratch{most}, count{8};
    Plan random{CUDPP_RAND_PHILOX};

    template <class T>
    T *at(const Memory &memory) const
    {
        return memory.as<T>() + sweeps;
    }

    // CUB's calls take the scratch's size by reference.
    template <class Call>
    auto cub(Call call) const
    {
        return [this, call] {
            size_t bytes = most;
            CHECK(call(scratch.bytes, bytes));
        };
    }

    // `shared` is the time of what both do first.
    template <class Ours, class Call>
    void compare(const char *work, const char *type, int n, Ours ours, Call call,
                 double shared = 0) const
    {
        const auto theirs = cub(call);
        const auto [our_us, peer_us] =
            sweeps ? sweep_us(ours, theirs) : std::array{gpu_us(ours), gpu_us(theirs)};
        report_size(n, our_us - shared, "CUB", peer_us - shared, "%s of %s", work, type);
    }
};

template <class T>
CUDPPDistribution data(CUDPPDatatype type)
{
    return std::is_integral_v<T> ? cudppBits(type) : cudppNormal(type, 0, 1);
}

template <class T>
void scans_of(const Arrays &a, const char *name, CUDPPDatatype type, int n)
{
    T *in = a.at<T>(a.in);
    T *out = a.at<T>(a.out);
    unsigned *flags = a.at<unsigned>(a.flags);
    size_t *count = a.count.as<size_t>();
    CHECK(cudppRandFill(a.random, in, n, data<T>(type)));
    CHECK(cudppRandFill(a.random, flags, n, cudppBernoulli(CUDPP_UINT, 0.25)));
    const Plan scan({CUDPP_SCAN, CUDPP_ADD, type, 0, {}}, n),
        reduce({CUDPP_REDUCE, CUDPP_ADD, type, 0, {}}, n),
        largest({CUDPP_SCAN, CUDPP_MAX, type, 0, {}}, n),
        segmented({CUDPP_SEGMENTED_SCAN, CUDPP_ADD, type, 0, {}}, n),
        compact({CUDPP_COMPACT, {}, type, 0, {}}, n);
    a.compare(
        "scan", name, n, [&] { CHECK(cudppScan(scan, out, in, n)); },
        [&](void *p, size_t &bytes) {
            return cub::DeviceScan::InclusiveSum(p, bytes, in, out, n);
        });
    a.compare(
        "reduce", name, n, [&] { CHECK(cudppReduce(reduce, out, in, n)); },
        [&](void *p, size_t &bytes) { return cub::DeviceReduce::Sum(p, bytes, in, out, n); });
    a.compare(
        "max scan", name, n, [&] { CHECK(cudppScan(largest, out, in, n)); },
        [&](void *p, size_t &bytes) {
            return cub::DeviceScan::InclusiveScan(p, bytes, in, out, cuda::maximum<>(), n);
        });
    a.compare(
        "segmented scan", name, n, [&] { CHECK(cudppSegmentedScan(segmented, out, in, flags, n)); },
        [&](void *p, size_t &bytes) {
            return cub::DeviceScan::InclusiveSumByKey(p, bytes, flags, in, out, n);
        });
    a.compare(
        "compact", name, n, [&] { CHECK(cudppCompact(compact, out, count, in, flags, n)); },
        [&](void *p, size_t &bytes) {
            return cub::DeviceSelect::Flagged(p, bytes, in, flags, out, count, n);
        });
}

// Each sort starts from fresh keys, whose time is taken off, except in the sweep, where it may hide
// the sort's.
template <class Key>
void sorts(const Arrays &a, const char *name, CUDPPDatatype type, int n, bool pairs)
{
    Key *keys = a.at<Key>(a.in);
    unsigned *values = a.at<unsigned>(a.flags);
    const auto refill = [&] { CHECK(cudppRandFill(a.random, keys, n, data<Key>(type))); };
    const Plan sort({CUDPP_SORT_RADIX, {}, type, unsigned(pairs ? 0 : CUDPP_OPTION_KEYS_ONLY), {}},
                    n);
    const auto ours = [&] {
        refill();
        CHECK(cudppRadixSort(sort, keys, values, n));
    };
    const auto theirs = [&](void *p, size_t &bytes) {
        refill();
        cub::DoubleBuffer<Key> k(keys, a.out.as<Key>());
        cub::DoubleBuffer<unsigned> v(values, a.at<unsigned>(a.spare));
        const cudaError_t error = pairs ? cub::DeviceRadixSort::SortPairs(p, bytes, k, v, n)
                                        : cub::DeviceRadixSort::SortKeys(p, bytes, k, n);
        if (k.selector != 0)
            CHECK(cudaMemcpyAsync(keys, k.Current(), n * sizeof *keys, cudaMemcpyDeviceToDevice));
        if (v.selector != 0)
            CHECK(
                cudaMemcpyAsync(values, v.Current(), n * sizeof *values, cudaMemcpyDeviceToDevice));
        return error;
    };
    a.compare(pairs ? "sort of pairs" : "sort of keys", name, n, ours, theirs,
              a.sweeps ? 0 : gpu_us(refill));
}

void shapes(const Arrays &a)
{
    heading("Float scans of about 2^28 in rows");
    const float *in = a.in.as<float>();
    float *out = a.out.as<float>();
    CHECK(cudppRandFill(a.random, a.in.bytes, large, cudppNormal(CUDPP_FLOAT, 0, 1)));
    const double flat = gpu_us(a.cub([&](void *p, size_t &bytes) {
        return cub::DeviceScan::InclusiveSum(p, bytes, in, out, int(large));
    }));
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

void scans(const Arrays &a, int n)
{
    scans_of<float>(a, "float", CUDPP_FLOAT, n);
    scans_of<double>(a, "double", CUDPP_DOUBLE, n);
    scans_of<uint8_t>(a, "uint8", CUDPP_UCHAR, n);
    scans_of<uint16_t>(a, "uint16", CUDPP_USHORT, n);
    scans_of<int>(a, "int32", CUDPP_INT, n);
    scans_of<int64_t>(a, "int64", CUDPP_LONGLONG, n);
}

} // namespace

void bench_scan()
{
    const Arrays a{large, false};
    heading("Scans, reductions and compactions");
    for (const int log_n : {10, 20, 28})
        scans(a, 1 << log_n);
    shapes(a);
}

void bench_sort()
{
    const Arrays a{large, false};
    heading("Sorts");
    for (const int log_n : {10, 20, 28})
        for (const bool pairs : {false, true})
            sorts<uint32_t>(a, "uint32", CUDPP_UINT, 1 << log_n, pairs);
}

void sweep_scans()
{
    const Arrays a{sweep_sizes[SWEEP_SIZES - 1], true};
    sweep_through("GPU primitive");
    for (const size_t n : sweep_sizes) {
        scans(a, int(n));
        for (const bool pairs : {false, true}) {
            sorts<uint8_t>(a, "uint8", CUDPP_UCHAR, int(n), pairs);
            sorts<uint16_t>(a, "uint16", CUDPP_USHORT, int(n), pairs);
            sorts<uint32_t>(a, "uint32", CUDPP_UINT, int(n), pairs);
            sorts<uint64_t>(a, "uint64", CUDPP_ULONGLONG, int(n), pairs);
            sorts<float>(a, "float", CUDPP_FLOAT, int(n), pairs);
            sorts<double>(a, "double", CUDPP_DOUBLE, int(n), pairs);
        }
    }
    sweep_through(nullptr);
}
