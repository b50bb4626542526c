/* Part of cudpp_device.h: Sobol coordinates and their values. */
#ifndef CUDPP_SOBOL_POINTS_H
#define CUDPP_SOBOL_POINTS_H

#include "cta/sobol.h"
#include "rng_draws.h"

#define CUDPP_COORDINATE(bits)                                                               \
    CUDPP_INLINE uint##bits##_t cudppSobol##bits(const uint##bits##_t *vectors,              \
                                                 uint##bits##_t shift, uint##bits##_t point) \
    {                                                                                        \
        for (point = (uint##bits##_t)cudpp_gray(point); point != 0; point >>= 1, vectors++)  \
            shift ^= *vectors & (0 - (point & 1));                                           \
        return shift;                                                                        \
    }
CUDPP_COORDINATE(32)
CUDPP_COORDINATE(64)
#undef CUDPP_COORDINATE

#define CUDPP_VALUE(function, type, bits, sampler, table)                 \
    CUDPP_INLINE type function(uint##bits##_t x)                          \
    {                                                                     \
        const cudpp_float_mode mode = cudpp_mode_enter();                 \
        cudpp_params params = {{0}};                                      \
        cudpp_mask unused = 0;                                            \
        cudpp_set_up_normal##bits(&params, 0, 1);                         \
        x = cudpp_sample_##sampler(&params, cudpp_##table(), x, &unused); \
        cudpp_mode_leave(mode);                                           \
        return cudpp_real##bits(x);                                       \
    }
CUDPP_VALUE(cudppSobolUniform, float, 32, unit32, no_table)
CUDPP_VALUE(cudppSobolNormal, float, 32, standard_normal32, normal_cubics)
CUDPP_VALUE(cudppSobolUniformDouble, double, 64, unit64, no_table)
CUDPP_VALUE(cudppSobolNormalDouble, double, 64, inverse_normal64, normal_inverse)
#undef CUDPP_VALUE

#endif
