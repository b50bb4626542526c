/* A keyed random permutation of 0..n-1, any entry of which can be had alone.
 *
 * Up to CUDPP_MOST_DEALT it is a Fisher-Yates shuffle, as a small Feistel network would be biased.
 * Above, it is a Feistel network on a domain of a * 2^b, just over n, walked until it lands inside
 * (Black and Rogaway, 2002). Such networks favour even permutations, so a key bit then swaps the
 * values 0 and 1. */
#ifndef CUDPP_CTA_PERMUTATION_H
#define CUDPP_CTA_PERMUTATION_H

#include "retry.h"

#define CUDPP_MOST_PERMUTED ((uint64_t)1 << 63)

enum {
    CUDPP_PERMUTATION_WORDS = 4, /* of the plan's sequence, which are the key */
    CUDPP_MOST_DEALT = 256,
    CUDPP_MOST_ROUND_PAIRS = 12
};

typedef struct cudpp_feistel_shape {
    uint64_t n;
    uint32_t high_range, low_bits; /* a and b */
    int round_pairs;
} cudpp_feistel_shape;

typedef struct cudpp_feistel {
    uint32_t keys[CUDPP_MOST_ROUND_PAIRS + 1][4]; /* the last gives the swap */
    cudpp_feistel_shape shape;
} cudpp_feistel;

/* Narrow halves mix less in a round, so they get twice as many. */
CUDPP_INLINE cudpp_feistel_shape cudpp_feistel_shape_of(uint64_t n)
{
    cudpp_feistel_shape shape = {n, 0, 1,
                                 n >> 20 ? CUDPP_MOST_ROUND_PAIRS / 2 : CUDPP_MOST_ROUND_PAIRS};
    while ((n - 1) >> shape.low_bits >> shape.low_bits != 0)
        shape.low_bits++;
    shape.high_range = (uint32_t)((n - 1) >> shape.low_bits) + 1;
    return shape;
}

CUDPP_INLINE void cudpp_feistel_split(const cudpp_feistel_shape *shape, uint64_t x, uint32_t *high,
                                      uint32_t *low)
{
    *high = (uint32_t)(x >> shape->low_bits);
    *low = (uint32_t)x & UINT32_MAX >> (32 - shape->low_bits);
}

CUDPP_INLINE uint64_t cudpp_feistel_join(const cudpp_feistel_shape *shape, uint32_t high,
                                         uint32_t low)
{
    return (uint64_t)high << shape->low_bits | low;
}

/* Only its top bits are used. */
CUDPP_INLINE cudpp_u32 cudpp_feistel_hash(cudpp_u32 x, const uint32_t key[2])
{
    x = (x ^ key[0]) * 0xD2511F53u;
    return (x ^ x >> 15 ^ key[1]) * 0xCD9E8D57u;
}

CUDPP_INLINE cudpp_u32 cudpp_feistel_high_step(const cudpp_feistel *network, int pair,
                                               cudpp_u32 low)
{
    cudpp_u32 unused;
    return cudpp_mul_high(cudpp_feistel_hash(low, network->keys[pair]), network->shape.high_range,
                          &unused);
}

CUDPP_INLINE cudpp_u32 cudpp_feistel_low_step(const cudpp_feistel *network, int pair,
                                              cudpp_u32 high)
{
    return cudpp_feistel_hash(high, network->keys[pair] + 2) >> (32 - network->shape.low_bits);
}

CUDPP_INLINE cudpp_u32 cudpp_feistel_raise(const cudpp_feistel *network, cudpp_u32 high,
                                           cudpp_u32 step)
{
    high += step;
    return cudpp_least32(high, high - network->shape.high_range);
}

/* These take `count` points at once, a small constant, to overlap their latencies. */
CUDPP_INLINE void cudpp_feistel_forward(const cudpp_feistel *network, cudpp_u32 *high,
                                        cudpp_u32 *low, int count)
{
    for (int pair = 0; pair < network->shape.round_pairs; pair++) {
        CUDPP_UNROLL
        for (int i = 0; i < count; i++) {
            high[i] = cudpp_feistel_raise(network, high[i],
                                          cudpp_feistel_high_step(network, pair, low[i]));
            low[i] ^= cudpp_feistel_low_step(network, pair, high[i]);
        }
    }
}

CUDPP_INLINE void cudpp_feistel_backward(const cudpp_feistel *network, cudpp_u32 *high,
                                         cudpp_u32 *low, int count)
{
    for (int pair = network->shape.round_pairs; pair-- > 0;) {
        CUDPP_UNROLL
        for (int i = 0; i < count; i++) {
            low[i] ^= cudpp_feistel_low_step(network, pair, high[i]);
            high[i] -= cudpp_feistel_high_step(network, pair, low[i]);
            high[i] = cudpp_least32(high[i], high[i] + network->shape.high_range);
        }
    }
}

#if CUDPP_LANES == 1
/* Block i of the bits that a key stands for. */
CUDPP_INLINE void cudpp_permutation_bits(cudpp_block key, uint32_t i, uint64_t bits[2])
{
    cudpp_retry stream = {cudpp_join(key.word[0], key.word[1]),
                          cudpp_join(key.word[2], key.word[3]), i};
    cudpp_retry_next(&stream, bits);
}

CUDPP_INLINE void cudpp_feistel_set_key(cudpp_feistel *network, cudpp_block key, uint32_t i)
{
    uint64_t bits[2];
    cudpp_permutation_bits(key, i, bits);
    __builtin_memcpy(network->keys[i], bits, sizeof bits);
}

CUDPP_INLINE uint64_t cudpp_feistel_swap(const cudpp_feistel *network, uint64_t x)
{
    return x < 2 ? x ^ (network->keys[CUDPP_MOST_ROUND_PAIRS][0] & 1) : x;
}

/* Goes on from a point that has had one pass. A cycle always returns inside. */
CUDPP_INLINE uint64_t cudpp_feistel_walk(const cudpp_feistel *network, uint64_t x, int backward)
{
    while (x >= network->shape.n) {
        uint32_t high, low;
        cudpp_feistel_split(&network->shape, x, &high, &low);
        if (backward)
            cudpp_feistel_backward(network, &high, &low, 1);
        else
            cudpp_feistel_forward(network, &high, &low, 1);
        x = cudpp_feistel_join(&network->shape, high, low);
    }
    return x;
}

/* Where Fisher-Yates puts card i: uniform on 0..i, each chance to within 2^-54. */
CUDPP_INLINE uint8_t cudpp_deal_place(cudpp_block key, uint32_t i)
{
    uint64_t bits[2];
    cudpp_permutation_bits(key, i, bits);
    return (uint8_t)((bits[0] >> 10) * (i + 1) >> 54);
}

/* Turns those places into the permutation, in place. */
CUDPP_INLINE void cudpp_deal(uint8_t *deck, uint32_t n)
{
    for (uint32_t i = 0; i < n; i++) {
        const uint8_t place = deck[i];
        deck[i] = deck[place];
        deck[place] = (uint8_t)i;
    }
}
#endif

#endif
