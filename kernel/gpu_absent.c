/* The GPU side of a build without CUDA. No GPU library can be created, so nothing else is called;
 * app/ leaves the launches out through CUDPP_GPU_ONLY. */
#include "kernel/gpu.h"

static cudpp_status absent(void)
{
    return cudpp_failure(CUDPP_ERROR_NO_DEVICE,
                         "this build has no GPU support (CUDPP_CUDA=OFF); cudppCreateHost uses the "
                         "CPU");
}

cudpp_status cudpp_gpu_open(cudpp_device *device) { return absent(); }
cudpp_status cudpp_gpu_enter(const cudpp_device *device, bool *switched) { return absent(); }
void cudpp_gpu_leave(bool switched) {}
cudpp_status cudpp_gpu_check_array(const cudpp_target *target, const void *array, size_t bytes)
{
    return absent();
}
