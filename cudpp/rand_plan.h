#ifndef CUDPP_RAND_PLAN_H
#define CUDPP_RAND_PLAN_H

#include "cudpp/plan.h"
#include "cudpp/position.h"

typedef struct cudpp_rand_plan {
    cudpp_plan plan;
    cudpp_position position;
} cudpp_rand_plan;

cudpp_status cudpp_make_rand_plan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                                  uint64_t seed);

/* cudpp_call_begin, for a plan that must be a random one. */
cudpp_status cudpp_rand_begin(cudpp_call *call, CUDPPRandPlan plan);

static inline cudpp_position *cudpp_position_of(const cudpp_call *call)
{
    return &((cudpp_rand_plan *)call->plan)->position;
}

#endif
