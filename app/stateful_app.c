#include "app/stateful_app.h"

#include <string.h>

#include "app/rand_app.h"

/* The CPU's loops read this far past their words. */
enum { SLACK_BYTES = 256 };

static bool is_fused(const cudpp_target *target, cudpp_sampler sampler)
{
#define X(name) || sampler == cudpp_sampler_##name
    return sampler == cudpp_sampler_raw32 || sampler == cudpp_sampler_raw64 ||
           (cudpp_on_gpu(target) && (false CUDPP_FUSED_SAMPLERS(X)));
#undef X
}

size_t cudppStatefulBatch(const cudpp_target *target, const cudpp_recipe *recipe, size_t n)
{
    const size_t most = (size_t)1 << (cudpp_on_gpu(target) ? 25 : 19);
    return is_fused(target, recipe->sampler) ? 0
                                             : cudpp_least(n, most / recipe->words) * recipe->words;
}

cudpp_status cudppStatefulPrepare(const cudpp_target *target, uint32_t algorithm, size_t words,
                                  cudpp_stateful *stateful)
{
    stateful->buffer_bytes = words > 0 ? words * sizeof(uint32_t) + SLACK_BYTES : 0;
    CUDPP_TRY(cudpp_scratch_begin(&stateful->buffer, target, stateful->buffer_bytes));
    return cudppStrandsPrepare(target, cudppEngine(algorithm), &stateful->cache,
                               &stateful->strands);
}

static cudpp_status run_fused(const cudpp_target *target, const cudpp_fill *fill,
                              cudpp_stateful *stateful)
{
#define X(name, algorithm) [algorithm] = cudpp_gpu_fill_##name,
    static cudpp_strands_launch *const gpu_fills[] = {CUDPP_STATEFUL_GENERATORS(X)};
#undef X
    const uint32_t algorithm = fill->place.algorithm;
    cudpp_strands_fill job = {*fill, stateful->strands};
    job.fill.n *= fill->recipe.words;
    if (fill->recipe.sampler == cudpp_sampler_raw64) /* its bytes are its words' */
        job.fill.recipe.sampler = cudpp_sampler_raw32;
    if (!cudpp_on_gpu(target))
        return cudpp_cpu_strands_fill(target, &job);
    return cudppStrandsLaunch(target, cudppEngine(algorithm), &stateful->cache, &job,
                              gpu_fills[algorithm], job.fill.n);
}

cudpp_status cudppStatefulStore(const cudpp_target *target, cudpp_fill *fill, size_t words,
                                cudpp_stateful *stateful)
{
    cudpp_fill stored = *fill;
    stored.out = stateful->buffer.workspace.memory;
    stored.n = words;
    stored.recipe.sampler = cudpp_sampler_raw32;
    stored.recipe.words = 1;
    if (words > 0 && !cudpp_on_gpu(target))
        memset((uint32_t *)stored.out + words, 0, SLACK_BYTES);
    fill->stored = stored.out;
    fill->stored_words = words;
    return run_fused(target, &stored, stateful);
}

cudpp_status cudppStatefulFinish(const cudpp_target *target, cudpp_stateful *stateful)
{
    return cudpp_scratch_end(&stateful->buffer, target, stateful->buffer_bytes);
}

cudpp_status cudppStatefulDispatch(const cudpp_target *target, const cudpp_fill *fill,
                                   cudpp_stateful *stateful)
{
    const cudpp_recipe *recipe = &fill->recipe;
    if (is_fused(target, recipe->sampler))
        return run_fused(target, fill, stateful);
    cudpp_fill batch = *fill;
    size_t done = 0;
    do {
        const size_t words = cudppStatefulBatch(target, recipe, fill->n - done);
        batch.n = words / recipe->words;
        batch.past_claim = done * recipe->words;
        batch.place.offset = fill->place.offset + batch.past_claim;
        if (done > 0)
            batch.out = (char *)fill->out + done * recipe->bytes;
        CUDPP_TRY(cudppStatefulStore(target, &batch, words, stateful));
        CUDPP_TRY(cudppRandDispatch(target, &batch));
        done += batch.n;
    } while (done < fill->n);
    return cudppStatefulFinish(target, stateful);
}
