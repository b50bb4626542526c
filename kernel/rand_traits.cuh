// The generators and samplers of cta/ as types, for instantiating kernels.
#ifndef CUDPP_KERNEL_RAND_TRAITS_CUH
#define CUDPP_KERNEL_RAND_TRAITS_CUH

#include "kernel/fill.h"
#include "kernel/launch.cuh"

namespace cudpp {

#define X(name, algorithm, operations)                                                 \
    struct name {                                                                      \
        static constexpr int cost = operations;                                        \
        cudpp_##name##_key key;                                                        \
        __device__ explicit name(const cudpp_place &place)                             \
        {                                                                              \
            cudpp_##name##_init(&key, place.seed, place.subsequence);                  \
        }                                                                              \
        __device__ name(const cudpp_fill &, const cudpp_place &place) : name(place) {} \
        __device__ cudpp_block operator()(uint32_t low, uint32_t high) const           \
        {                                                                              \
            cudpp_block block = cudpp_counter(low, high);                              \
            cudpp_##name##_blocks(&key, &block, 1);                                    \
            return block;                                                              \
        }                                                                              \
    };
CUDPP_GENERATORS(X)
#undef X

// Picks its generator at run time, so that rare pairs of generator and sampler share a kernel.
struct AnyGenerator {
    static constexpr int cost = 250;
    const cudpp_fill &fill;
    const cudpp_place place;
    __device__ AnyGenerator(const cudpp_fill &job, const cudpp_place &of) : fill(job), place(of) {}

    __device__ cudpp_block operator()(uint32_t low, uint32_t high) const
    {
        if (place.algorithm == CUDPP_RAND_PHILOX7)
            return philox7(place)(low, high);
        const uint4 words =
            fill.stored
                ? read(fill.stored, fill.stored_words, 4 * cudpp_join(low, high) - place.offset)
                : called(place.algorithm, place.seed, place.subsequence, low, high);
        return {{words.x, words.y, words.z, words.w}};
    }

    // Kernels also ask for words on either side of their own, and drop what they make of them.
    static __device__ __noinline__ uint4 read(const uint32_t *stored, size_t count, uint64_t first)
    {
        if (first % 4 == 0 && first < count / 4 * 4)
            return __ldcg(reinterpret_cast<const uint4 *>(stored + first));
        const auto at = [&](uint64_t i) { return i < count ? stored[i] : 0; };
        return make_uint4(at(first), at(first + 1), at(first + 2), at(first + 3));
    }

