#include "app/joe_kuo.h"

#include "app/embed.h"

/* scripts/pack_sobol.py describes the records. */
enum { RECORD_BYTES = 22, POLYNOMIAL_BITS = 19 };

CUDPP_EMBED(joe_kuo) const uint8_t cudpp_joe_kuo_data[][RECORD_BYTES];

typedef struct bit_reader {
    const uint8_t *next;
    uint32_t bits;
    int held;
} bit_reader;

static uint32_t take_bits(bit_reader *reader, int count)
{
    for (; reader->held < count; reader->held += 8)
        reader->bits |= (uint32_t)*reader->next++ << reader->held;
    const uint32_t value = reader->bits & ((1u << count) - 1);
    reader->bits >>= count;
    reader->held -= count;
    return value;
}

void cudpp_joe_kuo(uint32_t dimension, int count, uint64_t rows[CUDPP_SOBOL_ROWS])
{
    bit_reader record = {cudpp_joe_kuo_data[dimension], 0, 0};
    const uint32_t polynomial = take_bits(&record, POLYNOMIAL_BITS);
    const int degree = 31 - __builtin_clz(polynomial);
    for (int k = 0; k < count; k++) {
        /* The first dimension has no polynomial, and every number in it is 1. */
        if (k < degree || degree <= 0) {
            rows[k] = (2 * (uint64_t)take_bits(&record, degree ? k : 0) + 1) << (63 - k);
            continue;
        }
        uint64_t row = rows[k - degree] >> degree;
        for (uint32_t terms = polynomial ^ 1u << degree; terms != 0; terms &= terms - 1)
            row ^= rows[k - degree + __builtin_ctz(terms)];
        rows[k] = row;
    }
    rows[CUDPP_SOBOL_SHIFT] = 0;
}
