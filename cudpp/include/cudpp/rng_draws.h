/* Part of cudpp_device.h: its draws, each a generator's words through a sampler of cta/. */
#ifndef CUDPP_RNG_DRAWS_H
#define CUDPP_RNG_DRAWS_H

#include "cta/float_mode.h"
#include "cta/samplers.h"
#include "rng_words.h"

/* Takes the words of `values` values, each `each` words from a multiple of that. */
CUDPP_INLINE void cudpp_rng_take(CUDPPRng *rng, uint32_t *words, int each, int values)
{
    if (each == 2)
        cudpp_rng_make_even(rng);
    if (each > 2)
        rng->left = 0;
    if (each > 4)
        rng->block += rng->block % 2;
    if (each * values < 4)
        words[0] = cudppRngBits(rng);
    if (each * values == 2)
        words[1] = cudpp_rng_pop(rng);
    CUDPP_UNROLL
    for (int i = 0; i + 4 <= each * values; i += 4) {
        const CUDPPUint4 four = cudppRngBits4(rng);
        __builtin_memcpy(words + i, &four, sizeof four);
    }
}

/* cudpp_draw_<sampler>: the bits of the generator's next `count` values. */
#define CUDPP_CASE(name, value_bits, word_bits, table, settler)                                \
    CUDPP_INLINE void cudpp_draw_##name(CUDPPRng *rng, const cudpp_params *params, int valid,  \
                                        uint64_t *values, int count)                           \
    {                                                                                          \
        enum { each = word_bits / 32 };                                                        \
        uint32_t words[4 * each];                                                              \
        cudpp_rng_take(rng, words, each, count);                                               \
        CUDPP_UNROLL                                                                           \
        for (int i = 0; i < count; i++) {                                                      \
            cudpp_mask unsettled = 0;                                                          \
            const uint32_t *own = words + i * each;                                            \
            const cudpp_place place = cudpp_rng_place(rng, 0 - (uint64_t)(count - i) * each);  \
            values[i] = valid ? cudpp_sample_##name(params, cudpp_##table(),                   \
                                                    cudpp_words##word_bits(own), &unsettled)   \
                              : 0;                                                             \
            if (unsettled)                                                                     \
                values[i] = cudpp_settle_##settler(params, cudpp_##table(), own, each, place); \
        }                                                                                      \
    }
CUDPP_SAMPLERS(CUDPP_CASE)
CUDPP_CASE(standard_normal32, 32, 32, normal_cubics, none)
#undef CUDPP_CASE

/* What the draws of one type differ in: a value, four values, and how bits become a value. */
#define CUDPP_FLOAT_DRAW float, CUDPPFloat4, cudpp_drawn_float
#define CUDPP_DOUBLE_DRAW double, CUDPPDouble4, cudpp_drawn_double
#define CUDPP_UINT_DRAW uint32_t, CUDPPUint4, (uint32_t)cudpp_drawn_whole
#define CUDPP_INT_DRAW int32_t, CUDPPInt4, (int32_t)cudpp_drawn_whole
#define CUDPP_ULONG_DRAW uint64_t, CUDPPUlong4, cudpp_drawn_whole
#define CUDPP_LONG_DRAW int64_t, CUDPPLong4, (int64_t)cudpp_drawn_whole
#define CUDPP_SHORT_DRAW uint16_t, CUDPPUshort4, (uint16_t)cudpp_drawn_whole /* all ones is NaN */

CUDPP_INLINE float cudpp_drawn_float(uint64_t bits, int valid)
{
    return cudpp_real32(valid ? (uint32_t)bits : 0x7FC00000u);
}
CUDPP_INLINE double cudpp_drawn_double(uint64_t bits, int valid)
{
    return cudpp_real64(valid ? bits : 0x7FF8000000000000u);
}
CUDPP_INLINE uint64_t cudpp_drawn_whole(uint64_t bits, int valid)
{
    return valid ? bits : UINT64_MAX;
}

/* Defines a draw and its four-at-a-time form. `set_up` fills `params`, and says if it could. */
#define CUDPP_DRAW_BODY(sampler, set_up, count)             \
    const cudpp_float_mode mode = cudpp_mode_enter();       \
    cudpp_params params = {{0}};                            \
    uint64_t bits[count];                                   \
    const int valid = (set_up);                             \
    cudpp_draw_##sampler(rng, &params, valid, bits, count); \
    cudpp_mode_leave(mode)
#define CUDPP_DRAWS_OF(function, function4, sampler, set_up, parameters, type, Four, from_bits) \
    CUDPP_INLINE type function parameters                                                       \
    {                                                                                           \
        CUDPP_DRAW_BODY(sampler, set_up, 1);                                                    \
        return from_bits(bits[0], valid);                                                       \
    }                                                                                           \
    CUDPP_INLINE Four function4 parameters                                                      \
    {                                                                                           \
        CUDPP_DRAW_BODY(sampler, set_up, 4);                                                    \
        const Four values = {from_bits(bits[0], valid), from_bits(bits[1], valid),              \
                             from_bits(bits[2], valid), from_bits(bits[3], valid)};             \
        return values;                                                                          \
    }
