// A large shuffle of small elements, for which a gather would fetch a whole sector for each.
//
// Each element is parcelled with its destination and sorted into the bin of a wide window of the
// output. A stretch of those bins is then sorted into bins of narrow windows, and each of those is
// put in order in shared memory. A bin's order varies from run to run, but not the result.
#include <algorithm>
#include <cub/block/block_scan.cuh>

#include "kernel/permutation.cuh"

namespace cudpp {
namespace {

constexpr int most_bin_bits = 9, bin_threads = 1 << most_bin_bits, place_threads = 512;
constexpr int narrow_byte_bits = 15, stretch_bits = 23;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr int bin_blocks = 2; // as many as a multiprocessor holds
#else
constexpr int bin_blocks = 3;
#endif
constexpr size_t least_bytes = 48 << 20;

template <class T>
struct alignas(sizeof(T) == 8 ? 16 : 8) Parcel {
    T value;
    uint32_t place;
};

template <class T>
constexpr uint32_t bin_items = 64 / sizeof(Parcel<T>);
template <class T>
constexpr uint32_t bin_tile = bin_threads * bin_items<T>;

// Each bin is as long as its window. Elements from one group of 2^bin_bits windows go to that
// group.
template <class T>
struct Bins {
    uint32_t *counts;
    Parcel<T> *parcels;
    uint32_t window_bits, bin_bits;

    __device__ uint32_t bin_of(const Parcel<T> &parcel) const
    {
        return parcel.place >> window_bits & ((1 << bin_bits) - 1);
    }

    // The whole block sorts a tile of `length` parcels, which starts at `first`, into their bins.
    __device__ void take(const Parcel<T> (&tile)[bin_items<T>], size_t first, uint32_t length) const
    {
        using Scan = cub::BlockScan<uint32_t, bin_threads, cub::BLOCK_SCAN_WARP_SCANS>;
        __shared__ typename Scan::TempStorage scan_space;
        __shared__ uint32_t starts[bin_threads], shifts[bin_threads];
        __shared__ Parcel<T> sorted[bin_tile<T>];
        uint32_t ranks[bin_items<T>];
        starts[threadIdx.x] = 0;
        __syncthreads();
#pragma unroll
        for (uint32_t k = 0; k < bin_items<T>; k++)
            if (k * bin_threads + threadIdx.x < length)
                ranks[k] = atomicAdd(&starts[bin_of(tile[k])], 1);
        __syncthreads();
        const uint32_t window =
            uint32_t(first >> window_bits >> bin_bits << bin_bits) + threadIdx.x;
        const uint32_t count = starts[threadIdx.x],
                       in_bin = count > 0 ? atomicAdd(&counts[window], count) : 0;
        uint32_t start = 0;
        Scan(scan_space).ExclusiveSum(count, start);
        starts[threadIdx.x] = start;
        __syncthreads();
#pragma unroll
        for (uint32_t k = 0; k < bin_items<T>; k++)
            if (k * bin_threads + threadIdx.x < length)
                sorted[starts[bin_of(tile[k])] + ranks[k]] = tile[k];
        shifts[threadIdx.x] = (window << window_bits) + in_bin - start;
        __syncthreads();
#pragma unroll
        for (uint32_t k = 0; k < bin_items<T>; k++) {
            if (const uint32_t slot = k * bin_threads + threadIdx.x; slot < length) {
                const Parcel<T> parcel = sorted[slot];
                parcels[shifts[bin_of(parcel)] + slot] = parcel;
            }
        }
    }
};

__device__ bool was_refused(const cudpp_place *claim)
{
    await_earlier_kernels();
    return claim && claim->algorithm == CUDPP_NO_CLAIM;
}

constexpr uint32_t parcel_steps = 4;

template <class T>
__global__ void __launch_bounds__(bin_threads, bin_blocks)
    parcel_kernel(const __grid_constant__ cudpp_composed job, const Bins<T> wide)
{
    __shared__ Permutation permutation;
    await_earlier_kernels();
    if (!permutation.open(job))
        return;
    size_t first = size_t(blockIdx.x) * parcel_steps * bin_tile<T>;
    for (uint32_t step = 0; step < parcel_steps && first < job.fill.n;
         step++, first += bin_tile<T>) {
        const uint32_t length = uint32_t(min(job.fill.n - first, size_t(bin_tile<T>)));
        Parcel<T> tile[bin_items<T>];
#pragma unroll
        for (uint32_t batch = 0; batch < bin_items<T>; batch += 4) {
            uint64_t places[4];
#pragma unroll
            for (uint32_t k = 0; k < 4; k++) {
                places[k] =
                    uint32_t(first) + min((batch + k) * bin_threads + threadIdx.x, length - 1);
                tile[batch + k].value = static_cast<const T *>(job.as.permutation.in)[places[k]];
            }
            permutation.map<true>(places);
#pragma unroll
            for (uint32_t k = 0; k < 4; k++)
                tile[batch + k].place = uint32_t(places[k]);
        }
        wide.take(tile, first, length);
    }
}

template <class T>
__global__ void __launch_bounds__(bin_threads, bin_blocks)
    narrow_kernel(const cudpp_place *claim, const Parcel<T> *parcels, uint32_t n,
                  const Bins<T> narrow)
{
    if (was_refused(claim))
        return;
    const uint32_t first = blockIdx.x * bin_tile<T>, length = min(n - first, bin_tile<T>);
    Parcel<T> tile[bin_items<T>];
#pragma unroll
    for (uint32_t k = 0; k < bin_items<T>; k++)
        tile[k] = parcels[first + min(k * bin_threads + threadIdx.x, length - 1)];
    narrow.take(tile, first, length);
}

template <class T>
__global__ void __launch_bounds__(place_threads)
    place_kernel(const cudpp_place *claim, const Parcel<T> *parcels, uint32_t n, T *out)
{
    constexpr uint32_t window = (1 << narrow_byte_bits) / sizeof(T), batch = 8;
    __shared__ T placed[window];
    if (was_refused(claim))
        return;
    const uint32_t first = blockIdx.x * window, length = min(n - first, window);
    for (uint32_t i = threadIdx.x; i < length; i += batch * place_threads) {
        Parcel<T> some[batch];
#pragma unroll
        for (uint32_t k = 0; k < batch; k++)
            some[k] = parcels[first + min(i + k * place_threads, length - 1)];
#pragma unroll
        for (uint32_t k = 0; k < batch; k++)
            if (i + k * place_threads < length)
                placed[some[k].place % window] = some[k].value;
    }
    __syncthreads();
#pragma unroll 8
    for (uint32_t i = threadIdx.x; i < length; i += place_threads)
        out[first + i] = placed[i];
}

// The workspace is the counts of the wide and narrow bins, the wide bins, and a stretch of narrow
// ones.
struct Layout {
    size_t n, parcel_bytes;
    uint32_t narrow_bits, bin_bits[2];

