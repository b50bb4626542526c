/* Poisson and binomial values with no table: inversion up to CUDPP_MOST_INVERTED, and Hormann's
 * transformed rejection with decomposition (1993) above it. */
#ifndef CUDPP_CTA_COUNT_H
#define CUDPP_CTA_COUNT_H

#include "count_law.h"
#include "retry.h"
#include "uniform.h"

/* So many words at the top are inverted from above, where sums from below have lost their digits.
 */
enum { CUDPP_TOP_WORDS = 256 };

/* Chances are in words, so 2^32 is certainty. `sum` includes k's own. */
typedef struct cudpp_count_walk {
    double k, chance, sum;
} cudpp_count_walk;

CUDPP_INLINE cudpp_f64 cudpp_count_margin(cudpp_f64 u)
{
    return cudpp_sub64(cudpp_all64(0.5), cudpp_real64(cudpp_bits64(u) << 1 >> 1));
}

/* The candidate for a u inside (-1/2, 1/2), unrounded, less the mean's whole part. */
CUDPP_INLINE cudpp_f64 cudpp_count_candidate(const double *p, cudpp_f64 u)
{
    const cudpp_f64 slope = cudpp_fma64(
        cudpp_all64(2), cudpp_div64(cudpp_all64(p[CUDPP_COUNT_A]), cudpp_count_margin(u)),
        cudpp_all64(p[CUDPP_COUNT_B]));
    return cudpp_fma64(slope, u, cudpp_all64(p[CUDPP_COUNT_C]));
}

/* Rejection's first try, from a high word. It stands if that word's whole cell lies under the hat's
 * table and gives just one count. */
CUDPP_SAMPLER64(count64)
{
    const double *p = params->f64;
    const cudpp_f64 step = cudpp_all64(p[CUDPP_COUNT_STEP]),
                    shifter = cudpp_all64(6755399441055744.0);
    const cudpp_f64 cell = cudpp_sub64(cudpp_real64(word >> 32 | 0x4338000000000000u), shifter);
    const cudpp_f64 from = cudpp_fma64(cell, step, cudpp_all64(-0.43)),
                    to = cudpp_add64(from, step);
    const cudpp_f64 least = cudpp_count_candidate(p, from),
                    shifted = cudpp_add64(cudpp_sub64(least, cudpp_all64(0.5)), shifter);
    const cudpp_f64 k = cudpp_sub64(shifted, shifter);
    *unsettled = cudpp_at_least64(to, cudpp_all64(cudpp_count_inverts(params) ? -1 : 0.43)) |
                 cudpp_at_least64(cudpp_count_candidate(p, to), cudpp_add64(k, cudpp_all64(1)));
    const cudpp_u64 above = cudpp_bits64(shifted) - 0x4338000000000000u;
    return (params->u64[CUDPP_COUNT_FLIPPED] ? 0 - above : above) +
           (params->u64[CUDPP_COUNT_ORIGIN] + 0x80000000u);
}

CUDPP_SAMPLER32(count)
{
#if CUDPP_LANES == 1
    return (uint32_t)cudpp_sample_count64(params, table, (uint64_t)word << 32, unsettled);
#else
    cudpp_mask masks[2];
    const cudpp_u64 even = cudpp_sample_count64(params, table, (cudpp_u64)word << 32, &masks[0]);
    const cudpp_u64 odd = cudpp_sample_count64(params, table, (cudpp_u64)word, &masks[1]);
    *unsettled = cudpp_interleave_masks(masks[0], masks[1]);
    return (cudpp_u32)((even & UINT32_MAX) | odd << 32);
#endif
}
CUDPP_NARROW_FORMS(count, 0)

#if CUDPP_LANES == 1
/* Starts ten deviations below the mean, which leaves out less than 2^-72. */
CUDPP_INLINE cudpp_count_walk cudpp_count_start(const cudpp_params *params)
{
    const double k = cudpp_floor(cudpp_max64(
        cudpp_fma64(-10, params->f64[CUDPP_COUNT_SD], params->f64[CUDPP_COUNT_MEAN]), 0));
    const double chance = cudpp_mul64(cudpp_exp64(cudpp_count_log_chance(params, k)), 4294967296.0);
    const cudpp_count_walk walk = {k, chance, chance};
    return walk;
}

CUDPP_INLINE void cudpp_count_step(const cudpp_params *params, cudpp_count_walk *walk)
{
    walk->chance = cudpp_mul64(walk->chance, cudpp_count_ratio(params, walk->k));
    walk->sum = cudpp_add64(walk->sum, walk->chance);
    walk->k = cudpp_add64(walk->k, 1);
}

CUDPP_INLINE void cudpp_count_step_from(const cudpp_params *params, cudpp_count_walk *walk,
                                        int above)
{
    if (!above) {
        cudpp_count_step(params, walk);
        return;
    }
    walk->k = cudpp_sub64(walk->k, 1);
    walk->chance = cudpp_div64(walk->chance, cudpp_count_ratio(params, walk->k));
    walk->sum = cudpp_add64(walk->sum, walk->chance);
}

enum { CUDPP_LONGEST_WALK = 4096 }; /* no mean in range needs a quarter of it */

