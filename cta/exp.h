/* exp, with subnormal results and overflow as IEEE 754 has them. A double is within one ulp. A
 * float is within 1 + |x|/20 ulps, far less than what rounding x itself to a float costs.
 *
 * x = k ln 2 + r with |r| <= ln(2)/2, so exp(x) = 2^k exp(r). Adding 1.5 * 2^digits to x / ln 2
 * rounds it to k and leaves k in the low bits of the sum. */
#ifndef CUDPP_CTA_EXP_H
#define CUDPP_CTA_EXP_H

#include "lanes.h"
#include "tables/exp_log.h"

/* Up to these magnitudes exp(x) is a normal number. */
#define CUDPP_EXP32_NEAR 87.0f
#define CUDPP_EXP64_NEAR 708.0

/* The bits of exp(x), for |x| <= CUDPP_EXP32_NEAR. Further out, the exponent field wraps. */
CUDPP_INLINE cudpp_u32 cudpp_exp32_near(cudpp_f32 x)
{
    const float terms[] = CUDPP_EXP32_TERMS;
    const cudpp_f32 shifter = cudpp_all32(12582912.0f), one = cudpp_all32(1.0f);
    const cudpp_f32 shifted = cudpp_fma32(x, cudpp_all32(1.442695f), shifter);
    const cudpp_f32 k = cudpp_sub32(shifted, shifter);
    const cudpp_f32 r = cudpp_fma32(k, cudpp_all32(-0.6931472f), x);
    const cudpp_f32 rest = cudpp_polynomial32(r, terms, CUDPP_LENGTH(terms));
    const cudpp_f32 exp_r = cudpp_fma32(cudpp_fma32(rest, r, one), r, one);
    return cudpp_bits32(exp_r) + (cudpp_bits32(shifted) << 23);
}

/* For any x but NaN. Takes 2^+-64 out of the exponent field, and multiplies it back in so that
 * the hardware rounds subnormals and overflows. */
CUDPP_INLINE cudpp_f32 cudpp_exp32(cudpp_f32 x)
{
    x = cudpp_min32(cudpp_max32(x, cudpp_all32(-110.0f)), cudpp_all32(110.0f));
    const cudpp_u32 aside = 0x20000000u - (cudpp_bits32(x) >> 1 & 0x40000000u);
    return cudpp_mul32(cudpp_real32(cudpp_exp32_near(x) - aside),
                       cudpp_real32(0x3F800000u + aside));
}

/* Where 21 digits do, constants have no more: those fit in a GPU's instruction. */
CUDPP_INLINE cudpp_u64 cudpp_exp64_near(cudpp_f64 x)
{
    const double terms[] = CUDPP_EXP64_TERMS;
    const cudpp_f64 shifter = cudpp_all64(6755399441055744.0), one = cudpp_all64(1.0);
    const cudpp_f64 shifted = cudpp_fma64(x, cudpp_all64(1.4426946640014648), shifter);
    const cudpp_f64 k = cudpp_sub64(shifted, shifter);
    cudpp_f64 r = cudpp_fma64(k, cudpp_all64(-0.6931471824645996), x);
    r = cudpp_fma64(k, cudpp_all64(1.904654299957768e-09), r);
    const cudpp_f64 rest = cudpp_polynomial64(r, terms, CUDPP_LENGTH(terms));
    const cudpp_f64 exp_r = cudpp_fma64(cudpp_fma64(rest, r, one), r, one);
    return cudpp_bits64(exp_r) + (cudpp_bits64(shifted) << 52);
}

/* As cudpp_exp32, with 2^+-512 aside. */
CUDPP_INLINE cudpp_f64 cudpp_exp64(cudpp_f64 x)
{
    x = cudpp_min64(cudpp_max64(x, cudpp_all64(-750.0)), cudpp_all64(750.0));
    const cudpp_u64 aside = 0x2000000000000000u - (cudpp_bits64(x) >> 1 & 0x4000000000000000u);
    return cudpp_mul64(cudpp_real64(cudpp_exp64_near(x) - aside),
                       cudpp_real64(0x3FF0000000000000u + aside));
}

#endif
