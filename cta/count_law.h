/* The law of a count: a binomial with p <= 1/2, or a Poisson as its limit. */
#ifndef CUDPP_CTA_COUNT_LAW_H
#define CUDPP_CTA_COUNT_LAW_H

#include "exp.h"
#include "log.h"
#include "sampler.h"

#define CUDPP_MOST_INVERTED 1024.0 /* the largest mean that inversion serves */
#define CUDPP_MOST_RATE 1e15
#define CUDPP_MOST_TRIALS ((uint64_t)1 << 53)

enum {
    /* u64 */
    CUDPP_COUNT_ORIGIN,  /* what a sampler's 32-bit result counts from */
    CUDPP_COUNT_FLIPPED, /* if not 0, the value is the trials less the count */
    CUDPP_COUNT_TABLE,   /* an address */
    /* f64 */
    CUDPP_COUNT_MEAN,
    CUDPP_COUNT_TRIALS, /* 0 for a Poisson */
    CUDPP_COUNT_P,
    CUDPP_COUNT_SD,
    CUDPP_COUNT_ODDS, /* p / (1 - p), or the rate */
    /* f64, for rejection: the hat's a, b and c in the paper's letters, and a word's width in its u
     */
    CUDPP_COUNT_A,
    CUDPP_COUNT_B,
    CUDPP_COUNT_C, /* less the mean's whole part */
    CUDPP_COUNT_STEP,
    CUDPP_COUNT_AT_MODE = CUDPP_COUNT_TABLE /* the mode's log chance, or 0 until that is needed */
};

CUDPP_INLINE int cudpp_count_inverts(const cudpp_params *params)
{
    return params->u64[CUDPP_COUNT_STEP] == 0;
}

#if CUDPP_LANES == 1
CUDPP_INLINE double cudpp_floor(double x)
{
    const int64_t whole = (int64_t)x;
    return (double)(whole - !cudpp_at_least64(x, (double)whole));
}

/* log of the Poisson probability of k at `mean`, where `excess` is k - mean. From 16 up it is in
 * Loader's saddle-point form (2000), in which nothing large cancels. */
CUDPP_LONG double cudpp_log_poisson(double k, double mean, double excess)
{
    if (!cudpp_at_least64(k, 16)) {
        int64_t factorial = 1;
        for (int64_t i = 2; i <= (int64_t)k; i++)
            factorial *= i;
        return (int64_t)k == 0 ? -mean
                               : cudpp_sub64(cudpp_fma64(k, cudpp_log64(mean), -mean),
                                             cudpp_log64((double)factorial));
    }
    const double stirling_terms[] = {1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12};
    const double atanh_terms[] = {2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11,
                                  2.0 / 9,  2.0 / 7,  2.0 / 5,  2.0 / 3};
    const double inverse = cudpp_div64(1, k), v = cudpp_div64(excess, cudpp_add64(k, mean)),
                 v2 = cudpp_mul64(v, v);
    const double stirling =
        cudpp_mul64(inverse, cudpp_polynomial64(cudpp_mul64(inverse, inverse), stirling_terms, 5));
    const double deviance =
        cudpp_at_least64(v2, 0.01)
            ? cudpp_fma64(k, cudpp_log64(cudpp_div64(k, mean)), -excess)
            : cudpp_mul64(v, cudpp_fma64(cudpp_mul64(k, v2), cudpp_polynomial64(v2, atanh_terms, 8),
                                         excess));
    return cudpp_fma64(-0.5, cudpp_log64(cudpp_mul64(6.283185307179586, k)),
                       -cudpp_add64(stirling, deviance));
}

CUDPP_INLINE int cudpp_is_binomial(const cudpp_params *params)
{
    return params->u64[CUDPP_COUNT_TRIALS] != 0;
}

/* A binomial's probability is that of two Poissons, given their sum. */
CUDPP_RARE double cudpp_count_log_chance(const cudpp_params *params, double k)
{
    const double mean = params->f64[CUDPP_COUNT_MEAN], n = params->f64[CUDPP_COUNT_TRIALS],
                 excess = cudpp_sub64(k, mean);
    const double own = cudpp_log_poisson(k, mean, excess);
    if (!cudpp_is_binomial(params))
        return own;
    return cudpp_add64(
        own, cudpp_sub64(cudpp_log_poisson(cudpp_sub64(n, k), cudpp_sub64(n, mean), -excess),
                         cudpp_log_poisson(n, n, 0)));
}

/* The chance of k + 1 over that of k. */
CUDPP_INLINE double cudpp_count_ratio(const cudpp_params *params, double k)
{
    const double left =
        cudpp_is_binomial(params) ? cudpp_sub64(params->f64[CUDPP_COUNT_TRIALS], k) : 1;
    return cudpp_div64(cudpp_mul64(left, params->f64[CUDPP_COUNT_ODDS]), cudpp_add64(k, 1));
}

