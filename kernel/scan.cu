// Scans and reductions of arrays.
#include "kernel/scan_kernel.cuh"

namespace cudpp {
namespace {

template <class T>
struct ArraySource {
    using Input = const void *;
    const T *in;
    const Tile<T> &tile;
    __device__ ArraySource(Input array, const Tile<T> &to)
        : in(static_cast<const T *>(array)), tile(to)
    {
    }
    __device__ void load(const ScanShape &shape) const { tile.load(in, shape.in_vectors); }
};

// With no target, only loads the kernel.
template <int Kind, int Bytes, bool Segmented>
cudpp_status scan(const cudpp_target *target, const cudpp_scan &job, cudpp_workspace workspace)
{
    using F = Folding<Kind, Bytes, Segmented>;
    using Source = ArraySource<typename F::Element>;
    if (!target)
        return load(scan_kernel<F, Source>);
    // Where nothing rounds, a reduction's runs can start at a vector.
    const size_t to_vector = -uintptr_t(job.in) % sizeof(uint4) / Bytes;
    const size_t peeled =
        job.last_only && !cudpp_fold_rounds(job.fold) && job.n > to_vector ? to_vector : 0;
    cudpp_scan rest = job;
    rest.in = static_cast<const char *>(job.in) + peeled * Bytes;
    rest.n -= peeled;
    return launch_scan<F, Source>(*target, rest, workspace, rest.in, int(peeled));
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
    CUDPP_TRY(shape_scan(*job, &shape));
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
