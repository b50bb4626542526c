/* The standard normal float of one word w: the quantile of (w + 1/2) 2^-32, within
 * 2^-21 max(1, |z|). It never decreases in w and is never zero. */
#ifndef CUDPP_CTA_NORMAL_QUANTILE_H
#define CUDPP_CTA_NORMAL_QUANTILE_H

#include "lanes.h"
#include "tables/normal_quantile.h"

#define CUDPP_NORMAL32_REACH 6.34f /* no |z| is larger */

/* Read as a signed integer, w + 1/2 is the distance to the nearer end of the range, negative
 * for the upper end. The exponent and top three digits of that distance pick a cubic. */
CUDPP_INLINE cudpp_f32 cudpp_normal_quantile32(const float *cubics, cudpp_u32 word)
{
    const uint32_t sign = 0x80000000u, first_row = 0x3F0u /* of 1/2 */, central_rows = 192;
    const cudpp_u32 distance =
        cudpp_bits32(cudpp_add32(cudpp_from_signed32(word), cudpp_all32(0.5f)));
    const cudpp_u32 start = distance & 0x7FF00000u;
    const cudpp_f32 t = cudpp_sub32(cudpp_abs32(cudpp_real32(distance)), cudpp_real32(start));
    cudpp_f32 c[4];
    cudpp_look_up_row(cubics, (start >> 20) - first_row, central_rows, c);
    const cudpp_f32 magnitude =
        cudpp_fma32(cudpp_fma32(cudpp_fma32(c[3], t, c[2]), t, c[1]), t, c[0]);
    return cudpp_real32(cudpp_bits32(magnitude) | (~word & sign));
}

#endif
