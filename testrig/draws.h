/* Every draw of cudpp_device.h, for clients that are built as each language and with each set of
 * flags that users have. */
#ifndef CUDPP_TESTRIG_DRAWS_H
#define CUDPP_TESTRIG_DRAWS_H

#include "cudpp_device.h"

/* X(function, the four-at-a-time form, its type, the value's type, the same as a fill, arguments)
 */
/* clang-format off */
#define EACH_DRAW(X) \
    X(cudppRngBits, cudppRngBits4, CUDPPUint4, uint32_t, cudppBits(CUDPP_UINT), (rng)) \
    X(cudppRngBits64, cudppRngBits64x4, CUDPPUlong4, uint64_t, cudppBits(CUDPP_ULONGLONG), (rng)) \
    REAL_DRAW(X, cudppRngUniform, cudppUniform, 0, 1, (rng), (rng)) \
    REAL_DRAW(X, cudppRngNormal, cudppNormal, 0, 1, (rng), (rng)) \
    REAL_DRAW(X, cudppRngLogNormal, cudppLogNormal, 0, 1, (rng), (rng)) \
    X(cudppRngBernoulli, cudppRngBernoulli4, CUDPPUint4, uint32_t, cudppBernoulli(CUDPP_UINT, 0.3), (rng, 0.3)) \
    RATE_DRAW(X, cudppRngExponential, 1, (rng), (rng)) \
    RATE_DRAW(X, cudppRngExponentialScaled, b, (rng, (float)b), (rng, b)) \
    X(cudppRngUniformInt, cudppRngUniformInt4, CUDPPInt4, int32_t, cudppUniformInt(CUDPP_INT, -2000000000, 9), (rng, -2000000000, 9)) \
    X(cudppRngUniformUInt, cudppRngUniformUInt4, CUDPPUint4, uint32_t, cudppUniformUInt(CUDPP_UINT, 1, 6), (rng, 1, 6)) \
    X(cudppRngUniformInt64, cudppRngUniformInt64x4, CUDPPLong4, int64_t, cudppUniformInt(CUDPP_LONGLONG, -7, INT64_MAX), (rng, -7, INT64_MAX)) \
    X(cudppRngUniformUInt64, cudppRngUniformUInt64x4, CUDPPUlong4, uint64_t, cudppUniformUInt(CUDPP_ULONGLONG, 1, 6), (rng, 1, 6)) \
    X(cudppRngPoisson, cudppRngPoisson4, CUDPPUint4, uint32_t, cudppPoisson(CUDPP_UINT, b), (rng, b)) \
    X(cudppRngPoisson64, cudppRngPoisson64x4, CUDPPUlong4, uint64_t, cudppPoisson(CUDPP_ULONGLONG, 1e15), (rng, 1e15)) \
    X(cudppRngBinomial, cudppRngBinomial4, CUDPPUint4, uint32_t, cudppBinomial(CUDPP_UINT, 9000, 0.7), (rng, 9000, 0.7)) \
    X(cudppRngBinomial64, cudppRngBinomial64x4, CUDPPUlong4, uint64_t, cudppBinomial(CUDPP_ULONGLONG, 100, 0.7), (rng, 100, 0.7)) \
    X(cudppRngUniformInHalf, cudppRngUniformInHalf4, CUDPPUshort4, uint16_t, cudppUniform(CUDPP_HALF, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngNormalScaledHalf, cudppRngNormalScaledHalf4, CUDPPUshort4, uint16_t, cudppNormal(CUDPP_HALF, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngLogNormalScaledHalf, cudppRngLogNormalScaledHalf4, CUDPPUshort4, uint16_t, cudppLogNormal(CUDPP_HALF, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngTruncatedNormalHalf, cudppRngTruncatedNormalHalf4, CUDPPUshort4, uint16_t, cudppTruncatedNormal(CUDPP_HALF, 1, 2, a, b), (rng, 1, 2, (float)a, (float)b)) \
    X(cudppRngUniformInBfloat16, cudppRngUniformInBfloat16x4, CUDPPUshort4, uint16_t, cudppUniform(CUDPP_BFLOAT16, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngNormalScaledBfloat16, cudppRngNormalScaledBfloat16x4, CUDPPUshort4, uint16_t, cudppNormal(CUDPP_BFLOAT16, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngLogNormalScaledBfloat16, cudppRngLogNormalScaledBfloat16x4, CUDPPUshort4, uint16_t, cudppLogNormal(CUDPP_BFLOAT16, a, b), (rng, (float)a, (float)b)) \
    X(cudppRngTruncatedNormalBfloat16, cudppRngTruncatedNormalBfloat16x4, CUDPPUshort4, uint16_t, cudppTruncatedNormal(CUDPP_BFLOAT16, 1, 2, a, b), (rng, 1, 2, (float)a, (float)b)) \
    REAL_DRAW(X, cudppRngGamma, cudppGamma, 0.25, b, (rng, 0.25f, (float)b), (rng, 0.25, b)) \
    REAL_DRAW(X, cudppRngBeta, cudppBeta, 2, b, (rng, 2, (float)b), (rng, 2, b)) \
    REAL_DRAW(X, cudppRngTruncatedNormal, BETWEEN, a, b, (rng, 1, 2, (float)a, (float)b), (rng, 1, 2, a, b)) \
    SCALED_DRAW(X, cudppRngUniformIn, cudppUniform) \
    SCALED_DRAW(X, cudppRngNormalScaled, cudppNormal) \
    SCALED_DRAW(X, cudppRngLogNormalScaled, cudppLogNormal)
#define BETWEEN(type, lo, hi) cudppTruncatedNormal(type, 1, 2, lo, hi)
#define BY_RATE(type, rate, unused) cudppExponential(type, rate)
#define RATE_DRAW(X, function, rate, as_float, as_double) \
    REAL_DRAW(X, function, BY_RATE, rate, 0, as_float, as_double)
#define SCALED_DRAW(X, function, make) \
    REAL_DRAW(X, function, make, a, b, (rng, (float)a, (float)b), (rng, a, b))
#define REAL_DRAW(X, function, make, p, q, as_float, as_double) \
    X(function, function##4, CUDPPFloat4, float, make(CUDPP_FLOAT, p, q), as_float) \
    X(function##Double, function##Double4, CUDPPDouble4, double, make(CUDPP_DOUBLE, p, q), as_double)
/* clang-format on */

typedef struct DrawJob {
    CUDPPAlgorithm algorithm;
    uint64_t seed, subsequence, offset;
    int draw; /* an index into EACH_DRAW */
    double a, b;
    size_t groups; /* of five values: one alone, then four at once */
} DrawJob;

enum { GROUP = 5 };

CUDPP_INLINE void drawGroups(CUDPPRng *rng, const DrawJob *job, size_t groups, void *out)
{
    const double a = job->a, b = job->b;
    int index = 0;
#define X(function, function4, Four, type, dist, arguments)  \
    if (job->draw == index++) {                              \
        for (size_t g = 0; g < groups; g++) {                \
            type *group = (type *)out + GROUP * g;           \
            group[0] = function arguments;                   \
            const Four four = function4 arguments;           \
            __builtin_memcpy(group + 1, &four, sizeof four); \
        }                                                    \
    }
    EACH_DRAW(X)
#undef X
}

#ifdef __cplusplus
#define CLIENT_LINKAGE extern "C"
#else
#define CLIENT_LINKAGE
#endif

/* `out` is GPU memory for the CUDA clients. */
#define DECLARE_CLIENT(name) \
    CLIENT_LINKAGE void name(const DrawJob *job, size_t valueSize, size_t words, void *out)

#endif
