// Permutations as indices, and shuffles as plain gathers.
#include <algorithm>

#include "kernel/permutation.cuh"

namespace cudpp {
namespace {

constexpr int threads = 256, at_once = 4;

// Each group of 2^lane_bits lanes takes an entry. For a shuffle, they copy its element's units, and
// a long element is cut into `pieces` for as many blocks.
struct GatherShape {
    uint32_t steps, lane_bits, pieces;
    size_t units;
};

// Moves one unit of each of the elements that go to `first`, and on at intervals of `apart`.
template <class Unit>
__device__ void gather(const cudpp_composed &job, const uint64_t (&entries)[at_once], size_t first,
                       uint32_t apart, size_t units, const Unit *in, Unit *out)
{
    Unit moved[at_once];
#pragma unroll
    for (int k = 0; k < at_once; k++)
        moved[k] = in[entries[k] * units];
#pragma unroll
    for (int k = 0; k < at_once; k++)
        if (first + k * apart < job.fill.n)
            out[(first + k * apart) * units] = moved[k];
}

template <class Unit, bool Gathers>
__global__ void __launch_bounds__(threads)
    permutation_kernel(const __grid_constant__ cudpp_composed job, const GatherShape shape)
{
    __shared__ Permutation permutation;
    admit_later_kernels();
    if (!permutation.open(job))
        return;
    await_earlier_kernels();
    Unit *const out = static_cast<Unit *>(job.fill.out);
    const Unit *const in = static_cast<const Unit *>(job.as.permutation.in);
    const uint32_t lane_bits = Gathers ? shape.lane_bits : 0, pieces = Gathers ? shape.pieces : 1;
    const uint32_t groups = threads >> lane_bits, lanes = 1 << lane_bits;
    size_t first =
        size_t(blockIdx.x / pieces) * shape.steps * at_once * groups + (threadIdx.x >> lane_bits);
    for (uint32_t step = 0; step < shape.steps && first < job.fill.n;
         step++, first += at_once * groups) {
        uint64_t entries[at_once];
#pragma unroll
        for (int k = 0; k < at_once; k++)
            entries[k] = job.as.permutation.first + first + k * groups;
        permutation.map(entries);
        if constexpr (Gathers) {
            for (size_t u = blockIdx.x % pieces * lanes + threadIdx.x % lanes; u < shape.units;
                 u += pieces * lanes) {
                gather(job, entries, first, groups, shape.units, in + u, out + u);
            }
        } else {
#pragma unroll
            for (int k = 0; k < at_once; k++)
                if (first + k * groups < job.fill.n)
                    out[first + k * groups] = Unit(entries[k]);
        }
    }
}

template <class Unit, bool Gathers>
cudpp_status launch_permutation(const cudpp_target &target, const cudpp_composed &job)
{
    GatherShape shape = {1, 0, 1, job.as.permutation.size / sizeof(Unit)};
    while (shape.lane_bits < warp_bits && shape.units > size_t(2) << shape.lane_bits)
        shape.lane_bits++;
    shape.pieces = uint32_t(std::min<size_t>(ceil_div<size_t>(shape.units, 1024), 1 << 16));
    const size_t strides = ceil_div<size_t>(job.fill.n, (threads >> shape.lane_bits) * at_once);
    shape.steps =
        uint32_t(std::clamp<size_t>(strides / (8 * target.device->multiprocessors), 1, 16));
    return launch(target, permutation_kernel<Unit, Gathers>,
                  ceil_div<size_t>(strides, shape.steps) * shape.pieces, threads, job, shape);
}

} // namespace
} // namespace cudpp

using namespace cudpp;

cudpp_status cudpp_gpu_permutation_needs(const cudpp_composed *job, cudpp_composed_memory *sizes)
{
    sizes->bulk.bytes = job->as.permutation.in ? binned_shuffle_bytes(*job) : 0;
    return cudpp_ok();
}

cudpp_status cudpp_gpu_permutation(const cudpp_target *target, const cudpp_composed *job,
                                   cudpp_composed_memory memory)
{
    const size_t size = job->as.permutation.size;
    if (!job->as.permutation.in)
        return with_size(int(size), [&](auto bytes) {
            return launch_permutation<Unsigned<bytes>, false>(*target, *job);
        });
    if (const size_t needs = binned_shuffle_bytes(*job); needs > 0 && needs <= memory.bulk.bytes)
        return binned_shuffle(*target, *job, memory.bulk.memory);
    // The widest unit that the size and both arrays allow.
    const uintptr_t all =
        size | uintptr_t(job->fill.out) | uintptr_t(job->as.permutation.in) | sizeof(uint4);
    const int unit = int(all & -all);
    if (unit == sizeof(uint4))
        return launch_permutation<uint4, true>(*target, *job);
    return with_size(
        unit, [&](auto bytes) { return launch_permutation<Unsigned<bytes>, true>(*target, *job); });
}
