/* Normal doubles by inversion: truncated ones, and plain ones for Sobol points. */
#ifndef CUDPP_CTA_TRUNCATED_NORMAL_H
#define CUDPP_CTA_TRUNCATED_NORMAL_H

#include "half.h"
#include "tables/normal_inverse.h"

/* The z whose tails hold `lower` and `upper`, where `centred` is lower - upper. Each is given
 * because it keeps its digits where the others lose them. As in Giles (2011), z is `centred` times
 * a smooth function of w = -log(4 lower upper); here that has a polynomial for each eighth of an
 * octave of w + 2. The first function starts from -w. */
CUDPP_INLINE cudpp_f64 cudpp_normal_inverse_at(const double *table, cudpp_f64 log,
                                               cudpp_f64 centred)
{
    enum { AFTER_LOG_PAIRS = 256, PAIRS = 5 };
    const cudpp_f64 two = cudpp_all64(2.0);
    const cudpp_u64 y = cudpp_bits64(cudpp_max64(cudpp_sub64(two, log), two));
    const cudpp_f64 t =
        cudpp_sub64(cudpp_real64(y), cudpp_real64(y >> 49 << 49 | (uint64_t)1 << 48));
    cudpp_f64 sum = t, c[2];
    CUDPP_UNROLL
    for (uint64_t k = 0; k < PAIRS; k++) {
        cudpp_look_up_row_pair(table + 2 * k, AFTER_LOG_PAIRS, PAIRS, y >> 49 & 127, c);
        sum = cudpp_fma64(k == 0 ? c[0] : cudpp_fma64(sum, t, c[0]), t, c[1]);
    }
    return cudpp_mul64(centred, sum);
}

CUDPP_INLINE cudpp_f64 cudpp_normal_inverse64(const double *table, cudpp_f64 lower, cudpp_f64 upper,
                                              cudpp_f64 centred)
{
    const cudpp_f64 spread = cudpp_mul64(cudpp_mul64(lower, cudpp_all64(4.0)), upper);
    return cudpp_normal_inverse_at(table, cudpp_log64_by(table, spread), centred);
}

CUDPP_SAMPLER64(inverse_normal64)
{
    const cudpp_f64 lower = cudpp_unit64(word), upper = cudpp_sub64(cudpp_all64(1.0), lower);
    return cudpp_normal64_scale(params, cudpp_normal_inverse64((const double *)table, lower, upper,
                                                               cudpp_sub64(lower, upper)));
}

CUDPP_SAMPLER64(inverse_log_normal64)
{
    return cudpp_bits64(
        cudpp_exp64(cudpp_real64(cudpp_sample_inverse_normal64(params, table, word, unsettled))));
}

/* After the normal's own two. The mass is the interval's; the others are as above, at its ends. */
enum {
    CUDPP_TRUNCATED_MASS = CUDPP_NORMAL_SD + 1,
    CUDPP_TRUNCATED_LOWER,
    CUDPP_TRUNCATED_UPPER,
    CUDPP_TRUNCATED_CENTRED,
    CUDPP_TRUNCATED_LEAST,
    CUDPP_TRUNCATED_MOST
};

CUDPP_SAMPLER64(truncated64)
{
    const double *p = params->f64;
    const cudpp_f64 u = cudpp_unit64(word), mass = cudpp_all64(p[CUDPP_TRUNCATED_MASS]);
    const cudpp_f64 z = cudpp_normal_inverse64(
        (const double *)table, cudpp_fma64(u, mass, cudpp_all64(p[CUDPP_TRUNCATED_LOWER])),
        cudpp_fma64(cudpp_sub64(cudpp_all64(1.0), u), mass, cudpp_all64(p[CUDPP_TRUNCATED_UPPER])),
        cudpp_fma64(cudpp_add64(u, u), mass, cudpp_all64(p[CUDPP_TRUNCATED_CENTRED])));
    const cudpp_f64 x = cudpp_max64(cudpp_real64(cudpp_normal64_scale(params, z)),
                                    cudpp_all64(p[CUDPP_TRUNCATED_LEAST]));
    return cudpp_bits64(cudpp_min64(x, cudpp_all64(p[CUDPP_TRUNCATED_MOST])));
}

#define CUDPP_NARROWED_TRUNCATED \
    cudpp_narrow(cudpp_sample_truncated64(params, table, word, unsettled))
CUDPP_SAMPLER64(truncated32) { return cudpp_from_high(CUDPP_NARROWED_TRUNCATED); }
CUDPP_SAMPLER64(truncated_half) { return cudpp_from_high(cudpp_to_half(CUDPP_NARROWED_TRUNCATED)); }
CUDPP_SAMPLER64(truncated_bfloat)
{
    return cudpp_from_high(cudpp_to_bfloat(CUDPP_NARROWED_TRUNCATED));
}

#if CUDPP_LANES == 1
typedef struct cudpp_normal_tails {
    double lower, upper, centred;
} cudpp_normal_tails;

CUDPP_LONG cudpp_normal_tails cudpp_normal_tails_at(double z)
{
    const double tail_terms[] = CUDPP_NORMAL_TAIL_TERMS, centre_terms[] = CUDPP_NORMAL_CENTRE_TERMS;
    const double size = cudpp_min64(cudpp_max64(z, -z), 39), square = cudpp_mul64(size, size);
    const double shifted = cudpp_add64(size, 4), t = cudpp_div64(cudpp_sub64(size, 4), shifted);
    const double tail = cudpp_mul64(
        cudpp_div64(cudpp_polynomial64(t, tail_terms, CUDPP_LENGTH(tail_terms)), shifted),
        cudpp_exp64(cudpp_mul64(square, -0.5)));
    const double centred = cudpp_at_least64(size, 1)
                               ? cudpp_fma64(-2, tail, 1)
                               : cudpp_mul64(size, cudpp_polynomial64(square, centre_terms,
                                                                      CUDPP_LENGTH(centre_terms)));
    const cudpp_normal_tails above = {cudpp_sub64(1, tail), tail, centred},
                             below = {tail, above.lower, -centred};
    return cudpp_at_least64(z, 0) ? above : below;
}

