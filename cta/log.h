/* The natural logarithm of a positive normal number, within two ulps. */
#ifndef CUDPP_CTA_LOG_H
#define CUDPP_CTA_LOG_H

#include "lanes.h"
#include "tables/exp_log.h"

CUDPP_BANKED(double, cudpp_log64_terms, CUDPP_LOG64_TERMS);

/* x = 2^k m with m near 1, and log m = 2 atanh(s) for s = (m - 1) / (m + 1). */
CUDPP_INLINE cudpp_f64 cudpp_log64(cudpp_f64 x)
{
    const uint64_t one = 0x3FF0000000000000u, root_half = 0x3FE6A09E667F3BCDu;
    const cudpp_u64 biased = (cudpp_bits64(x) + (one - root_half)) >> 52;
    const cudpp_f64 k = cudpp_sub64(cudpp_real64(biased | 0x4330000000000000u),
                                    cudpp_all64(4503599627370496.0 + 1023));
    const cudpp_f64 m = cudpp_real64(cudpp_bits64(x) - (biased << 52) + one);
    const cudpp_f64 f = cudpp_sub64(m, cudpp_all64(1.0));
    const cudpp_f64 s = cudpp_div64(f, cudpp_add64(m, cudpp_all64(1.0)));
    const cudpp_f64 s2 = cudpp_mul64(s, s);
    /* 2s = f - sf, so the exact f leads and the rounded s enters only a correction. */
    const cudpp_f64 rest = cudpp_mul64(
        s2, cudpp_polynomial64(s2, CUDPP_BANK(cudpp_log64_terms), CUDPP_LENGTH(cudpp_log64_terms)));
    const cudpp_f64 log_m = cudpp_fma64(s, cudpp_sub64(rest, f), f);
    return cudpp_fma64(k, cudpp_all64(0.6931471805599453),
                       cudpp_fma64(k, cudpp_all64(2.3190468138462996e-17), log_m));
}

#endif
