/* From a primitive's job to its launch. Each Prepare sizes the scratch for a job, whose pointers
 * it doesn't read, and loads its kernels. */
#ifndef CUDPP_APP_PRIMITIVE_APP_H
#define CUDPP_APP_PRIMITIVE_APP_H

#include "app/scratch.h"

/* The fold for a valid operator on elements of this kind. */
cudpp_fold cudppChooseFold(CUDPPOperator op, int bytes, bool real, bool signed_integer);

/* These serve multi-scans, segmented scans and reductions too. */
cudpp_status cudppScanPrepare(const cudpp_target *target, const cudpp_scan *job,
                              cudpp_scratch *scratch);
cudpp_status cudppScanDispatch(const cudpp_target *target, const cudpp_scan *job,
                               cudpp_scratch *scratch);

cudpp_status cudppCompactPrepare(const cudpp_target *target, const cudpp_compact *job,
                                 cudpp_scratch *scratch);
cudpp_status cudppCompactDispatch(const cudpp_target *target, const cudpp_compact *job,
                                  cudpp_scratch *scratch);

cudpp_status cudppSortPrepare(const cudpp_target *target, const cudpp_sort *job,
                              cudpp_scratch *scratch);
cudpp_status cudppSortDispatch(const cudpp_target *target, const cudpp_sort *job,
                               cudpp_scratch *scratch);

#endif
