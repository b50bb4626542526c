/* Uniform reals strictly inside (lo, hi): one fma on a unit value, then a clamp. */
#ifndef CUDPP_CTA_UNIFORM_H
#define CUDPP_CTA_UNIFORM_H

#include "sampler.h"

/* The unit value is scaled by 2, exactly, and the width halved, where hi - lo would overflow. */
enum {
    CUDPP_UNIFORM_STEP,
    CUDPP_UNIFORM_BIAS,
    CUDPP_UNIFORM_WIDTH,
    CUDPP_UNIFORM_LO,
    CUDPP_UNIFORM_LEAST,
    CUDPP_UNIFORM_MOST
};

#define CUDPP_UNIT32_STEP (1.0f / 4294967296.0f)
#define CUDPP_UNIT64_BIAS (1.0 / 9007199254740992.0 - 1.0)

/* 1 + cell * 2^-52, for a cell below 2^52. */
CUDPP_INLINE cudpp_f64 cudpp_one_to_two(cudpp_u64 cell)
{
    return cudpp_real64(cell | 0x3FF0000000000000u);
}

/* (cell + 1/2) 2^-52, exactly. */
CUDPP_INLINE cudpp_f64 cudpp_midpoint(cudpp_u64 cell)
{
    return cudpp_add64(cudpp_one_to_two(cell), cudpp_all64(CUDPP_UNIT64_BIAS));
}

/* The standard uniforms, equal to the samplers' at lo = 0 and hi = 1. A float is (w + 1/2) 2^-32,
 * rounded; a double is the midpoint of one of 2^52 equal cells, and no step rounds. */
CUDPP_INLINE cudpp_f32 cudpp_unit_up_to(cudpp_u32 word, float most)
{
    const cudpp_f32 unit = cudpp_fma32(cudpp_from_unsigned32(word), cudpp_all32(CUDPP_UNIT32_STEP),
                                       cudpp_all32(CUDPP_UNIT32_STEP / 2));
    return cudpp_min32(unit, cudpp_all32(most));
}

CUDPP_INLINE cudpp_f64 cudpp_unit64(cudpp_u64 word) { return cudpp_midpoint(word >> 12); }

CUDPP_SAMPLER32(unit32) { return cudpp_bits32(cudpp_unit_up_to(word, 0.99999994f)); }
CUDPP_SAMPLER64(unit64) { return cudpp_bits64(cudpp_unit64(word)); }

/* The bits of the value that a unit value stands for. */
CUDPP_INLINE cudpp_u32 cudpp_uniform32_from(const cudpp_params *params, cudpp_f32 x)
{
    const float *p = params->f32;
    x = cudpp_fma32(x, cudpp_all32(p[CUDPP_UNIFORM_WIDTH]), cudpp_all32(p[CUDPP_UNIFORM_LO]));
    x = cudpp_max32(x, cudpp_all32(p[CUDPP_UNIFORM_LEAST]));
    return cudpp_bits32(cudpp_min32(x, cudpp_all32(p[CUDPP_UNIFORM_MOST])));
}

CUDPP_INLINE cudpp_u64 cudpp_uniform64_from(const cudpp_params *params, cudpp_f64 x)
{
    const double *p = params->f64;
    x = cudpp_fma64(x, cudpp_all64(p[CUDPP_UNIFORM_WIDTH]), cudpp_all64(p[CUDPP_UNIFORM_LO]));
    x = cudpp_max64(x, cudpp_all64(p[CUDPP_UNIFORM_LEAST]));
    return cudpp_bits64(cudpp_min64(x, cudpp_all64(p[CUDPP_UNIFORM_MOST])));
}

CUDPP_SAMPLER32(uniform32)
{
    const float *p = params->f32;
    return cudpp_uniform32_from(params, cudpp_fma32(cudpp_from_unsigned32(word),
                                                    cudpp_all32(p[CUDPP_UNIFORM_STEP]),
                                                    cudpp_all32(p[CUDPP_UNIFORM_BIAS])));
}

CUDPP_SAMPLER64(uniform64)
{
    const double *p = params->f64;
    return cudpp_uniform64_from(params, cudpp_fma64(cudpp_one_to_two(word >> 12),
                                                    cudpp_all64(p[CUDPP_UNIFORM_STEP]),
                                                    cudpp_all64(p[CUDPP_UNIFORM_BIAS])));
}

#if CUDPP_LANES == 1
/* The next number above x. Just below zero that is +0, never -0, and the set-up functions mirror
 * it for the upper end: with those signs, every processor's min and max agree on zeros. */
CUDPP_INLINE uint32_t cudpp_bits_above32(float x)
{
    const uint32_t rank = (uint32_t)cudpp_rank32(x) + 1;
    return rank >> 31 ? 0x80000000u - rank : rank;
}

CUDPP_INLINE uint64_t cudpp_bits_above64(double x)
{
    const uint64_t rank = (uint64_t)cudpp_rank64(x) + 1;
    return rank >> 63 ? 0x8000000000000000u - rank : rank;
}

/* Each returns whether the ends are finite and have a number between them. */
CUDPP_INLINE int cudpp_set_up_uniform32(cudpp_params *params, float lo, float hi)
{
    const uint32_t sign = 0x80000000u;
    const int fits = cudpp_finite32(cudpp_sub32(hi, lo));
    const float shrink = fits ? 1.0f : 0.5f;
    float *p = params->f32;
    p[CUDPP_UNIFORM_STEP] = fits ? CUDPP_UNIT32_STEP : 2 * CUDPP_UNIT32_STEP;
    p[CUDPP_UNIFORM_BIAS] = fits ? CUDPP_UNIT32_STEP / 2 : CUDPP_UNIT32_STEP;
    p[CUDPP_UNIFORM_WIDTH] = cudpp_sub32(cudpp_mul32(hi, shrink), cudpp_mul32(lo, shrink));
    p[CUDPP_UNIFORM_LO] = lo;
    p[CUDPP_UNIFORM_LEAST] = cudpp_real32(cudpp_bits_above32(lo));
    p[CUDPP_UNIFORM_MOST] =
        cudpp_real32(cudpp_bits_above32(cudpp_real32(cudpp_bits32(hi) ^ sign)) ^ sign);
    return cudpp_finite32(lo) && cudpp_finite32(hi) && cudpp_rank32(lo) + 1 < cudpp_rank32(hi);
}

CUDPP_INLINE int cudpp_set_up_uniform64(cudpp_params *params, double lo, double hi)
{
    const uint64_t sign = 0x8000000000000000u;
    const int fits = cudpp_finite64(cudpp_sub64(hi, lo));
    const double shrink = fits ? 1.0 : 0.5;
    double *p = params->f64;
    p[CUDPP_UNIFORM_STEP] = fits ? 1.0 : 2.0;
    p[CUDPP_UNIFORM_BIAS] = fits ? CUDPP_UNIT64_BIAS : 2 * CUDPP_UNIT64_BIAS;
    p[CUDPP_UNIFORM_WIDTH] = cudpp_sub64(cudpp_mul64(hi, shrink), cudpp_mul64(lo, shrink));
    p[CUDPP_UNIFORM_LO] = lo;
    p[CUDPP_UNIFORM_LEAST] = cudpp_real64(cudpp_bits_above64(lo));
    p[CUDPP_UNIFORM_MOST] =
        cudpp_real64(cudpp_bits_above64(cudpp_real64(cudpp_bits64(hi) ^ sign)) ^ sign);
    return cudpp_finite64(lo) && cudpp_finite64(hi) && cudpp_rank64(lo) + 1 < cudpp_rank64(hi);
}
#endif

#endif
