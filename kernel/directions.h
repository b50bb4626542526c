/* A table of Sobol direction vectors, and its expansion from their published form. */
#ifndef CUDPP_KERNEL_DIRECTIONS_H
#define CUDPP_KERNEL_DIRECTIONS_H

#include "cta/joe_kuo.h"
#include "kernel/target.h"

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

/* It makes each dimension's shift and first `vectors` rows. */
typedef struct cudpp_expansion {
    const uint8_t *records;
    cudpp_place place; /* of the scramble */
    int vectors;
    bool narrow, scrambled;
} cudpp_expansion;

/* A narrow generator has 32 bits, and its rows past those make a point's index wrap. */
CUDPP_INLINE void cudpp_expand_rows(const cudpp_expansion *job, uint32_t dimension,
                                    uint64_t rows[CUDPP_SOBOL_ROWS])
{
    const int own = job->narrow && job->vectors > 32 ? 32 : job->vectors;
    cudpp_joe_kuo(job->records + (size_t)dimension * CUDPP_RECORD_BYTES, own, rows);
    if (job->scrambled)
        cudpp_scramble_rows(job->place, dimension, own, rows);
    for (int row = own; row < job->vectors; row++)
        rows[row] = rows[row - 1];
}

CUDPP_INLINE void cudpp_expand_dimension(const cudpp_expansion *job, uint32_t dimension,
                                         cudpp_directions table)
{
    uint64_t rows[CUDPP_SOBOL_ROWS];
    cudpp_expand_rows(job, dimension, rows);
    for (int row = 0; row < job->vectors; row++)
        cudpp_set_direction(table, (uint32_t)row, dimension, rows[row]);
    cudpp_set_direction(table, CUDPP_SOBOL_SHIFT, dimension, rows[CUDPP_SOBOL_SHIFT]);
}

/* Fills a new table now, even during a capture. Room for its dimensions' records must follow it. */
CUDPP_GPU_API cudpp_status cudpp_gpu_expand(const cudpp_expansion *job, cudpp_directions table);

CUDPP_END_C

#endif
