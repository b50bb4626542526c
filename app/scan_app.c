#include "app/primitive_app.h"

cudpp_fold cudppChooseFold(CUDPPOperator op, int bytes, bool real, bool signed_integer)
{
    static const int kinds[CUDPP_OPERATOR_INVALID][2] = {
        [CUDPP_ADD] = {CUDPP_FOLD_SUM, CUDPP_FOLD_REAL_SUM},
        [CUDPP_MULTIPLY] = {CUDPP_FOLD_PRODUCT, CUDPP_FOLD_REAL_PRODUCT},
        [CUDPP_MIN] = {CUDPP_FOLD_MAX, CUDPP_FOLD_REAL_MAX},
        [CUDPP_MAX] = {CUDPP_FOLD_MAX, CUDPP_FOLD_REAL_MAX},
    };
    return (cudpp_fold){kinds[op][real], bytes,
                        cudpp_order_flip(bytes, signed_integer, op == CUDPP_MIN)};
}

cudpp_status cudppScanPrepare(const cudpp_target *target, const cudpp_scan *job,
                              cudpp_scratch *scratch)
{
    if (!cudpp_on_gpu(target))
        return cudpp_ok();
    size_t bytes = 0;
    CUDPP_TRY(cudpp_gpu_scan_needs(job, &bytes));
    CUDPP_TRY(cudpp_scratch_reserve(scratch, target, bytes));
    return cudpp_gpu_scan_prepare(job);
}

cudpp_status cudppScanDispatch(const cudpp_target *target, const cudpp_scan *job,
                               cudpp_scratch *scratch)
{
    if (!cudpp_on_gpu(target)) {
        cudpp_cpu_scan(target, job);
        return cudpp_ok();
    }
    size_t bytes = 0;
    CUDPP_TRY(cudpp_gpu_scan_needs(job, &bytes));
    CUDPP_TRY(cudpp_scratch_begin(scratch, target, bytes));
    CUDPP_TRY(cudpp_gpu_scan(target, job, scratch->workspace));
    return cudpp_scratch_end(scratch, target, bytes);
}
