/* The standard normal float of one word w: the quantile of (w + 1/2) 2^-32, within
 * 2^-21 max(1, |z|). It never decreases in w and is never zero. */
#ifndef CUDPP_CTA_NORMAL_QUANTILE_H
#define CUDPP_CTA_NORMAL_QUANTILE_H

#include "tables/normal_quantile.h"
#include "tail_cubic.h"

#define CUDPP_NORMAL32_REACH 6.34f /* no |z| is larger */

CUDPP_INLINE cudpp_f32 cudpp_normal_quantile32(const float *cubics, cudpp_u32 word)
{
    return cudpp_real32(cudpp_bits32(cudpp_tail_cubic(cubics, word, 0)) | (~word & 0x80000000u));
}

#endif
