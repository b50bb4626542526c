// Compaction, by CUB.
#include <cub/block/block_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/reverse_iterator.h>

#include "kernel/launch.cuh"
#include "kernel/primitives.h"

namespace cudpp {
namespace {

constexpr int small_threads = 1024, small_items = 4;

// One launch, where CUB's device-wide compaction takes two.
template <class T>
__global__ void __launch_bounds__(small_threads) compact_small(const cudpp_compact job)
{
    using Scan = cub::BlockScan<uint32_t, small_threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage shared;
    admit_later_kernels();
    await_earlier_kernels();
    T items[small_items];
    uint32_t kept[small_items] = {}, places[small_items], count = 0;
    for (int k = 0; k < small_items; k++) {
        const size_t along = threadIdx.x * small_items + k,
                     i = job.backward ? job.n - 1 - along : along;
        if (along < job.n) {
            kept[k] = job.flags[i] != 0;
            items[k] = static_cast<const T *>(job.in)[i];
        }
    }
    Scan(shared).ExclusiveSum(kept, places, count);
    for (int k = 0; k < small_items; k++)
        if (kept[k])
            static_cast<T *>(job.out)[places[k]] = items[k];
    if (threadIdx.x == 0)
        *job.count = count;
}

bool is_small(const cudpp_compact &job) { return job.n <= small_threads * small_items; }

// With no memory, only sets the workspace's size.
cudpp_status compact_large(const cudpp_compact &job, cudpp_workspace &workspace,
                           cudaStream_t stream)
{
    return cudpp_gpu_status(with_size(job.bytes, [&](auto size) {
        using T = Unsigned<size>;
        const auto select = [&](auto in, auto flags) {
            return cub::DeviceSelect::Flagged(workspace.memory, workspace.bytes, in, flags,
                                              static_cast<T *>(job.out), job.count, int64_t(job.n),
                                              stream);
        };
        const T *const in = static_cast<const T *>(job.in);
        return job.backward ? select(thrust::make_reverse_iterator(in + job.n),
                                     thrust::make_reverse_iterator(job.flags + job.n))
                            : select(in, job.flags);
    }));
}

} // namespace
} // namespace cudpp

using namespace cudpp;

cudpp_status cudpp_gpu_compact_needs(const cudpp_compact *job, size_t *bytes)
{
    cudpp_workspace workspace{};
    if (!is_small(*job))
        CUDPP_TRY(compact_large(*job, workspace, nullptr));
    *bytes = workspace.bytes;
    return cudpp_ok();
}

cudpp_status cudpp_gpu_compact_prepare(const cudpp_compact *) { return load_this_file<0>(); }

cudpp_status cudpp_gpu_compact(const cudpp_target *target, const cudpp_compact *job,
                               cudpp_workspace workspace)
{
    if (!is_small(*job))
        return compact_large(*job, workspace, target->stream);
    return with_size(job->bytes, [&](auto size) {
        return launch(*target, compact_small<Unsigned<size>>, 1, small_threads, *job);
    });
}
