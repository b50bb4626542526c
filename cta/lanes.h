/* The lane types and operations in which generators and samplers are written.
 *
 * A lane is one value on the GPU and in users' code. The CPU's loops define CUDPP_LANES and the
 * same names over vectors before they include anything from cta/ (kernel/host/vector_lanes.h).
 * Integer lanes use C's operators. Real lanes use only the functions below: each rounds once, to
 * nearest, keeps subnormals, and is hidden from the optimiser, whatever the compiler's flags. */
#ifndef CUDPP_CTA_LANES_H
#define CUDPP_CTA_LANES_H

#include "config.h"

/* One bit a lane, lowest lane first. */
typedef uint32_t cudpp_mask;

#ifndef CUDPP_LANES
#define CUDPP_LANES 1

typedef uint32_t cudpp_u32;
typedef uint64_t cudpp_u64;
typedef float cudpp_f32;
typedef double cudpp_f64;

/* The same value in every lane. */
CUDPP_INLINE cudpp_u32 cudpp_all_u32(uint32_t x) { return x; }
CUDPP_INLINE cudpp_f32 cudpp_all32(float x) { return x; }
CUDPP_INLINE cudpp_f64 cudpp_all64(double x) { return x; }

/* Comparisons, unsigned; and `yes` in the lanes where a < b, with 0 in the others. */
CUDPP_INLINE cudpp_mask cudpp_equal32(cudpp_u32 a, uint32_t b) { return a == b; }
CUDPP_INLINE cudpp_mask cudpp_below32(cudpp_u32 a, cudpp_u32 b) { return a < b; }
CUDPP_INLINE cudpp_mask cudpp_below64(cudpp_u64 a, uint64_t b) { return a < b; }
CUDPP_INLINE cudpp_u32 cudpp_if_below32(cudpp_u32 a, cudpp_u32 b, cudpp_u32 yes)
{
    return a < b ? yes : 0;
}
CUDPP_INLINE cudpp_u32 cudpp_least32(cudpp_u32 a, cudpp_u32 b) { return a < b ? a : b; }

/* From 64-bit lanes to 32-bit ones that include their high words, and back for values and masks. */
CUDPP_INLINE cudpp_u32 cudpp_to_high(cudpp_u64 x) { return (uint32_t)(x >> 32); }
CUDPP_INLINE cudpp_u64 cudpp_from_high(cudpp_u32 x) { return x; }
CUDPP_INLINE cudpp_mask cudpp_high_mask(cudpp_mask mask) { return mask; }

CUDPP_INLINE cudpp_u64 cudpp_mul_high64(cudpp_u64 a, uint64_t b, cudpp_u64 *low)
{
    *low = a * b;
#ifdef __CUDA_ARCH__
    return __umul64hi(a, b);
#else
    return (uint64_t)((cudpp_uint128)a * b >> 64);
#endif
}

CUDPP_INLINE cudpp_u32 cudpp_look_up_word(const uint32_t *table, cudpp_u32 index)
{
    return table[index];
}

/* Half a round of Philox: the high half of a * b, xor `mix` and `key`; and the low half. */
CUDPP_INLINE cudpp_u32 cudpp_mul_mix(cudpp_u32 a, uint32_t b, cudpp_u32 mix, uint32_t key,
                                     cudpp_u32 *low)
{
    uint64_t product;
#ifdef __CUDA_ARCH__
    /* From C, nvcc makes a 64-bit multiply, which costs an addition more. It also doesn't count
     * PTX that follows a comment toward a loop's size. So it unrolls a user's loop of single
     * draws, and their bookkeeping folds away. */
    asm("/**/ mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    asm("{ .reg .b32 l, h; /**/ mov.b64 {l, h}, %1; /**/ xor.b32 l, %2, %3; /**/ xor.b32 %0, h, l; "
        "}"
        : "=r"(a)
        : "l"(product), "r"(mix), "r"(key));
#else
    product = (uint64_t)a * b;
    a = (uint32_t)(product >> 32) ^ mix ^ key;
#endif
    *low = (uint32_t)product;
    return a;
}

/* pair[k] = table[index + k] */
CUDPP_INLINE void cudpp_look_up_pair(const double *table, cudpp_u64 index, cudpp_f64 pair[2])
{
    pair[0] = table[(uint32_t)index];
    pair[1] = table[(uint32_t)index + 1];
}

/* row[k] = table[4 * index + k], from a 16-byte aligned table. */
CUDPP_INLINE void cudpp_look_up_any_row(const float *table, cudpp_u32 index, cudpp_f32 row[4])
{
#ifdef __CUDA_ARCH__
    const float4 loaded = ((const float4 *)table)[index];
    row[0] = loaded.x;
    row[1] = loaded.y;
    row[2] = loaded.z;
    row[3] = loaded.w;
#else
    __builtin_memcpy(row, table + 4 * (size_t)index, 4 * sizeof(float));
#endif
}

/* The same, where nearly every index falls in the 64 rows from `common`, which a wide vector unit
 * keeps in registers. */
CUDPP_INLINE void cudpp_look_up_row(const float *table, cudpp_u32 index, uint32_t common,
                                    cudpp_f32 row[4])
{
    (void)common;
    cudpp_look_up_any_row(table, index, row);
}

#ifdef __CUDACC__
/* Not const, so that the compiler cannot fold it. Both of nvcc's passes must see it. */
static __constant__ uint32_t cudpp_opaque_one CUDPP_MAYBE_UNUSED = 1;
#endif

#ifdef __CUDA_ARCH__
#include "real_gpu.h"
#else
#include "real_cpu.h"
#endif

#endif /* CUDPP_LANES */

CUDPP_INLINE cudpp_u32 cudpp_mul_high(cudpp_u32 a, uint32_t b, cudpp_u32 *low)
{
    return cudpp_mul_mix(a, b, cudpp_all_u32(0), 0, low);
}

#if CUDPP_LANES < 16
/* The first pair of a row, where rows of `pairs` pairs start at table[first]. Nearly every row is
 * one of the first 16, which a wide vector unit keeps in registers. */
CUDPP_INLINE void cudpp_look_up_row_pair(const double *table, uint64_t first, uint64_t pairs,
                                         cudpp_u64 row, cudpp_f64 pair[2])
{
    cudpp_look_up_pair(table, row * 2 * pairs + first, pair);
}
#endif

/* Horner's rule over `count` terms, highest power first. */
CUDPP_INLINE cudpp_f32 cudpp_polynomial32(cudpp_f32 x, const float *terms, int count)
{
    cudpp_f32 sum = cudpp_all32(terms[0]);
    CUDPP_UNROLL
    for (int i = 1; i < count; i++)
        sum = cudpp_fma32(sum, x, cudpp_all32(terms[i]));
    return sum;
}

CUDPP_INLINE cudpp_f64 cudpp_polynomial64(cudpp_f64 x, const double *terms, int count)
{
    cudpp_f64 sum = cudpp_all64(terms[0]);
    CUDPP_UNROLL
    for (int i = 1; i < count; i++)
        sum = cudpp_fma64(sum, x, cudpp_all64(terms[i]));
    return sum;
}

#endif