    static __device__ __noinline__ uint4 called(uint32_t algorithm, uint64_t seed,
                                                uint64_t subsequence, uint32_t low, uint32_t high)
    {
        cudpp_block block{};
#define X(name, enumerator, operations) \
    if (algorithm == enumerator)        \
        block = name({seed, subsequence, 0, algorithm})(low, high);
        CUDPP_GENERATORS(X)
#undef X
        return make_uint4(block.word[0], block.word[1], block.word[2], block.word[3]);
    }
};

template <class G>
__device__ cudpp_block block_at(const G &generator, uint64_t index)
{
    return generator(uint32_t(index), uint32_t(index >> 32));
}

#define X(name, value_bits, word_bits, table, settler)                                       \
    struct name {                                                                            \
        using Value = uint##value_bits##_t;                                                  \
        static constexpr int words = (word_bits) / 32, table_bytes = cudpp_##table##_bytes;  \
        static constexpr bool rejects = CUDPP_REJECTS(settler);                              \
        static constexpr cudpp_sampler id = cudpp_sampler_##name;                            \
        static constexpr bool builds_guide =                                                 \
            std::is_same_v<decltype(cudpp_##table()), const cudpp_count_table *>;            \
        static __device__ const void *global_table() { return cudpp_##table(); }             \
        static __device__ Value sample(const cudpp_params &params, const void *copy,         \
                                       const uint32_t *own, cudpp_mask *unsettled)           \
        {                                                                                    \
            return Value(                                                                    \
                cudpp_sample_##name(&params, copy, cudpp_words##word_bits(own), unsettled)); \
        }                                                                                    \
        static __device__ Value settle(const cudpp_params &params, const void *copy,         \
                                       const uint32_t *own, cudpp_place place)               \
        {                                                                                    \
            return Value(cudpp_settle_##settler(&params, copy, own, words, place));          \
        }                                                                                    \
    };
CUDPP_SAMPLERS(X)
#undef X

// One value, from nothing but its offset. `expect_unsettled` goes straight to the settler.
template <class G, class S>
__device__ typename S::Value value_at(const G &generator, const cudpp_params &params,
                                      const void *table, cudpp_place place,
                                      bool expect_unsettled = false)
{
    uint32_t words[S::words + 3];
#pragma unroll
    for (int b = 0; 4 * b < S::words; b++) {
        const cudpp_block block = block_at(generator, place.offset / 4 + b);
        memcpy(words + 4 * b, &block, sizeof block);
    }
    if constexpr (S::words < 4) {
        words[S::words + 2] = words[3];
        shift_words<S::words>(words, place.offset % 4);
    }
    cudpp_mask unsettled = expect_unsettled;
    typename S::Value value = 0;
    if (!expect_unsettled)
        value = S::sample(params, table, words, &unsettled);
    return S::rejects && unsettled ? S::settle(params, table, words, place) : value;
}

// Where a call starts. It can start at once, unless earlier kernels write its place or words.
inline __device__ bool find_place(const cudpp_fill &fill, cudpp_place &place)
{
    place = fill.place;
    if (fill.claim || fill.stored)
        await_earlier_kernels();
    if (!fill.claim)
        return true;
    place = *fill.claim;
    place.offset += fill.past_claim;
    return place.algorithm != CUDPP_NO_CLAIM;
}

// What a launch passes for a table that depends on the parameters.
template <class S>
using TableInput = std::conditional_t<S::builds_guide, cudpp_count_edges, char>;

template <class S>
TableInput<S> table_input_of(const cudpp_recipe &recipe)
{
    if constexpr (S::builds_guide)
        return cudpp_count_table_of(&recipe.params, nullptr)->edges;
    else
        return 0;
}

// All loads come before any store, so that their latencies overlap.
template <int Count, int Threads, class Part>
__device__ void copy_in_block(Part *to, const Part *from)
{
    Part mine[ceil_div(Count, Threads)];
#pragma unroll
    for (int i = 0; i < Count; i += Threads)
        mine[i / Threads] = from[min(i + threadIdx.x, Count - 1u)];
#pragma unroll
    for (int i = 0; i < Count; i += Threads)
        if (i + threadIdx.x < Count)
            to[i + threadIdx.x] = mine[i / Threads];
}

// Copies the sampler's table to shared memory. Every thread calls it, and a barrier follows.
template <class S, int Threads, bool SpreadsGuide = false>
__device__ const void *share_table(const TableInput<S> &input = {})
{
    if constexpr (S::table_bytes == 0) {
        return nullptr;
    } else if constexpr (S::builds_guide) {
        __shared__ __align__(sizeof(uint4)) cudpp_count_table table;
        // Read as constants, each thread's part would take a turn of its own.
        const uint64_t *edges = reinterpret_cast<const uint64_t *>(&input);
        asm("" : "+l"(edges));
        copy_in_block<sizeof input / sizeof *edges, Threads>(
            reinterpret_cast<uint64_t *>(&table.edges), edges);
        __syncthreads();
        cudpp_build_guide(&table, threadIdx.x * (CUDPP_GUIDE_CELLS / Threads),
                          CUDPP_GUIDE_CELLS / Threads, SpreadsGuide);
        return &table;
    } else {
        constexpr int rows = S::table_bytes / sizeof(uint4);
        __shared__ uint4 copy[rows];
        copy_in_block<rows, Threads>(copy, static_cast<const uint4 *>(S::global_table()));
        return copy;
    }
}

} // namespace cudpp

#endif
