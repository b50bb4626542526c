// Runs a sampler on chosen words, which no public call allows.
#ifndef CUDPP_TESTRIG_SAMPLER_PROBE_H
#define CUDPP_TESTRIG_SAMPLER_PROBE_H

#include "kernel/fill.h"

CUDPP_BEGIN_C

/* Host arrays, with words to spare for a last vector. Unsettled values are left as first tried. */
void probeOnGpu(const cudpp_recipe *recipe, const uint32_t *words, size_t n, void *out);

/* A sum over all 2^32 words of a function of the word and its float normal. */
uint64_t quantileChecksumOnGpu(void);

CUDPP_END_C

CUDPP_INLINE uint64_t quantileChecksumTerm(uint32_t word, uint32_t normalBits)
{
    return (2 * uint64_t(word) + 1) * normalBits;
}

#endif
