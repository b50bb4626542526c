// The indices whose Bernoulli trials succeed. The trials live only as bits in registers.
#include "kernel/composed.h"
#include "kernel/rand_traits.cuh"
#include "kernel/select_kernel.cuh"

namespace cudpp {
namespace {

// Items count words from the start of the first trial's block, so every thread starts on a block.
template <class G, int Words = 4>
struct Trials {
    using Input = cudpp_composed;
    static constexpr int words = Words;
    static constexpr int owners = warp_size;
    static constexpr bool holds_items = false;
    const cudpp_composed &job;
    cudpp_place place;

    __device__ explicit Trials(const Input &input) : job(input) {}
    __device__ bool open() { return find_place(job.fill, place); }

    __device__ uint32_t thirty_two(const G &generator, uint64_t item) const
    {
        const cudpp_params &params = job.fill.recipe.params;
        const uint64_t block = place.offset / 4 + item / 4;
        uint32_t marks = 0;
        bool one_by_one = uint32_t(block) > UINT32_MAX - 7;
#pragma unroll
        for (int b = 0; b < 8; b++) {
            const cudpp_block made = generator(uint32_t(block) + b, uint32_t(block >> 32));
#pragma unroll
            for (int k = 0; k < 4; k++) {
                cudpp_mask unsettled = 0;
                if (bernoulli8::sample(params, nullptr, made.word + k, &unsettled))
                    marks |= 1u << (4 * b + k);
                one_by_one |= unsettled != 0;
            }
        }
#pragma unroll 1
        for (uint32_t k = 0; one_by_one && k < 32; k++) {
            cudpp_place its = place;
            its.offset = 4 * block + k;
            marks = (marks & ~(1u << k)) |
                    uint32_t(value_at<G, bernoulli8>(generator, params, nullptr, its)) << k;
        }
        return marks;
    }

    __device__ Marks<words> marks(uint64_t first) const
    {
        const G generator(job.fill, place);
        const uint32_t lead = place.offset % 4;
        uint64_t item = first + threadIdx.x % warp_size * 32 * words;
        Marks<words> own{};
#pragma unroll 1
        for (int w = 0; w < words; w++, item += 32) {
            const int64_t left = int64_t(job.fill.n + lead - item);
            uint32_t made =
                thirty_two(generator, item) & (item == 0 ? UINT32_MAX << lead : UINT32_MAX);
            made &= left >= 32 ? UINT32_MAX : left > 0 ? (1u << left) - 1 : 0;
#pragma unroll
            for (int k = 0; k < words; k++)
                own.word[k] = k + 1 < words ? own.word[(k + 1) % words] : made;
        }
        return own;
    }

    __device__ void emit(uint64_t item, uint32_t, uint64_t at) const
    {
        const uint64_t index = item - place.offset % 4;
        void *const out = job.fill.out;
        if (at >= job.as.select.capacity)
            return;
        if (job.as.select.bytes == 4)
            static_cast<uint32_t *>(out)[at] = uint32_t(index);
        else if (job.as.select.bytes == 8)
            static_cast<uint64_t *>(out)[at] = index;
        else if (job.as.select.bytes == 2)
            static_cast<uint16_t *>(out)[at] = uint16_t(index);
        else
            static_cast<uint8_t *>(out)[at] = uint8_t(index);
    }
};

template <class Source>
cudpp_status launch_select(const cudpp_target &target, const cudpp_composed &job,
                           cudpp_workspace table)
{
    return launch(target, select_kernel<Source>, select_tiles<Source>(job.fill.n + 3),
                  select_threads, job, table, job.as.select.count);
}

// Short calls take small tiles, to spread over the GPU.
constexpr size_t short_n = 1 << 22;

} // namespace
} // namespace cudpp

using namespace cudpp;

cudpp_status cudpp_gpu_select_needs(const cudpp_composed *job, cudpp_composed_memory *sizes)
{
    const size_t tiles =
        std::max(select_tiles<Trials<philox, 1>>(std::min(job->fill.n, short_n) + 3),
                 select_tiles<Trials<philox>>(job->fill.n + 3));
    sizes->table.bytes = look_back_bytes(1, uint32_t(tiles));
    return cudpp_ok();
}

cudpp_status cudpp_gpu_select(const cudpp_target *target, const cudpp_composed *job,
                              cudpp_composed_memory memory)
{
    if (job->generator != cudpp_generator_philox)
        return launch_select<Trials<AnyGenerator>>(*target, *job, memory.table);
    return (job->fill.n < short_n ? launch_select<Trials<philox, 1>>
                                  : launch_select<Trials<philox>>)(*target, *job, memory.table);
}
