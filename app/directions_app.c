#include "app/directions_app.h"

#include "app/embed.h"
#include "cta/scan.h"

CUDPP_EMBED(joe_kuo) const uint8_t cudpp_joe_kuo_data[];

static cudpp_expansion expansion_of(cudpp_place place, int vectors)
{
    return (cudpp_expansion){cudpp_joe_kuo_data, place, vectors,
                             cudppSobolBits(place.algorithm) == 32,
                             cudppIsScrambled(place.algorithm)};
}

cudpp_status cudppDirectionsMake(const cudpp_target *target, cudpp_place place, uint32_t dimensions,
                                 int vectors, cudpp_scratch *table)
{
    const cudpp_expansion job = expansion_of(place, vectors);
    const size_t bytes = cudpp_directions_bytes(dimensions),
                 records = (size_t)dimensions * CUDPP_RECORD_BYTES;
    /* Queued work may still read the GPU's table. */
    CUDPP_TRY(cudpp_on_gpu(target) ? cudpp_scratch_replace(table, target, bytes + records, NULL, 0)
                                   : cudpp_scratch_reserve(table, target, bytes));
    const cudpp_directions made = {table->workspace.memory, dimensions};
    if (cudpp_on_gpu(target))
        return cudpp_gpu_expand(&job, made);
    for (uint32_t d = 0; d < dimensions; d++)
        cudpp_expand_dimension(&job, d, made);
    return cudpp_ok();
}

void cudppDirectionsCopy(cudpp_place place, uint32_t first, uint32_t count, void *vectors,
                         void *shifts)
{
    const int bits = cudppSobolBits(place.algorithm);
    const cudpp_expansion job = expansion_of(place, bits);
    for (uint32_t d = 0; d < count; d++) {
        uint64_t rows[CUDPP_SOBOL_ROWS];
        cudpp_expand_rows(&job, first + d, rows);
        for (int row = 0; row < bits; row++)
            cudpp_set_element(vectors, bits / 8, (size_t)d * bits + row, rows[row] >> (64 - bits));
        if (shifts)
            cudpp_set_element(shifts, bits / 8, d, rows[CUDPP_SOBOL_SHIFT] >> (64 - bits));
    }
}
