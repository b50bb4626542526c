/* cta/lanes.h for AVX-512 (F, DQ, BW and VL). */
#ifndef CUDPP_KERNEL_HOST_LANES_AVX512_H
#define CUDPP_KERNEL_HOST_LANES_AVX512_H

#define CUDPP_LANES 16
#define CUDPP_IN_FLIGHT 4
#define SIMD(name) _mm512_##name

#include "kernel/host/x86_lanes.h"

CUDPP_INLINE cudpp_u32 cudpp_mul_mix(cudpp_u32 a, uint32_t b, cudpp_u32 mix, uint32_t key,
                                     cudpp_u32 *low)
{
    const __m512i x = (__m512i)a, factor = _mm512_set1_epi32((int)b);
    const __m512i even = _mm512_mul_epu32(x, factor);
    const __m512i odd = _mm512_mul_epu32(_mm512_srli_epi64(x, 32), factor);
    *low = (cudpp_u32)_mm512_mask_shuffle_epi32(even, 0xAAAA, odd, _MM_PERM_CDAB);
    return (cudpp_u32)_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_CDAB) ^ mix ^ key;
}

CUDPP_INLINE cudpp_f32 cudpp_from_unsigned32(cudpp_u32 x) { return _mm512_cvtepu32_ps((__m512i)x); }

CUDPP_INLINE uint32_t cudpp_equal32(cudpp_u32 a, uint32_t b)
{
    return _mm512_cmpeq_epu32_mask((__m512i)a, _mm512_set1_epi32((int)b));
}
CUDPP_INLINE uint32_t cudpp_below32(cudpp_u32 a, cudpp_u32 b)
{
    return _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b);
}
CUDPP_INLINE uint32_t cudpp_below64(cudpp_u64 a, uint64_t b)
{
    return _mm512_cmplt_epu64_mask((__m512i)a, _mm512_set1_epi64((long long)b));
}

CUDPP_INLINE cudpp_u32 cudpp_look_up_word(const uint32_t *table, cudpp_u32 index)
{
    return (cudpp_u32)_mm512_i32gather_epi32((__m512i)index, table, 4);
}

/* table[index], from a table of this length. Only this vector unit has it. */
#define CUDPP_SHORT_TABLE 64
CUDPP_INLINE cudpp_u32 cudpp_look_up_short(const uint16_t *table, cudpp_u32 index)
{
    return (cudpp_u32)_mm512_maskz_permutex2var_epi16(
        0x55555555, _mm512_loadu_si512(table), (__m512i)index, _mm512_loadu_si512(table + 32));
}

CUDPP_INLINE uint32_t cudpp_at_least64(cudpp_f64 a, cudpp_f64 b)
{
    return _mm512_cmp_pd_mask(a, b, _CMP_GE_OQ);
}

/* Four 16-byte rows, whose byte offsets are every second 16-bit field of two words. */
CUDPP_INLINE __m512d load_pairs(const double *table, uint64_t first, uint64_t second)
{
    const char *bytes = (const char *)table;
    const uint16_t at[4] = {(uint16_t)first, (uint16_t)(first >> 32), (uint16_t)second,
                            (uint16_t)(second >> 32)};
    __m512d rows = _mm512_broadcast_f64x2(_mm_loadu_pd((const double *)(bytes + at[0])));
    CUDPP_UNROLL
    for (size_t k = 1; k < 4; k++)
        rows = _mm512_mask_broadcast_f64x2(rows, (__mmask8)(3 << 2 * k),
                                           _mm_loadu_pd((const double *)(bytes + at[k])));
    return rows;
}

/* For tables of up to 64 KiB. Gather instructions are slow on AMD, and reading the indices back
 * from a 64-byte store stalls Intel. */
CUDPP_INLINE void cudpp_look_up_pair(const double *table, cudpp_u64 index, cudpp_f64 pair[2])
{
    const __m128i at = _mm512_cvtepi64_epi16((__m512i)(index * sizeof(double)));
    const uint64_t first = (uint64_t)_mm_cvtsi128_si64(at),
                   second = (uint64_t)_mm_extract_epi64(at, 1);
    const __m512d even = load_pairs(table, first, second),
                  odd = load_pairs(table, first >> 16, second >> 16);
    pair[0] = _mm512_unpacklo_pd(even, odd);
    pair[1] = _mm512_unpackhi_pd(even, odd);
}

