/* What the calls on any random plan do differently for Sobol. */
#ifndef CUDPP_SOBOL_CALLS_H
#define CUDPP_SOBOL_CALLS_H

#include "cudpp/rand_plan.h"

/* The points of n values. Swaps the recipe for one that rises with the coordinate, or fails. */
cudpp_status cudpp_sobol_span(const cudpp_call *call, uint64_t n, cudpp_recipe *recipe,
                              cudpp_span *span);

/* With n = 0 it only prepares. */
cudpp_status cudpp_sobol_fill(cudpp_call *call, const cudpp_fill *fill, cudpp_span span);

cudpp_status cudpp_check_sobol_shape(uint32_t dimensions, uint32_t layout);

#endif
