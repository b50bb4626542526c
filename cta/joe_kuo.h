/* Joe and Kuo's direction numbers for Sobol points. NOTICE has their licence. */
#ifndef CUDPP_CTA_JOE_KUO_H
#define CUDPP_CTA_JOE_KUO_H

#include "sobol.h"

/* A dimension's record, as scripts/pack_sobol.py lays it out. */
enum { CUDPP_RECORD_BYTES = 22, CUDPP_POLYNOMIAL_BITS = 19 };

typedef struct cudpp_bit_reader {
    const uint8_t *next;
    uint32_t bits;
    int held;
} cudpp_bit_reader;

CUDPP_INLINE uint32_t cudpp_take_bits(cudpp_bit_reader *reader, int count)
{
    for (; reader->held < count; reader->held += 8)
        reader->bits |= (uint32_t)*reader->next++ << reader->held;
    const uint32_t value = reader->bits & ((1u << count) - 1);
    reader->bits >>= count;
    reader->held -= count;
    return value;
}

/* Expands one dimension's first `count` plain vectors, and its shift. */
CUDPP_INLINE void cudpp_joe_kuo(const uint8_t *packed, int count, uint64_t rows[CUDPP_SOBOL_ROWS])
{
    cudpp_bit_reader record = {packed, 0, 0};
    const uint32_t polynomial = cudpp_take_bits(&record, CUDPP_POLYNOMIAL_BITS);
    const int degree = CUDPP_HIGHEST_BIT(polynomial);
    for (int k = 0; k < count; k++) {
        /* The first dimension has no polynomial, and every number in it is 1. */
        if (k < degree || degree <= 0) {
            rows[k] = (2 * (uint64_t)cudpp_take_bits(&record, degree ? k : 0) + 1) << (63 - k);
            continue;
        }
        uint64_t row = rows[k - degree] >> degree;
        for (uint32_t terms = polynomial ^ 1u << degree; terms != 0; terms &= terms - 1)
            row ^= rows[k - degree + CUDPP_LOWEST_BIT(terms)];
        rows[k] = row;
    }
    rows[CUDPP_SOBOL_SHIFT] = 0;
}

#endif
