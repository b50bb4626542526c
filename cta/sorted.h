/* Sorted uniforms: the partial sums of n + 1 exponential spacings, over their total.
 *
 * The spacings are summed as integers, which is exact in any order, and every later step rounds
 * monotonically. So the result never decreases. */
#ifndef CUDPP_CTA_SORTED_H
#define CUDPP_CTA_SORTED_H

#include "uniform.h"

#define CUDPP_MOST_SORTED ((uint64_t)1 << 40)

/* The mean of a spacing, a power of two. None is 64 times that, so the total is below 2^63. */
CUDPP_INLINE double cudpp_spacing_scale(uint64_t n)
{
    uint64_t scale = (uint64_t)1 << 57;
    for (; n > 0; n >>= 1)
        scale >>= 1;
    return (double)scale;
}

CUDPP_INLINE uint64_t cudpp_spacing(int bytes, uint64_t exponential_bits)
{
    return 1 + (uint64_t)(bytes == 4 ? (int64_t)cudpp_real32((uint32_t)exponential_bits)
                                     : (int64_t)cudpp_real64(exponential_bits));
}

/* What turns a sum into the unit value that the uniform's parameters expect. */
CUDPP_INLINE double cudpp_sorted_step(int bytes, const cudpp_params *uniform, uint64_t total)
{
    const double range = bytes == 4 ? cudpp_mul32(uniform->f32[CUDPP_UNIFORM_STEP], 4294967296.0f)
                                    : uniform->f64[CUDPP_UNIFORM_STEP];
    return cudpp_div64(range, (double)(int64_t)total);
}

CUDPP_INLINE uint64_t cudpp_sorted_value(int bytes, const cudpp_params *uniform, uint64_t sum,
                                         double step)
{
    if (bytes == 4)
        return cudpp_uniform32_from(uniform, cudpp_mul32((float)(int64_t)sum, (float)step));
    return cudpp_uniform64_from(uniform, cudpp_mul64((double)(int64_t)sum, step));
}

#endif
