/* The one order of sorts, min and max: that of the numbers, with -0 equal to +0, and NaNs beyond
 * the infinities on the side of their sign. */
#ifndef CUDPP_CTA_ORDER_H
#define CUDPP_CTA_ORDER_H

#include "config.h"

CUDPP_INLINE uint64_t cudpp_sign_bit(int bytes) { return (uint64_t)1 << (8 * bytes - 1); }
CUDPP_INLINE uint64_t cudpp_all_bits(int bytes) { return UINT64_MAX >> (64 - 8 * bytes); }

/* What cudpp_order_key needs to know of a type and a direction. */
CUDPP_INLINE uint64_t cudpp_order_flip(int bytes, int signed_integer, int descending)
{
    return (signed_integer ? cudpp_sign_bit(bytes) : 0) ^ (descending ? cudpp_all_bits(bytes) : 0);
}

/* An unsigned number of the same width that rises with the element whose bits these are. */
CUDPP_INLINE uint64_t cudpp_order_key(uint64_t bits, int bytes, int real, uint64_t flip)
{
    if (bytes <= 4) {
        const uint32_t x = (uint32_t)bits, sign = 0x80000000u;
        return (!real ? x : x & sign ? 0 - x : x | sign) ^ (uint32_t)flip;
    }
    const uint64_t sign = cudpp_sign_bit(8);
    return (!real ? bits : bits & sign ? 0 - bits : bits | sign) ^ flip;
}

#endif
