#include "app/directions_app.h"

#include "app/joe_kuo.h"
#include "cta/scan.h"

/* With 32 bits, the rows past those make a point's index wrap. */
static void make_rows(cudpp_place place, uint32_t dimension, int count,
                      uint64_t rows[CUDPP_SOBOL_ROWS])
{
    const int own = (int)cudpp_least(count, cudppSobolBits(place.algorithm));
    cudpp_joe_kuo(dimension, own, rows);
    if (cudppIsScrambled(place.algorithm))
        cudpp_scramble_rows(place, dimension, own, rows);
    for (int row = own; own < count && row < CUDPP_SOBOL_SHIFT; row++)
        rows[row] = rows[row - 1];
}

static void write_table(cudpp_place place, int count, cudpp_directions table)
{
    for (uint32_t d = 0; d < table.stride; d++) {
        uint64_t rows[CUDPP_SOBOL_ROWS];
        make_rows(place, d, count, rows);
        for (int row = 0; row < count; row++)
            cudpp_set_direction(table, row, d, rows[row]);
        cudpp_set_direction(table, CUDPP_SOBOL_SHIFT, d, rows[CUDPP_SOBOL_SHIFT]);
    }
}

cudpp_status cudppDirectionsMake(const cudpp_target *target, cudpp_place place, uint32_t dimensions,
                                 int vectors, cudpp_scratch *table)
{
    const size_t bytes = cudpp_directions_bytes(dimensions);
    if (!cudpp_on_gpu(target)) {
        CUDPP_TRY(cudpp_scratch_reserve(table, target, bytes));
        write_table(place, vectors, (cudpp_directions){table->workspace.memory, dimensions});
        return cudpp_ok();
    }
    const cudpp_directions made = {malloc(bytes), dimensions};
    if (!made.words)
        return CUDPP_NO_HOST_MEMORY;
    write_table(place, vectors, made);
    const cudpp_status status = cudpp_scratch_replace(table, target, bytes, made.words, bytes);
    free(made.words);
    return status;
}

void cudppDirectionsCopy(cudpp_place place, uint32_t first, uint32_t count, void *vectors,
                         void *shifts)
{
    const int bits = cudppSobolBits(place.algorithm);
    for (uint32_t d = 0; d < count; d++) {
        uint64_t rows[CUDPP_SOBOL_ROWS];
        make_rows(place, first + d, bits, rows);
        for (int row = 0; row < bits; row++)
            cudpp_set_element(vectors, bits / 8, (size_t)d * bits + row, rows[row] >> (64 - bits));
        if (shifts)
            cudpp_set_element(shifts, bits / 8, d, rows[CUDPP_SOBOL_SHIFT] >> (64 - bits));
    }
}