enum {
    CUDPP_TRUNCATED_IS_VALID = 1,
    CUDPP_TRUNCATED_BAD_SCALE = 0,
    CUDPP_TRUNCATED_EMPTY = -1,
    CUDPP_TRUNCATED_TOO_FAR = -2,
    CUDPP_TRUNCATED_TOO_NARROW = -3,
    CUDPP_TRUNCATED_TOO_WIDE = -4
};

/* (x - mean) / sd, also where the difference overflows. */
CUDPP_INLINE double cudpp_standardised(double x, double mean, double sd)
{
    const double shrink = cudpp_finite64(cudpp_sub64(x, mean)) ? 1 : 0.5;
    return cudpp_div64(cudpp_sub64(cudpp_mul64(x, shrink), cudpp_mul64(mean, shrink)),
                       cudpp_mul64(sd, shrink));
}

/* Returns one of those. Unless the format is double, the parameters are floats. */
CUDPP_INLINE int cudpp_set_up_truncated(cudpp_params *params, cudpp_format format, double mean,
                                        double sd, double lo, double hi)
{
    const uint64_t sign = 0x8000000000000000u;
    const int64_t infinite = 0x7FF0000000000000;
    double *p = params->f64;
    if (!cudpp_set_up_normal64(params, mean, sd) || cudpp_rank64(sd) == 0)
        return CUDPP_TRUNCATED_BAD_SCALE;
    if (cudpp_rank64(lo) < -infinite || cudpp_rank64(hi) > infinite ||
        cudpp_rank64(lo) >= cudpp_rank64(hi))
        return CUDPP_TRUNCATED_EMPTY;
    if (format == CUDPP_AS_DOUBLE) {
        p[CUDPP_TRUNCATED_LEAST] = cudpp_real64(cudpp_bits_above64(lo));
        p[CUDPP_TRUNCATED_MOST] =
            cudpp_real64(cudpp_bits_above64(cudpp_real64(cudpp_bits64(hi) ^ sign)) ^ sign);
    } else {
        p[CUDPP_TRUNCATED_LEAST] =
            cudpp_widen(cudpp_above_in(format, cudpp_real32(cudpp_narrow(cudpp_bits64(lo)))));
        p[CUDPP_TRUNCATED_MOST] =
            cudpp_widen(cudpp_below_in(format, cudpp_real32(cudpp_narrow(cudpp_bits64(hi)))));
    }
    if (cudpp_rank64(p[CUDPP_TRUNCATED_LEAST]) > cudpp_rank64(p[CUDPP_TRUNCATED_MOST]))
        return CUDPP_TRUNCATED_EMPTY;

    const double a = cudpp_max64(cudpp_standardised(lo, mean, sd), -40),
                 b = cudpp_min64(cudpp_standardised(hi, mean, sd), 40);
    const double away = cudpp_max64(a, -b); /* from the mean to the interval, or negative */
    if (!cudpp_at_least64(35, away))
        return CUDPP_TRUNCATED_TOO_FAR;
    if (!cudpp_at_least64(cudpp_sub64(b, a), cudpp_max64(cudpp_mul64(away, 1e-9), 1e-200)))
        return CUDPP_TRUNCATED_TOO_NARROW;
    /* No value lies 9 deviations past the mean or the nearer end. */
    const double largest = format == CUDPP_AS_DOUBLE
                               ? cudpp_real64(0x7FEFFFFFFFFFFFFFu)
                               : cudpp_widen(cudpp_below_in(format, cudpp_real32(0x7F800000u)));
    if ((!cudpp_at_least64(largest, hi) && !cudpp_at_least64(cudpp_standardised(largest, mean, sd),
                                                             cudpp_add64(cudpp_max64(a, 0), 9))) ||
        (!cudpp_at_least64(lo, -largest) &&
         !cudpp_at_least64(cudpp_sub64(cudpp_min64(b, 0), 9),
                           cudpp_standardised(-largest, mean, sd))))
        return CUDPP_TRUNCATED_TOO_WIDE;
    const cudpp_normal_tails from = cudpp_normal_tails_at(a), to = cudpp_normal_tails_at(b);
    p[CUDPP_TRUNCATED_MASS] = !cudpp_at_least64(away, 0.5)
                                  ? cudpp_mul64(0.5, cudpp_sub64(to.centred, from.centred))
                              : cudpp_at_least64(a, 0) ? cudpp_sub64(from.upper, to.upper)
                                                       : cudpp_sub64(to.lower, from.lower);
    p[CUDPP_TRUNCATED_LOWER] = from.lower;
    p[CUDPP_TRUNCATED_UPPER] = to.upper;
    p[CUDPP_TRUNCATED_CENTRED] = from.centred;
    return CUDPP_TRUNCATED_IS_VALID;
}

/* Returns whether it is valid. */
CUDPP_INLINE int cudpp_set_up_narrow_truncated(cudpp_params *params, cudpp_format format,
                                               float mean, float sd, float lo, float hi)
{
    return cudpp_set_up_truncated(params, format, cudpp_widen(mean), cudpp_widen(sd),
                                  cudpp_widen(lo), cudpp_widen(hi)) > 0;
}
#endif

#endif