/* Eight doubles, `pitch` apart. With a constant table, this is a constant. */
CUDPP_INLINE cudpp_f64 column64(const double *c, size_t pitch)
{
    return (cudpp_f64){c[0],         c[pitch],     c[2 * pitch], c[3 * pitch],
                       c[4 * pitch], c[5 * pitch], c[6 * pitch], c[7 * pitch]};
}

CUDPP_INLINE void cudpp_look_up_row_pair(const double *table, uint64_t first, uint64_t pairs,
                                         cudpp_u64 row, cudpp_f64 pair[2])
{
    const size_t pitch = 2 * pairs;
    if (__builtin_expect(cudpp_below64(row, 16) != 0xFF, 0)) {
        cudpp_look_up_pair(table, row * pitch + first, pair);
        return;
    }
    CUDPP_UNROLL
    for (size_t k = 0; k < 2; k++)
        pair[k] = _mm512_permutex2var_pd(column64(table + first + k, pitch), (__m512i)row,
                                         column64(table + first + k + 8 * pitch, pitch));
}

CUDPP_INLINE void cudpp_look_up_any_row(const float *table, cudpp_u32 index, cudpp_f32 row[4])
{
    cudpp_f64 low[2], high[2];
    cudpp_look_up_pair((const double *)table, 2 * ((cudpp_u64)index & UINT32_MAX), low);
    cudpp_look_up_pair((const double *)table, 2 * ((cudpp_u64)index >> 32), high);
    CUDPP_UNROLL
    for (size_t k = 0; k < 2; k++) {
        row[2 * k] = _mm512_mask_moveldup_ps((__m512)low[k], 0xAAAA, (__m512)high[k]);
        row[2 * k + 1] = _mm512_mask_movehdup_ps((__m512)high[k], 0x5555, (__m512)low[k]);
    }
}

/* Element k of 16 rows. With a constant table, this is a constant. */
CUDPP_INLINE cudpp_f32 column(const float *rows, size_t k)
{
    const float *c = rows + k;
    return (cudpp_f32){c[0],  c[4],  c[8],  c[12], c[16], c[20], c[24], c[28],
                       c[32], c[36], c[40], c[44], c[48], c[52], c[56], c[60]};
}

CUDPP_INLINE void cudpp_look_up_row(const float *table, cudpp_u32 index, uint32_t common,
                                    cudpp_f32 row[4])
{
    const __m512i near = (__m512i)(index - common);
    const __mmask16 upper = _mm512_test_epi32_mask(near, _mm512_set1_epi32(32));
    const float *rows = table + 4 * (size_t)common;
    CUDPP_UNROLL
    for (size_t k = 0; k < 4; k++) {
        /* The first pass leaves the indices in the lanes that the second fills. */
        const __m512 half =
            _mm512_mask2_permutex2var_ps(column(rows + 128, k), near, upper, column(rows + 192, k));
        row[k] = _mm512_mask2_permutex2var_ps(column(rows, k), (__m512i)half, _knot_mask16(upper),
                                              column(rows + 64, k));
    }
    uint32_t far = _mm512_cmpge_epu32_mask(near, _mm512_set1_epi32(64));
    for (; __builtin_expect(far != 0, 0); far &= far - 1) {
        const __mmask16 lane = (__mmask16)(far & -far);
        const ptrdiff_t own = _mm512_cvtsi512_si32(_mm512_maskz_compress_epi32(lane, near));
        CUDPP_UNROLL
        for (ptrdiff_t k = 0; k < 4; k++)
            row[k] = _mm512_mask_broadcastss_ps(row[k], lane, _mm_load_ss(rows + 4 * own + k));
    }
}

CUDPP_INLINE void cudpp_store32(char *out, cudpp_u32 x, size_t bytes)
{
    if (bytes == 1)
        _mm_storeu_si128((__m128i *)out, _mm512_cvtepi32_epi8((__m512i)x));
    else if (bytes == 2)
        _mm256_storeu_si256((__m256i *)out, _mm512_cvtepi32_epi16((__m512i)x));
    else
        memcpy(out, &x, sizeof x);
}

#endif
