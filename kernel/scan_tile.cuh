// A scan's tile: which elements a thread block has, and how they get to and from its threads.
//
// A thread works on a few consecutive runs. Short rows are padded to a power of two and share a
// tile; long rows take several tiles. A tile waits in shared memory, so memory is read and written
// in order, and much of it can be in flight.
#ifndef CUDPP_KERNEL_SCAN_TILE_CUH
#define CUDPP_KERNEL_SCAN_TILE_CUH

#include <cuda_pipeline_primitives.h>

#include "kernel/launch.cuh"
#include "kernel/primitives.h"

namespace cudpp {

constexpr int tile_warp_bits = 2, scan_warps = 1 << tile_warp_bits;
constexpr int scan_threads = scan_warps * warp_size;
constexpr int run_vectors = CUDPP_RUN_BYTES / sizeof(uint4);

// A thread has 2^bits runs. Of narrow elements that is so many that a short scan gives it one.
constexpr int usual_thread_run_bits = 2, narrow_bytes = 2;

struct ScanShape {
    uint32_t tiles_a_row, tiles;
    int run_bits;                 // a row has 2^run_bits of a tile's runs
    bool in_vectors, out_vectors; // every run starts on a 16-byte boundary
    int peeled;                   // a reduction also takes so many elements before its input
};

template <class T>
union Run {
    static constexpr int length = CUDPP_RUN_BYTES / sizeof(T);
    uint4 vectors[run_vectors];
    T elements[length];
};

// A tile's elements are numbered in the scan's direction, padding included. Going backward, each
// 16-byte vector is staged as memory has it, which is reversed.
template <class T, int ThreadRunBits = usual_thread_run_bits>
class Tile {
public:
    static constexpr int run_length = Run<T>::length, per_vector = sizeof(uint4) / sizeof(T);
    static constexpr int thread_run_bits = ThreadRunBits,
                         tile_run_bits = thread_run_bits + warp_bits + tile_warp_bits;
    static constexpr int thread_runs = 1 << thread_run_bits, per_thread = thread_runs * run_length,
                         thread_vectors = thread_runs * run_vectors;

    __device__ Tile(const cudpp_scan &scan, const ScanShape &shape, uint4 *shared)
        : job(scan), staging(shared)
    {
        row_length = run_length << shape.run_bits;
        row_shift = __ffs(row_length) - 1;
        const uint32_t group = shape.tiles_a_row == 1 ? blockIdx.x
                               : job.rows == 1        ? 0
                                                      : blockIdx.x / shape.tiles_a_row;
        in_row = blockIdx.x - group * shape.tiles_a_row;
        row = size_t(group) << (tile_run_bits - shape.run_bits);
        column = size_t(in_row) * (scan_threads * per_thread);
        rows = uint32_t(min(job.rows - row, size_t(1) << (tile_run_bits - shape.run_bits)));
        columns = uint32_t(min(job.n - column, size_t(row_length)));
    }

    __device__ uint32_t row_of(uint32_t element) const { return element >> row_shift; }
    __device__ uint32_t column_of(uint32_t element) const { return element & (row_length - 1); }
    __device__ bool is_real(uint32_t element) const
    {
        return row_of(element) < rows && column_of(element) < columns;
    }

    // The first element of this thread's run r.
    static __device__ uint32_t start_of(int r) { return threadIdx.x * per_thread + r * run_length; }

    // An element's index in an array with this row pitch.
    __device__ size_t index_of(uint32_t element, size_t pitch) const
    {
        const size_t along = column + column_of(element);
        return (row + row_of(element)) * pitch + (job.backward ? job.n - 1 - along : along);
    }

    // Starts staging the warp's elements. Padding follows a row's elements, so it may hold
    // anything.
    __device__ void load(const T *in, bool vectors) const
    {
        walk(in, vectors, [](auto *staged, auto *memory) {
            if constexpr (sizeof *staged >= 4)
                __pipeline_memcpy_async(staged, memory, sizeof *staged);
            else
                *staged = *memory;
        });
    }

    __device__ void await_loads() const
    {
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncwarp();
    }

    __device__ void store(T *out, bool vectors) const
    {
        __syncwarp();
        walk(out, vectors, [](auto *staged, auto *memory) { *memory = *staged; });
    }