    explicit Layout(const cudpp_composed &job)
        : n(job.fill.n), parcel_bytes(job.as.permutation.size == 8 ? 16 : 8),
          narrow_bits(narrow_byte_bits - __builtin_ctzll(job.as.permutation.size))
    {
        const uint32_t bits = 64 - __builtin_clzll(n - 1) - narrow_bits;
        bin_bits[0] = (bits + 1) / 2;
        bin_bits[1] = bits / 2;
    }

    bool fits() const { return bin_bits[0] <= most_bin_bits && n <= UINT32_MAX; }
    size_t stretch() const
    {
        return std::min(n, size_t(1)
                               << std::max<uint32_t>(stretch_bits, narrow_bits + bin_bits[1]));
    }
    size_t count_bytes() const
    {
        return (bin_threads + (size_t(1) << (bin_bits[0] + bin_bits[1]))) * sizeof(uint32_t);
    }
    size_t bytes() const { return count_bytes() + (n + stretch()) * parcel_bytes; }
};

template <class T>
cudpp_status launch_shuffle(const cudpp_target &target, const cudpp_composed &job,
                            const Layout &layout, uint32_t *counts)
{
    auto *const parcels =
        reinterpret_cast<Parcel<T> *>(reinterpret_cast<char *>(counts) + layout.count_bytes());
    const Bins<T> wide = {counts, parcels, layout.narrow_bits + layout.bin_bits[1],
                          layout.bin_bits[0]};
    CUDPP_TRY(launch(target, parcel_kernel<T>,
                     ceil_div<size_t>(layout.n, parcel_steps * bin_tile<T>), bin_threads, job,
                     wide));
    for (size_t first = 0; first < layout.n; first += layout.stretch()) {
        const auto n = uint32_t(std::min(layout.n - first, layout.stretch()));
        const Bins<T> narrow = {counts + bin_threads + (first >> layout.narrow_bits),
                                parcels + layout.n, layout.narrow_bits, layout.bin_bits[1]};
        CUDPP_TRY(launch(target, narrow_kernel<T>, ceil_div<size_t>(n, bin_tile<T>), bin_threads,
                         job.fill.claim, parcels + first, n, narrow));
        CUDPP_TRY(launch(target, place_kernel<T>, ceil_div<size_t>(n, 1 << layout.narrow_bits),
                         place_threads, job.fill.claim, narrow.parcels, n,
                         static_cast<T *>(job.fill.out) + first));
    }
    return cudpp_ok();
}

} // namespace

size_t binned_shuffle_bytes(const cudpp_composed &job)
{
    const size_t size = job.as.permutation.size;
    const bool whole_units =
        size <= 8 &&
        ((size | uintptr_t(job.fill.out) | uintptr_t(job.as.permutation.in)) & (size - 1)) == 0;
    return whole_units && job.fill.n * size >= least_bytes && Layout(job).fits()
               ? Layout(job).bytes()
               : 0;
}

cudpp_status binned_shuffle(const cudpp_target &target, const cudpp_composed &job, void *workspace)
{
    const Layout layout(job);
    CUDPP_TRY(cudpp_gpu_status(cudaMemsetAsync(workspace, 0, layout.count_bytes(), target.stream)));
    return with_size(int(job.as.permutation.size), [&](auto size) {
        return launch_shuffle<Unsigned<size>>(target, job, layout,
                                              static_cast<uint32_t *>(workspace));
    });
}

} // namespace cudpp
