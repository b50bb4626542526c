/* Which words a call takes. The host works this out, or the GPU for a plan in a graph. */
#ifndef CUDPP_CTA_SPAN_H
#define CUDPP_CTA_SPAN_H

#include "config.h"

/* `length` words from the next multiple of `alignment`, a power of two. */
typedef struct cudpp_span {
    uint64_t length;
    uint32_t alignment;
    uint32_t narrow; /* the sequence ends at 2^32 */
} cudpp_span;

/* Returns 0 if the span would run past the last offset. */
CUDPP_INLINE int cudpp_span_at(cudpp_span span, uint64_t offset, uint64_t *start, uint64_t *end)
{
    *start = (offset + span.alignment - 1) & (0 - (uint64_t)span.alignment);
    *end = *start + span.length;
    return *start >= offset && *end >= *start && !(span.narrow && *end > (uint64_t)1 << 32);
}

#endif
