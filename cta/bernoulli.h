/* Bernoulli trials: 1 where a uniform of unlimited precision exceeds 1 - p. The word decides all
 * but one in 2^32 of them, and the retry stream continues its digits. */
#ifndef CUDPP_CTA_BERNOULLI_H
#define CUDPP_CTA_BERNOULLI_H

#include "retry.h"
#include "sampler.h"

enum {
    CUDPP_BERNOULLI_EDGE,
    CUDPP_BERNOULLI_ONE32
}; /* u32: the word that holds 1 - p; the bits of 1 */
enum {
    CUDPP_BERNOULLI_ONE = 1,
    CUDPP_BERNOULLI_REST
}; /* u64; f64: how much of that word gives 1 */

CUDPP_SAMPLER32(bernoulli)
{
    const uint32_t edge = params->u32[CUDPP_BERNOULLI_EDGE];
    *unsettled = cudpp_equal32(word, edge);
    return cudpp_if_below32(cudpp_all_u32(edge), word, cudpp_all_u32(1));
}

/* The same for any type, whose 1 is a parameter. */
CUDPP_SAMPLER32(bernoulli8) { return cudpp_sample_bernoulli(params, table, word, unsettled); }
CUDPP_SAMPLER32(bernoulli16)
{
    return (0 - cudpp_sample_bernoulli(params, table, word, unsettled)) &
           params->u32[CUDPP_BERNOULLI_ONE32];
}
CUDPP_SAMPLER32(bernoulli32) { return cudpp_sample_bernoulli16(params, table, word, unsettled); }
CUDPP_WIDENED(bernoulli, (0 - value) & params->u64[CUDPP_BERNOULLI_ONE])

#if CUDPP_LANES == 1
/* Whether a uniform from the stream is below `chance`, exactly. */
CUDPP_RARE int cudpp_retry_below(cudpp_place place, double chance)
{
    cudpp_retry retry = cudpp_retry_open(place);
    /* A double has at most 1074 binary places. */
    while (cudpp_rank64(chance) > 0) {
        uint64_t bits[2];
        cudpp_retry_next(&retry, bits);
        chance = cudpp_mul64(chance, 4503599627370496.0);
        const uint64_t whole = (uint64_t)(int64_t)chance;
        if (bits[0] >> 12 != whole)
            return bits[0] >> 12 < whole;
        chance = cudpp_sub64(chance, (double)(int64_t)whole);
    }
    return 0;
}

CUDPP_SETTLER(bernoulli)
{
    const uint32_t word = words[count - 1], edge = params->u32[CUDPP_BERNOULLI_EDGE];
    const double rest = params->f64[CUDPP_BERNOULLI_REST];
    int succeeds = word > edge;
    /* A Sobol point, whose place has no algorithm, is its cell's middle. */
    if (word == edge)
        succeeds = place.algorithm == CUDPP_NO_CLAIM ? !cudpp_at_least64(0.5, rest)
                                                     : cudpp_retry_below(place, rest);
    return succeeds ? params->u64[CUDPP_BERNOULLI_ONE] : 0;
}

/* Returns whether p is from 0 to 1. */
CUDPP_INLINE int cudpp_set_up_bernoulli(cudpp_params *params, double p, uint64_t one)
{
    const int valid = cudpp_is_probability(p);
    const double scaled = cudpp_mul64(valid ? p : 0, 4294967296.0);
    const int64_t whole = (int64_t)cudpp_min64(scaled, 4294967295.0);
    params->u32[CUDPP_BERNOULLI_EDGE] = ~(uint32_t)whole;
    params->u32[CUDPP_BERNOULLI_ONE32] = (uint32_t)one;
    params->u64[CUDPP_BERNOULLI_ONE] = one;
    params->f64[CUDPP_BERNOULLI_REST] = cudpp_sub64(scaled, (double)whole);
    return valid;
}
#endif

#endif
