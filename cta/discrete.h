/* Indices drawn by weight, from Walker's alias table. A uniform times n names a cell, and its
 * fraction picks the cell or its alias. Where the word leaves either in doubt, the retry stream
 * continues the uniform to 96 bits. */
#ifndef CUDPP_CTA_DISCRETE_H
#define CUDPP_CTA_DISCRETE_H

#include "retry.h"
#include "sampler.h"

#define CUDPP_MOST_WEIGHTS ((size_t)1 << 30)

/* The table has n pairs of words, the top of the cell's own share and its alias; and then the n
 * lower words of those shares. */
enum { CUDPP_DISCRETE_TABLE, CUDPP_DISCRETE_N };

CUDPP_SAMPLER32(discrete)
{
    const uint32_t *pairs =
        (const uint32_t *)__builtin_assume_aligned(params->address[CUDPP_DISCRETE_TABLE], 8);
    const uint32_t n = (uint32_t)params->u64[CUDPP_DISCRETE_N];
    cudpp_u32 fraction;
    const cudpp_u32 cell = cudpp_mul_high(word, n, &fraction);
    const cudpp_u32 share = cudpp_look_up_word(pairs, 2 * cell),
                    alias = cudpp_look_up_word(pairs + 1, 2 * cell);
    *unsettled = cudpp_below32(cudpp_least32(share - fraction, ~fraction), cudpp_all_u32(n));
    return alias ^ cudpp_if_below32(fraction, share, alias ^ cell);
}
CUDPP_NARROW_FORMS(discrete, 0)
CUDPP_WIDENED(discrete, value)

#if CUDPP_LANES == 1
CUDPP_SETTLER(discrete)
{
    const uint32_t *pairs = (const uint32_t *)params->address[CUDPP_DISCRETE_TABLE];
    const uint64_t n = params->u64[CUDPP_DISCRETE_N];
    cudpp_retry retry = cudpp_retry_open(place);
    uint64_t bits[2], low;
    cudpp_retry_next(&retry, bits);
    const uint64_t top = words[count - 1] * n + cudpp_mul_high64(bits[0], n, &low),
                   cell = top >> 32;
    return (top << 32 | low >> 32) < cudpp_join(pairs[2 * n + cell], pairs[2 * cell])
               ? cell
               : pairs[2 * cell + 1];
}
#endif

#endif
