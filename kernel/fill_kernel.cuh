// The fill kernel for counter-based generators. It keeps no state between launches.
//
// The output is a head up to a 128-byte boundary, a body of 16-byte vectors, and a tail. Each
// warp writes a contiguous run of the body, one vector a thread at each step. The few values that
// don't fit that pattern (head, tail, and those a sampler left unsettled) are made one by one.
#ifndef CUDPP_KERNEL_FILL_KERNEL_CUH
#define CUDPP_KERNEL_FILL_KERNEL_CUH

#include <type_traits>

#include "kernel/launch.cuh"
#include "kernel/rand_traits.cuh"

namespace cudpp {

constexpr int fill_threads = 256;
constexpr int fill_blocks_per_multiprocessor = 4;

struct FillShape {
    size_t vectors;
    uint32_t head, tail; // in values
    uint32_t steps;
};

template <class S>
constexpr int values_per_vector = sizeof(uint4) / sizeof(typename S::Value);
template <class S>
constexpr int blocks_per_vector = values_per_vector<S> * words_per_value<S> / 4;

// A thread keeps one bit for each of its unsettled values.
template <class S>
constexpr uint32_t most_steps = S::rejects ? 32 / values_per_vector<S> : 32;

// Turns the words of one vector into its values, and marks the unsettled ones from `bit` up.
template <class S>
__device__ uint4 sample_vector(const cudpp_params &params, const void *table, const uint32_t *words,
                               uint32_t bit, uint32_t &unsettled)
{
    union {
        typename S::Value values[values_per_vector<S>];
        uint4 vector;
    } packed;
#pragma unroll
    for (int i = 0; i < values_per_vector<S>; i++) {
        cudpp_mask mine = 0;
        packed.values[i] =
            S::sample(params, table, join_words<S>(words + i * words_per_value<S>), &mine);
        if (mine)
            unsettled |= bit << i;
    }
    return packed.vector;
}

// One thread's vectors, when each starts `Phase` words into a block. For a phase above 0, a
// thread makes the blocks that end its vector and takes the words before them from its neighbour.
template <class G, class S, int Phase>
__device__ uint32_t fill_run(const G &generator, const cudpp_params &params, const void *table,
                             uint4 *out, uint64_t block, uint32_t steps, int room)
{
    constexpr int blocks = blocks_per_vector<S>;
    const unsigned lane = threadIdx.x % warp_size;
    cudpp_block carried{};
    if constexpr (Phase > 0)
        carried = generator(block++ - lane * blocks);
    uint32_t unsettled = 0, bit = 1;
    // Every thread takes all the steps: in a loop that may diverge, keys and constants could not
    // stay in the warp's uniform registers.
#pragma unroll 2
    for (uint32_t step = 0; step < steps; step++) {
        uint32_t words[4 + 4 * blocks];
#pragma unroll
        for (int b = 0; b < blocks; b++) {
            const cudpp_block made = generator(block + b);
#pragma unroll
            for (int k = 0; k < 4; k++)
                words[4 + 4 * b + k] = made.word[k];
        }
        if constexpr (Phase > 0) {
#pragma unroll
            for (int k = Phase; k < 4; k++) {
                // The last lane's neighbour is the first lane, one step later.
                const uint32_t last = words[4 * blocks + k];
                words[k] = __shfl_sync(whole_warp, lane == warp_size - 1 ? carried.word[k] : last,
                                       lane + warp_size - 1);
                carried.word[k] = last;
            }
        }
        const uint4 vector =
            sample_vector<S>(params, table, words + (Phase > 0 ? Phase : 4), bit, unsettled);
        bit <<= values_per_vector<S>;
        if (step == 0)
            await_earlier_kernels();
        if (room > 0)
            *out = vector;
        out += warp_size;
        room -= warp_size;
        block += warp_size * blocks;
    }
    return unsettled;
}

// Unsettled values are few and scattered, so a block gathers them: one warp then does what would
// stall all of them.
struct SettleQueue {
    uint16_t entries[fill_threads * 32];
    uint32_t length; // zero, before a barrier

    // Calls settle(thread, bit) once for each set bit of each thread's `unsettled`.
    template <class Settle>
    __device__ void drain(uint32_t unsettled, Settle settle)
    {
        uint32_t slot = unsettled ? atomicAdd(&length, __popc(unsettled)) : 0;
        for (; unsettled != 0; unsettled &= unsettled - 1)
            entries[slot++] = uint16_t(threadIdx.x * 32 + __ffs(unsettled) - 1);
        __syncthreads();
        for (uint32_t i = threadIdx.x; i < length; i += fill_threads)
            settle(entries[i] / 32u, entries[i] % 32u);
    }
};

template <class G, class S>
__global__ void __launch_bounds__(fill_threads, S::rejects ? fill_blocks_per_multiprocessor : 0)
    fill_kernel(const __grid_constant__ cudpp_fill fill, const FillShape shape)
{
    constexpr int per_vector = values_per_vector<S>, words = words_per_value<S>;
    admit_later_kernels();
    __shared__ std::conditional_t<S::rejects, SettleQueue, char> queue;
    if constexpr (S::rejects)
        queue.length = 0;
    const void *table = share_table<S, fill_threads>();
    if constexpr (S::rejects || S::table_bytes > 0)
        __syncthreads();
    cudpp_place place = fill.place;
    if (fill.claim) {
        await_earlier_kernels();
        place = *fill.claim;
        if (place.algorithm == CUDPP_NO_CLAIM)
            return;
    }
    const cudpp_params &params = fill.recipe.params;
    const G generator(place);
    auto *const out = static_cast<typename S::Value *>(fill.out);

    const auto first_vector = [&](unsigned thread) {
        const size_t warp = size_t(blockIdx.x) * (fill_threads / warp_size) + thread / warp_size;
        return warp * (warp_size * shape.steps) + thread % warp_size;
    };
    const size_t first = first_vector(threadIdx.x);

    const int room = int(min(int64_t(shape.vectors - first), int64_t(INT32_MAX)));
    const uint64_t body_offset = place.offset + shape.head * words;
    const uint64_t block = body_offset / 4 + first * blocks_per_vector<S>;
    const uint32_t phase = body_offset % 4;
    uint4 *const vectors = reinterpret_cast<uint4 *>(out + shape.head) + first;
    const auto run_at = [&](auto phase_constant) {
        return fill_run<G, S, phase_constant.value>(generator, params, table, vectors, block,
                                                    shape.steps, room);
    };
    uint32_t unsettled = 0;
    if (phase == 0)
        unsettled = run_at(std::integral_constant<int, 0>());
    else if (words == 2 || phase == 2)
        unsettled = run_at(std::integral_constant<int, 2>());
    else if (phase == 1)
        unsettled = run_at(std::integral_constant<int, 1>());
    else
        unsettled = run_at(std::integral_constant<int, 3>());

    const auto write_one = [&](size_t i) {
        cudpp_place its = place;
        its.offset += i * words;
        out[i] = value_at<G, S>(generator, params, table, its);
    };
    if constexpr (S::rejects) {
        queue.drain(unsettled, [&](unsigned thread, unsigned bit) {
            const size_t vector = first_vector(thread) + bit / per_vector * warp_size;
            if (vector < shape.vectors)
                write_one(shape.head + vector * per_vector + bit % per_vector);
        });
    }
    if (blockIdx.x == 0 && threadIdx.x < shape.head + shape.tail)
        write_one(threadIdx.x + (threadIdx.x < shape.head ? 0 : shape.vectors * per_vector));
}

} // namespace cudpp

#endif