    __device__ Run<T> read_run(int r) const
    {
        Run<T> run;
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            run.vectors[k] = slot(start_of(r) / per_vector + k);
        return oriented(run);
    }

    __device__ void write_run(int r, const Run<T> &run) const
    {
        const Run<T> staged = oriented(run);
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            slot(start_of(r) / per_vector + k) = staged.vectors[k];
    }

    // The same for a run whose elements are in the order of their addresses.
    __device__ void write_ascending(int r, const Run<T> &run) const
    {
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            slot(start_of(r) / per_vector + (job.backward ? run_vectors - 1 - k : k)) =
                run.vectors[k];
    }

    __device__ T &staged(uint32_t element) const
    {
        return reinterpret_cast<T *>(&slot(
            element / per_vector))[element % per_vector ^ (job.backward ? per_vector - 1 : 0)];
    }

    // Stages the segment heads of the warp's elements, a bit each. A flag marks its segment's
    // lowest index, so going backward it is the element below that starts the next segment.
    __device__ void load_heads(uint32_t *heads) const
    {
        constexpr int batch = 16;
        const uint32_t skip_first = job.backward && column == 0;
        const unsigned *const origin = job.flags + index_of(0, 0) + job.backward;
#pragma unroll 1
        for (int first = 0; first < per_thread; first += batch) {
            unsigned flags[batch];
#pragma unroll
            for (int k = 0; k < batch; k++) {
                const uint32_t element = strided(first + k, per_thread);
                flags[k] =
                    element >= skip_first && element < columns ? origin[signed_step(element)] : 0;
            }
#pragma unroll
            for (int k = 0; k < batch; k++)
                heads[strided(first + k, per_thread) / warp_size] =
                    __ballot_sync(whole_warp, flags[k] != 0);
        }
    }

    static __device__ uint64_t heads_of_run(const uint32_t *heads, int r)
    {
        return reinterpret_cast<const Unsigned<run_length / 8> *>(heads)[start_of(r) / run_length];
    }

    const cudpp_scan &job;
    size_t row, column;     // of the first element
    uint32_t in_row;        // which of its row's tiles this is
    uint32_t rows, columns; // that are real

private:
    // The k-th item that this lane moves, when each thread of the warp has `each`.
    static __device__ uint32_t strided(int k, int each)
    {
        return (threadIdx.x / warp_size * each + k) * warp_size + threadIdx.x % warp_size;
    }

    // Shuffled so that neither a warp's consecutive vectors nor its threads conflict on banks.
    __device__ uint4 &slot(uint32_t vector) const
    {
        return staging[vector ^ (vector / max(thread_vectors, 8) & 7)];
    }

    __device__ int signed_step(uint32_t columns_on) const
    {
        return job.backward ? -int(columns_on) : int(columns_on);
    }

    // Calls move(staged, memory) for each of the warp's real vectors, or else elements.
    template <class Element, class Move>
    __device__ void walk(Element *array, bool vectors, Move move) const
    {
        using Vector = std::conditional_t<std::is_const_v<Element>, const uint4, uint4>;
        Element *const origin = array + index_of(0, job.pitch);
        const auto at = [&](uint32_t element) {
            return origin + row_of(element) * job.pitch + signed_step(column_of(element));
        };
        const int to_lowest = job.backward ? 1 - per_vector : 0;
        if (vectors && columns == scan_threads * per_thread) {
            Vector *const first = reinterpret_cast<Vector *>(origin + to_lowest) +
                                  signed_step(strided(0, thread_vectors));
#pragma unroll
            for (int k = 0; k < thread_vectors; k++)
                move(&slot(strided(k, thread_vectors)), first + k * signed_step(warp_size));
        } else if (row_length >= warp_size * per_thread || rows == 1) {
            walk_span(origin, move);
        } else if (vectors && columns % per_vector == 0) {
#pragma unroll 4
            for (int k = 0; k < thread_vectors; k++) {
                const uint32_t vector = strided(k, thread_vectors);
                if (is_real(vector * per_vector))
                    move(&slot(vector),
                         reinterpret_cast<Vector *>(at(vector * per_vector) + to_lowest));
            }
        } else {
            // Each warp walks its real elements without the padding.
            const uint32_t start = strided(0, per_thread) - threadIdx.x % warp_size;
            const uint32_t span = row_length, width = columns;
            const uint32_t height =
                min(max(int(rows - row_of(start)), 0), int(warp_size * per_thread / span));
            const uint32_t reciprocal = width > 0 ? (1u << 27) / width + 1 : 0;
#pragma unroll 8
            for (uint32_t i = threadIdx.x % warp_size; i < width * height; i += warp_size) {
                const uint32_t down = __umulhi(i << 5, reciprocal),
                               element = start + i + down * (span - width);
                move(&staged(element), at(element));
            }
        }
    }

