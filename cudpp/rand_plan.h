#ifndef CUDPP_RAND_PLAN_H
#define CUDPP_RAND_PLAN_H

#include "cta/block.h"
#include "cudpp/plan.h"

typedef struct cudpp_rand_plan {
    cudpp_plan plan;
    cudpp_place place;
} cudpp_rand_plan;

cudpp_status cudpp_make_rand_plan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                                  uint64_t seed);

#endif
