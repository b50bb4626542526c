/* Raw bits. Narrow types take the top of their word. */
#ifndef CUDPP_CTA_BITS_H
#define CUDPP_CTA_BITS_H

#include "sampler.h"

CUDPP_SAMPLER32(raw8) { return word >> 24; }
CUDPP_SAMPLER32(raw16) { return word >> 16; }
CUDPP_SAMPLER32(raw32) { return word; }
CUDPP_SAMPLER64(raw64) { return word; }

#endif
