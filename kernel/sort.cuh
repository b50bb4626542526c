// What sort.cu needs from sort_keys.cu.
#ifndef CUDPP_KERNEL_SORT_CUH
#define CUDPP_KERNEL_SORT_CUH

#include "kernel/primitives.h"

namespace cudpp {

struct SortBuffers {
    void *keys; // the second copies
    uint32_t *values;
    cudpp_workspace scratch; // CUB's own; with no memory, a sort only sets its size
    bool hold_result;
};

#define CUDPP_DECLARE_SORTS(bytes)                                               \
    template <>                                                                  \
    cudaError_t sort_keys_of<bytes>(const cudpp_sort &job, SortBuffers &buffers, \
                                    cudaStream_t stream);                        \
    template <>                                                                  \
    cudpp_status load_sorts_of<bytes>()

template <int Bytes>
cudaError_t sort_keys_of(const cudpp_sort &job, SortBuffers &buffers, cudaStream_t stream);
template <int Bytes>
cudpp_status load_sorts_of();
CUDPP_DECLARE_SORTS(1);
CUDPP_DECLARE_SORTS(2);
CUDPP_DECLARE_SORTS(4);
CUDPP_DECLARE_SORTS(8);

} // namespace cudpp

#endif
