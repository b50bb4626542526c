/* A sampler turns a value's words into that value, for one distribution, type and method. */
#ifndef CUDPP_CTA_SAMPLER_H
#define CUDPP_CTA_SAMPLER_H

#include "block.h"

/* What a sampler's set-up function works out from the distribution's parameters. Each sampler
 * names its own indices. */
typedef union cudpp_params {
    double f64[12];
    float f32[12];
    uint64_t u64[12];
    uint32_t u32[12];
    const void *address[12];
} cudpp_params;

/* The words of a value that takes four or eight, as 64-bit parts. */
typedef struct cudpp_u128 {
    cudpp_u64 part[2];
} cudpp_u128;
typedef struct cudpp_u256 {
    cudpp_u64 part[4];
} cudpp_u256;

/* Declares cudpp_sample_<name>, which returns the value's bits from its words: in a 32-bit lane
 * for one word, and a 64-bit lane for more. `table` is the sampler's table, wherever the caller has
 * put it. A sampler that rejects sets `*unsettled` for the lanes that these words do not decide,
 * and only there does the caller go on to its settler. So the common path has no branch. */
#define CUDPP_SAMPLER(result, words, name)                                                    \
    CUDPP_INLINE result cudpp_sample_##name(const cudpp_params *params CUDPP_MAYBE_UNUSED,    \
                                            const void *table CUDPP_MAYBE_UNUSED, words word, \
                                            cudpp_mask *unsettled CUDPP_MAYBE_UNUSED)
#define CUDPP_SAMPLER32(name) CUDPP_SAMPLER(cudpp_u32, cudpp_u32, name)
#define CUDPP_SAMPLER64(name) CUDPP_SAMPLER(cudpp_u64, cudpp_u64, name)

/* Declares <name>8, <name>16 and <name>32, which add an origin. They differ only in how much of
 * the result is stored. */
#define CUDPP_NARROW_FORMS(name, origin)                                                          \
    CUDPP_SAMPLER32(name##32)                                                                     \
    {                                                                                             \
        return cudpp_sample_##name(params, table, word, unsettled) + (uint32_t)(origin);          \
    }                                                                                             \
    CUDPP_SAMPLER32(name##16) { return cudpp_sample_##name##32(params, table, word, unsettled); } \
    CUDPP_SAMPLER32(name##8) { return cudpp_sample_##name##32(params, table, word, unsettled); }

/* Declares <name>64, a sampler's 64-bit form, which decides by the high word of its two. */
#define CUDPP_WIDENED(name, finish)                                                          \
    CUDPP_SAMPLER64(name##64)                                                                \
    {                                                                                        \
        cudpp_mask both = 0;                                                                 \
        const cudpp_u64 value =                                                              \
            cudpp_from_high(cudpp_sample_##name(params, table, cudpp_to_high(word), &both)); \
        *unsettled = cudpp_high_mask(both);                                                  \
        return finish;                                                                       \
    }

/* Declares cudpp_settle_<name>, which makes any one value in full, with its retry stream. It has
 * the value's `count` words, in order. */
#define CUDPP_SETTLER(name)                                                                  \
    CUDPP_INLINE uint64_t cudpp_settle_##name(                                               \
        const cudpp_params *params CUDPP_MAYBE_UNUSED, const void *table CUDPP_MAYBE_UNUSED, \
        const uint32_t *words CUDPP_MAYBE_UNUSED, int count CUDPP_MAYBE_UNUSED,              \
        cudpp_place place CUDPP_MAYBE_UNUSED)

/* For samplers that never reject, and those without a table. */
CUDPP_SETTLER(none) { return 0; }
CUDPP_INLINE const void *cudpp_no_table(void) { return NULL; }
enum { cudpp_no_table_bytes = 0 };

#if CUDPP_LANES == 1
/* A sampler's argument, from its value's words. */
CUDPP_INLINE uint32_t cudpp_words32(const uint32_t *w) { return w[0]; }
CUDPP_INLINE uint64_t cudpp_words64(const uint32_t *w) { return cudpp_join(w[0], w[1]); }
CUDPP_INLINE cudpp_u128 cudpp_words128(const uint32_t *w)
{
    const cudpp_u128 parts = {{cudpp_words64(w), cudpp_words64(w + 2)}};
    return parts;
}
CUDPP_INLINE cudpp_u256 cudpp_words256(const uint32_t *w)
{
    const cudpp_u256 parts = {
        {cudpp_words64(w), cudpp_words64(w + 2), cudpp_words64(w + 4), cudpp_words64(w + 6)}};
    return parts;
}

/* From the bits, because -ffast-math assumes that every number is finite. */
CUDPP_INLINE int cudpp_finite32(float x) { return cudpp_bits32(x) << 1 < 0xFF000000u; }
CUDPP_INLINE int cudpp_finite64(double x) { return cudpp_bits64(x) << 1 < 0xFFE0000000000000u; }

CUDPP_INLINE int cudpp_is_probability(double p)
{
    return cudpp_bits64(p) <= 0x3FF0000000000000u || cudpp_bits64(p) << 1 == 0;
}

/* A number's rank among those of its type, with both zeros at 0. Unlike a comparison of reals,
 * a comparison of ranks is right under any flush-to-zero mode. */
CUDPP_INLINE int32_t cudpp_rank32(float x)
{
    const int32_t magnitude = (int32_t)(cudpp_bits32(x) & 0x7FFFFFFFu);
    return cudpp_bits32(x) >> 31 ? -magnitude : magnitude;
}

CUDPP_INLINE int64_t cudpp_rank64(double x)
{
    const int64_t magnitude = (int64_t)(cudpp_bits64(x) & 0x7FFFFFFFFFFFFFFFu);
    return cudpp_bits64(x) >> 63 ? -magnitude : magnitude;
}
#endif

#endif
