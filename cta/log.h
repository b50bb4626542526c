/* The natural logarithm of a positive normal number, within three ulps. */
#ifndef CUDPP_CTA_LOG_H
#define CUDPP_CTA_LOG_H

#include "lanes.h"
#include "tables/exp_log.h"
#include "tables/log.h"

/* x = 2^k m with m near 1, and m = c (1 + r) for a c from the table. Around m = 1, c is 1. */
CUDPP_INLINE cudpp_f64 cudpp_log64_by(const double *pairs, cudpp_f64 x)
{
    const double terms[] = CUDPP_LOG64_TERMS;
    const uint64_t one = 0x3FF0000000000000u;
    const cudpp_u64 shifted = cudpp_bits64(x) + ((uint64_t)(2 * CUDPP_LOG_PIECE_OF_ONE + 1) << 44);
    const cudpp_f64 k = cudpp_sub64(cudpp_real64(shifted >> 52 | 0x4330000000000000u),
                                    cudpp_all64(4503599627370496.0 + 1023));
    const cudpp_f64 m = cudpp_real64(cudpp_bits64(x) - (shifted & 0xFFF0000000000000u) + one);
    cudpp_f64 c[2];
    cudpp_look_up_pair(pairs, shifted >> 44 & 0xFE, c);
    const cudpp_f64 r = cudpp_fma64(m, c[0], cudpp_all64(-1.0));
    const cudpp_f64 rest =
        cudpp_fma64(cudpp_mul64(r, r), cudpp_polynomial64(r, terms, CUDPP_LENGTH(terms)), r);
    return cudpp_add64(cudpp_fma64(k, cudpp_all64(0.6931471805599453), c[1]), rest);
}

CUDPP_INLINE cudpp_f64 cudpp_log64(cudpp_f64 x) { return cudpp_log64_by(cudpp_log_pairs(), x); }

#endif
