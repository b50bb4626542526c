/* A sampler turns a value's words into that value, for one distribution, type and method. */
#ifndef CUDPP_CTA_SAMPLER_H
#define CUDPP_CTA_SAMPLER_H

#include "block.h"

/* What a sampler's set-up function works out from the distribution's parameters. Each sampler
 * names its own indices. */
typedef union cudpp_params {
    float f32[12];
    double f64[6];
} cudpp_params;

/* Declares cudpp_sample_<name>, which returns the value's bits from one word, or from two in a
 * 64-bit lane. `table` is the sampler's table, wherever the caller has put it. A sampler that
 * rejects sets `*unsettled` for the lanes that these words do not decide, and only there does
 * the caller go on to its settler. So the common path has no branch. */
#define CUDPP_SAMPLER(lane, name)                                                          \
    CUDPP_INLINE lane cudpp_sample_##name(const cudpp_params *params CUDPP_MAYBE_UNUSED,   \
                                          const void *table CUDPP_MAYBE_UNUSED, lane word, \
                                          cudpp_mask *unsettled CUDPP_MAYBE_UNUSED)
#define CUDPP_SAMPLER32(name) CUDPP_SAMPLER(cudpp_u32, name)
#define CUDPP_SAMPLER64(name) CUDPP_SAMPLER(cudpp_u64, name)

/* Declares cudpp_settle_<name>, which makes any one value in full, with its retry stream. */
#define CUDPP_SETTLER(name)                                                                  \
    CUDPP_INLINE uint64_t cudpp_settle_##name(                                               \
        const cudpp_params *params CUDPP_MAYBE_UNUSED, const void *table CUDPP_MAYBE_UNUSED, \
        uint64_t word CUDPP_MAYBE_UNUSED, cudpp_place place CUDPP_MAYBE_UNUSED)

/* For samplers that never reject, and those without a table. */
CUDPP_SETTLER(none) { return 0; }
CUDPP_INLINE const void *cudpp_no_table(void) { return NULL; }
enum { cudpp_no_table_bytes = 0 };

#if CUDPP_LANES == 1
/* From the bits, because -ffast-math assumes that every number is finite. */
CUDPP_INLINE int cudpp_finite32(float x) { return cudpp_bits32(x) << 1 < 0xFF000000u; }
CUDPP_INLINE int cudpp_finite64(double x) { return cudpp_bits64(x) << 1 < 0xFFE0000000000000u; }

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
