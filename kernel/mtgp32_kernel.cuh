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
    const uint64_t first = uint64_t(blockIdx.x * run + own) - lead;
    ItemWriter<S> writer(job.fill, table, static_cast<typename S::Value *>(job.fill.out) + first,
                         width);
    const auto make_row = [&](uint32_t row) {
        const auto at = [&](uint32_t by) -> uint32_t & {
            return ring[(row * run + own + by) % ring_words];
        };
        const uint32_t mixed = cudpp_mtgp32_mix(left, right, at(0), at(1), at(far));
        const uint32_t made = at(window) = mixed ^ twists[mixed % 16];
        const uint32_t word = made ^ tempers[cudpp_mtgp32_digest(at(far - 1)) % 16];
        __syncthreads();
        return word;
    };
#pragma unroll 1
    for (uint64_t row = 0; row <= last; row++) {
        if (row == 1) { // whole turns of the ring, whose places are then constant
            const uint32_t turns = uint32_t((last - 1) / runs);
            writer.template write_batches<runs>(turns, [&](auto &words) {
#pragma unroll
                for (uint32_t k = 0; k < runs; k++)
                    words[k] = make_row(1 + k);
            });
            writer.make_room(runs);
            row += uint64_t(turns) * runs;
        }
        const uint32_t word = make_row(uint32_t(row));
        if (first + row * width < job.fill.n)
            writer.write({word});
        else
            writer.pass(1);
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
