// Users' kernels, for tests that are plain C++. Arrays are on the GPU.
#ifndef CUDPP_TESTRIG_KERNELS_H
#define CUDPP_TESTRIG_KERNELS_H

#include "cudpp.h"

// out[i] is the ticket's word i.
void drawFromTicket(CUDPPRandTicket ticket, uint32_t *out, unsigned n, CUstream_st *stream);

// By cuRAND's device Philox.
void drawWithCurand(uint64_t seed, uint64_t subsequence, uint64_t offset, uint32_t *out,
                    unsigned n);

// Thrust's distributions and shuffle on a CUDPPEngine.
void drawWithThrust(float *uniforms, float *normals, int *dice, unsigned n);
void shuffleWithThrust(uint64_t seed, uint32_t *values, unsigned n);

// CUB's inclusive sum, in place.
template <class T>
void sumWithCub(T *values, size_t n);

#endif
