/* Sobol points in Gray-code order, and their scramble (Matousek, 1998): a random unit lower
 * triangular matrix over GF(2), top bit first, and then a random shift.
 *
 * Coordinates are 64 bits here. The 32-bit generators' are the top halves of the same. */
#ifndef CUDPP_CTA_SOBOL_H
#define CUDPP_CTA_SOBOL_H

#include "retry.h"

/* A dimension has a direction vector for each bit of a point's index, and then its shift. */
enum { CUDPP_SOBOL_SHIFT = 64, CUDPP_SOBOL_ROWS };

CUDPP_INLINE uint64_t cudpp_gray(uint64_t point) { return point ^ point >> 1; }

/* What input bit `row`, from the top, adds to the output; or the shift. The bits are from Philox
 * blocks that neither an offset nor a retry stream's name reaches. */
CUDPP_INLINE uint64_t cudpp_scramble_column(uint64_t seed, uint64_t subsequence, uint32_t dimension,
                                            uint32_t row)
{
    cudpp_retry stream = {seed, subsequence,
                          (uint64_t)1 << 62 | (uint64_t)dimension << 8 | row / 2};
    uint64_t bits[2];
    cudpp_retry_next(&stream, bits);
    const uint64_t own = row % 2 ? bits[1] : bits[0];
    return row == CUDPP_SOBOL_SHIFT ? own : (own | (uint64_t)1 << 63) >> row;
}

CUDPP_INLINE uint64_t cudpp_scramble(const uint64_t columns[CUDPP_SOBOL_ROWS], uint32_t row,
                                     uint64_t vector)
{
    uint64_t scrambled = row == CUDPP_SOBOL_SHIFT ? columns[row] : 0;
    for (int bit = 0; vector != 0; bit++, vector <<= 1)
        scrambled ^= columns[bit] & (0 - (vector >> 63));
    return scrambled;
}

/* Scrambles a dimension's shift and first `count` vectors, in place. Vector k has only its top k +
 * 1 bits, so it needs no later column. */
CUDPP_INLINE void cudpp_scramble_rows(cudpp_place place, uint32_t dimension, int count,
                                      uint64_t rows[CUDPP_SOBOL_ROWS])
{
    uint64_t columns[CUDPP_SOBOL_ROWS];
    for (uint32_t row = 0; row < (uint32_t)count; row += 2) { /* a pair shares a Philox block */
        columns[row] = cudpp_scramble_column(place.seed, place.subsequence, dimension, row);
        columns[row + 1] = cudpp_scramble_column(place.seed, place.subsequence, dimension, row | 1);
    }
    columns[CUDPP_SOBOL_SHIFT] =
        cudpp_scramble_column(place.seed, place.subsequence, dimension, CUDPP_SOBOL_SHIFT);
    for (uint32_t row = 0; row < (uint32_t)count; row++)
        rows[row] = cudpp_scramble(columns, row, rows[row]);
    rows[CUDPP_SOBOL_SHIFT] = cudpp_scramble(columns, CUDPP_SOBOL_SHIFT, rows[CUDPP_SOBOL_SHIFT]);
}

#endif
