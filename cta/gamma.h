/* Gamma by Marsaglia and Tsang's method (2000), and beta from two gammas. Both work in doubles.
 *
 * A gamma's first two words are a ziggurat normal, the third accepts it, and the fourth is the U
 * that takes a shape below 1 down from shape + 1, by U^(1 / shape). That factor stays a logarithm
 * to the end, as it may be far below the smallest double. */
#ifndef CUDPP_CTA_GAMMA_H
#define CUDPP_CTA_GAMMA_H

#include "normal_ziggurat.h"

#define CUDPP_LEAST_SHAPE 1e-3
#define CUDPP_MOST_SHAPE 1e8

/* One gamma's constants, in f64. A beta has a second set after the first. */
enum { CUDPP_GAMMA_D, CUDPP_GAMMA_C, CUDPP_GAMMA_SQUEEZE, CUDPP_GAMMA_POWER, CUDPP_GAMMA_SIZE };
enum {
    CUDPP_GAMMA_SCALE = 2 * CUDPP_GAMMA_SIZE,
    CUDPP_GAMMA_LOG_SCALE,
    CUDPP_GAMMA_IN_LOGS /* u64 */
};

/* The gamma is factor * exp(exponent). */
typedef struct cudpp_gamma {
    cudpp_f64 factor, exponent;
} cudpp_gamma;

CUDPP_INLINE cudpp_f64 cudpp_gamma_cube(const double *p, cudpp_f64 v)
{
    return cudpp_mul64(cudpp_mul64(v, v), cudpp_mul64(v, cudpp_all64(p[CUDPP_GAMMA_D])));
}

/* With t = cz, the chance of accepting is exp(3d (log(1 + t) - t + t^2/2 - t^3/3)), which is at
 * least 1 - (3d/4) t^4 / min(1 + t, 1). That settles all but a few values in 100. */
CUDPP_INLINE cudpp_gamma cudpp_gamma_try(const double *p, int in_logs, const void *widths,
                                         const cudpp_u64 part[2], cudpp_mask *unsettled)
{
    const cudpp_f64 one = cudpp_all64(1.0);
    const cudpp_f64 t = cudpp_mul64(cudpp_ziggurat_try((const double *)widths, part[0], unsettled),
                                    cudpp_all64(p[CUDPP_GAMMA_C]));
    const cudpp_f64 v = cudpp_add64(t, one), t2 = cudpp_mul64(t, t);
    const cudpp_f64 room = cudpp_sub64(cudpp_one_to_two(~part[1] << 32 >> 12), one);
    *unsettled |=
        cudpp_at_least64(cudpp_mul64(cudpp_mul64(t2, t2), cudpp_all64(p[CUDPP_GAMMA_SQUEEZE])),
                         cudpp_mul64(room, cudpp_min64(v, one)));
    cudpp_gamma gamma = {cudpp_gamma_cube(p, v), cudpp_all64(0.0)};
    if (in_logs) {
        /* A word this small has too few digits for U. */
        *unsettled |= cudpp_below64(part[1], (uint64_t)1 << 44);
        gamma.exponent = cudpp_mul64(cudpp_log64(cudpp_unit64(part[1] >> 32 << 32 | 0x80000000u)),
                                     cudpp_all64(p[CUDPP_GAMMA_POWER]));
    }
    return gamma;
}

CUDPP_INLINE int cudpp_gamma_in_logs(const cudpp_params *params)
{
    return params->u64[CUDPP_GAMMA_IN_LOGS] != 0;
}

CUDPP_INLINE cudpp_f64 cudpp_gamma_scaled(const cudpp_params *params, cudpp_gamma g)
{
    if (!cudpp_gamma_in_logs(params))
        return cudpp_mul64(g.factor, cudpp_all64(params->f64[CUDPP_GAMMA_SCALE]));
    return cudpp_exp64(cudpp_add64(
        cudpp_add64(cudpp_log64(g.factor), cudpp_all64(params->f64[CUDPP_GAMMA_LOG_SCALE])),
        g.exponent));
}

/* x / (x + y). In logarithms, both are first divided by the larger. */
CUDPP_INLINE cudpp_f64 cudpp_beta_of(const cudpp_params *params, cudpp_gamma x, cudpp_gamma y)
{
    if (cudpp_gamma_in_logs(params)) {
        const cudpp_f64 zero = cudpp_all64(0.0);
        const cudpp_f64 lead = cudpp_add64(cudpp_log64(cudpp_div64(x.factor, y.factor)),
                                           cudpp_sub64(x.exponent, y.exponent));
        x.factor = cudpp_exp64(cudpp_min64(lead, zero));
        y.factor = cudpp_exp64(cudpp_min64(cudpp_sub64(zero, lead), zero));
    }
    return cudpp_div64(x.factor, cudpp_add64(x.factor, y.factor));
}

CUDPP_SAMPLER(cudpp_u64, cudpp_u128, gamma64)
{
    return cudpp_bits64(
        cudpp_gamma_scaled(params, cudpp_gamma_try(params->f64, cudpp_gamma_in_logs(params), table,
                                                   word.part, unsettled)));
}

CUDPP_SAMPLER(cudpp_u64, cudpp_u256, beta64)
{
    const int in_logs = cudpp_gamma_in_logs(params);
    cudpp_mask second = 0;
    const cudpp_gamma x = cudpp_gamma_try(params->f64, in_logs, table, word.part, unsettled);
    const cudpp_gamma y =
        cudpp_gamma_try(params->f64 + CUDPP_GAMMA_SIZE, in_logs, table, word.part + 2, &second);
    *unsettled |= second;
    return cudpp_bits64(cudpp_beta_of(params, x, y));
}

