#include "kernel/cursor.h"
#include "kernel/launch.cuh"

namespace cudpp {
namespace {

__global__ void seek_kernel(cudpp_cursor *cursor, cudpp_place to, unsigned fields)
{
    admit_later_kernels();
    await_earlier_kernels();
    cudpp_seek(&cursor->place, to, fields);
    cursor->overflowed = 0;
}

// Atomic, so that even graphs launched side by side never get the same words.
__global__ void claim_kernel(cudpp_cursor *cursor, cudpp_span span, bool advance,
                             cudpp_place *claim)
{
    admit_later_kernels();
    await_earlier_kernels();
    cudpp_place place = cursor->place;
    auto *const shared = reinterpret_cast<unsigned long long *>(&cursor->place.offset);
    for (uint64_t offset = place.offset, end = 0;;) {
        if (!cudpp_span_at(span, offset, &place.offset, &end)) {
            place.algorithm = CUDPP_NO_CLAIM;
            cursor->overflowed = 1;
            break;
        }
        const uint64_t found = advance ? atomicCAS(shared, offset, end) : offset;
        if (found == offset)
            break;
        offset = found;
    }
    *claim = place;
}

} // namespace
} // namespace cudpp

cudpp_status cudpp_gpu_load_cursor_kernels()
{
    CUDPP_TRY(cudpp::load(cudpp::seek_kernel));
    return cudpp::load(cudpp::claim_kernel);
}

cudpp_status cudpp_gpu_seek(const cudpp_target *target, cudpp_cursor *cursor, cudpp_place to,
                            unsigned fields)
{
    return cudpp::launch(*target, cudpp::seek_kernel, 1, 1, cursor, to, fields);
}

cudpp_status cudpp_gpu_claim(const cudpp_target *target, cudpp_cursor *cursor, cudpp_span span,
                             bool advance, cudpp_place *claim)
{
    return cudpp::launch(*target, cudpp::claim_kernel, 1, 1, cursor, span, advance, claim);
}
