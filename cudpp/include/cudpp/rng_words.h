/* Part of cudpp_device.h: a generator's position and words. */
#ifndef CUDPP_RNG_WORDS_H
#define CUDPP_RNG_WORDS_H

#include "cta/generators.h"
#include "cta/ticket.h"

CUDPP_INLINE cudpp_block cudpp_rng_next_block(CUDPPRng *rng)
{
    const cudpp_block none = {{0, 0, 0, 0}};
    cudpp_block block = cudpp_counter((uint32_t)rng->block, (uint32_t)(rng->block >> 32));
    rng->block++;
#define CUDPP_CASE(name, enumerator, operations)                \
    if (rng->algorithm == enumerator) {                         \
        cudpp_##name##_key key;                                 \
        cudpp_##name##_init(&key, rng->seed, rng->subsequence); \
        cudpp_##name##_blocks(&key, &block, 1);                 \
        return block;                                           \
    }
    CUDPP_GENERATORS(CUDPP_CASE)
#undef CUDPP_CASE
    return none;
}

CUDPP_INLINE int cudppRngIsValid(const CUDPPRng *rng)
{
#define CUDPP_CASE(name, enumerator, operations) || rng->algorithm == enumerator
    return 0 CUDPP_GENERATORS(CUDPP_CASE);
#undef CUDPP_CASE
}

CUDPP_INLINE void cudpp_rng_load(CUDPPRng *rng, cudpp_block block)
{
    rng->ahead = block;
    rng->left = 4;
}

/* Takes one of the words that are left. */
CUDPP_INLINE uint32_t cudpp_rng_pop(CUDPPRng *rng)
{
    uint32_t *word = rng->ahead.word;
    const uint32_t next = word[0];
    word[0] = word[1];
    word[1] = word[2];
    word[2] = word[3];
    rng->left--;
    return next;
}

CUDPP_INLINE CUDPPRng cudpp_rng_open(cudpp_place place)
{
    CUDPPRng rng = {place.seed, place.subsequence, place.offset / 4, place.algorithm,
                    0,          {{0, 0, 0, 0}}};
    if (place.offset % 4 != 0) {
        cudpp_rng_load(&rng, cudpp_rng_next_block(&rng));
        CUDPP_UNROLL
        for (uint32_t k = 0; k < 3; k++)
            if (k < place.offset % 4)
                cudpp_rng_pop(&rng);
    }
    return rng;
}

CUDPP_INLINE CUDPPRng cudppRngInitWith(CUDPPAlgorithm algorithm, uint64_t seed,
                                       uint64_t subsequence, uint64_t offset)
{
    const cudpp_place place = {seed, subsequence, offset, (uint32_t)algorithm};
    return cudpp_rng_open(place);
}

CUDPP_INLINE CUDPPRng cudppRngAtWith(CUDPPAlgorithm algorithm, uint64_t seed, uint64_t id,
                                     uint64_t step)
{
    return cudppRngInitWith(algorithm, seed, id, (uint64_t)1 << 63 | step << 27);
}

CUDPP_INLINE CUDPPRng cudppRngInit(uint64_t seed, uint64_t subsequence, uint64_t offset)
{
    return cudppRngInitWith(CUDPP_RAND_PHILOX, seed, subsequence, offset);
}

CUDPP_INLINE CUDPPRng cudppRngAt(uint64_t seed, uint64_t id, uint64_t step)
{
    return cudppRngAtWith(CUDPP_RAND_PHILOX, seed, id, step);
}

CUDPP_INLINE CUDPPRng cudppRngFrom(CUDPPRandTicket ticket, uint64_t word)
{
    cudpp_place place = cudpp_ticket_read(ticket.opaque);
    place.offset += word;
    return cudpp_rng_open(place);
}

CUDPP_INLINE uint64_t cudppRngOffset(const CUDPPRng *rng) { return 4 * rng->block - rng->left; }

/* The place `words` ahead, or behind if that wraps. */
CUDPP_INLINE cudpp_place cudpp_rng_place(const CUDPPRng *rng, uint64_t words)
{
    const cudpp_place place = {rng->seed, rng->subsequence, cudppRngOffset(rng) + words,
                               rng->algorithm};
    return place;
}

CUDPP_INLINE void cudppRngSkip(CUDPPRng *rng, uint64_t words)
{
    *rng = cudpp_rng_open(cudpp_rng_place(rng, words));
}

CUDPP_INLINE uint32_t cudppRngBits(CUDPPRng *rng)
{
    if (rng->left == 0)
        cudpp_rng_load(rng, cudpp_rng_next_block(rng));
    return cudpp_rng_pop(rng);
}

/* Any four words in a row enter exactly one block. */
CUDPP_INLINE CUDPPUint4 cudppRngBits4(CUDPPRng *rng)
{
    const cudpp_block entered = cudpp_rng_next_block(rng);
    uint32_t word[4];
    CUDPP_UNROLL
    for (int k = 0; k < 4; k++) {
        if (rng->left == 0)
            cudpp_rng_load(rng, entered);
        word[k] = cudpp_rng_pop(rng);
    }
    const CUDPPUint4 words = {word[0], word[1], word[2], word[3]};
    return words;
}

CUDPP_INLINE void cudpp_rng_make_even(CUDPPRng *rng)
{
    if (rng->left % 2 != 0)
        cudpp_rng_pop(rng);
}

CUDPP_INLINE uint64_t cudppRngBits64(CUDPPRng *rng)
{
    cudpp_rng_make_even(rng);
    const uint32_t low = cudppRngBits(rng);
    return cudpp_join(low, cudpp_rng_pop(rng));
}

CUDPP_INLINE CUDPPUlong4 cudppRngBits64x4(CUDPPRng *rng)
{
    cudpp_rng_make_even(rng);
    const CUDPPUint4 a = cudppRngBits4(rng);
    const CUDPPUint4 b = cudppRngBits4(rng);
    const CUDPPUlong4 words = {cudpp_join(a.x, a.y), cudpp_join(a.z, a.w), cudpp_join(b.x, b.y),
                               cudpp_join(b.z, b.w)};
    return words;
}

#endif
