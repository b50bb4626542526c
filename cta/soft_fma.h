/* Fused multiply-add in integers, for x86 processors without the instruction. The C library's
 * would make users of cudpp_device.h link libm, and -ffast-math may split it in two. */
#ifndef CUDPP_CTA_SOFT_FMA_H
#define CUDPP_CTA_SOFT_FMA_H

#include "config.h"

/* (-1)^negative * digits * 2^exponent */
typedef struct cudpp_soft_real {
    cudpp_uint128 digits;
    int exponent, negative;
} cudpp_soft_real;

CUDPP_RARE cudpp_soft_real cudpp_soft_unpack(uint64_t bits, int fraction, int range)
{
    const int biased = (int)(bits >> fraction) & ((1 << range) - 1);
    const uint64_t unit = (uint64_t)1 << fraction;
    cudpp_soft_real x;
    x.digits = (bits & (unit - 1)) | (biased ? unit : 0);
    x.exponent = (biased ? biased : 1) - ((1 << (range - 1)) - 1) - fraction;
    x.negative = (int)(bits >> (fraction + range));
    return x;
}

/* Moves the leading digit to bit 126, or gives zero an exponent below all others. */
CUDPP_RARE cudpp_soft_real cudpp_soft_normalise(cudpp_soft_real x)
{
    if (x.digits == 0) {
        x.exponent = -9999;
        return x;
    }
    const uint64_t high = (uint64_t)(x.digits >> 64);
    const int shift = high ? __builtin_clzll(high) - 1 : __builtin_clzll((uint64_t)x.digits) + 63;
    x.digits <<= shift;
    x.exponent -= shift;
    return x;
}

/* Shifts right, and sets the lowest bit if anything was lost. */
CUDPP_RARE cudpp_uint128 cudpp_soft_shift(cudpp_uint128 digits, int shift)
{
    if (shift > 127)
        return digits != 0;
    return digits >> shift | ((digits >> shift << shift) != digits);
}

/* a * b + c for finite operands, rounded to nearest even. All are bit patterns of the IEEE 754
 * format with `fraction` stored digits and `range` exponent bits. */
CUDPP_RARE uint64_t cudpp_soft_fma(uint64_t a, uint64_t b, uint64_t c, int fraction, int range)
{
    const cudpp_soft_real factor = cudpp_soft_unpack(b, fraction, range);
    cudpp_soft_real product = cudpp_soft_unpack(a, fraction, range);
    product.digits *= factor.digits;
    product.exponent += factor.exponent;
    product.negative ^= factor.negative;
    product = cudpp_soft_normalise(product);
    const cudpp_soft_real addend = cudpp_soft_normalise(cudpp_soft_unpack(c, fraction, range));

    const int product_leads = product.exponent != addend.exponent
                                  ? product.exponent > addend.exponent
                                  : product.digits > addend.digits;
    cudpp_soft_real sum = product_leads ? product : addend;
    const cudpp_soft_real other = product_leads ? addend : product;
    /* Halving is exact, and leaves room for the carry. */
    sum.digits >>= 1;
    sum.exponent++;
    const cudpp_uint128 aligned = cudpp_soft_shift(other.digits, sum.exponent - other.exponent);
    sum.digits = sum.negative == other.negative ? sum.digits + aligned : sum.digits - aligned;
    if (sum.digits == 0)
        return (uint64_t)(product.negative & addend.negative) << (fraction + range);

    sum = cudpp_soft_normalise(sum);
    const int infinite = (1 << range) - 1;
    const int biased = sum.exponent + 126 + infinite / 2;
    const uint64_t sign = (uint64_t)sum.negative << (fraction + range);
    if (biased >= infinite)
        return sign | (uint64_t)infinite << fraction;
    const int subnormal_shift = biased < 1 ? 1 - biased : 0;
    const uint64_t kept = (uint64_t)cudpp_soft_shift(sum.digits, 124 - fraction + subnormal_shift);
    const uint64_t rounded = (kept + 1 + (kept >> 2 & 1)) >> 2;
    return sign | (((uint64_t)(biased + subnormal_shift - 1) << fraction) + rounded);
}

#endif
