// Philox's fill kernels for the further samplers.
#include "kernel/fill_kernel.cuh"

cudpp_status cudpp::fill_further(const cudpp_target &target, const cudpp_fill &fill)
{
#define X(name, ...) launch_fill<philox, name>,
    static constexpr FillLauncher launchers[] = {CUDPP_FURTHER_SAMPLERS(X)};
#undef X
    return launchers[fill.recipe.sampler - basic_samplers](target, fill);
}
