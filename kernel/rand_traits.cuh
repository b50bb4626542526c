// The generators and samplers of cta/ as types, for instantiating kernels.
#ifndef CUDPP_KERNEL_RAND_TRAITS_CUH
#define CUDPP_KERNEL_RAND_TRAITS_CUH

#include "kernel/fill.h"

namespace cudpp {

#define X(name, algorithm, operations)                                                 \
    struct name {                                                                      \
        static constexpr int cost = operations;                                        \
        cudpp_##name##_key key;                                                        \
        __device__ explicit name(const cudpp_place &place)                             \
        {                                                                              \
            cudpp_##name##_init(&key, place.seed, place.subsequence);                  \
        }                                                                              \
        __device__ cudpp_block operator()(uint64_t index) const                        \
        {                                                                              \
            cudpp_block block = cudpp_counter(uint32_t(index), uint32_t(index >> 32)); \
            cudpp_##name##_blocks(&key, &block, 1);                                    \
            return block;                                                              \
        }                                                                              \
    };
CUDPP_GENERATORS(X)
#undef X

#define X(name, value_bits, word_bits, table, settler)                                          \
    struct name {                                                                               \
        using Value = uint##value_bits##_t;                                                     \
        using Word = uint##word_bits##_t;                                                       \
        static constexpr int table_bytes = cudpp_##table##_bytes;                               \
        static constexpr bool rejects = CUDPP_REJECTS(settler);                                 \
        static __device__ const void *global_table() { return cudpp_##table(); }                \
        static __device__ Value sample(const cudpp_params &params, const void *copy, Word word, \
                                       cudpp_mask *unsettled)                                   \
        {                                                                                       \
            return Value(cudpp_sample_##name(&params, copy, word, unsettled));                  \
        }                                                                                       \
        static __device__ Value settle(const cudpp_params &params, const void *copy, Word word, \
                                       cudpp_place place)                                       \
        {                                                                                       \
            return Value(cudpp_settle_##settler(&params, copy, word, place));                   \
        }                                                                                       \
    };
CUDPP_SAMPLERS(X)
#undef X

template <class S>
constexpr int words_per_value = sizeof(typename S::Word) / 4;

// The words of one value, low word first.
template <class S>
__device__ typename S::Word join_words(const uint32_t *words)
{
    if constexpr (words_per_value<S> == 1)
        return words[0];
    else
        return cudpp_join(words[0], words[1]);
}

// One value, from nothing but its offset.
template <class G, class S>
__device__ typename S::Value value_at(const G &generator, const cudpp_params &params,
                                      const void *table, cudpp_place place)
{
    const cudpp_block block = generator(place.offset / 4);
    const bool upper = place.offset & 2;
    uint32_t words[2] = {upper ? block.word[2] : block.word[0],
                         upper ? block.word[3] : block.word[1]};
    if (place.offset & 1)
        words[0] = words[1];
    const typename S::Word word = join_words<S>(words);
    cudpp_mask unsettled = 0;
    return S::rejects ? S::settle(params, table, word, place)
                      : S::sample(params, table, word, &unsettled);
}

// Copies the sampler's table to shared memory. Every thread calls it, and a barrier follows.
template <class S, int Threads>
__device__ const void *share_table()
{
    if constexpr (S::table_bytes == 0) {
        return nullptr;
    } else {
        constexpr int rows = S::table_bytes / sizeof(uint4);
        __shared__ uint4 copy[rows];
        // All loads come before any store, so that their latencies overlap.
        uint4 mine[(rows + Threads - 1) / Threads];
#pragma unroll
        for (int i = 0; i < rows; i += Threads)
            mine[i / Threads] =
                static_cast<const uint4 *>(S::global_table())[min(i + threadIdx.x, rows - 1u)];
#pragma unroll
        for (int i = 0; i < rows; i += Threads)
            if (i + threadIdx.x < rows)
                copy[i + threadIdx.x] = mine[i / Threads];
        return copy;
    }
}

} // namespace cudpp

#endif
