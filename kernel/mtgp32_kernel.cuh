// MTGP32's fill kernel. A thread block has a strand, whose words go round a ring of four runs.
#ifndef CUDPP_KERNEL_MTGP32_KERNEL_CUH
#define CUDPP_KERNEL_MTGP32_KERNEL_CUH

#include "kernel/strands_traits.cuh"

namespace cudpp {

template <class S>
__global__ void __launch_bounds__(CUDPP_MTGP32_RUN)
    mtgp32_kernel(const __grid_constant__ cudpp_strands_fill job,
                  const __grid_constant__ TableInput<S> input)
{
    constexpr uint32_t run = CUDPP_MTGP32_RUN, window = CUDPP_MTGP32_WINDOW, runs = 4;
    constexpr uint32_t ring_words = runs * run;
    __shared__ uint32_t ring[ring_words], twists[16], tempers[16];
    const uint32_t own = threadIdx.x;
    const cudpp_mtgp32_set &set =
        static_cast<const cudpp_mtgp32_set *>(job.strands.tables)[blockIdx.x];
    const uint32_t far = set.far, left = set.left, right = set.right;
    if (own < 16) {
        twists[own] = cudpp_mtgp32_times(set.twist, own);
        tempers[own] = cudpp_mtgp32_times(set.temper, own);
    }
    cudpp_place place;
    const void *table = nullptr;
    if (!open_strands<S, run>(job, input, place, table))
        return;
    leave_tag(job.strands, place, job.fill.n);
    uint32_t *const state = static_cast<cudpp_mtgp32_state *>(job.strands.states)[blockIdx.x].words;
    for (uint32_t i = own; i < window; i += run)
        ring[i] = state[i];
    __syncthreads();

    // The last row is the one that holds the fill's end. It is made, but the window stays there.
    const uint32_t width = gridDim.x * run, lead = uint32_t(place.offset % width);
    const uint64_t last = (lead + job.fill.n) / width;
    uint64_t index = uint64_t(blockIdx.x * run + own) - lead;
    ItemWriter<S> writer(job.fill, table, static_cast<typename S::Value *>(job.fill.out) + index,
                         width);
    for (uint64_t row = 0;; row += runs) {
        const uint32_t count = uint32_t(min(last - row + 1, uint64_t(runs) + 1));
        uint32_t words[runs] = {};
        writer.make_room(runs);
#pragma unroll
        for (uint32_t k = 0; k < runs; k++) {
            if (k >= count)
                break;
            const auto at = [&](uint32_t by) -> uint32_t & {
                return ring[(k * run + own + by) % ring_words];
            };
            const uint32_t mixed = cudpp_mtgp32_mix(left, right, at(0), at(1), at(far));
            const uint32_t made = at(window) = mixed ^ twists[mixed % 16];
            words[k] = made ^ tempers[cudpp_mtgp32_digest(at(far - 1)) % 16];
            __syncthreads();
        }
        if (index < job.fill.n && index + (runs - 1) * width < job.fill.n) {
            writer.write(words);
            index += runs * width;
        } else {
#pragma unroll 1
            for (uint32_t k = 0; k < runs; k++, index += width) {
                if (index < job.fill.n)
                    writer.write({words[0]});
                else
                    writer.pass(1);
#pragma unroll
                for (uint32_t later = 1; later < runs; later++)
                    words[later - 1] = words[later];
            }
        }
        if (count <= runs)
            break;
    }
    writer.finish();
    for (uint32_t i = own; last > 0 && i < window; i += run)
        state[i] = ring[(uint32_t(last) * run + i) % ring_words];
}

template <class S>
cudpp_status launch_mtgp32(const cudpp_target *target, const cudpp_strands_fill *job)
{
    return launch(*target, mtgp32_kernel<S>, job->strands.weave.strands, CUDPP_MTGP32_RUN, *job,
                  table_input_of<S>(job->fill.recipe));
}

} // namespace cudpp

#endif
