/* The standard normal double, by the ziggurat method (Marsaglia and Tsang, 2000) with 1024
 * layers. Of a value's 64 bits, the top one is the sign, bits 52 to 61 pick a layer and the low 52
 * give a point in the layer, so no bit serves twice. That settles 99.57% of values. */
#ifndef CUDPP_CTA_NORMAL_ZIGGURAT_H
#define CUDPP_CTA_NORMAL_ZIGGURAT_H

#include "exp.h"
#include "log.h"
#include "retry.h"
#include "tables/ziggurat.h"
#include "uniform.h"

#define CUDPP_NORMAL64_REACH 13.2 /* no |z| is larger */

CUDPP_INLINE cudpp_u64 cudpp_ziggurat_layer(cudpp_u64 word)
{
    return word >> 52 & (CUDPP_ZIGGURAT_LAYERS - 1);
}

/* |z| for this word. It stands if it lies under the layer above. */
CUDPP_INLINE cudpp_f64 cudpp_ziggurat_point(const double *widths, cudpp_u64 word,
                                            cudpp_mask *unsettled)
{
    cudpp_f64 width[2];
    cudpp_look_up_pair(widths, cudpp_ziggurat_layer(word), width);
    const cudpp_f64 x = cudpp_mul64(cudpp_midpoint(word & 0x000FFFFFFFFFFFFFu), width[0]);
    *unsettled = cudpp_at_least64(x, width[1]);
    return x;
}

CUDPP_INLINE cudpp_f64 cudpp_ziggurat_signed(cudpp_f64 x, cudpp_u64 word)
{
    return cudpp_real64(cudpp_bits64(x) | (word & 0x8000000000000000u));
}

CUDPP_INLINE cudpp_f64 cudpp_ziggurat_try(const double *widths, cudpp_u64 word,
                                          cudpp_mask *unsettled)
{
    return cudpp_ziggurat_signed(cudpp_ziggurat_point(widths, word, unsettled), word);
}

#if CUDPP_LANES == 1
CUDPP_INLINE double cudpp_ziggurat_height(double x)
{
    return cudpp_real64(cudpp_exp64_near(cudpp_mul64(cudpp_mul64(x, x), -0.5)));
}

/* Finishes an unsettled value. Each pass takes 128 bits: in a wedge, a height and the next
 * word to try; past the base layer, one attempt at Marsaglia's tail method (1964). */
CUDPP_RARE double cudpp_ziggurat_settle(const double *widths, uint64_t word, cudpp_retry *retry)
{
    cudpp_mask unsettled;
    double x = cudpp_ziggurat_point(widths, word, &unsettled);
    for (int pass = 0; unsettled && pass < CUDPP_MOST_RETRIES; pass++) {
        uint64_t bits[2];
        cudpp_retry_next(retry, bits);
        const uint32_t layer = (uint32_t)cudpp_ziggurat_layer(word);
        if (layer == 0) {
            const double beyond = cudpp_div64(cudpp_log64(cudpp_unit64(bits[0])), -widths[1]);
            const double room = cudpp_mul64(cudpp_log64(cudpp_unit64(bits[1])), -2.0);
            x = cudpp_add64(widths[1], beyond);
            unsettled = cudpp_at_least64(cudpp_mul64(beyond, beyond), room);
            continue;
        }
        /* The layer's floor is the curve at its width, and it is area / width high. */
        const double above_floor =
            cudpp_sub64(cudpp_ziggurat_height(x), cudpp_ziggurat_height(widths[layer]));
        if (cudpp_at_least64(cudpp_mul64(above_floor, widths[layer]),
                             cudpp_mul64(cudpp_unit64(bits[0]), CUDPP_ZIGGURAT_AREA)))
            break;
        word = bits[1];
        x = cudpp_ziggurat_point(widths, word, &unsettled);
    }
    return cudpp_ziggurat_signed(x, word);
}
#endif

#endif