    // The 16 bytes that start so far into two vectors.
    static __device__ uint4 straddle(uint4 low, uint4 high, uint32_t bytes)
    {
        uint32_t w[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
        shift_words<5>(w, bytes / 4);
#pragma unroll
        for (int k = 0; k < 4 && sizeof(T) < 4; k++)
            w[k] = __funnelshift_r(w[k], w[k + 1], 8 * bytes);
        return make_uint4(w[0], w[1], w[2], w[3]);
    }

    // For a warp whose elements are one span of memory, at any alignment. Vectors are shifted in
    // registers, and the few elements at each end are moved singly. Here, all counts ascend in
    // memory.
    template <class Element, class Move>
    __device__ void walk_span(Element *origin, Move move) const
    {
        constexpr int length = warp_size * per_thread, count = length / per_vector;
        constexpr bool loads = std::is_const_v<Element>;
        const int lane = int(threadIdx.x % warp_size);
        const uint32_t start = strided(0, per_thread) - lane;
        const int real =
            row_of(start) < rows ? min(max(int(columns - column_of(start)), 0), length) : 0;
        const int low = job.backward ? length - real : 0, high = low + real;
        Element *const span = origin + row_of(start) * job.pitch +
                              signed_step(column_of(start) + (job.backward ? length - 1 : 0));
        const auto staged_vector = [&](int j) -> uint4 & {
            return slot(start / per_vector + (job.backward ? count - 1 - j : j));
        };
        if (loads && sizeof(T) >= 4) { // these can be copied asynchronously
            Element *from = span + (job.backward ? length - 1 : 0) + signed_step(lane);
#pragma unroll 16
            for (int i = lane; i < real; i += warp_size, from += signed_step(warp_size))
                move(&staged(start + i), from);
            return;
        }
        // Memory's vectors start `skew` elements after the staged ones, or before them for loads.
        const int skew =
            int((loads ? uintptr_t(span) : -uintptr_t(span)) % sizeof(uint4) / sizeof(T));
        const int first = (low + per_vector - 1) / per_vector + (loads && skew > 0);
        const int end = max(high / per_vector - (skew > 0), first), moved = loads ? 0 : skew;
        // A store of part of a sector is slow, so the warp's stores start at a line.
        const int early = loads ? 0 : int((uintptr_t(span + skew) / sizeof(uint4) + first) % 8);
        constexpr int unrolled = loads ? 8 : 4;
#pragma unroll unrolled
        for (int j = first + lane - early; j < end; j += warp_size) {
            if constexpr (loads) {
                const uint4 *from = reinterpret_cast<const uint4 *>(span - skew) + j;
                staged_vector(j) = straddle(from[0], from[skew > 0], skew * sizeof(T));
            } else if (j >= first) {
                reinterpret_cast<uint4 *>(span + skew)[j] =
                    straddle(staged_vector(j), staged_vector(j + (skew > 0)), skew * sizeof(T));
            }
        }
        const int before = min(first * per_vector + moved, high) - low,
                  after = max(high - end * per_vector - moved, 0);
        for (int k = lane; k < before + after; k += warp_size) {
            const int i = k < before ? low + k : high - 1 - (k - before);
            move(&staged(start + (job.backward ? length - 1 - i : i)), span + i);
        }
    }

    __device__ Run<T> oriented(Run<T> run) const
    {
        if (job.backward) {
            const Run<T> forward = run;
#pragma unroll
            for (int i = 0; i < run_length; i++)
                run.elements[i] = forward.elements[i ^ (per_vector - 1)];
        }
        return run;
    }

    uint4 *staging;
    uint32_t row_length, row_shift;
};

} // namespace cudpp

#endif
