// Scans and reductions of arrays.
#include "kernel/scan_kernel.cuh"

namespace cudpp {
namespace {

template <class T, int ThreadRunBits>
struct ArraySource {
    using Tile = cudpp::Tile<T, ThreadRunBits>;
    using Input = const void *;
    const T *in;
    const Tile &tile;
    __device__ ArraySource(Input array, const Tile &to)
        : in(static_cast<const T *>(array)), tile(to)
    {
    }
    __device__ void load(const ScanShape &shape) const { tile.load(in, shape.in_vectors); }
};

constexpr int least_thread_run_bits(int bytes)
{
    return bytes <= narrow_bytes ? 0 : usual_thread_run_bits;
}

// With no target, only loads the kernels.
template <int Kind, int Bytes, bool Segmented>
cudpp_status scan(const cudpp_target *target, const cudpp_scan &job, cudpp_workspace workspace)
{
    using F = Folding<Kind, Bytes, Segmented>;
    using Long = ArraySource<typename F::Element, usual_thread_run_bits>;
    using Short = ArraySource<typename F::Element, least_thread_run_bits(Bytes)>;
    if (!target) {
        CUDPP_TRY(load(scan_kernel<F, Short>));
        return load(scan_kernel<F, Long>);
    }
    const size_t to_sector = -uintptr_t(job.in) % peel_bytes / Bytes;
    const size_t peeled =
        job.last_only && Bytes <= narrow_bytes && job.n > to_sector ? to_sector : 0;
    cudpp_scan rest = job;
    rest.in = static_cast<const char *>(job.in) + peeled * Bytes;
    rest.n -= peeled;
    const bool is_short = job.n * job.rows * Bytes <= size_t(target->device->multiprocessors) << 16;
    return (is_short ? launch_scan<F, Short> : launch_scan<F, Long>)(*target, rest, workspace,
                                                                     rest.in, int(peeled));
}

struct Launchers {
    decltype(&scan<0, 1, false>) of[CUDPP_FOLD_KINDS][9][2] = {};
    constexpr Launchers()
    {
#define X(kind, bytes)                                                       \
    of[CUDPP_FOLD_##kind][bytes][0] = scan<CUDPP_FOLD_##kind, bytes, false>; \
    of[CUDPP_FOLD_##kind][bytes][1] = scan<CUDPP_FOLD_##kind, bytes, true>;
        CUDPP_FOLDS(X)
#undef X
    }
};
constexpr Launchers launchers;

} // namespace
} // namespace cudpp

cudpp_status cudpp_gpu_scan_needs(const cudpp_scan *job, size_t *bytes)
{
    using namespace cudpp;
    ScanShape shape{};
    CUDPP_TRY(shape_scan(*job, least_thread_run_bits(job->fold.bytes), &shape));
    *bytes = look_back_bytes(job->rows, shape.tiles_a_row);
    return cudpp_ok();
}

cudpp_status cudpp_gpu_scan_prepare(const cudpp_scan *job)
{
    for (const auto launcher : cudpp::launchers.of[job->fold.kind][job->fold.bytes])
        CUDPP_TRY(launcher(nullptr, *job, {}));
    return cudpp_ok();
}

cudpp_status cudpp_gpu_scan(const cudpp_target *target, const cudpp_scan *job,
                            cudpp_workspace workspace)
{
    return cudpp::launchers.of[job->fold.kind][job->fold.bytes][job->flags != nullptr](target, *job,
                                                                                       workspace);
}
