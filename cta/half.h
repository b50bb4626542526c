/* The 16-bit types: the float of the same words and parameters, rounded to nearest. */
#ifndef CUDPP_CTA_HALF_H
#define CUDPP_CTA_HALF_H

#include "log_normal.h"
#include "uniform.h"

/* Neither takes NaN. */
CUDPP_INLINE cudpp_u32 cudpp_to_half(cudpp_u32 bits)
{
#ifdef __CUDA_ARCH__
    uint16_t rounded;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(rounded) : "f"(cudpp_real32(bits)));
    return rounded;
#else
    /* Adding 1/2 rounds a subnormal result into the sum's last digits. */
    const cudpp_u32 size = cudpp_least32(bits & 0x7FFFFFFFu, cudpp_all_u32(0x47800000u));
    const cudpp_u32 normal = (size - 0x38000000u + 0xFFFu + (size >> 13 & 1)) >> 13;
    const cudpp_u32 small =
        cudpp_bits32(cudpp_add32(cudpp_real32(size), cudpp_all32(0.5f))) - 0x3F000000u;
    return (normal ^ cudpp_if_below32(size, cudpp_all_u32(0x38800000u), normal ^ small)) |
           (bits >> 16 & 0x8000u);
#endif
}

CUDPP_INLINE cudpp_u32 cudpp_to_bfloat(cudpp_u32 bits)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    uint16_t rounded;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(rounded) : "f"(cudpp_real32(bits)));
    return rounded;
#else
    return (bits + 0x7FFFu + (bits >> 16 & 1)) >> 16;
#endif
}

#define CUDPP_16_BIT_FORMS(name)                                                         \
    CUDPP_SAMPLER32(name##_half)                                                         \
    {                                                                                    \
        return cudpp_to_half(cudpp_sample_##name##32(params, table, word, unsettled));   \
    }                                                                                    \
    CUDPP_SAMPLER32(name##_bfloat)                                                       \
    {                                                                                    \
        return cudpp_to_bfloat(cudpp_sample_##name##32(params, table, word, unsettled)); \
    }

CUDPP_16_BIT_FORMS(uniform)
CUDPP_16_BIT_FORMS(normal)
CUDPP_16_BIT_FORMS(log_normal)

/* The uniform's bits at lo = 0 and hi = 1, where no bfloat16 rounds to 0. */
CUDPP_SAMPLER32(unit_half)
{
    return cudpp_to_half(
        cudpp_bits32(cudpp_max32(cudpp_unit_up_to(word, 0.99951172f), cudpp_all32(5.9604645e-8f))));
}
CUDPP_SAMPLER32(unit_bfloat)
{
    return cudpp_to_bfloat(cudpp_bits32(cudpp_unit_up_to(word, 0.99609375f)));
}

#if CUDPP_LANES == 1
typedef enum cudpp_format {
    CUDPP_AS_HALF,
    CUDPP_AS_BFLOAT,
    CUDPP_AS_FLOAT,
    CUDPP_AS_DOUBLE
} cudpp_format;

CUDPP_INLINE float cudpp_from_16_bits(cudpp_format format, uint32_t bits)
{
    if (format == CUDPP_AS_BFLOAT)
        return cudpp_real32(bits << 16);
    const uint32_t size = (bits & 0x7FFFu) << 13;
    const float scaled = cudpp_mul32(cudpp_real32(size), cudpp_real32(0x77800000u)); /* by 2^112 */
    return cudpp_real32((size >= 0x7C00u << 13 ? 0x7F800000u : cudpp_bits32(scaled)) |
                        (bits & 0x8000u) << 16);
}

CUDPP_INLINE float cudpp_rounded_to(cudpp_format format, float x)
{
    if (format == CUDPP_AS_FLOAT)
        return x;
    return cudpp_from_16_bits(format, format == CUDPP_AS_HALF ? cudpp_to_half(cudpp_bits32(x))
                                                              : cudpp_to_bfloat(cudpp_bits32(x)));
}

/* The format's next number above x, with zeros as cudpp_bits_above32 has them. */
CUDPP_INLINE float cudpp_above_in(cudpp_format format, float x)
{
    if (format == CUDPP_AS_FLOAT)
        return cudpp_real32(cudpp_bits_above32(x));
    const uint32_t bits =
        format == CUDPP_AS_HALF ? cudpp_to_half(cudpp_bits32(x)) : cudpp_to_bfloat(cudpp_bits32(x));
    int32_t rank = bits & 0x8000u ? -(int32_t)(bits & 0x7FFFu) : (int32_t)bits;
    rank += cudpp_rank32(cudpp_from_16_bits(format, bits)) <= cudpp_rank32(x);
    return cudpp_from_16_bits(format, rank < 0 ? 0x8000u | (uint32_t)-rank : (uint32_t)rank);
}

CUDPP_INLINE float cudpp_below_in(cudpp_format format, float x)
{
    const uint32_t sign = 0x80000000u;
    return cudpp_real32(cudpp_bits32(cudpp_above_in(format, cudpp_real32(cudpp_bits32(x) ^ sign))) ^
                        sign);
}

/* Clamping to numbers of the format keeps the rounded result inside. */
CUDPP_INLINE int cudpp_set_up_uniform16(cudpp_params *params, cudpp_format format, float lo,
                                        float hi)
{
    const int valid = cudpp_set_up_uniform32(params, lo, hi);
    const float least = cudpp_above_in(format, lo), most = cudpp_below_in(format, hi);
    params->f32[CUDPP_UNIFORM_LEAST] = least;
    params->f32[CUDPP_UNIFORM_MOST] = most;
    return valid && cudpp_finite32(cudpp_rounded_to(format, lo)) &&
           cudpp_finite32(cudpp_rounded_to(format, hi)) &&
           cudpp_rank32(least) <= cudpp_rank32(most);
}
#endif

#endif
