// Packs the chosen items of a sequence in order, in one launch.
//
// A Source, made from its Input, has open(); marks(first), which gives each of a warp's first
// `owners` lanes the choices of 32 * words items, the lanes' in turn from `first`; and emit(item,
// owner, place), where `owner` is the lane that has the item's mark. One that holds_items has them
// in registers, by owner.
#ifndef CUDPP_KERNEL_SELECT_KERNEL_CUH
#define CUDPP_KERNEL_SELECT_KERNEL_CUH

#include <algorithm>

#include "kernel/look_back.cuh"

namespace cudpp {

constexpr int select_warps = 8, select_threads = select_warps * warp_size;

template <int Words>
struct Marks {
    uint32_t word[Words];
};

template <class Source>
__global__ void __launch_bounds__(select_threads)
    select_kernel(const __grid_constant__ typename Source::Input input,
                  const cudpp_workspace workspace, size_t *count)
{
    constexpr uint32_t each = 32 * Source::words;
    __shared__ CarryExchange<select_warps> exchange;
    admit_later_kernels();
    const LookBack look_back(workspace, gridDim.x, gridDim.x);
    Source source(input);
    await_earlier_kernels();
    if (!source.open())
        return;
    const uint64_t arrival = look_back.arrive();
    const uint32_t lane = threadIdx.x % warp_size;
    const uint64_t first =
        (uint64_t(blockIdx.x) * select_warps + threadIdx.x / warp_size) * Source::owners * each;
    const Marks<Source::words> marks = source.marks(first);
    uint32_t own = 0;
#pragma unroll
    for (const uint32_t word : marks.word)
        own += __popc(word);
    const Folding<CUDPP_FOLD_SUM, 4, false> narrow{};
    const LaneTree<decltype(narrow), warp_bits> lanes(narrow, {own, 0}, warp_bits);
    const uint64_t start = exchange.prefix(Folding<CUDPP_FOLD_SUM, 8, false>{}, look_back, arrival,
                                           0, blockIdx.x, lanes.total, 3, true);
    const uint32_t before = uint32_t(lanes.prefix(narrow, 0));
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == select_threads - 1)
        *count = start + before + own;

    if (!Source::holds_items && lanes.total.value < Source::words * 128) {
        // Few enough that each lane writes its own.
        uint64_t place = start + before;
#pragma unroll
        for (int w = 0; w < Source::words; w++)
            for (uint32_t word = marks.word[w]; word != 0; word &= word - 1)
                source.emit(first + lane * each + 32 * w + CUDPP_LOWEST_BIT(word), lane, place++);
        return;
    }
    uint32_t place = 0;
    constexpr int unrolled = Source::holds_items ? Source::owners : 1;
#pragma unroll unrolled
    for (uint32_t owner = 0; owner < Source::owners; owner++) {
#pragma unroll
        for (int w = 0; w < Source::words; w++) {
            const uint32_t word = __shfl_sync(whole_warp, marks.word[w], owner);
            if (word >> lane & 1)
                source.emit(first + owner * each + 32 * w + lane, owner,
                            start + place + __popc(word & ((1u << lane) - 1)));
            place += __popc(word);
        }
    }
}

template <class Source>
size_t select_tiles(uint64_t n)
{
    return std::max<size_t>(
        ceil_div<uint64_t>(n, select_warps * Source::owners * 32 * Source::words), 1);
}

} // namespace cudpp

#endif
