/* A fill from Sobol points. */
#ifndef CUDPP_KERNEL_SOBOL_H
#define CUDPP_KERNEL_SOBOL_H

#include "cta/sobol.h"
#include "kernel/fill.h"

CUDPP_BEGIN_C

/* Direction vectors and shifts, in the plan's memory: the high words of every row, and then the
 * low words, each row with `stride` dimensions. */
typedef struct cudpp_directions {
    uint32_t *words;
    uint32_t stride;
} cudpp_directions;

CUDPP_INLINE size_t cudpp_directions_bytes(uint32_t stride)
{
    return 2 * sizeof(uint32_t) * CUDPP_SOBOL_ROWS * stride;
}

CUDPP_INLINE uint32_t *cudpp_direction_word(cudpp_directions table, int low, uint32_t row,
                                            uint32_t dimension)
{
    return table.words + ((low ? CUDPP_SOBOL_ROWS : 0) + row) * table.stride + dimension;
}

CUDPP_INLINE uint64_t cudpp_direction(cudpp_directions table, uint32_t row, uint32_t dimension)
{
    return cudpp_join(*cudpp_direction_word(table, 1, row, dimension),
                      *cudpp_direction_word(table, 0, row, dimension));
}

CUDPP_INLINE void cudpp_set_direction(cudpp_directions table, uint32_t row, uint32_t dimension,
                                      uint64_t vector)
{
    *cudpp_direction_word(table, 0, row, dimension) = (uint32_t)(vector >> 32);
    *cudpp_direction_word(table, 1, row, dimension) = (uint32_t)vector;
}

/* Whether a sampler's value rises with its words. */
#define CUDPP_SERVES_SOBOL(sampler)                                                    \
    ((sampler) != cudpp_sampler_normal64 && (sampler) != cudpp_sampler_log_normal64 && \
     (sampler) != cudpp_sampler_log_normal64_near &&                                   \
     ((sampler) < cudpp_sampler_discrete8 || (sampler) >= cudpp_sampler_inverse_normal64))

/* Whether it can settle a value with no retry stream. The others' first tries stand. */
#define CUDPP_SETTLES_SOBOL(sampler) \
    ((sampler) >= cudpp_sampler_bernoulli8 && (sampler) <= cudpp_sampler_vast_count64)

typedef struct cudpp_sobol {
    cudpp_fill fill; /* its offset counts points */
    cudpp_directions directions;
    size_t points;
    uint32_t dimensions;
    uint32_t low_mask, low_fill; /* a coordinate's low word is (low & low_mask) | low_fill */
    bool by_dimension;
} cudpp_sobol;

/* With no points, this only loads the kernel. */
CUDPP_GPU_API cudpp_status cudpp_gpu_sobol(const cudpp_target *target, const cudpp_sobol *job);
void cudpp_cpu_sobol(const cudpp_target *target, const cudpp_sobol *job);

/* Writes the job's directions: the plain ones, scrambled by the seed of its place. */
CUDPP_GPU_API cudpp_status cudpp_gpu_scramble(const cudpp_target *target, const cudpp_sobol *job,
                                              cudpp_directions plain);
void cudpp_cpu_scramble(const cudpp_target *target, const cudpp_sobol *job, cudpp_directions plain);

/* The same for one dimension's shift and first `count` vectors, in place. */
void cudpp_scramble_rows(cudpp_place place, uint32_t dimension, int count,
                         uint64_t rows[CUDPP_SOBOL_ROWS]);

CUDPP_END_C

#endif