#define CUDPP_DRAWS(function, kind, sampler, set_up, ...) \
    CUDPP_DRAWS_OF(function, function##4, sampler, set_up, (__VA_ARGS__), kind)
#define CUDPP_DRAWS_X4(function, kind, sampler, set_up, ...) \
    CUDPP_DRAWS_OF(function, function##x4, sampler, set_up, (__VA_ARGS__), kind)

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

CUDPP_DRAWS(cudppRngExponential, CUDPP_FLOAT_DRAW, exponential32,
            cudpp_set_up_exponential32(&params, 1), CUDPPRng *rng)
CUDPP_DRAWS(cudppRngExponentialDouble, CUDPP_DOUBLE_DRAW, exponential64,
            cudpp_set_up_exponential64(&params, 1), CUDPPRng *rng)
CUDPP_DRAWS(cudppRngExponentialScaled, CUDPP_FLOAT_DRAW, exponential32,
            cudpp_set_up_exponential32(&params, rate), CUDPPRng *rng, float rate)
CUDPP_DRAWS(cudppRngExponentialScaledDouble, CUDPP_DOUBLE_DRAW, exponential64,
            cudpp_set_up_exponential64(&params, rate), CUDPPRng *rng, double rate)

CUDPP_DRAWS(cudppRngBernoulli, CUDPP_UINT_DRAW, bernoulli8,
            cudpp_set_up_bernoulli(&params, p, 1), CUDPPRng *rng, double p)

CUDPP_DRAWS(cudppRngUniformInt, CUDPP_INT_DRAW, integer32,
            cudpp_set_up_integer(&params, 0, (uint64_t)lo, (uint64_t)hi) && lo <= hi,
            CUDPPRng *rng, int32_t lo, int32_t hi)
CUDPP_DRAWS(cudppRngUniformUInt, CUDPP_UINT_DRAW, integer32,
            cudpp_set_up_integer(&params, 0, lo, hi) && lo <= hi,
            CUDPPRng *rng, uint32_t lo, uint32_t hi)
CUDPP_DRAWS_X4(cudppRngUniformInt64, CUDPP_LONG_DRAW, integer64,
            cudpp_set_up_integer(&params, 1, (uint64_t)lo, (uint64_t)hi) && lo <= hi,
            CUDPPRng *rng, int64_t lo, int64_t hi)
CUDPP_DRAWS_X4(cudppRngUniformUInt64, CUDPP_ULONG_DRAW, integer64,
            cudpp_set_up_integer(&params, 1, lo, hi) && lo <= hi,
            CUDPPRng *rng, uint64_t lo, uint64_t hi)

CUDPP_DRAWS(cudppRngPoisson, CUDPP_UINT_DRAW, count32,
            cudpp_set_up_poisson(&params, rate) && cudpp_count_fits(&params, UINT32_MAX),
            CUDPPRng *rng, double rate)
CUDPP_DRAWS_X4(cudppRngPoisson64, CUDPP_ULONG_DRAW, count64,
            cudpp_set_up_poisson(&params, rate),
            CUDPPRng *rng, double rate)
CUDPP_DRAWS(cudppRngBinomial, CUDPP_UINT_DRAW, count32,
            cudpp_set_up_binomial(&params, trials, p) && cudpp_count_fits(&params, UINT32_MAX),
            CUDPPRng *rng, uint64_t trials, double p)
CUDPP_DRAWS_X4(cudppRngBinomial64, CUDPP_ULONG_DRAW, count64,
            cudpp_set_up_binomial(&params, trials, p),
            CUDPPRng *rng, uint64_t trials, double p)

CUDPP_DRAWS(cudppRngGamma, CUDPP_FLOAT_DRAW, gamma32,
            cudpp_set_up_gamma(&params, cudpp_widen(shape), cudpp_widen(scale)),
            CUDPPRng *rng, float shape, float scale)
CUDPP_DRAWS(cudppRngGammaDouble, CUDPP_DOUBLE_DRAW, gamma64,
            cudpp_set_up_gamma(&params, shape, scale),
            CUDPPRng *rng, double shape, double scale)
CUDPP_DRAWS(cudppRngBeta, CUDPP_FLOAT_DRAW, beta32,
            cudpp_set_up_beta(&params, cudpp_widen(a), cudpp_widen(b)),
            CUDPPRng *rng, float a, float b)
CUDPP_DRAWS(cudppRngBetaDouble, CUDPP_DOUBLE_DRAW, beta64,
            cudpp_set_up_beta(&params, a, b),
            CUDPPRng *rng, double a, double b)

CUDPP_DRAWS(cudppRngTruncatedNormal, CUDPP_FLOAT_DRAW, truncated32,
            cudpp_set_up_narrow_truncated(&params, CUDPP_AS_FLOAT, mean, sd, lo, hi),
            CUDPPRng *rng, float mean, float sd, float lo, float hi)
CUDPP_DRAWS(cudppRngTruncatedNormalDouble, CUDPP_DOUBLE_DRAW, truncated64,
            cudpp_set_up_truncated(&params, CUDPP_AS_DOUBLE, mean, sd, lo, hi) > 0,
            CUDPPRng *rng, double mean, double sd, double lo, double hi)

CUDPP_DRAWS(cudppRngUniformInHalf, CUDPP_SHORT_DRAW, uniform_half,
            cudpp_set_up_uniform16(&params, CUDPP_AS_HALF, lo, hi),
            CUDPPRng *rng, float lo, float hi)
CUDPP_DRAWS(cudppRngNormalScaledHalf, CUDPP_SHORT_DRAW, normal_half,
            cudpp_set_up_normal32(&params, mean, sd),
            CUDPPRng *rng, float mean, float sd)
CUDPP_DRAWS(cudppRngLogNormalScaledHalf, CUDPP_SHORT_DRAW, log_normal_half,
            cudpp_set_up_normal32(&params, logMean, logSd),
            CUDPPRng *rng, float logMean, float logSd)
CUDPP_DRAWS(cudppRngTruncatedNormalHalf, CUDPP_SHORT_DRAW, truncated_half,
            cudpp_set_up_narrow_truncated(&params, CUDPP_AS_HALF, mean, sd, lo, hi),
            CUDPPRng *rng, float mean, float sd, float lo, float hi)
CUDPP_DRAWS_X4(cudppRngUniformInBfloat16, CUDPP_SHORT_DRAW, uniform_bfloat,
            cudpp_set_up_uniform16(&params, CUDPP_AS_BFLOAT, lo, hi),
            CUDPPRng *rng, float lo, float hi)
CUDPP_DRAWS_X4(cudppRngNormalScaledBfloat16, CUDPP_SHORT_DRAW, normal_bfloat,
            cudpp_set_up_normal32(&params, mean, sd),
            CUDPPRng *rng, float mean, float sd)
CUDPP_DRAWS_X4(cudppRngLogNormalScaledBfloat16, CUDPP_SHORT_DRAW, log_normal_bfloat,
            cudpp_set_up_normal32(&params, logMean, logSd),
            CUDPPRng *rng, float logMean, float logSd)
CUDPP_DRAWS_X4(cudppRngTruncatedNormalBfloat16, CUDPP_SHORT_DRAW, truncated_bfloat,
            cudpp_set_up_narrow_truncated(&params, CUDPP_AS_BFLOAT, mean, sd, lo, hi),
            CUDPPRng *rng, float mean, float sd, float lo, float hi)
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
CUDPP_TEMPLATE(cudppRngExponential)
CUDPP_TEMPLATE(cudppRngExponentialScaled)
CUDPP_TEMPLATE(cudppRngGamma)
CUDPP_TEMPLATE(cudppRngBeta)
CUDPP_TEMPLATE(cudppRngTruncatedNormal)
#undef CUDPP_TEMPLATE

template <class Integer>
struct cudpp_integer {
    static_assert(Integer(3) / 2 == 1 && sizeof(Integer) <= 8, "the type must be an integer");
    typedef Integer type;
    static const uint64_t most =
        UINT64_MAX >> (64 - 8 * sizeof(Integer) + (Integer(-1) < Integer(1)));
};

#define CUDPP_TEMPLATE(function, sampler, set_up, ...)         \
    template <class Integer>                                   \
    CUDPP_INLINE Integer function(__VA_ARGS__)                 \
    {                                                          \
        if (sizeof(Integer) == 8) {                            \
            CUDPP_DRAW_BODY(sampler##64, set_up, 1);           \
            return Integer(cudpp_drawn_whole(bits[0], valid)); \
        }                                                      \
        CUDPP_DRAW_BODY(sampler##32, set_up, 1);               \
        return Integer(cudpp_drawn_whole(bits[0], valid));     \
    }
CUDPP_TEMPLATE(cudppRngUniformInt, integer,
               cudpp_set_up_integer(&params, sizeof(Integer) == 8, uint64_t(lo), uint64_t(hi)) &&
                   lo <= hi,
               CUDPPRng *rng, typename cudpp_integer<Integer>::type lo,
               typename cudpp_integer<Integer>::type hi)
CUDPP_TEMPLATE(cudppRngPoisson, count,
               cudpp_set_up_poisson(&params, rate) &&
                   cudpp_count_fits(&params, cudpp_integer<Integer>::most),
               CUDPPRng *rng, double rate)
CUDPP_TEMPLATE(cudppRngBinomial, count,
               cudpp_set_up_binomial(&params, trials, p) &&
                   cudpp_count_fits(&params, cudpp_integer<Integer>::most),
               CUDPPRng *rng, uint64_t trials, double p)
#undef CUDPP_TEMPLATE
}
#endif

#endif
