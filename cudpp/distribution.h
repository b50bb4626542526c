#ifndef CUDPP_DISTRIBUTION_H
#define CUDPP_DISTRIBUTION_H

#include "kernel/fill.h"

struct cudpp_call;

/* Checks a distribution's type and parameters, picks its sampler and sets that up. The recipe lasts
 * as long as the call, which only a discrete distribution needs. */
cudpp_status cudpp_make_recipe(struct cudpp_call *call, const CUDPPDistribution *dist,
                               cudpp_recipe *recipe);

#endif
