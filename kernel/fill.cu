// Shapes and launches fills, and instantiates a kernel for each generator and sampler.
#include <algorithm>

#include "kernel/fill_kernel.cuh"

namespace cudpp {
namespace {

// Work that memory bounds is fastest in short runs. Work that arithmetic bounds wants long ones,
// to spread each thread's set-up. The steps are then trimmed to load every multiprocessor alike.
template <class G, class S>
uint32_t choose_steps(const cudpp_device &device, size_t vectors)
{
    constexpr bool light = S::table_bytes == 0 && G::cost * blocks_per_vector<S> < 60;
    constexpr size_t longest = light ? 8 : most_steps<S>;
    const size_t threads =
        size_t(device.multiprocessors) * fill_blocks_per_multiprocessor * fill_threads;
    const size_t steps_in_all = std::max<size_t>(ceil_div(vectors, threads), 1);
    return uint32_t(ceil_div(steps_in_all, ceil_div(steps_in_all, longest)));
}

template <class G, class S>
cudpp_status launch_fill(const cudpp_target &target, const cudpp_fill &fill)
{
    if (fill.n == 0)
        return load(fill_kernel<G, S>);
    constexpr size_t line = 128;
    const size_t to_line = -reinterpret_cast<uintptr_t>(fill.out) % line;
    FillShape shape{};
    shape.head = uint32_t(std::min(fill.n, to_line / sizeof(typename S::Value)));
    shape.vectors = (fill.n - shape.head) / values_per_vector<S>;
    shape.tail = uint32_t((fill.n - shape.head) % values_per_vector<S>);
    shape.steps = choose_steps<G, S>(*target.device, shape.vectors);
    const size_t blocks = ceil_div(shape.vectors, size_t(fill_threads) * shape.steps);
    return launch(target, fill_kernel<G, S>, std::max<size_t>(blocks, 1), fill_threads, fill,
                  shape);
}

using Launcher = cudpp_status (*)(const cudpp_target &, const cudpp_fill &);

template <class G>
constexpr Launcher launchers_of[CUDPP_SAMPLER_COUNT] = {
#define X(name, ...) launch_fill<G, name>,
    CUDPP_SAMPLERS(X)
#undef X
};

constexpr const Launcher *launchers[CUDPP_GENERATOR_COUNT] = {
#define X(name, ...) launchers_of<name>,
    CUDPP_GENERATORS(X)
#undef X
};

} // namespace
} // namespace cudpp

cudpp_status cudpp_gpu_fill(const cudpp_target *target, cudpp_generator generator,
                            const cudpp_fill *fill)
{
    return cudpp::launchers[generator][fill->recipe.sampler](*target, *fill);
}
