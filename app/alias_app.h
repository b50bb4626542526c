#ifndef CUDPP_APP_ALIAS_APP_H
#define CUDPP_APP_ALIAS_APP_H

#include "app/scratch.h"

/* Builds the table of cta/discrete.h in `table`, for finite weights, none negative, of which
 * weights[largest] is the largest and is above 0. */
cudpp_status cudppAliasBuild(const cudpp_target *target, const double *weights, size_t n,
                             size_t largest, cudpp_scratch *table);

#endif
