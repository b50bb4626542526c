/* Checks on the arrays that a call is given. An empty array may have any pointer. */
#ifndef CUDPP_ARRAYS_H
#define CUDPP_ARRAYS_H

#include "cudpp/plan.h"

typedef struct cudpp_array {
    const char *name;
    const void *start;
    size_t n, size; /* elements, and the bytes and alignment of each */
} cudpp_array;

/* Fails unless the plan can use all of it. */
cudpp_status cudpp_check_array(const cudpp_call *call, cudpp_array array);

/* For an array that may be shorter than n: cuts n to its allocation, where that is known. */
cudpp_status cudpp_check_array_start(const cudpp_call *call, cudpp_array *array);

bool cudpp_arrays_overlap(cudpp_array a, cudpp_array b);
cudpp_status cudpp_check_apart(cudpp_array a, cudpp_array b);

#endif
