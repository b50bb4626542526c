// Compaction: by CUB, except where its two launches would take longer than the work.
#include <cub/device/device_select.cuh>
#include <thrust/iterator/reverse_iterator.h>

#include "kernel/select_kernel.cuh"

namespace cudpp {
namespace {

template <class T>
struct FlaggedArray {
    using Input = cudpp_compact;
    static constexpr int words = 1, owners = 8;
    static constexpr bool holds_items = true;
    T items[owners];
    const cudpp_compact &job;

    __device__ explicit FlaggedArray(const Input &input) : job(input) {}
    __device__ bool open() const { return true; }
    __device__ size_t index_of(uint64_t item) const
    {
        return job.backward ? job.n - 1 - item : item;
    }

    __device__ Marks<1> marks(uint64_t first)
    {
        const uint32_t lane = threadIdx.x % warp_size;
        unsigned flags[owners];
#pragma unroll
        for (int k = 0; k < owners; k++) {
            const uint64_t item = first + k * warp_size + lane;
            flags[k] = item < job.n ? job.flags[index_of(item)] : 0;
            items[k] = item < job.n ? static_cast<const T *>(job.in)[index_of(item)] : 0;
        }
        Marks<1> own{};
#pragma unroll
        for (int k = 0; k < owners; k++) {
            const uint32_t votes = __ballot_sync(whole_warp, flags[k] != 0);
            own.word[0] = lane == k ? votes : own.word[0];
        }
        return own;
    }

    __device__ void emit(uint64_t, uint32_t owner, uint64_t place) const
    {
        static_cast<T *>(job.out)[place] = items[owner];
    }
};

constexpr size_t most_small = 3 << 20;

// The look-back table keeps its state between launches, so CUB's scratch comes after it.
size_t table_bytes(size_t n)
{
    return look_back_bytes(1,
                           uint32_t(select_tiles<FlaggedArray<uint8_t>>(std::min(n, most_small))));
}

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
    if (job->n > most_small)
        CUDPP_TRY(compact_large(*job, workspace, nullptr));
    *bytes = table_bytes(job->n) + workspace.bytes;
    return cudpp_ok();
}

cudpp_status cudpp_gpu_compact_prepare(const cudpp_compact *) { return load_this_file<0>(); }

cudpp_status cudpp_gpu_compact(const cudpp_target *target, const cudpp_compact *job,
                               cudpp_workspace workspace)
{
    const cudpp_workspace table = {workspace.memory,
                                   std::min(workspace.bytes, table_bytes(most_small))};
    if (job->n > most_small) {
        cudpp_workspace rest = {static_cast<char *>(workspace.memory) + table.bytes,
                                workspace.bytes - table.bytes};
        return compact_large(*job, rest, target->stream);
    }
    return with_size(job->bytes, [&](auto size) {
        using Source = FlaggedArray<Unsigned<size>>;
        return launch(*target, select_kernel<Source>, select_tiles<Source>(job->n), select_threads,
                      *job, table, job->count);
    });
}
