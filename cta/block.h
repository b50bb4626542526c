/* What the counter-based generators have in common. */
#ifndef CUDPP_CTA_BLOCK_H
#define CUDPP_CTA_BLOCK_H

#include "lanes.h"

/* Names one word of one sequence. */
typedef struct cudpp_place {
    uint64_t seed, subsequence, offset;
    uint32_t algorithm; /* a CUDPPAlgorithm */
} cudpp_place;

/* The algorithm of a place that could not be had, because the sequence has run out. */
#define CUDPP_NO_CLAIM 0u

/* Four consecutive words. A generator `g` provides
 *
 *   cudpp_g_key                                what it derives from seed and subsequence
 *   cudpp_g_init(key, seed, subsequence)
 *   cudpp_g_blocks(key, blocks, count)         turns counters into words, in place
 *
 * `count` is a constant up to CUDPP_MOST_BLOCKS: a CPU needs several blocks in flight. */
typedef struct cudpp_block {
    cudpp_u32 word[4];
} cudpp_block;

#define CUDPP_MOST_BLOCKS 4

CUDPP_INLINE uint64_t cudpp_join(uint32_t low, uint32_t high) { return (uint64_t)high << 32 | low; }

/* The input of cudpp_g_blocks for the block with this 64-bit index. */
CUDPP_INLINE cudpp_block cudpp_counter(cudpp_u32 index_low, uint32_t index_high)
{
    const cudpp_block block = {
        {index_low, cudpp_all_u32(index_high), cudpp_all_u32(0), cudpp_all_u32(0)}};
    return block;
}

#endif
