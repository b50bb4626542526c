/* What the library needs from CUDA besides launches. gpu_absent.c stands in when CUDA is off. */
#ifndef CUDPP_KERNEL_GPU_H
#define CUDPP_KERNEL_GPU_H

#include "kernel/target.h"

CUDPP_BEGIN_C

/* A launch function for a dispatch table, or NULL in a build without CUDA. */
#if CUDPP_WITH_CUDA
#define CUDPP_GPU_ONLY(function) function
#else
#define CUDPP_GPU_ONLY(function) NULL
#endif

/* Translates a cudaError_t, or a CUresult: the two number their errors alike. */
cudpp_status cudpp_gpu_status(int error);

/* Describes the current context, starting the primary one if there is none. */
cudpp_status cudpp_gpu_open(cudpp_device *device);

/* Makes the device's context current until cudpp_gpu_leave. The calls below need that. */
cudpp_status cudpp_gpu_enter(const cudpp_device *device, bool *switched);
void cudpp_gpu_leave(bool switched);

/* Fails unless kernels can reach all these bytes. The cause reads on from the array's name. */
cudpp_status cudpp_gpu_check_array(const cudpp_target *target, const void *array, size_t bytes);

CUDPP_END_C

#endif
