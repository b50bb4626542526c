// Sorts a short array in place, in one launch. CUB's sort would take a copy as well.
#ifndef CUDPP_KERNEL_SORT_SHORT_CUH
#define CUDPP_KERNEL_SORT_SHORT_CUH

#include <cub/block/block_merge_sort.cuh>

#include "kernel/launch.cuh"
#include "kernel/primitives.h"

namespace cudpp {

constexpr int short_sort_threads = 512, short_sort_each = 4;
constexpr size_t longest_short_sort = size_t(short_sort_threads) * short_sort_each;

// Sorts the keys' ranks with their indices, and then moves what those point to.
template <class Key>
__global__ void __launch_bounds__(short_sort_threads)
    short_sort_kernel(const __grid_constant__ cudpp_sort job)
{
    constexpr int each = short_sort_each;
    using Rank = std::conditional_t<sizeof(Key) == 8, uint64_t, uint32_t>;
    using Sort = cub::BlockMergeSort<Rank, short_sort_threads, each, uint32_t>;
    __shared__ typename Sort::TempStorage storage;
    admit_later_kernels();
    await_earlier_kernels();
    Key *const keys = static_cast<Key *>(job.keys);
    const uint64_t flip = cudpp_order_flip(sizeof(Key), job.signed_integer, job.descending);
    const uint32_t first = threadIdx.x * each;
    Rank ranks[each];
    uint32_t from[each];
#pragma unroll
    for (int k = 0; k < each; k++) {
        from[k] = first + k;
        ranks[k] = from[k] < job.n ? cudpp_order_key(keys[from[k]], sizeof(Key), job.real, flip)
                                   : ~Rank(0);
    }
    Sort(storage).StableSort(ranks, from, [](Rank a, Rank b) { return a < b; });
    Key moved[each] = {};
    uint32_t values[each] = {};
#pragma unroll
    for (int k = 0; k < each && first + k < job.n; k++) {
        moved[k] = keys[from[k]];
        values[k] = job.pairs ? job.values[from[k]] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < each && first + k < job.n; k++) {
        keys[first + k] = moved[k];
        if (job.pairs)
            job.values[first + k] = values[k];
    }
}

inline auto short_sort_for(const cudpp_sort &job)
{
    return with_size(job.bytes, [](auto size) { return short_sort_kernel<Unsigned<size>>; });
}

} // namespace cudpp

#endif
