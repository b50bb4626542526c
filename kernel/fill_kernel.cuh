// The fill kernel for counter-based generators. It keeps no state between launches.
//
// The output is a head up to a 128-byte boundary, a body of 16-byte vectors, and a tail. Each
// warp writes a contiguous run of the body, one vector a thread at each step. The values that don't
// fit that pattern (head, tail, and those a sampler left unsettled) are made one by one.
#ifndef CUDPP_KERNEL_FILL_KERNEL_CUH
#define CUDPP_KERNEL_FILL_KERNEL_CUH

#include <algorithm>

#include "kernel/rand_traits.cuh"

namespace cudpp {

constexpr int fill_threads = 256;
constexpr int fill_blocks_per_multiprocessor = 4;

#define X(...) +1
constexpr int basic_samplers = CUDPP_BASIC_SAMPLERS(X);
#undef X

struct FillShape {
    size_t vectors;
    uint32_t head, tail; // in values
    uint32_t steps;
};

template <class S>
constexpr int values_per_vector = sizeof(uint4) / sizeof(typename S::Value);
template <class S>
constexpr int blocks_per_vector = values_per_vector<S> * S::words / 4;

// Unsettled values are few and scattered, so a block gathers them: one warp then does what would
// stall all of them. Entries count values from the block's first.
struct SettleQueue {
    static constexpr uint32_t capacity = 4096;
    uint16_t entries[capacity];
    uint32_t length; // past the capacity, the block starts over, one by one

