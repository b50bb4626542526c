#include "app/primitive_app.h"

cudpp_status cudppCompactPrepare(const cudpp_target *target, const cudpp_compact *job,
                                 cudpp_scratch *scratch)
{
    if (!cudpp_on_gpu(target))
        return cudpp_ok();
    size_t bytes = 0;
    CUDPP_TRY(cudpp_gpu_compact_needs(job, &bytes));
    CUDPP_TRY(cudpp_scratch_reserve(scratch, target, bytes));
    return cudpp_gpu_compact_prepare(job);
}

cudpp_status cudppCompactDispatch(const cudpp_target *target, const cudpp_compact *job,
                                  cudpp_scratch *scratch)
{
    if (!cudpp_on_gpu(target)) {
        cudpp_cpu_compact(target, job);
        return cudpp_ok();
    }
    size_t bytes = 0;
    CUDPP_TRY(cudpp_gpu_compact_needs(job, &bytes));
    CUDPP_TRY(cudpp_scratch_begin(scratch, target, bytes));
    CUDPP_TRY(cudpp_gpu_compact(target, job, scratch->workspace));
    return cudpp_scratch_end(scratch, target, bytes);
}
