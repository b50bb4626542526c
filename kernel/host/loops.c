/* Runs the text of cta/ over whole vectors. The build names the table, CUDPP_LOOPS, and the
 * header with its lanes, CUDPP_LANES_HEADER. */
#include CUDPP_LANES_HEADER

#include <string.h>

#include "kernel/host/loops.h"

typedef void block_function(const void *key, cudpp_block *blocks, int count);

CUDPP_INLINE void generate(block_function *make, int in_flight, const void *key, uint64_t first,
                           size_t count, uint32_t *restrict words)
{
    cudpp_u32 index = cudpp_block_order() + (uint32_t)first;
    for (size_t done = 0; done < count; done += (size_t)in_flight * CUDPP_LANES) {
        cudpp_block blocks[CUDPP_MOST_BLOCKS];
        CUDPP_UNROLL
        for (int j = 0; j < in_flight; j++) {
            blocks[j] = cudpp_counter(index, (uint32_t)(first >> 32));
            index += CUDPP_LANES;
        }
        make(key, blocks, in_flight);
        CUDPP_UNROLL
        for (int j = 0; j < in_flight; j++)
            cudpp_store_blocks(words + 4 * (done + (size_t)j * CUDPP_LANES), blocks[j].word);
    }
}

/* A costly generator is one long chain of dependent steps, so it needs more blocks in flight. */
#define X(name, algorithm, operations) \
    CUDPP_INLINE void make_##name(const void *key, cudpp_block *blocks, int count) \
    { \
        cudpp_##name##_blocks(key, blocks, count); \
    } \
    static void generate_##name(const cudpp_key *key, uint64_t first, size_t count, \
                                uint32_t *restrict words) \
    { \
        generate(make_##name, (operations) > 100 ? CUDPP_MOST_BLOCKS : 2, key, first, count, words); \
    }
CUDPP_GENERATORS(X)
#undef X

/* Turns one vector of words into values. */
typedef cudpp_mask step_function(const cudpp_params *params, const uint32_t *words, char *out);

/* Without a branch, which would mispredict at the end of a long chain of latencies. */
CUDPP_INLINE size_t note(cudpp_mask mask, size_t first, cudpp_unsettled *list, size_t listed)
{
    if (__builtin_constant_p(mask) && mask == 0)
        return listed;
    list[listed] = (cudpp_unsettled){(uint16_t)first, (uint16_t)mask};
    return listed + (mask != 0);
}

CUDPP_INLINE size_t sample(step_function *step, size_t lanes, size_t words_each, size_t bytes_each,
                           const cudpp_params *shared, const uint32_t *words, size_t n, char *out,
                           cudpp_unsettled *unsettled)
{
    const cudpp_params params = *shared; /* a copy cannot alias the output */
    size_t i = 0, listed = 0;
    for (; i + lanes <= n; i += lanes) {
        /* The next chunk's lines arrive while its words are being made. */
        __builtin_prefetch(out + (i + CUDPP_CHUNK_WORDS / words_each) * bytes_each);
        const cudpp_mask mask = step(&params, words + i * words_each, out + i * bytes_each);
        listed = note(mask, i, unsettled, listed);
    }
    if (i < n) {
        char last[sizeof(cudpp_u64)];
        const cudpp_mask mask = step(&params, words + i * words_each, last);
        memcpy(out + i * bytes_each, last, (n - i) * bytes_each);
        listed = note(mask & ((1u << (n - i)) - 1), i, unsettled, listed);
    }
    return listed;
}

#define LANES_OF(word_bits) (sizeof(cudpp_u##word_bits) / sizeof(uint##word_bits##_t))

#define X(name, value_bits, word_bits, table, settler) \
    CUDPP_INLINE cudpp_mask step_##name(const cudpp_params *params, const uint32_t *words, \
                                        char *out) \
    { \
        cudpp_u##word_bits lanes; \
        cudpp_mask mask = 0; \
        memcpy(&lanes, words, sizeof lanes); \
        lanes = cudpp_sample_##name(params, cudpp_##table(), lanes, &mask); \
        cudpp_store##word_bits(out, lanes, (value_bits) / 8); \
        return mask; \
    } \
    static size_t sample_##name(const cudpp_params *params, const uint32_t *words, size_t n, \
                                void *out, cudpp_unsettled *unsettled) \
    { \
        return sample(step_##name, LANES_OF(word_bits), (word_bits) / 32, (value_bits) / 8, params, \
                      words, n, out, unsettled); \
    }
CUDPP_SAMPLERS(X)
#undef X

const cudpp_loops CUDPP_LOOPS = {
#define X(name, ...) generate_##name,
    .generate = {CUDPP_GENERATORS(X)},
#undef X
#define X(name, ...) sample_##name,
    .sample = {CUDPP_SAMPLERS(X)},
#undef X
};
