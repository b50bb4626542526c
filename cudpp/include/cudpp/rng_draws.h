/* Part of cudpp_device.h: its draws, each a generator's words through a sampler of cta/. */
#ifndef CUDPP_RNG_DRAWS_H
#define CUDPP_RNG_DRAWS_H

#include "cta/float_mode.h"
#include "cta/samplers.h"
#include "rng_words.h"

/* cudpp_draw_<sampler>: the value of the words that start `back` values before the generator. */
#define CUDPP_CASE(name, value_bits, word_bits, table, settler)                                   \
    CUDPP_INLINE uint##word_bits##_t cudpp_draw_##name(                                           \
        const cudpp_params *params, uint##word_bits##_t word, const CUDPPRng *rng, uint32_t back) \
    {                                                                                             \
        cudpp_mask unsettled = 0;                                                                 \
        const cudpp_place place = cudpp_rng_place(rng, 0 - (uint64_t)back * (word_bits / 32));    \
        const uint##word_bits##_t value =                                                         \
            cudpp_sample_##name(params, cudpp_##table(), word, &unsettled);                       \
        return unsettled ? (uint##word_bits##_t)cudpp_settle_##settler(params, cudpp_##table(),   \
                                                                       word, place)               \
                         : value;                                                                 \
    }
CUDPP_SAMPLERS(CUDPP_CASE)
CUDPP_CASE(standard_normal32, 32, 32, normal_cubics, none)
#undef CUDPP_CASE

/* What the draws of one type differ in: the value, four values, their words, and NaN. */
#define CUDPP_FLOAT_DRAW \
    float, CUDPPFloat4, 32, cudppRngBits, CUDPPUint4, cudppRngBits4, 0x7FC00000u
#define CUDPP_DOUBLE_DRAW \
    double, CUDPPDouble4, 64, cudppRngBits64, CUDPPUlong4, cudppRngBits64x4, 0x7FF8000000000000u

