/* The handle behind cudppDiscrete. It is a kind of plan, whose scratch is the table. */
#ifndef CUDPP_DISCRETE_TABLE_H
#define CUDPP_DISCRETE_TABLE_H

#include "cudpp/plan.h"

/* It is no CUDPPAlgorithm that users can name. */
#define CUDPP_DISCRETE_ALGORITHM ((CUDPPAlgorithm)(CUDPP_RAND_PHILOX - 1))

typedef struct cudpp_discrete_table {
    cudpp_plan plan;
    size_t n;
} cudpp_discrete_table;

/* Gives a reference, for cudpp_release. */
cudpp_status cudpp_acquire_table(CUDPPHandle handle, cudpp_discrete_table **table);

#endif
