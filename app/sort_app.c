#include "app/primitive_app.h"

static cudpp_status needs(const cudpp_target *target, const cudpp_sort *job, size_t *bytes)
{
    if (cudpp_on_gpu(target))
        return cudpp_gpu_sort_needs(job, bytes);
    *bytes = cudpp_cpu_sort_needs(job);
    return cudpp_ok();
}

cudpp_status cudppSortPrepare(const cudpp_target *target, const cudpp_sort *job,
                              cudpp_scratch *scratch)
{
    size_t bytes = 0;
    CUDPP_TRY(needs(target, job, &bytes));
    CUDPP_TRY(cudpp_scratch_reserve(scratch, target, bytes));
    return cudpp_on_gpu(target) ? cudpp_gpu_sort_prepare(job) : cudpp_ok();
}

cudpp_status cudppSortDispatch(const cudpp_target *target, const cudpp_sort *job,
                               cudpp_scratch *scratch)
{
    /* Asking CUB takes as long as a small sort's launch. */
    size_t bytes = scratch->workspace.bytes;
    if (job->n != scratch->fits_n)
        CUDPP_TRY(needs(target, job, &bytes));
    CUDPP_TRY(cudpp_scratch_begin(scratch, target, bytes));
    scratch->fits_n = job->n;
    if (cudpp_on_gpu(target))
        CUDPP_TRY(cudpp_gpu_sort(target, job, scratch->workspace));
    else
        cudpp_cpu_sort(target, job, scratch->workspace);
    return cudpp_scratch_end(scratch, target, bytes);
}