/* The last count with a chance of 2^-90, from any walk on the way there. */
CUDPP_LONG cudpp_count_walk cudpp_count_top(const cudpp_params *params, cudpp_count_walk walk)
{
    for (cudpp_count_walk next = walk; cudpp_at_least64(next.chance, 3.5e-18) ||
                                       cudpp_at_least64(params->f64[CUDPP_COUNT_MEAN], next.k);
         cudpp_count_step(params, &next))
        walk = next;
    walk.sum = walk.chance;
    return walk;
}

/* The word of a flipped count's own uniform. */
CUDPP_INLINE uint32_t cudpp_count_word(const cudpp_params *params, uint32_t word)
{
    return params->u64[CUDPP_COUNT_FLIPPED] ? ~word : word;
}

/* The count of the uniform (word + fraction) 2^-32, from a walk that has not passed it. Says if
 * another fraction might change it. */
CUDPP_INLINE double cudpp_count_invert(const cudpp_params *params, cudpp_count_walk walk,
                                       uint32_t word, double fraction, int *straddles)
{
    const int from_above = ~word < CUDPP_TOP_WORDS;
    const double cell = from_above ? ~word : word;
    fraction = from_above ? cudpp_sub64(1, fraction) : fraction;
    *straddles = 0;
    for (int i = 0; i < CUDPP_LONGEST_WALK; i++) {
        const double into = cudpp_sub64(walk.sum, cell);
        *straddles |= !cudpp_at_least64(0, into) && !cudpp_at_least64(into, 1);
        if (!cudpp_at_least64(fraction, into))
            break;
        cudpp_count_step_from(params, &walk, from_above);
    }
    return walk.k;
}

/* A Sobol point, whose place has no algorithm, is its cell's middle. */
CUDPP_LONG uint64_t cudpp_count_by_inversion(const cudpp_params *params, cudpp_count_walk from,
                                             uint32_t word, cudpp_place place)
{
    int straddles = 0;
    double k = cudpp_count_invert(params, from, word, 0.5, &straddles);
    if (straddles && place.algorithm != CUDPP_NO_CLAIM) {
        cudpp_retry retry = cudpp_retry_open(place);
        uint64_t bits[2];
        cudpp_retry_next(&retry, bits);
        k = cudpp_count_invert(params, from, word, cudpp_unit64(bits[0]), &straddles);
    }
    return cudpp_count_value(params, k);
}

CUDPP_INLINE double cudpp_count_rounded(const double *p, double u)
{
    return cudpp_add64(
        cudpp_floor(p[CUDPP_COUNT_MEAN]),
        cudpp_floor(cudpp_max64(cudpp_min64(cudpp_count_candidate(p, u), 1e17), -1e17)));
}

/* The first uniform continues the word with the stream's bits. */
CUDPP_LONG double cudpp_count_by_rejection(const cudpp_params *params, uint32_t word,
                                           cudpp_place place)
{
    const double *p = params->f64, v_r = cudpp_count_table_height(params);
    const double alpha =
        cudpp_mul64(cudpp_add64(2.83, cudpp_div64(5.1, p[CUDPP_COUNT_B])), p[CUDPP_COUNT_SD]);
    cudpp_retry retry = cudpp_retry_open(place);
    for (int pass = 0; pass < CUDPP_MOST_RETRIES; pass++) {
        uint64_t bits[2];
        cudpp_retry_next(&retry, bits);
        double v = cudpp_unit64(pass == 0 ? (uint64_t)word << 32 | bits[0] >> 32 : bits[0]);
        double u = cudpp_sub64(cudpp_div64(v, v_r), 0.43);
        if (!cudpp_at_least64(u, 0.43))
            return cudpp_count_rounded(p, u);
        if (cudpp_at_least64(v, v_r)) {
            u = cudpp_sub64(cudpp_unit64(bits[1]), 0.5);
        } else {
            u = cudpp_sub64(u, 0.5);
            u = cudpp_sub64(cudpp_at_least64(u, 0) ? 0.5 : -0.5, u);
            v = cudpp_mul64(cudpp_unit64(bits[1]), v_r);
        }
        const double margin = cudpp_count_margin(u);
        if (cudpp_at_least64(0, margin))
            continue;
        const double k = cudpp_count_rounded(p, u);
        if (!cudpp_at_least64(k, 0) ||
            (cudpp_is_binomial(params) && !cudpp_at_least64(p[CUDPP_COUNT_TRIALS], k)))
            continue;
        const double height =
            cudpp_div64(cudpp_mul64(v, alpha),
                        cudpp_add64(cudpp_div64(p[CUDPP_COUNT_A], cudpp_mul64(margin, margin)),
                                    p[CUDPP_COUNT_B]));
        if (cudpp_at_least64(
                cudpp_sub64(cudpp_count_log_chance(params, k), cudpp_count_at_mode(params)),
                cudpp_log64(height)))
            return k;
    }
    return cudpp_floor(p[CUDPP_COUNT_MEAN]);
}

CUDPP_SETTLER(count)
{
    if (!cudpp_count_inverts(params))
        return cudpp_count_value(params, cudpp_count_by_rejection(params, words[count - 1], place));
    const uint32_t word = cudpp_count_word(params, words[count - 1]);
    const cudpp_count_walk start = cudpp_count_start(params);
    return cudpp_count_by_inversion(
        params, ~word < CUDPP_TOP_WORDS ? cudpp_count_top(params, start) : start, word, place);
}
#endif

#endif
