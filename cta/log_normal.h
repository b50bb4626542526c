/* Log-normals: exp of the normal with the same parameters and words. The _near samplers give
 * the same bits with less work, for parameters that keep every result a normal number. */
#ifndef CUDPP_CTA_LOG_NORMAL_H
#define CUDPP_CTA_LOG_NORMAL_H

#include "exp.h"
#include "normal.h"

CUDPP_SAMPLER32(log_normal32)
{
    return cudpp_bits32(
        cudpp_exp32(cudpp_real32(cudpp_sample_normal32(params, table, word, unsettled))));
}

CUDPP_SAMPLER32(log_normal32_near)
{
    return cudpp_exp32_near(cudpp_real32(cudpp_sample_normal32(params, table, word, unsettled)));
}

CUDPP_SAMPLER64(log_normal64)
{
    return cudpp_bits64(
        cudpp_exp64(cudpp_real64(cudpp_sample_normal64(params, table, word, unsettled))));
}

CUDPP_SAMPLER64(log_normal64_near)
{
    return cudpp_exp64_near(cudpp_real64(cudpp_sample_normal64(params, table, word, unsettled)));
}

#if CUDPP_LANES == 1
CUDPP_SETTLER(log_normal64)
{
    return cudpp_bits64(
        cudpp_exp64(cudpp_real64(cudpp_settle_normal64(params, table, words, count, place))));
}
#endif

#endif
