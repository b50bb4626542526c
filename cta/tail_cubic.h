/* A float quantile of (w + 1/2) 2^-32 by piecewise cubics, accurate in both tails. */
#ifndef CUDPP_CTA_TAIL_CUBIC_H
#define CUDPP_CTA_TAIL_CUBIC_H

#include "lanes.h"

/* Read as a signed integer, w + 1/2 is the distance x to the nearer end of the range, negative for
 * the upper end. The exponent and top three digits of x pick a row: a cubic in x less the row's
 * start, lowest power first. With `two_sided`, the upper end has its own rows after the lower's. */
CUDPP_INLINE cudpp_f32 cudpp_tail_cubic(const float *cubics, cudpp_u32 word, int two_sided)
{
    const uint32_t first_row = 0x3F0u /* of 1/2 */, central_rows = 192, rows = 257;
    const cudpp_u32 distance =
        cudpp_bits32(cudpp_add32(cudpp_from_signed32(word), cudpp_all32(0.5f)));
    const cudpp_u32 start = distance & 0x7FF00000u;
    const cudpp_f32 t = cudpp_sub32(cudpp_abs32(cudpp_real32(distance)), cudpp_real32(start));
    cudpp_u32 row = (start >> 20) - first_row;
    cudpp_f32 c[4];
    if (two_sided) {
        row += (word >> 31) * rows;
        cudpp_look_up_any_row(cubics, row, c);
    } else {
        cudpp_look_up_row(cubics, row, central_rows, c);
    }
    return cudpp_fma32(cudpp_fma32(cudpp_fma32(c[3], t, c[2]), t, c[1]), t, c[0]);
}

#endif
