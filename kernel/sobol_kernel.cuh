// The fill kernel for Sobol points. A thread has one dimension, and takes points 2^stride_bits
// apart, which costs one exclusive or each. Groups of threads start at multiples of their span, so
// they all use the same direction vector at each step.
#ifndef CUDPP_KERNEL_SOBOL_KERNEL_CUH
#define CUDPP_KERNEL_SOBOL_KERNEL_CUH

#include <algorithm>

#include "kernel/rand_traits.cuh"
#include "kernel/sobol.h"

namespace cudpp {

constexpr int sobol_threads = 256;

struct SobolShape {
    uint32_t stride_bits, step_bits;
    uint32_t groups, quads_a_group; // a quad is four thread blocks
};

template <class S>
__device__ __noinline__ typename S::Value settled(const cudpp_params &params, const void *table,
                                                  uint64_t coordinate)
{
    const uint32_t words[2] = {uint32_t(coordinate), uint32_t(coordinate >> 32)};
    return S::settle(params, table, words, cudpp_place{});
}

template <class S>
__device__ typename S::Value value_of(const cudpp_params &params, const void *table,
                                      uint64_t coordinate, bool wanted)
{
    uint32_t words[2] = {uint32_t(coordinate), uint32_t(coordinate >> 32)};
    if constexpr (S::builds_guide)
        words[S::words - 1] = cudpp_spread_word(words[S::words - 1]);
    cudpp_mask unsettled = 0;
    const typename S::Value value = S::sample(params, table, words, &unsettled);
    if constexpr (CUDPP_SETTLES_SOBOL(S::id))
        if (unsettled && wanted)
            return settled<S>(params, table, coordinate);
    return value;
}

// `lead` is the thread's first point within its group.
struct Seat {
    uint32_t group, dimension, lead;
};

// Neighbouring blocks write neighbouring memory, and warps whole lines.
inline __device__ Seat seat_of(const cudpp_sobol &job, const SobolShape &shape, uint64_t offset,
                               size_t bytes)
{
    const uint32_t quad = blockIdx.x / 4, in_quad = blockIdx.x % 4 * sobol_threads + threadIdx.x;
    const auto *const out = static_cast<const char *>(job.fill.out);
    if (job.by_dimension) {
        const uint32_t member = quad / shape.groups * 4 * sobol_threads + in_quad,
                       dimension = member >> shape.stride_bits;
        const uint32_t turn = turn_to_line(out + (dimension * job.points - offset) * bytes, bytes);
        return {quad % shape.groups, dimension, (member + turn) & ((1u << shape.stride_bits) - 1)};
    }
    const uint32_t members = job.dimensions << shape.stride_bits;
    uint32_t member = quad % shape.quads_a_group * 4 * sobol_threads + in_quad;
    if (member < members && members >= 128) {
        member += turn_to_line(out - offset * job.dimensions * bytes, bytes);
        member -= member >= members ? members : 0;
    }
    return {quad / shape.quads_a_group, member % job.dimensions, member / job.dimensions};
}

template <class Coordinate>
struct Directions {
    const cudpp_sobol &job;
    uint32_t dimension;

    __device__ Coordinate operator()(uint32_t row) const
    {
        const uint32_t high = *cudpp_direction_word(job.directions, 0, row, dimension);
        if constexpr (sizeof(Coordinate) == 4)
            return high;
        else
            return cudpp_join(
                *cudpp_direction_word(job.directions, 1, row, dimension) & job.low_mask, high);
    }

