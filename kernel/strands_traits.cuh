// What the stateful generators' kernels share.
#ifndef CUDPP_KERNEL_STRANDS_TRAITS_CUH
#define CUDPP_KERNEL_STRANDS_TRAITS_CUH

#include "kernel/rand_traits.cuh"
#include "kernel/strands.h"

namespace cudpp {

// A column generator. When all strands leap, that takes as long as one thread's leap_rows rows of
// words. Its words go round in `cycle` steps.
struct Xorwow {
    static constexpr int cycle = 5, leap_rows = 32;
    static __device__ uint32_t strands(const cudpp_weave &) { return CUDPP_XORWOW_STRANDS; }
    static __device__ cudpp_column seed(uint64_t seed) { return cudpp_xorwow_seed(seed); }
    static __device__ uint32_t next(cudpp_column &column) { return cudpp_xorwow_next(&column); }
    static __device__ void leap(cudpp_column &column, const cudpp_leap &by)
    {
        cudpp_xorwow_leap(&column, &by);
    }
};

struct Mrg {
    static constexpr int cycle = 3, leap_rows = 4;
    static __device__ uint32_t strands(const cudpp_weave &weave) { return weave.strands; }
    static __device__ cudpp_column seed(uint64_t seed) { return cudpp_mrg32k3a_seed(seed); }
    static __device__ uint32_t next(cudpp_column &column) { return cudpp_mrg32k3a_next(&column); }
    static __device__ void leap(cudpp_column &column, const cudpp_leap &by)
    {
        cudpp_mrg32k3a_leap(&column, &by);
    }
};

struct MrgWords : Mrg {
    static __device__ uint32_t next(cudpp_column &column)
    {
        return cudpp_mrg32k3a_word(Mrg::next(column));
    }
};

// Shares the sampler's table, and waits until the states may be read. False if the claim failed.
template <class S, int Threads>
__device__ bool open_strands(const cudpp_strands_fill &job, const TableInput<S> &input,
                             cudpp_place &place, const void *&table)
{
    // A long kernel's blocks all run at once. Were the next kernel's placed beside them, they would
    // fall unevenly on the multiprocessors.
    if (job.fill.n <= 1 << 18)
        admit_later_kernels();
    table = share_table<S, Threads>(input);
    if constexpr (S::table_bytes > 0)
        __syncthreads();
    await_earlier_kernels();
    return find_place(job.fill, place);
}

inline __device__ void leave_tag(const cudpp_strands &strands, cudpp_place place, uint64_t taken)
{
    if (blockIdx.x == 0 && threadIdx.x == 0)
        *strands.tag = cudpp_tag_after(place, strands.weave, taken);
}

// One of the plans' samplers as an item of one word. For a value of two words, neighbouring threads
// swap theirs, and the fill's n counts words.
template <class S>
struct Wordwise : S {
    using Value = uint32_t;
    static constexpr int words = 1, values = 1;
    static constexpr bool holds_over = false, light = S::table_bytes == 0 && !S::rejects;
    static constexpr bool swaps = S::words == 2;
};

// Writes a thread's items of one word and one value, down rows that are `stride` apart. A value
// that is unsettled leaves its words in its place for a while, so that one warp's are settled
// together.
template <class I>
class ItemWriter {
    using Item = typename I::Value;
    using Value = std::conditional_t<I::swaps, uint64_t, Item>;
    const cudpp_fill &fill;
    const void *table;
    Item *at;
    size_t stride;
    uint64_t backlog = 1; // under a leading 1, a bit for each of the latest rows

public:
    __device__ ItemWriter(const cudpp_fill &job, const void *shared, Item *first, size_t row_stride)
        : fill(job), table(shared), at(first), stride(row_stride)
    {
    }

    // When threads swap, the even one makes the value of a first row, and the odd one that of a
    // second, if there is one.
    template <int Rows>
    __device__ void write(const uint32_t (&words)[Rows])
    {
        static_assert(!I::swaps || Rows == 1 || Rows % 2 == 0);
        const bool odd = I::swaps && threadIdx.x % 2;
        uint32_t others[Rows] = {}, unsettled = 0;
        const auto swap = [&](unsigned lanes) {
#pragma unroll
            for (int k = 0; k < Rows; k += 2)
                others[k] = __shfl_xor_sync(lanes, odd ? words[k] : words[min(k + 1, Rows - 1)], 1);
        };
        // Only the two are sure to come here alike, but with a mask each, pairs take turns.
        if (I::swaps && __activemask() == whole_warp)
            swap(whole_warp);
        else if (I::swaps)
            swap(3u << (threadIdx.x & (warp_size - 2)));
#pragma unroll
        for (int k = 0; k < Rows; k += 1 + I::swaps) {
            const uint32_t own[2] = {odd ? others[k] : words[k],
                                     odd ? words[k + (I::swaps && Rows > 1)] : others[k]};
            cudpp_mask rejected = 0;
            Value made = I::sample(fill.recipe.params, table, own, &rejected);
            if (I::rejects && rejected) {
                made = Value(cudpp_join(own[0], own[1]));
                unsettled |= 1u << (Rows - 1 - k);
            }
            if (Rows > 1 || !odd)
                *reinterpret_cast<Value *>(at + k * stride + (odd ? stride - 1 : 0)) = made;
        }
        pass(Rows, unsettled >> odd);
    }

    __device__ void pass(int rows, uint32_t unsettled = 0)
    {
        at += rows * stride;
        backlog = backlog << rows | unsettled;
    }

    // Settles the backlog unless it has room for so many more rows.
    __device__ void make_room(int rows)
    {
        if constexpr (I::rejects) {
            if (backlog >> (64 - rows) != 0) {
                if (backlog & (backlog - 1))
                    settle(fill, table, at - (I::swaps && threadIdx.x % 2), stride, backlog);
                backlog = 1;
            }
        }
    }

    __device__ void finish() { make_room(63); }

    // Writes so many batches, each of which next() makes the words of.
    template <int Rows, class Next>
    __device__ void write_batches(uint32_t batches, Next next)
    {
#pragma unroll 1
        for (; batches > 0; batches--) {
            uint32_t words[Rows];
            make_room(Rows);
            next(words);
            write(words);
        }
    }

private:
    static __device__ __noinline__ void settle(const cudpp_fill &fill, const void *table, Item *end,
                                               size_t stride, uint64_t backlog)
    {
        cudpp_place first;
        find_place(fill, first);
        for (; backlog & (backlog - 1); backlog &= backlog - 1) {
            Item *const at = end - __ffsll(int64_t(backlog)) * stride;
            Value &value = *reinterpret_cast<Value *>(at);
            const uint32_t own[2] = {uint32_t(value), uint32_t(uint64_t(value) >> 32)};
            cudpp_place place = first;
            place.offset += at - static_cast<Item *>(fill.out);
            value = I::settle(fill.recipe.params, table, own, place);
        }
    }
};

} // namespace cudpp

#endif
