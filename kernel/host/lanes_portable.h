/* One lane: cta/'s own types, and the loads and stores that loops.c adds to them. */
#ifndef CUDPP_KERNEL_HOST_LANES_PORTABLE_H
#define CUDPP_KERNEL_HOST_LANES_PORTABLE_H

#include <string.h>

#include "cta/lanes.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "CUDPP needs a little-endian processor"
#endif

/* How many blocks a lane works on at once: enough to hide latency, few enough for the registers. */
#define CUDPP_IN_FLIGHT 2

/* Which block of a batch each lane makes, so that cudpp_store_blocks writes them in order. */
CUDPP_INLINE cudpp_u32 cudpp_block_order(void) { return 0; }

CUDPP_INLINE void cudpp_store_blocks(uint32_t *out, const cudpp_u32 word[4])
{
    for (int k = 0; k < 4; k++)
        out[k] = word[k];
}

/* Stores the low `bytes` of each lane. */
CUDPP_INLINE void cudpp_store32(char *out, cudpp_u32 x, size_t bytes) { memcpy(out, &x, bytes); }
CUDPP_INLINE void cudpp_store64(char *out, cudpp_u64 x, size_t bytes) { memcpy(out, &x, bytes); }

#endif
