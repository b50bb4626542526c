/* Exponentials, by inversion: -log(1 - u), times the rate's reciprocal. */
#ifndef CUDPP_CTA_EXPONENTIAL_H
#define CUDPP_CTA_EXPONENTIAL_H

#include "log.h"
#include "tables/exponential_quantile.h"
#include "tail_cubic.h"
#include "uniform.h"

enum { CUDPP_EXPONENTIAL_SCALE };

CUDPP_SAMPLER32(exponential32)
{
    return cudpp_bits32(cudpp_mul32(cudpp_tail_cubic((const float *)table, word, 1),
                                    cudpp_all32(params->f32[CUDPP_EXPONENTIAL_SCALE])));
}

CUDPP_SAMPLER64(exponential64)
{
    /* Only the bits that count: GCC 12's whole complement waits for the vector before. */
    const cudpp_u64 complement = word ^ ~(uint64_t)0xFFF;
    return cudpp_bits64(cudpp_mul64(cudpp_log64_by((const double *)table, cudpp_unit64(complement)),
                                    cudpp_all64(-params->f64[CUDPP_EXPONENTIAL_SCALE])));
}

#if CUDPP_LANES == 1
/* Each returns whether the rate is a positive normal number. */
CUDPP_INLINE int cudpp_set_up_exponential32(cudpp_params *params, float rate)
{
    params->f32[CUDPP_EXPONENTIAL_SCALE] = cudpp_div32(1.0f, rate);
    return cudpp_finite32(rate) && cudpp_rank32(rate) >= 1 << 23;
}

CUDPP_INLINE int cudpp_set_up_exponential64(cudpp_params *params, double rate)
{
    params->f64[CUDPP_EXPONENTIAL_SCALE] = cudpp_div64(1.0, rate);
    return cudpp_finite64(rate) && cudpp_rank64(rate) >= (int64_t)1 << 52;
}
#endif

#endif
