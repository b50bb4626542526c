// The fill kernel for column generators. An item is a few consecutive words of one strand, and the
// values made from them; the offset counts items, which the strands take in turn. A thread writes
// one column's items, down one segment of the rows, and leaps to that segment's start.
//
// An item's type is like Wordwise. With `holds_over`, the second of its two values goes to the
// strand's next item instead, in this call or a later one.
#ifndef CUDPP_KERNEL_COLUMNS_KERNEL_CUH
#define CUDPP_KERNEL_COLUMNS_KERNEL_CUH

#include <algorithm>

#include "kernel/strands_traits.cuh"

namespace cudpp {

constexpr int column_threads = 128;

struct ColumnsShape {
    uint32_t segment_bits;
    uint32_t turn;     // of the columns, so that warps write whole lines
    uint32_t segments; // if there are several, they read the states' copy
};

template <class G, int Words>
__device__ void next_words(cudpp_column &column, uint32_t (&words)[Words])
{
#pragma unroll
    for (uint32_t &word : words)
        word = G::next(column);
}

// Stores a whole, aligned item, or else those of its values that were asked for.
template <class T, int Values>
__device__ void store_item(T *at, const T (&made)[Values], bool whole, const cudpp_fill &fill)
{
    if (whole) {
        std::conditional_t<sizeof made == sizeof(uint4), uint4, Unsigned<sizeof made>> vector;
        memcpy(&vector, made, sizeof made);
        *reinterpret_cast<decltype(vector) *>(at) = vector;
        return;
    }
#pragma unroll
    for (int k = 0; k < Values; k++)
        if (size_t(at + k - static_cast<T *>(fill.out)) < fill.n)
            at[k] = made[k];
}

// These take a strand down its column: for items of several words, and that hold over.
template <class G, class I, bool Whole>
__device__ void write_groups(const cudpp_fill &fill, const void *table, cudpp_column &state,
                             typename I::Value *&out, uint32_t strands, uint32_t steps)
{
    constexpr int unrolled = !Whole ? 1 : I::words == 4 ? 2 : G::cycle;
#pragma unroll unrolled
    for (uint32_t step = 0; step < steps; step++, out += strands * I::values) {
        uint32_t words[I::words];
        typename I::Value made[I::values];
        next_words<G>(state, words);
        I::make(fill, table, words, out, made);
        store_item(out, made, Whole, fill);
    }
}

// `held` is the complement of a float's bits, or 0.
template <class G, class I>
__device__ uint32_t make_held(const cudpp_fill &fill, const void *table, cudpp_column &state,
                              uint32_t &held)
{
    float pair[2] = {cudpp_real32(~held), cudpp_real32(~0u)};
    if (held == 0) {
        uint32_t words[I::words];
        next_words<G>(state, words);
        I::pair(table, words, pair);
    }
    held = ~cudpp_bits32(pair[1]);
    return I::finish(fill.recipe.params, pair[0]);
}

// Where a call ends within an item, the rest of that is dropped.
template <class G, class I>
__global__ void __launch_bounds__(column_threads)
    columns_kernel(const __grid_constant__ cudpp_strands_fill job, const ColumnsShape shape,
                   const __grid_constant__ TableInput<I> input)
{
    using T = typename I::Value;
    constexpr int values = I::holds_over ? 1 : I::values;
    cudpp_place place;
    const void *table = nullptr;
    if (!open_strands<I, column_threads>(job, input, place, table))
        return;
    const uint32_t strands = G::strands(job.strands.weave), across = strands / column_threads;
    const uint64_t items = ceil_div<uint64_t>(job.fill.n, values);
    leave_tag(job.strands, place, items);

    const uint32_t segment = blockIdx.x / across;
    const uint32_t column =
        (blockIdx.x % across * column_threads + threadIdx.x + shape.turn) % strands;
    const uint32_t strand = (column + uint32_t(place.offset % strands)) % strands;
    const uint64_t rows = cudpp_rows_before(items, strands, column);
    uint64_t row = uint64_t(segment) << shape.segment_bits;
    if (row >= rows)
        return;

    auto *const states = static_cast<uint32_t *>(job.strands.states);
    const uint32_t *const from = states + (shape.segments > 1 ? CUDPP_KEPT_WORDS * strands : 0);
    cudpp_column state = cudpp_load_column(from, strands, strand);
    if (segment > 0) {
        const uint32_t word_bits = shape.segment_bits + I::words / 2 - I::holds_over;
        G::leap(state,
                static_cast<const cudpp_leaps *>(job.strands.tables)->steps[word_bits][segment]);
    }

    // A value that was held over comes first, and moves the segments down a row.
    uint32_t held = I::holds_over ? from[CUDPP_HELD_WORD * strands + strand] : 0;
    const uint64_t end = min(rows, row + (uint64_t(1) << shape.segment_bits) + (held != 0));
    if (segment > 0 && held != 0) {
        held = 0;
        if (++row == rows)
            return;
    }
    const uint32_t steps = uint32_t(end - row);
    T *out = static_cast<T *>(job.fill.out) + (row * strands + column) * values;
    if constexpr (I::holds_over) {
#pragma unroll 2
        for (uint32_t step = 0; step < steps; step++, out += strands)
            *out = make_held<G, I>(job.fill, table, state, held);
    } else if constexpr (I::words == 1) {
        // So many steps bring the state's words back to their registers.
        constexpr int batch = G::cycle * (1 + I::swaps);
        const auto next = [&](auto &words) { next_words<G>(state, words); };
        ItemWriter<I> writer(job.fill, table, out, strands);
        writer.template write_batches<batch>(steps / batch, next);
        if constexpr (I::swaps)
            writer.template write_batches<2>(steps % batch / 2, next);
        writer.template write_batches<1>(steps % (I::swaps ? 2 : batch), next);
        writer.finish();
    } else {
        const bool aligned = reinterpret_cast<uintptr_t>(out) % (sizeof(T) * values) == 0;
        const bool cut = (end - 1) * strands + column >= job.fill.n / values;
        const uint32_t whole = aligned ? steps - cut : 0;
        write_groups<G, I, true>(job.fill, table, state, out, strands, whole);
        write_groups<G, I, false>(job.fill, table, state, out, strands, steps - whole);
    }

    if (end < rows)
        return;
    cudpp_store_column(states, strands, strand, &state);
    if constexpr (I::holds_over)
        states[CUDPP_HELD_WORD * strands + strand] = held;
}

// Balances the time of all leaps against that of a segment, if the strands alone don't fill the
// GPU.
template <class G, class I>
uint32_t choose_segment_bits(uint32_t strands, uint64_t rows)
{
    const uint64_t leap = std::max(G::leap_rows >> (I::values > 1 ? 1 + I::words
                                                    : I::light    ? 0
                                                                  : 2),
                                   1);
    const bool one = rows <= 8 * leap + 8 || (strands > CUDPP_XORWOW_STRANDS && rows >> 31 == 0);
    const uint64_t most = one ? 1 : CUDPP_DIGITS / 2;
    uint32_t bits = 1;
    while (most << bits < rows || uint64_t(1) << 2 * bits < rows * leap)
        bits++;
    return bits;
}

template <class G, class I>
cudpp_status launch_columns(const cudpp_target *target, const cudpp_strands_fill *job)
{
    constexpr size_t values = I::holds_over ? 1 : I::values;
    constexpr size_t item_bytes = values * sizeof(typename I::Value);
    const size_t strands = job->strands.weave.strands;
    const size_t items = std::max<size_t>(ceil_div(job->fill.n, values), 1),
                 rows = ceil_div(items, strands);
    ColumnsShape shape{};
    shape.segment_bits = choose_segment_bits<G, I>(uint32_t(strands), rows);
    shape.segments = uint32_t(ceil_div(rows, size_t(1) << shape.segment_bits));
    shape.turn = rows > 1 ? turn_to_line(job->fill.out, item_bytes) : 0;
    if (job->fill.n == 0)
        CUDPP_TRY(cudpp_gpu_copy_states(target, &job->strands, 0));
    if (shape.segments > 1)
        CUDPP_TRY(cudpp_gpu_copy_states(target, &job->strands,
                                        CUDPP_KEPT_WORDS * strands * sizeof(uint32_t)));
    const size_t across = ceil_div<size_t>(std::min(items, strands), column_threads);
    return launch(*target, columns_kernel<G, I>, across * shape.segments, column_threads, *job,
                  shape, table_input_of<I>(job->fill.recipe));
}

} // namespace cudpp

#endif
