/* Normals: fma(z, sd, mean) on a standard normal z. */
#ifndef CUDPP_CTA_NORMAL_H
#define CUDPP_CTA_NORMAL_H

#include "normal_quantile.h"
#include "normal_ziggurat.h"
#include "sampler.h"

enum { CUDPP_NORMAL_MEAN, CUDPP_NORMAL_SD };

CUDPP_SAMPLER32(standard_normal32)
{
    return cudpp_bits32(cudpp_normal_quantile32((const float *)table, word));
}

CUDPP_SAMPLER32(normal32)
{
    return cudpp_bits32(cudpp_fma32(cudpp_normal_quantile32((const float *)table, word),
                                    cudpp_all32(params->f32[CUDPP_NORMAL_SD]),
                                    cudpp_all32(params->f32[CUDPP_NORMAL_MEAN])));
}

CUDPP_INLINE cudpp_u64 cudpp_normal64_scale(const cudpp_params *params, cudpp_f64 z)
{
    return cudpp_bits64(cudpp_fma64(z, cudpp_all64(params->f64[CUDPP_NORMAL_SD]),
                                    cudpp_all64(params->f64[CUDPP_NORMAL_MEAN])));
}

CUDPP_SAMPLER64(normal64)
{
    return cudpp_normal64_scale(params, cudpp_ziggurat_try((const double *)table, word, unsettled));
}

#if CUDPP_LANES == 1
CUDPP_SETTLER(normal64)
{
    cudpp_retry retry = cudpp_retry_open(place);
    return cudpp_normal64_scale(
        params, cudpp_ziggurat_settle((const double *)table, cudpp_words64(words), &retry));
}

/* Each returns whether both parameters are finite and sd is not negative. */
CUDPP_INLINE int cudpp_set_up_normal32(cudpp_params *params, float mean, float sd)
{
    params->f32[CUDPP_NORMAL_MEAN] = mean;
    params->f32[CUDPP_NORMAL_SD] = sd;
    return cudpp_finite32(mean) && cudpp_finite32(sd) && cudpp_rank32(sd) >= 0;
}

CUDPP_INLINE int cudpp_set_up_normal64(cudpp_params *params, double mean, double sd)
{
    params->f64[CUDPP_NORMAL_MEAN] = mean;
    params->f64[CUDPP_NORMAL_SD] = sd;
    return cudpp_finite64(mean) && cudpp_finite64(sd) && cudpp_rank64(sd) >= 0;
}
#endif

#endif
