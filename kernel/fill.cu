// Fills: Philox's kernels for the basic samplers, and the way to the rest.
#include "kernel/fill_kernel.cuh"

using namespace cudpp;

cudpp_status cudpp_gpu_fill(const cudpp_target *target, cudpp_generator generator,
                            const cudpp_fill *fill)
{
#define X(name, ...) launch_fill<philox, name>,
    static constexpr FillLauncher launchers[] = {CUDPP_BASIC_SAMPLERS(X)};
#undef X
    if (generator != cudpp_generator_philox)
        return fill_other(*target, generator, *fill);
    return fill->recipe.sampler < basic_samplers ? launchers[fill->recipe.sampler](*target, *fill)
                                                 : fill_further(*target, *fill);
}
