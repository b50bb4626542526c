/* Plans for scans, reductions, compactions and sorts. */
#ifndef CUDPP_PRIMITIVE_PLAN_H
#define CUDPP_PRIMITIVE_PLAN_H

#include "cudpp/plan.h"

typedef struct cudpp_primitive_plan {
    cudpp_plan plan;
    CUDPPDatatype type;
    /* The job as planned. Each call copies it, and adds its arrays and sizes. */
    union cudpp_planned {
        cudpp_scan scan;
        cudpp_compact compact;
        cudpp_sort sort;
    } job;
} cudpp_primitive_plan;

typedef struct cudpp_extent {
    size_t n, rows, pitch;
} cudpp_extent;

bool cudpp_is_primitive(CUDPPAlgorithm algorithm);
cudpp_status cudpp_make_primitive_plan(CUDPPHandle lib, CUDPPHandle *plan,
                                       const CUDPPConfiguration *config, cudpp_extent extent);

/* Fails unless the plan is for this algorithm. */
cudpp_status cudpp_check_algorithm(const cudpp_plan *plan, CUDPPAlgorithm algorithm);

/* Gives the elements from the first row's start to the last row's end, if the rows are valid. */
cudpp_status cudpp_check_rows(cudpp_extent extent, size_t *elements);

#endif