CUDPP_INLINE uint64_t cudpp_count_value(const cudpp_params *params, double k)
{
    const uint64_t flipped = params->u64[CUDPP_COUNT_FLIPPED];
    return flipped ? flipped - (uint64_t)(int64_t)k : (uint64_t)(int64_t)k;
}

/* Whether a value exceeds `most` with a probability of at most 2^-64. The tail is bounded by a
 * geometric series, which that far out is within a few parts in 100. */
CUDPP_RARE int cudpp_count_fits(const cudpp_params *params, uint64_t most)
{
    const double mean = params->f64[CUDPP_COUNT_MEAN], n = params->f64[CUDPP_COUNT_TRIALS];
    const int flipped = params->u64[CUDPP_COUNT_FLIPPED] != 0;
    if (most >> 53 || (cudpp_is_binomial(params) && (uint64_t)n <= most))
        return 1;
    const double k = flipped ? cudpp_sub64(n, (double)(most + 1)) : (double)(most + 1);
    const double beyond = flipped ? cudpp_sub64(mean, k) : cudpp_sub64(k, mean);
    if (cudpp_at_least64(beyond, cudpp_fma64(10, params->f64[CUDPP_COUNT_SD], 50)))
        return 1;
    if (cudpp_at_least64(1, beyond))
        return 0;
    const double ratio = flipped ? cudpp_div64(1, cudpp_count_ratio(params, cudpp_sub64(k, 1)))
                                 : cudpp_count_ratio(params, k);
    return cudpp_at_least64(cudpp_mul64(cudpp_sub64(1, ratio), 5.421010862427522e-20),
                            cudpp_exp64(cudpp_count_log_chance(params, k))) != 0;
}

/* The paper's v_r. */
CUDPP_INLINE double cudpp_count_table_height(const cudpp_params *params)
{
    return cudpp_sub64(0.92, cudpp_div64(4.2, params->f64[CUDPP_COUNT_B]));
}

CUDPP_INLINE double cudpp_count_at_mode(const cudpp_params *params)
{
    if (params->u64[CUDPP_COUNT_AT_MODE])
        return params->f64[CUDPP_COUNT_AT_MODE];
    return cudpp_count_log_chance(params, cudpp_floor(cudpp_add64(params->f64[CUDPP_COUNT_MEAN],
                                                                  params->f64[CUDPP_COUNT_P])));
}

/* The parameters start zeroed. */
CUDPP_INLINE void cudpp_set_count_law(cudpp_params *params, double mean, double trials, double p,
                                      uint64_t flipped)
{
    const double q = cudpp_sub64(1, p);
    params->f64[CUDPP_COUNT_MEAN] = mean;
    params->f64[CUDPP_COUNT_TRIALS] = trials;
    params->f64[CUDPP_COUNT_P] = p;
    params->f64[CUDPP_COUNT_SD] = cudpp_sqrt64(cudpp_mul64(mean, q));
    params->f64[CUDPP_COUNT_ODDS] = cudpp_is_binomial(params) ? cudpp_div64(p, q) : mean;
    params->u64[CUDPP_COUNT_FLIPPED] = flipped;
    params->u64[CUDPP_COUNT_ORIGIN] = cudpp_count_value(params, mean) - 0x80000000u;
    if (cudpp_rank64(mean) <= cudpp_rank64(CUDPP_MOST_INVERTED))
        return;
    params->f64[CUDPP_COUNT_B] = cudpp_fma64(2.53, params->f64[CUDPP_COUNT_SD], 1.15);
    params->f64[CUDPP_COUNT_A] =
        cudpp_fma64(0.01, p, cudpp_fma64(0.0248, params->f64[CUDPP_COUNT_B], -0.0873));
    params->f64[CUDPP_COUNT_C] = cudpp_add64(cudpp_sub64(mean, cudpp_floor(mean)), 0.5);
    params->f64[CUDPP_COUNT_STEP] =
        cudpp_div64(1.0 / 4294967296.0, cudpp_count_table_height(params));
}

/* Each returns whether its parameters are in range. */
CUDPP_INLINE int cudpp_set_up_poisson(cudpp_params *params, double rate)
{
    const int valid =
        cudpp_rank64(rate) >= 0 && cudpp_rank64(rate) <= cudpp_rank64(CUDPP_MOST_RATE);
    cudpp_set_count_law(params, valid ? rate : 0, 0, 0, 0);
    return valid;
}

CUDPP_INLINE int cudpp_set_up_binomial(cudpp_params *params, uint64_t trials, double p)
{
    const int valid = cudpp_is_probability(p) && trials <= CUDPP_MOST_TRIALS;
    const int flips = valid && cudpp_rank64(p) > cudpp_rank64(0.5);
    const double n = valid ? (double)(int64_t)trials : 0, smaller = flips   ? cudpp_sub64(1, p)
                                                                    : valid ? p
                                                                            : 0;
    cudpp_set_count_law(params, cudpp_mul64(n, smaller), n, smaller, flips ? trials : 0);
    return valid;
}
#endif

#endif
