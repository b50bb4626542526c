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

CUDPP_INLINE void cudpp_mul_wide(cudpp_u32 a, uint32_t b, cudpp_u32 *high, cudpp_u32 *low)
{
#ifdef __CUDA_ARCH__
    /* From C, nvcc often makes a 64-bit multiply, which costs an addition more. */
    asm("{ .reg .b64 t; mul.wide.u32 t, %2, %3; mov.b64 {%0, %1}, t; }"
        : "=r"(*low), "=r"(*high)
        : "r"(a), "r"(b));
#else
    const uint64_t product = (uint64_t)a * b;
    *high = (uint32_t)(product >> 32);
    *low = (uint32_t)product;
#endif
}

/* pair[k] = table[index + k] */
CUDPP_INLINE void cudpp_look_up_pair(const double *table, cudpp_u64 index, cudpp_f64 pair[2])
{
    pair[0] = table[(uint32_t)index];
    pair[1] = table[(uint32_t)index + 1];
}

/* row[k] = table[4 * index + k], from a 16-byte aligned table. `common` is the first of the 64
 * rows that nearly every index falls in, which a wide vector unit keeps in registers. */
CUDPP_INLINE void cudpp_look_up_row(const float *table, cudpp_u32 index, uint32_t common,
                                    cudpp_f32 row[4])
{
    (void)common;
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

CUDPP_BANKED(uint32_t, cudpp_one, {1}); /* here, because both of nvcc's passes must see it */

#ifdef __CUDA_ARCH__
#include "real_gpu.h"
#else
#include "real_cpu.h"
#endif

#endif /* CUDPP_LANES */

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
