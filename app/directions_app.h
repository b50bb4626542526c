/* Sobol direction vectors, from their published form to a table in a plan's memory. */
#ifndef CUDPP_APP_DIRECTIONS_APP_H
#define CUDPP_APP_DIRECTIONS_APP_H

#include "app/scratch.h"
#include "kernel/sobol.h"

enum { CUDPP_MOST_DIMENSIONS = 21201 };

static inline bool cudppIsSobol(uint32_t algorithm)
{
    return algorithm >= CUDPP_RAND_SOBOL32 && algorithm <= CUDPP_RAND_SCRAMBLED_SOBOL64;
}

static inline bool cudppIsScrambled(uint32_t algorithm)
{
    return algorithm >= CUDPP_RAND_SCRAMBLED_SOBOL32;
}

static inline int cudppSobolBits(uint32_t algorithm)
{
    return algorithm == CUDPP_RAND_SOBOL32 || algorithm == CUDPP_RAND_SCRAMBLED_SOBOL32 ? 32 : 64;
}

static inline bool cudppPastSobolsEnd(uint32_t algorithm, uint64_t offset)
{
    return cudppSobolBits(algorithm) == 32 && offset > (uint64_t)1 << 32;
}

/* Replaces the table with the shifts and the first `vectors` rows of so many dimensions, for the
 * algorithm and seed of a place. Those serve the points below 2^vectors. A failure may leave
 * no table. */
cudpp_status cudppDirectionsMake(const cudpp_target *target, cudpp_place place, uint32_t dimensions,
                                 int vectors, cudpp_scratch *table);

/* Writes `count` dimensions from `first` as the public calls give them. `shifts` may be null. */
void cudppDirectionsCopy(cudpp_place place, uint32_t first, uint32_t count, void *vectors,
                         void *shifts);

#endif