    // The mask has `Each` bits for each of a thread's steps, from the one whose entry is `first`.
    template <int Each>
    __device__ void push(uint32_t first, uint32_t mask)
    {
        uint32_t slot = atomicAdd(&length, __popc(mask));
        for (; mask != 0 && slot < capacity; mask &= mask - 1) {
            const uint32_t bit = CUDPP_LOWEST_BIT(mask);
            entries[slot++] = uint16_t(first + bit / Each * Each * warp_size + bit % Each);
        }
    }
};

template <class S>
using QueueFor = std::conditional_t<S::rejects, SettleQueue, char>;

// These leave so few values unsettled that it is cheaper to make a whole vector again.
template <class S>
constexpr bool rarely_rejects =
    S::id == cudpp_sampler_integer8 || S::id == cudpp_sampler_integer16 ||
    (S::id >= cudpp_sampler_bernoulli8 && S::id <= cudpp_sampler_bernoulli64);

// Turns the words of one vector into its values, and shifts a bit for each into the top of
// `unsettled`.
template <class S>
__device__ uint4 sample_vector(const cudpp_params &params, const void *table, const uint32_t *words,
                               uint32_t &unsettled)
{
    using Value = typename S::Value;
    constexpr int count = values_per_vector<S>;
    Value values[count];
    bool any = false;
    unsettled >>= count;
#pragma unroll
    for (int i = 0; i < count; i++) {
        cudpp_mask own = 0;
        values[i] = S::sample(params, table, words + i * S::words, &own);
        any |= own != 0;
        if (own && !rarely_rejects<S>)
            unsettled |= 1u << (32 - count + i);
    }
    if (any && rarely_rejects<S>)
        unsettled |= UINT32_MAX << (32 - count);
    uint32_t packed[4];
    if constexpr (sizeof(Value) >= 4)
        memcpy(packed, values, sizeof packed);
#pragma unroll
    for (int k = 0; k < 4; k++) {
        const Value *own = values + k * count / 4;
        if constexpr (sizeof(Value) == 2)
            packed[k] = own[0] + (uint32_t(own[1]) << 16);
        if constexpr (sizeof(Value) == 1)
            packed[k] = __byte_perm(__byte_perm(own[0], own[1], 0x40),
                                    __byte_perm(own[2], own[3], 0x40), 0x5410);
    }
    return make_uint4(packed[0], packed[1], packed[2], packed[3]);
}

// Where one thread starts.
struct FillRun {
    uint4 *out;
    uint32_t block, page; // the low and high halves of the block index
    uint32_t vector;      // counted from the thread block's first
    int room;             // vectors from there to the body's end
    uint32_t steps, phase;
};

constexpr int any_phase = -1;

// Puts the neighbour's last block before a thread's own, which start at words[4]. For any_phase,
// it then moves the vector's words to start there.
template <int Blocks, int Phase>
__device__ void borrow_words(uint32_t *words, cudpp_block &carried, uint32_t phase)
{
    const int lane = int(threadIdx.x % warp_size);
#pragma unroll
    for (int k = Phase > 0 ? Phase : 1; k < 4; k++) {
        // The last lane's neighbour is the first lane, one step later.
        const uint32_t last = words[4 * Blocks + k];
        words[k] = __shfl_sync(whole_warp, lane == warp_size - 1 ? carried.word[k] : last,
                               lane + int(warp_size) - 1);
        carried.word[k] = last;
    }
    if constexpr (Phase == any_phase) {
        shift_words<4 * Blocks>(words + 1, phase - 1);
#pragma unroll
        for (int k = 4 * Blocks; k > 0; k--)
            words[k + 3] = words[k];
    }
}

// Unrolling by all the steps that fill a mask of unsettled values leaves one test for whether to
// queue.
template <class S>
constexpr int unrolled_steps = (S::builds_guide ? S::words == 1 : S::id == cudpp_sampler_bernoulli8)
                                   ? 32 / values_per_vector<S>
                               : blocks_per_vector<S> < 4 ? 2
                                                          : 1;

// One thread's vectors, when each starts `Phase` words into a block. For a phase above 0, a
// thread makes the blocks that end its vector and takes the words before them from its neighbour.
template <class G, class S, int Phase>
__device__ void fill_run(const G &generator, const cudpp_params &params, const void *table,
                         QueueFor<S> &queue, FillRun run)
{
    constexpr int blocks = blocks_per_vector<S>, group = 32 / values_per_vector<S>;
    constexpr int unrolled = Phase == any_phase ? 1 : unrolled_steps<S>;
    const unsigned lane = threadIdx.x % warp_size;
    const bool shifted = Phase == any_phase ? S::words < 4 && run.phase != 0 : Phase > 0;
    constexpr int per_vector = values_per_vector<S>;
    uint32_t unsettled = 0;
    cudpp_block carried{};
    if (shifted)
        carried = generator(run.block++ - lane * blocks, run.page);
    // Every thread takes all the steps: in a loop that may diverge, keys and constants could not
    // stay in the warp's uniform registers.
#pragma unroll unrolled
    for (uint32_t step = 0; step < run.steps; step++) {
        uint32_t words[4 + 4 * blocks];
#pragma unroll
        for (int b = 0; b < blocks; b++) {
            const cudpp_block made = generator(run.block + b, run.page);
            memcpy(words + 4 + 4 * b, &made, sizeof made);
        }
        if (shifted)
            borrow_words<blocks, Phase>(words, carried, run.phase);
        const uint4 vector =
            sample_vector<S>(params, table, words + (Phase > 0 ? Phase : 4), unsettled);
        if constexpr (S::rejects) {
            if (step % group == group - 1 && unsettled != 0) {
                queue.template push<per_vector>(
                    (run.vector + (step + 1 - group) * warp_size) * per_vector, unsettled);
                unsettled = 0;
            }
        }
        if (step == 0)
            await_earlier_kernels();
        if (run.room > 0)
            *run.out = vector;
        run.out += warp_size;
        run.room -= warp_size;
        run.block += warp_size * blocks;
    }
    // The last group was cut short.
    if constexpr (S::rejects)
        if (unsettled != 0)
            queue.template push<per_vector>(
                (run.vector + (run.steps - group) * warp_size) * per_vector, unsettled);
}

template <class G, class S>
__device__ void fill_run_at_its_phase(const G &generator, const cudpp_params &params,
                                      const void *table, QueueFor<S> &queue, FillRun run)
{
    if (!std::is_same_v<G, AnyGenerator> && (S::words >= 4 || run.phase == 0))
        fill_run<G, S, 0>(generator, params, table, queue, run);
    else if constexpr (std::is_same_v<G, AnyGenerator> || S::id >= basic_samplers)
        fill_run<G, S, any_phase>(generator, params, table, queue, run);
    else if (S::words == 2 || run.phase == 2)
        fill_run<G, S, 2>(generator, params, table, queue, run);
    else if (run.phase == 1)
        fill_run<G, S, 1>(generator, params, table, queue, run);
    else
        fill_run<G, S, 3>(generator, params, table, queue, run);
}

// For fills that arithmetic bounds: stops ptxas from deriving the keys again at each step.
inline __device__ void pin_keys(philox &generator)
{
#pragma unroll
    for (auto &keys : generator.key.round)
        for (uint32_t &key : keys)
            key = __shfl_sync(whole_warp, key, 0);
}

template <class G, class S>
__global__ void __launch_bounds__(fill_threads, S::rejects ? fill_blocks_per_multiprocessor : 0)
    fill_kernel(const __grid_constant__ cudpp_fill fill, const FillShape shape,
                const __grid_constant__ TableInput<S> table_input)
{
    constexpr int per_vector = values_per_vector<S>;
    admit_later_kernels();
    __shared__ QueueFor<S> queue;
    if constexpr (S::rejects)
        queue.length = 0;
    const void *table = share_table<S, fill_threads>(table_input);
    if constexpr (S::rejects || S::table_bytes > 0)
        __syncthreads();
    cudpp_place place;
    if (!find_place(fill, place))
        return;
    const cudpp_params &params = fill.recipe.params;
    G generator(fill, place);
    if constexpr (std::is_same_v<G, philox> && (sizeof(typename S::Value) < 4 || S::builds_guide ||
                                                S::id == cudpp_sampler_count32))
        pin_keys(generator);
    auto *const out = static_cast<typename S::Value *>(fill.out);

    const uint32_t vectors = fill_threads * shape.steps;
    const size_t first_vector = size_t(blockIdx.x) * vectors,
                 first_value = shape.head + first_vector * per_vector;
    const uint32_t own_vectors = uint32_t(min(shape.vectors - first_vector, size_t(vectors)));
    const uint64_t offset = place.offset + first_value * S::words;
    const uint32_t block = uint32_t(offset / 4);
    // The steps take the top of the block index to be constant, which saves Philox a
    // multiplication.
    bool one_by_one =
        block + vectors * blocks_per_vector<S> < block || fill.pitch != fill.row_length;
    if (!one_by_one) {
        const uint32_t own =
            threadIdx.x / warp_size * warp_size * shape.steps + threadIdx.x % warp_size;
        fill_run_at_its_phase<G, S>(generator, params, table, queue,
                                    {reinterpret_cast<uint4 *>(out + first_value) + own,
                                     block + own * blocks_per_vector<S>, uint32_t(offset >> 34),
                                     own, int(own_vectors - own), shape.steps,
                                     uint32_t(offset % 4)});
    }
    await_earlier_kernels();

    uint32_t queued = 0;
    if constexpr (S::rejects) {
        __syncthreads();
        queued = queue.length;
        one_by_one |= queued > SettleQueue::capacity;
    }
    const uint32_t singles = one_by_one ? own_vectors * per_vector : queued;
    const uint32_t edges = blockIdx.x == 0 ? shape.head + shape.tail : 0;
    for (uint32_t k = threadIdx.x; k < singles + edges; k += fill_threads) {
        uint32_t entry = k;
        if constexpr (S::rejects)
            entry = k < singles && !one_by_one ? queue.entries[k] : k;
        if (k < singles && entry >= own_vectors * per_vector)
            continue;
        const uint32_t edge = k - singles;
        const size_t i = k < singles ? first_value + entry
                                     : edge + (edge < shape.head ? 0 : shape.vectors * per_vector);
        cudpp_place its = place;
        its.offset += i * S::words;
        const size_t gaps = fill.pitch != fill.row_length ? i / fill.row_length : 0;
        out[i + gaps * (fill.pitch - fill.row_length)] =
            value_at<G, S>(generator, params, table, its, S::rejects && !one_by_one);
    }
}

// Work that memory bounds is fastest in short runs. Work that arithmetic bounds wants long ones,
// to spread each thread's set-up, but not so long that they have left the cache when their values
// are settled. The steps are then trimmed to load every multiprocessor alike.
template <class G, class S>
uint32_t choose_steps(const cudpp_device &device, size_t vectors)
{
    constexpr bool light = sizeof(typename S::Value) >= 4 && S::table_bytes == 0 && !S::rejects &&
                           G::cost * blocks_per_vector<S> < 60;
    // Costly samplers leave many values unsettled, which must fit the queue.
    constexpr int most_values = S::id == cudpp_sampler_count32                                ? 96
                                : S::rejects && !S::builds_guide && values_per_vector<S> <= 4 ? 32
                                                                                              : 256;
    constexpr size_t longest = light ? 8 : std::min(32, most_values / values_per_vector<S>);
    const size_t threads =
        size_t(device.multiprocessors) * fill_blocks_per_multiprocessor * fill_threads;
    const size_t steps_in_all = std::max<size_t>(ceil_div(vectors, threads), 1);
    return uint32_t(ceil_div(steps_in_all, ceil_div(steps_in_all, longest)));
}

template <class G, class S>
cudpp_status launch_fill(const cudpp_target &target, const cudpp_fill &fill)
{
    if (fill.n == 0)
        return load(fill_kernel<G, S>);
    constexpr size_t line = 128;
    const size_t to_line = -reinterpret_cast<uintptr_t>(fill.out) % line;
    FillShape shape{};
    shape.head = uint32_t(std::min(fill.n, to_line / sizeof(typename S::Value)));
    shape.vectors = (fill.n - shape.head) / values_per_vector<S>;
    shape.tail = uint32_t((fill.n - shape.head) % values_per_vector<S>);
    shape.steps = choose_steps<G, S>(*target.device, shape.vectors);
    const size_t blocks = ceil_div(shape.vectors, size_t(fill_threads) * shape.steps);
    return launch(target, fill_kernel<G, S>, std::max<size_t>(blocks, 1), fill_threads, fill, shape,
                  table_input_of<S>(fill.recipe));
}

// Each has a file to itself, and so a module that loads only if it is used.
cudpp_status fill_further(const cudpp_target &target, const cudpp_fill &fill);
cudpp_status fill_other(const cudpp_target &target, cudpp_generator generator,
                        const cudpp_fill &fill);

using FillLauncher = cudpp_status (*)(const cudpp_target &, const cudpp_fill &);

} // namespace cudpp

#endif
