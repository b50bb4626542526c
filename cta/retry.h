/* A value's private stream of further bits, for samplers that reject.
 *
 * The Philox block with index 2^63 + offset / 4, which no offset reaches, gives a seed and a
 * subsequence. Under those, the stream is the Philox blocks from index
 * 2^63 + (4 * algorithm + offset % 4) * 2^32. */
#ifndef CUDPP_CTA_RETRY_H
#define CUDPP_CTA_RETRY_H

#include "philox.h"

#if CUDPP_LANES == 1

typedef struct cudpp_retry {
    uint64_t seed, subsequence, index;
} cudpp_retry;

/* Takes the stream's next 128 bits. */
CUDPP_INLINE void cudpp_retry_next(cudpp_retry *retry, uint64_t bits[2])
{
    cudpp_philox_key key;
    cudpp_philox_init(&key, retry->seed, retry->subsequence);
    cudpp_block block =
        cudpp_counter((uint32_t)retry->index, (uint32_t)(retry->index >> 32) | 0x80000000u);
    cudpp_philox_blocks(&key, &block, 1);
    retry->index++;
    bits[0] = cudpp_join(block.word[0], block.word[1]);
    bits[1] = cudpp_join(block.word[2], block.word[3]);
}

/* The stream of the value whose first word is at `place`. */
CUDPP_INLINE cudpp_retry cudpp_retry_open(cudpp_place place)
{
    cudpp_retry namer = {place.seed, place.subsequence, place.offset / 4};
    uint64_t name[2];
    cudpp_retry_next(&namer, name);
    const cudpp_retry retry = {name[0], name[1],
                               (4 * (uint64_t)place.algorithm + place.offset % 4) << 32};
    return retry;
}

/* Ends every rejection loop. No sampler gets this far with a probability above 2^-200. */
#define CUDPP_MOST_RETRIES 256

#endif
#endif
