/* What all plans share, and the frame that every call on a plan runs in. */
#ifndef CUDPP_PLAN_H
#define CUDPP_PLAN_H

#include "app/scratch.h"
#include "cudpp/library.h"

/* The first member of each kind of plan. object.lock guards everything that can change. */
typedef struct cudpp_plan {
    cudpp_object object;
    cudpp_library *library; /* a reference */
    CUDPPAlgorithm algorithm;
    struct CUstream_st *stream;
    cudpp_scratch scratch;
    void (*clean_up)(struct cudpp_plan *plan); /* may be null; runs in the plan's context */
} cudpp_plan;

/* Allocates a zeroed plan of `size` bytes, for cudpp_handle_open. */
cudpp_status cudpp_plan_allocate(CUDPPHandle lib, CUDPPAlgorithm algorithm, size_t size,
                                 cudpp_plan **made);

typedef struct cudpp_call {
    cudpp_plan *plan;
    cudpp_target target;
    cudpp_object *held; /* a further reference, or null */
    bool locked, switched;
    bool few_values; /* too few to repay a table */
} cudpp_call;

/* Holds and locks a plan, and enters its CUDA context. Finish it even if this fails.
 */
cudpp_status cudpp_call_begin(cudpp_call *call, CUDPPHandle plan);

/* These go around the set-up of a new plan, in a call on it. The second is due even if the first
 * fails, and keeps the plan, under *handle, only if `status` is success. */
cudpp_status cudpp_plan_begin(cudpp_call *call, CUDPPHandle lib, CUDPPAlgorithm algorithm,
                              size_t size, CUDPPHandle *handle);
cudpp_status cudpp_plan_end(cudpp_call *call, cudpp_status status, CUDPPHandle *handle);

/* Lets other threads use the plan, for work that no longer reads it. */
void cudpp_call_unlock(cudpp_call *call);

/* Undoes cudpp_call_begin. */
void cudpp_call_finish(cudpp_call *call);

/* Finishes, and reports the status under the function's name. */
CUDPPResult cudpp_call_end(cudpp_call *call, const char *function, cudpp_status status);

#endif
