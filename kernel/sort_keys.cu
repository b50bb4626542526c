// Sorts, by CUB. The build compiles this once for each CUDPP_KEY_BYTES, as each takes a while.
#include <cub/device/device_radix_sort.cuh>

#include "kernel/launch.cuh"
#include "kernel/sort.cuh"

#ifndef CUDPP_KEY_BYTES
#define CUDPP_KEY_BYTES 4
#endif

namespace cudpp {
namespace {

template <class Key>
cudaError_t sort_as(const cudpp_sort &job, SortBuffers &buffers, cudaStream_t stream)
{
    using Sort = cub::DeviceRadixSort;
    cub::DoubleBuffer<Key> keys(static_cast<Key *>(job.keys), static_cast<Key *>(buffers.keys));
    cub::DoubleBuffer<uint32_t> values(job.values, buffers.values);
    void *const scratch = buffers.scratch.memory;
    size_t &bytes = buffers.scratch.bytes;
    constexpr int bits = 8 * sizeof(Key);
    cudaError_t error;
    if (job.pairs && job.descending)
        error = Sort::SortPairsDescending(scratch, bytes, keys, values, job.n, 0, bits, stream);
    else if (job.pairs)
        error = Sort::SortPairs(scratch, bytes, keys, values, job.n, 0, bits, stream);
    else if (job.descending)
        error = Sort::SortKeysDescending(scratch, bytes, keys, job.n, 0, bits, stream);
    else
        error = Sort::SortKeys(scratch, bytes, keys, job.n, 0, bits, stream);
    buffers.hold_result = keys.selector != 0;
    return error;
}

} // namespace

template <>
cudaError_t sort_keys_of<CUDPP_KEY_BYTES>(const cudpp_sort &job, SortBuffers &buffers,
                                          cudaStream_t stream)
{
    using Key = Unsigned<CUDPP_KEY_BYTES>;
#if CUDPP_KEY_BYTES >= 4
    if (job.real)
        return sort_as<std::conditional_t<sizeof(Key) == 4, float, double>>(job, buffers, stream);
#endif
    return job.signed_integer ? sort_as<std::make_signed_t<Key>>(job, buffers, stream)
                              : sort_as<Key>(job, buffers, stream);
}

template <>
cudpp_status load_sorts_of<CUDPP_KEY_BYTES>()
{
    return load_this_file<CUDPP_KEY_BYTES>();
}

} // namespace cudpp
