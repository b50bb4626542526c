/* Qualifiers that let one text compile as C11, C++11 and CUDA.
 *
 * cta/ is installed for cudpp_device.h, so every name in it starts with cudpp_ or CUDPP_. Those
 * with an underscore after a lower-case cudpp are internal and may change in any release. */
#ifndef CUDPP_CTA_CONFIG_H
#define CUDPP_CTA_CONFIG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define CUDPP_CALLABLE __host__ __device__
#else
#define CUDPP_CALLABLE
#endif

/* In users' host code the compiler decides, as GCC fails where it cannot obey. */
#if defined(__CUDA_ARCH__) || defined(CUDPP_IN_LIBRARY)
#define CUDPP_INLINE static inline CUDPP_CALLABLE __attribute__((always_inline, unused))
#else
#define CUDPP_INLINE static inline CUDPP_CALLABLE __attribute__((unused))
#endif
/* For rare paths, which would crowd the common one if they were forced inline. */
#define CUDPP_RARE static inline CUDPP_CALLABLE __attribute__((unused))
/* For those so long that even nvcc should call them. */
#define CUDPP_LONG static CUDPP_CALLABLE __attribute__((noinline, unused))
#define CUDPP_MAYBE_UNUSED __attribute__((unused))
#define CUDPP_ALIGNED(bytes) __attribute__((aligned(bytes)))

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define CUDPP_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define CUDPP_UNROLL /* nvcc's host pass rejects GCC's pragma, and GCC rejects nvcc's */
#else
#define CUDPP_UNROLL _Pragma("GCC unroll 64")
#endif

__extension__ typedef unsigned __int128 cudpp_uint128;

#define CUDPP_LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For a word that is not 0. */
#ifdef __CUDA_ARCH__
#define CUDPP_LOWEST_BIT(word) (__ffs((int)(word)) - 1)
#define CUDPP_HIGHEST_BIT(word) (31 - __clz((int)(word)))
#else
#define CUDPP_LOWEST_BIT(word) __builtin_ctz(word)
#define CUDPP_HIGHEST_BIT(word) (31 - __builtin_clz(word))
#endif

#endif
