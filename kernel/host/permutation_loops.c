/* Runs the network of cta/permutation.h over whole vectors. */
#ifndef __clang__
/* GCC would emit each vector's chain whole, and the processor then sees too few at once. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include CUDPP_LANES_HEADER

#include "kernel/host/permutation_loops.h"

#include "kernel/host/cpu.h"

/* A pass is one long chain of multiplications, so it takes many vectors to hide their latency. */
enum { MANY = 16, FEW = 4 };
_Static_assert(CUDPP_POINTS_AT_ONCE % (MANY * CUDPP_LANES) == 0, "a pass stays in bounds");

typedef union halves {
    cudpp_u32 vectors[MANY];
    uint32_t points[MANY * CUDPP_LANES];
} halves;

/* These take `count` vectors of points from number `at`. */
CUDPP_INLINE void split(cudpp_feistel_shape shape, const uint64_t *in, uint64_t first, size_t at,
                        int count, halves *high, halves *low)
{
    for (size_t i = 0; i < (size_t)count * CUDPP_LANES; i++)
        cudpp_feistel_split(&shape, in ? in[at + i] : first + at + i, &high->points[i],
                            &low->points[i]);
}

CUDPP_INLINE void join(cudpp_feistel_shape shape, const halves *high, const halves *low, size_t at,
                       int count, uint64_t *out, char *unsettled)
{
    for (size_t i = 0; i < (size_t)count * CUDPP_LANES; i++)
        out[at + i] = cudpp_feistel_join(&shape, high->points[i], low->points[i]);
    uint32_t last_high, last_low;
    cudpp_feistel_split(&shape, shape.n - 1, &last_high, &last_low);
    const cudpp_u32 one = cudpp_all_u32(1);
    for (size_t v = 0; v < (size_t)count; v++) {
        const cudpp_u32 h = high->vectors[v], l = low->vectors[v];
        const cudpp_u32 outside = cudpp_if_below32(
            cudpp_all_u32(last_high - 1), h, cudpp_if_below32(cudpp_all_u32(last_low), l, one));
        const cudpp_u32 swapped = cudpp_if_below32(h | l >> 1, one, one);
        cudpp_store32(unsettled + at + v * CUDPP_LANES, outside | swapped, 1);
    }
}

CUDPP_INLINE void pass(const cudpp_feistel *network, const uint64_t *in, uint64_t first, size_t at,
                       int count, uint64_t *out, char *unsettled)
{
    halves high, low;
    split(network->shape, in, first, at, count, &high, &low);
    cudpp_feistel_forward(network, high.vectors, low.vectors, count);
    join(network->shape, &high, &low, at, count, out, unsettled);
}

#ifdef CUDPP_SHORT_TABLE
/* For halves so narrow that each round's steps fit a table. */
static void tabled_passes(const cudpp_feistel *network, uint64_t first, size_t n, uint64_t *out,
                          char *unsettled)
{
    enum { COUNT = MANY / 2 };
    const int pairs = network->shape.round_pairs;
    const cudpp_u32 lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    CUDPP_ALIGNED(64) uint16_t steps[CUDPP_MOST_ROUND_PAIRS][2][CUDPP_SHORT_TABLE];
    for (int pair = 0; pair < pairs; pair++) {
        for (uint32_t x = 0; x < CUDPP_SHORT_TABLE; x += CUDPP_LANES) {
            cudpp_store32((char *)&steps[pair][0][x],
                          cudpp_feistel_high_step(network, pair, lanes + x), 2);
            cudpp_store32((char *)&steps[pair][1][x],
                          cudpp_feistel_low_step(network, pair, lanes + x), 2);
        }
    }
    for (size_t at = 0; at < n; at += (size_t)COUNT * CUDPP_LANES) {
        halves high, low;
        split(network->shape, NULL, first, at, COUNT, &high, &low);
        for (int pair = 0; pair < pairs; pair++) {
            CUDPP_UNROLL
            for (int i = 0; i < COUNT; i++) {
                high.vectors[i] = cudpp_feistel_raise(
                    network, high.vectors[i], cudpp_look_up_short(steps[pair][0], low.vectors[i]));
                low.vectors[i] ^= cudpp_look_up_short(steps[pair][1], high.vectors[i]);
            }
        }
        join(network->shape, &high, &low, at, COUNT, out, unsettled);
    }
}
#endif

void CUDPP_FOR_ISA(cudpp_permute)(const cudpp_feistel *network, const uint64_t *in, uint64_t first,
                                  size_t n, uint64_t *out, char *unsettled)
{
#ifdef CUDPP_SHORT_TABLE
    if (!in && n > 2 * (size_t)CUDPP_SHORT_TABLE &&
        network->shape.n <= (uint64_t)CUDPP_SHORT_TABLE * CUDPP_SHORT_TABLE) {
        tabled_passes(network, first, n, out, unsettled);
        return;
    }
#endif
    size_t at = 0;
    for (; !in && at + 2 * FEW * CUDPP_LANES < n; at += MANY * CUDPP_LANES)
        pass(network, NULL, first, at, MANY, out, unsettled);
    for (; at < n; at += FEW * CUDPP_LANES)
        pass(network, in, first, at, FEW, out, unsettled);
}