/* Defines `function` and its four-at-a-time form. `set_up` fills `params`, and says if it could. */
#define CUDPP_DRAWS_OF(function, sampler, set_up, parameters, type, Four, bits, take, Words, \
                       take4, nan)                                                           \
    CUDPP_INLINE type function parameters                                                    \
    {                                                                                        \
        const cudpp_float_mode mode = cudpp_mode_enter();                                    \
        cudpp_params params = {{0}};                                                         \
        const int valid = set_up;                                                            \
        const uint##bits##_t word = take(rng);                                               \
        const uint##bits##_t value = cudpp_draw_##sampler(&params, word, rng, 1);            \
        cudpp_mode_leave(mode);                                                              \
        return cudpp_real##bits(valid ? value : nan);                                        \
    }                                                                                        \
    CUDPP_INLINE Four function##4 parameters                                                 \
    {                                                                                        \
        const cudpp_float_mode mode = cudpp_mode_enter();                                    \
        cudpp_params params = {{0}};                                                         \
        const int valid = set_up;                                                            \
        const Words words = take4(rng);                                                      \
        const Four values = {                                                                \
            cudpp_real##bits(valid ? cudpp_draw_##sampler(&params, words.x, rng, 4) : nan),  \
            cudpp_real##bits(valid ? cudpp_draw_##sampler(&params, words.y, rng, 3) : nan),  \
            cudpp_real##bits(valid ? cudpp_draw_##sampler(&params, words.z, rng, 2) : nan),  \
            cudpp_real##bits(valid ? cudpp_draw_##sampler(&params, words.w, rng, 1) : nan)}; \
        cudpp_mode_leave(mode);                                                              \
        return values;                                                                       \
    }
#define CUDPP_DRAWS(function, kind, sampler, set_up, ...) \
    CUDPP_DRAWS_OF(function, sampler, set_up, (__VA_ARGS__), kind)

/* clang-format off */
CUDPP_DRAWS(cudppRngUniform, CUDPP_FLOAT_DRAW, unit32, 1, CUDPPRng *rng)
CUDPP_DRAWS(cudppRngUniformDouble, CUDPP_DOUBLE_DRAW, unit64, 1, CUDPPRng *rng)
CUDPP_DRAWS(cudppRngUniformIn, CUDPP_FLOAT_DRAW, uniform32,
            cudpp_set_up_uniform32(&params, lo, hi), CUDPPRng *rng, float lo, float hi)
CUDPP_DRAWS(cudppRngUniformInDouble, CUDPP_DOUBLE_DRAW, uniform64,
            cudpp_set_up_uniform64(&params, lo, hi), CUDPPRng *rng, double lo, double hi)

CUDPP_DRAWS(cudppRngNormal, CUDPP_FLOAT_DRAW, standard_normal32, 1, CUDPPRng *rng)
CUDPP_DRAWS(cudppRngNormalDouble, CUDPP_DOUBLE_DRAW, normal64,
            cudpp_set_up_normal64(&params, 0, 1), CUDPPRng *rng)
CUDPP_DRAWS(cudppRngNormalScaled, CUDPP_FLOAT_DRAW, normal32,
            cudpp_set_up_normal32(&params, mean, sd), CUDPPRng *rng, float mean, float sd)
CUDPP_DRAWS(cudppRngNormalScaledDouble, CUDPP_DOUBLE_DRAW, normal64,
            cudpp_set_up_normal64(&params, mean, sd), CUDPPRng *rng, double mean, double sd)

CUDPP_DRAWS(cudppRngLogNormal, CUDPP_FLOAT_DRAW, log_normal32_near,
            cudpp_set_up_normal32(&params, 0, 1), CUDPPRng *rng)
CUDPP_DRAWS(cudppRngLogNormalDouble, CUDPP_DOUBLE_DRAW, log_normal64_near,
            cudpp_set_up_normal64(&params, 0, 1), CUDPPRng *rng)
CUDPP_DRAWS(cudppRngLogNormalScaled, CUDPP_FLOAT_DRAW, log_normal32,
            cudpp_set_up_normal32(&params, logMean, logSd),
            CUDPPRng *rng, float logMean, float logSd)
CUDPP_DRAWS(cudppRngLogNormalScaledDouble, CUDPP_DOUBLE_DRAW, log_normal64,
            cudpp_set_up_normal64(&params, logMean, logSd),
            CUDPPRng *rng, double logMean, double logSd)
/* clang-format on */

#ifdef __cplusplus
extern "C++" {

template <class Integer>
CUDPP_INLINE Integer cudppRngBits(CUDPPRng *rng)
{
    static_assert(Integer(3) / 2 == 1 && sizeof(Integer) <= 8, "bits need an integer type");
    return sizeof(Integer) == 8 ? Integer(cudppRngBits64(rng))
                                : Integer(cudppRngBits(rng) >> (64 - 8 * sizeof(Integer)) % 32);
}

/* The type is never deduced, so that a call without it means the same in C and C++. */
#define CUDPP_TEMPLATE(function)                                                       \
    template <class Real, class... Parameters>                                         \
    CUDPP_INLINE Real function(CUDPPRng *rng, Parameters... parameters)                \
    {                                                                                  \
        static_assert(Real(0.5) * 2 == 1 && (sizeof(Real) == 4 || sizeof(Real) == 8),  \
                      "the type must be float or double");                             \
        return sizeof(Real) == 4 ? Real(function(rng, float(parameters)...))           \
                                 : Real(function##Double(rng, double(parameters)...)); \
    }
CUDPP_TEMPLATE(cudppRngUniform)
CUDPP_TEMPLATE(cudppRngUniformIn)
CUDPP_TEMPLATE(cudppRngNormal)
CUDPP_TEMPLATE(cudppRngNormalScaled)
CUDPP_TEMPLATE(cudppRngLogNormal)
CUDPP_TEMPLATE(cudppRngLogNormalScaled)
#undef CUDPP_TEMPLATE
}
#endif

#endif
