/* What the library needs from CUDA besides launches. */
#ifndef CUDPP_KERNEL_GPU_H
#define CUDPP_KERNEL_GPU_H

#include "kernel/target.h"

CUDPP_BEGIN_C

/* Translates a cudaError_t, or a CUresult: the two number their errors alike. */
CUDPP_GPU_API cudpp_status cudpp_gpu_status(int error);

/* Describes the current context, starting the primary one if there is none. */
CUDPP_GPU_API cudpp_status cudpp_gpu_open(cudpp_device *device);

/* Makes the device's context current for the calls below. If that *switched contexts,
 * cudpp_gpu_leave switches back. */
CUDPP_GPU_API cudpp_status cudpp_gpu_enter(const cudpp_device *device, bool *switched);
CUDPP_GPU_API void cudpp_gpu_leave(void);

/* Fails unless kernels can reach the array, with a cause that reads on from the array's name.
 * Lowers *bytes if they run past its allocation. */
CUDPP_GPU_API cudpp_status cudpp_gpu_check_array(const cudpp_target *target, const void *array,
                                                 size_t *bytes);

/* Loads every kernel that was compiled together with this one. */
CUDPP_GPU_API cudpp_status cudpp_gpu_load_module(const void *kernel);

/* Runs a call that CUDA would otherwise refuse, spoiling the capture, while anyone captures. */
#define CUDPP_RELAXED(error, call)                                      \
    do {                                                                \
        enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed; \
        (void)cudaThreadExchangeStreamCaptureMode(&mode);               \
        (error) = (call);                                               \
        (void)cudaThreadExchangeStreamCaptureMode(&mode);               \
    } while (0)

CUDPP_END_C

#endif
