// Sorts in place: lays out the workspace for CUB, and copies back what it leaves there.
#include "kernel/launch.cuh"
#include "kernel/sort.cuh"
#include "kernel/sort_short.cuh"

namespace cudpp {
namespace {

size_t padded(size_t bytes) { return ceil_div<size_t>(bytes, 256) * 256; }
size_t key_bytes(const cudpp_sort &job) { return job.n * job.bytes; }
size_t value_bytes(const cudpp_sort &job) { return job.pairs ? job.n * sizeof(uint32_t) : 0; }

cudpp_status run(const cudpp_sort &job, SortBuffers &buffers, cudaStream_t stream)
{
    return cudpp_gpu_status(
        with_size(job.bytes, [&](auto size) { return sort_keys_of<size>(job, buffers, stream); }));
}

cudpp_status copy(void *to, const void *from, size_t bytes, cudaStream_t stream)
{
    return cudpp_gpu_status(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

} // namespace
} // namespace cudpp

using namespace cudpp;

cudpp_status cudpp_gpu_sort_needs(const cudpp_sort *job, size_t *bytes)
{
    *bytes = 0;
    if (job->n <= longest_short_sort)
        return cudpp_ok();
    SortBuffers buffers{};
    CUDPP_TRY(run(*job, buffers, nullptr));
    *bytes = padded(key_bytes(*job)) + padded(value_bytes(*job)) + buffers.scratch.bytes;
    return cudpp_ok();
}

cudpp_status cudpp_gpu_sort_prepare(const cudpp_sort *job)
{
    CUDPP_TRY(load(short_sort_for(*job)));
    return with_size(job->bytes, [](auto size) { return load_sorts_of<size>(); });
}

cudpp_status cudpp_gpu_sort(const cudpp_target *target, const cudpp_sort *job,
                            cudpp_workspace workspace)
{
    if (job->n <= longest_short_sort)
        return launch(*target, short_sort_for(*job), 1, short_sort_threads, *job);
    char *const keys = static_cast<char *>(workspace.memory), *const values =
                                                                  keys + padded(key_bytes(*job));
    char *const scratch = values + padded(value_bytes(*job));
    SortBuffers buffers = {keys,
                           reinterpret_cast<uint32_t *>(values),
                           {scratch, workspace.bytes - (scratch - keys)},
                           false};
    CUDPP_TRY(run(*job, buffers, target->stream));
    if (buffers.hold_result)
        CUDPP_TRY(copy(job->keys, keys, key_bytes(*job), target->stream));
    if (buffers.hold_result && job->pairs)
        CUDPP_TRY(copy(job->values, values, value_bytes(*job), target->stream));
    return cudpp_ok();
}
