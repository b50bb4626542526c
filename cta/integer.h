/* Uniform integers, exactly unbiased, by Lemire's method (2019): the high half of word * range,
 * unless the low half is below 2^bits mod range. Then the retry stream's words are tried in turn.
 */
#ifndef CUDPP_CTA_INTEGER_H
#define CUDPP_CTA_INTEGER_H

#include "retry.h"
#include "sampler.h"

/* For the full width the range is 0, and the word itself is let through. A value is unsettled
 * below `DOUBT`, which need only be at least the true bound. */
enum { CUDPP_INTEGER_LO, CUDPP_INTEGER_RANGE, CUDPP_INTEGER_THROUGH, CUDPP_INTEGER_DOUBT };

CUDPP_SAMPLER32(integer)
{
    const uint32_t *p = params->u32;
    cudpp_u32 low;
    const cudpp_u32 high = cudpp_mul_high(word, p[CUDPP_INTEGER_RANGE], &low);
    *unsettled = cudpp_below32(low, cudpp_all_u32(p[CUDPP_INTEGER_DOUBT]));
    return (high | (word & p[CUDPP_INTEGER_THROUGH])) + p[CUDPP_INTEGER_LO];
}
CUDPP_NARROW_FORMS(integer, 0)

CUDPP_SAMPLER64(integer64)
{
    const uint64_t *p = params->u64;
    cudpp_u64 low;
    const cudpp_u64 high = cudpp_mul_high64(word, p[CUDPP_INTEGER_RANGE], &low);
    *unsettled = cudpp_below64(low, p[CUDPP_INTEGER_DOUBT]);
    return (high | (word & p[CUDPP_INTEGER_THROUGH])) + p[CUDPP_INTEGER_LO];
}

#if CUDPP_LANES == 1
/* The ends are bit patterns of the output's width. Returns 1. */
CUDPP_INLINE int cudpp_set_up_integer(cudpp_params *params, int wide, uint64_t lo, uint64_t hi)
{
    const uint64_t range = wide ? hi - lo + 1 : (uint32_t)(hi - lo + 1);
    const uint64_t values[] = {lo, range, range ? 0 : UINT64_MAX, range};
    CUDPP_UNROLL
    for (int i = 0; i < CUDPP_LENGTH(values); i++) {
        if (wide)
            params->u64[i] = values[i];
        else
            params->u32[i] = (uint32_t)values[i];
    }
    return 1;
}

/* Lowers the doubt to the true bound, at the cost of a division. */
CUDPP_INLINE void cudpp_integer_tighten(cudpp_params *params, int wide)
{
    uint64_t *p64 = params->u64;
    uint32_t *p32 = params->u32;
    if (wide && p64[CUDPP_INTEGER_RANGE])
        p64[CUDPP_INTEGER_DOUBT] = (0 - p64[CUDPP_INTEGER_RANGE]) % p64[CUDPP_INTEGER_RANGE];
    if (!wide && p32[CUDPP_INTEGER_RANGE])
        p32[CUDPP_INTEGER_DOUBT] = (0 - p32[CUDPP_INTEGER_RANGE]) % p32[CUDPP_INTEGER_RANGE];
}

CUDPP_SETTLER(integer)
{
    cudpp_params exact = *params;
    if (count == 2 ? exact.u64[CUDPP_INTEGER_DOUBT] == exact.u64[CUDPP_INTEGER_RANGE]
                   : exact.u32[CUDPP_INTEGER_DOUBT] == exact.u32[CUDPP_INTEGER_RANGE])
        cudpp_integer_tighten(&exact, count == 2);
    uint64_t bits[2] = {cudpp_join(words[0], words[count - 1]), 0}, value = 0;
    cudpp_retry retry = {0, 0, 0};
    for (int pass = 0; pass < CUDPP_MOST_RETRIES; pass++) {
        cudpp_mask rejected = 0;
        value = count == 2 ? cudpp_sample_integer64(&exact, table, bits[0], &rejected)
                           : cudpp_sample_integer(&exact, table, (uint32_t)bits[0], &rejected);
        if (!rejected)
            break;
        if (pass == 0)
            retry = cudpp_retry_open(place);
        bits[0] = count == 2 ? bits[1] : bits[0] >> 32 | bits[1] << 32;
        bits[1] >>= 32;
        if (pass * count % 4 == 0)
            cudpp_retry_next(&retry, bits);
    }
    return value;
}
#endif

#endif