CUDPP_SAMPLER(cudpp_u64, cudpp_u128, gamma32)
{
    return cudpp_from_high(cudpp_narrow(cudpp_sample_gamma64(params, table, word, unsettled)));
}
CUDPP_SAMPLER(cudpp_u64, cudpp_u256, beta32)
{
    return cudpp_from_high(cudpp_narrow(cudpp_sample_beta64(params, table, word, unsettled)));
}

#if CUDPP_LANES == 1
/* The stream's first block continues the third and fourth words. Each later attempt takes a block.
 */
CUDPP_LONG cudpp_gamma cudpp_gamma_settle(const double *p, int in_logs, const void *widths,
                                          const uint32_t *words, cudpp_retry *retry)
{
    cudpp_mask unsettled = 0;
    const cudpp_u128 own = cudpp_words128(words);
    cudpp_gamma gamma = cudpp_gamma_try(p, in_logs, widths, own.part, &unsettled);
    if (!unsettled)
        return gamma;
    uint64_t bits[2];
    cudpp_retry_next(retry, bits);
    if (in_logs)
        gamma.exponent =
            cudpp_mul64(cudpp_log64(cudpp_mul64(cudpp_add64(words[3], cudpp_unit64(bits[1])),
                                                1.0 / 4294967296.0)),
                        p[CUDPP_GAMMA_POWER]);
    bits[1] = (uint64_t)words[2] << 32 | bits[0] >> 32;
    bits[0] = own.part[0];
    for (int pass = 0; pass < CUDPP_MOST_RETRIES; pass++, cudpp_retry_next(retry, bits)) {
        const double v = cudpp_fma64(cudpp_ziggurat_settle((const double *)widths, bits[0], retry),
                                     p[CUDPP_GAMMA_C], 1),
                     t = cudpp_sub64(v, 1);
        if (cudpp_at_least64(0, v))
            continue;
        const double cubic = cudpp_mul64(t, cudpp_fma64(t, cudpp_fma64(t, 1.0 / 3, -0.5), 1));
        gamma.factor = cudpp_gamma_cube(p, v);
        if (cudpp_at_least64(cudpp_mul64(cudpp_sub64(cudpp_log64(v), cubic),
                                         cudpp_mul64(4, p[CUDPP_GAMMA_SQUEEZE])),
                             cudpp_log64(cudpp_unit64(bits[1]))))
            break;
    }
    return gamma;
}

CUDPP_SETTLER(gamma64)
{
    cudpp_retry retry = cudpp_retry_open(place);
    return cudpp_bits64(
        cudpp_gamma_scaled(params, cudpp_gamma_settle(params->f64, cudpp_gamma_in_logs(params),
                                                      table, words, &retry)));
}

CUDPP_SETTLER(beta64)
{
    cudpp_retry retry = cudpp_retry_open(place);
    const int in_logs = cudpp_gamma_in_logs(params);
    const cudpp_gamma x = cudpp_gamma_settle(params->f64, in_logs, table, words, &retry);
    return cudpp_bits64(cudpp_beta_of(
        params, x,
        cudpp_gamma_settle(params->f64 + CUDPP_GAMMA_SIZE, in_logs, table, words + 4, &retry)));
}

CUDPP_SETTLER(gamma32)
{
    return cudpp_narrow(cudpp_settle_gamma64(params, table, words, count, place));
}
CUDPP_SETTLER(beta32)
{
    return cudpp_narrow(cudpp_settle_beta64(params, table, words, count, place));
}

CUDPP_INLINE int cudpp_is_shape(double shape)
{
    return cudpp_rank64(shape) >= cudpp_rank64(CUDPP_LEAST_SHAPE) &&
           cudpp_rank64(shape) <= cudpp_rank64(CUDPP_MOST_SHAPE);
}

/* Each of these returns whether its parameters are in range. */
CUDPP_INLINE int cudpp_set_up_shape(cudpp_params *params, int which, double shape)
{
    double *p = params->f64 + which * CUDPP_GAMMA_SIZE;
    const int small = cudpp_rank64(shape) < cudpp_rank64(1.0);
    p[CUDPP_GAMMA_D] = cudpp_add64(shape, small ? 2.0 / 3 : -1.0 / 3);
    p[CUDPP_GAMMA_C] = cudpp_div64(1.0 / 3, cudpp_sqrt64(p[CUDPP_GAMMA_D]));
    p[CUDPP_GAMMA_SQUEEZE] = cudpp_mul64(0.75, p[CUDPP_GAMMA_D]);
    p[CUDPP_GAMMA_POWER] = small ? cudpp_div64(1, shape) : 0;
    params->u64[CUDPP_GAMMA_IN_LOGS] = small || (which > 0 && cudpp_gamma_in_logs(params));
    return cudpp_is_shape(shape);
}

CUDPP_INLINE int cudpp_set_up_gamma(cudpp_params *params, double shape, double scale)
{
    const int valid = cudpp_set_up_shape(params, 0, shape);
    params->f64[CUDPP_GAMMA_SCALE] = scale;
    params->f64[CUDPP_GAMMA_LOG_SCALE] = cudpp_gamma_in_logs(params) ? cudpp_log64(scale) : 0;
    return valid && cudpp_finite64(scale) && cudpp_rank64(scale) >= (int64_t)1 << 52;
}

CUDPP_INLINE int cudpp_set_up_beta(cudpp_params *params, double a, double b)
{
    const int first = cudpp_set_up_shape(params, 0, a);
    return cudpp_set_up_shape(params, 1, b) && first;
}
#endif

#endif
