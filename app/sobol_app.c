#include "app/sobol_app.h"

cudpp_status cudppSobolPrepare(const cudpp_target *target, uint32_t algorithm, uint32_t dimensions,
                               cudpp_sobol_tables *tables)
{
    if (dimensions > tables->stride) {
        tables->stride = 0;
        CUDPP_TRY(cudppDirectionsMake(target, (cudpp_place){.algorithm = CUDPP_RAND_SOBOL64},
                                      dimensions, CUDPP_SOBOL_SHIFT, &tables->plain));
        tables->stride = dimensions;
        tables->scrambled_dimensions = 0;
    }
    const size_t bytes = cudpp_directions_bytes(tables->stride);
    CUDPP_TRY(cudpp_scratch_begin(&tables->plain, target, bytes));
    return cudpp_scratch_begin(&tables->scrambled, target, cudppIsScrambled(algorithm) ? bytes : 0);
}

static cudpp_status scramble(const cudpp_target *target, const cudpp_sobol *job,
                             cudpp_directions plain, cudpp_sobol_tables *tables)
{
    const cudpp_place *place = &job->fill.place;
    /* A seed on the GPU may differ at any call. */
    if (!job->fill.claim && job->dimensions <= tables->scrambled_dimensions &&
        place->seed == tables->seed && place->subsequence == tables->subsequence)
        return cudpp_ok();
    tables->scrambled_dimensions = 0;
    if (cudpp_on_gpu(target))
        CUDPP_TRY(cudpp_gpu_scramble(target, job, plain));
    else
        cudpp_cpu_scramble(target, job, plain);
    tables->scrambled_dimensions = job->points > 0 ? job->dimensions : 0;
    tables->seed = place->seed;
    tables->subsequence = place->subsequence;
    return cudpp_ok();
}

cudpp_status cudppSobolDispatch(const cudpp_target *target, cudpp_sobol *job,
                                cudpp_sobol_tables *tables)
{
    const uint32_t algorithm = job->fill.place.algorithm;
    const bool scrambles = cudppIsScrambled(algorithm), narrow = cudppSobolBits(algorithm) == 32;
    const cudpp_directions plain = {tables->plain.workspace.memory, tables->stride};
    job->directions =
        scrambles ? (cudpp_directions){tables->scrambled.workspace.memory, tables->stride} : plain;
    /* A 32-bit coordinate stands for the middle of its cell, except as bits. */
    job->low_mask = narrow ? 0 : UINT32_MAX;
    job->low_fill = narrow && job->fill.recipe.sampler != cudpp_sampler_raw64 ? 0x80000000u : 0;
    if (scrambles)
        CUDPP_TRY(scramble(target, job, plain, tables));
    if (!cudpp_on_gpu(target)) {
        cudpp_cpu_sobol(target, job);
        return cudpp_ok();
    }
    CUDPP_TRY(cudpp_gpu_sobol(target, job));
    return cudpp_scratch_end(&tables->scrambled, target, scrambles);
}
