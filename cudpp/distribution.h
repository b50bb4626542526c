#ifndef CUDPP_DISTRIBUTION_H
#define CUDPP_DISTRIBUTION_H

#include "kernel/fill.h"

/* Checks a distribution's type and parameters, picks its sampler and sets that up. */
cudpp_status cudpp_make_recipe(const CUDPPDistribution *dist, cudpp_recipe *recipe);

#endif