    __device__ Coordinate of_point(uint64_t point) const
    {
        Coordinate x = (*this)(CUDPP_SOBOL_SHIFT) ^ (sizeof(Coordinate) == 4 ? 0 : job.low_fill);
        uint32_t row = 0;
        for (uint64_t digits = cudpp_gray(point); digits != 0; digits >>= 8, row += 8) {
#pragma unroll
            for (int k = 0; k < 8; k++)
                x ^= uint32_t(digits) >> k & 1 ? (*this)(row + k) : 0;
        }
        return x;
    }
};

template <class S>
__global__ void __launch_bounds__(sobol_threads)
    sobol_kernel(const __grid_constant__ cudpp_sobol job, const SobolShape shape,
                 const __grid_constant__ TableInput<S> table_input)
{
    using Coordinate = std::conditional_t<S::words == 1, uint32_t, uint64_t>;
    admit_later_kernels();
    // In the first dimension, a warp's points differ only in their top bits.
    const void *table = share_table<S, sobol_threads, true>(table_input);
    if constexpr (S::table_bytes > 0)
        __syncthreads();
    await_earlier_kernels();
    cudpp_place place;
    if (!find_place(job.fill, place))
        return;
    const uint32_t bits = shape.stride_bits;
    const auto [group, dimension, lead] =
        seat_of(job, shape, place.offset, sizeof(typename S::Value));
    const uint64_t point =
        (((place.offset >> (bits + shape.step_bits)) + group) << (bits + shape.step_bits)) + lead;
    int64_t along = int64_t(point - place.offset);
    if (dimension >= job.dimensions || lead >> bits != 0 || along >= int64_t(job.points))
        return;

    const Directions<Coordinate> direction{job, dimension};
    Coordinate x = direction.of_point(point);
    const Coordinate always = bits > 0 ? direction(bits - 1) : 0;
    const Coordinate odd = always ^ direction(bits), even = always ^ direction(bits + 1);
    const int64_t stride = int64_t(job.by_dimension ? 1 : job.dimensions) << bits;
    auto *out =
        static_cast<typename S::Value *>(job.fill.out) +
        (job.by_dimension ? dimension * job.points + along : along * job.dimensions + dimension);
    // The steps whose points were asked for.
    const uint32_t from = along < 0 ? uint32_t((-along - 1) >> bits) + 1 : 0;
    const uint32_t wanted =
        uint32_t(min(((int64_t(job.points) - along - 1) >> bits) + 1, int64_t(64))) - from;
    for (uint32_t step = 0; step < 1u << shape.step_bits; step += 4) {
        const Coordinate fourth = always ^ direction(bits + CUDPP_LOWEST_BIT(step + 4));
#pragma unroll
        for (uint32_t k = 0; k < 4; k++, out += stride) {
            const auto value =
                value_of<S>(job.fill.recipe.params, table, x, step + k - from < wanted);
            if (step + k - from < wanted)
                *out = value;
            x ^= k == 3 ? fourth : k == 1 ? even : odd;
        }
    }
}

template <class S>
cudpp_status launch_sobol(const cudpp_target &target, const cudpp_sobol &job)
{
    if (job.points == 0)
        return load(sobol_kernel<S>);
    SobolShape shape = {0, 2, 0, 0};
    const size_t side_by_side = job.by_dimension ? 1 : job.dimensions;
    while (side_by_side << shape.stride_bits < 1024 && size_t(4) << shape.stride_bits < job.points)
        shape.stride_bits++;
    // A stride of whole lines keeps every step aligned.
    while ((side_by_side << shape.stride_bits) % warp_size != 0 &&
           size_t(256) << shape.stride_bits < job.points)
        shape.stride_bits++;
    const size_t busy = size_t(target.device->multiprocessors) * 1024;
    while (shape.step_bits < (S::table_bytes > 0 ? 6 : 5) &&
           job.fill.n >> shape.step_bits > 2 * busy &&
           job.points >> (shape.stride_bits + shape.step_bits) >= 8)
        shape.step_bits++;
    shape.quads_a_group =
        ceil_div<uint32_t>(job.dimensions << shape.stride_bits, 4 * sobol_threads);
    shape.groups =
        uint32_t(ceil_div(job.points, size_t(1) << (shape.stride_bits + shape.step_bits)) + 1);
    return launch(target, sobol_kernel<S>, size_t(4) * shape.groups * shape.quads_a_group,
                  sobol_threads, job, shape, table_input_of<S>(job.fill.recipe));
}

} // namespace cudpp

#endif
