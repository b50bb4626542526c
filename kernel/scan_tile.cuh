// A scan's tile: which elements a thread block has, and how they get to and from its threads.
//
// A thread works on one run. Short rows are padded to a power of two and share a tile; long rows
// take several tiles. Memory is read and written in order, through shared memory.
#ifndef CUDPP_KERNEL_SCAN_TILE_CUH
#define CUDPP_KERNEL_SCAN_TILE_CUH

#include "kernel/launch.cuh"
#include "kernel/primitives.h"

namespace cudpp {

#ifndef STB
#define STB 8
#endif
constexpr int scan_thread_bits = STB, scan_threads = 1 << scan_thread_bits;
constexpr int scan_warps = scan_threads / warp_size;
constexpr int run_vectors = CUDPP_RUN_BYTES / sizeof(uint4);

struct ScanShape {
    uint32_t tiles_a_row, tiles;
    uint32_t run_bits;            // a row has 2^run_bits of a tile's runs
    bool in_vectors, out_vectors; // every run starts on a 16-byte boundary
    size_t entries_a_row;         // in the look-back table
};

template <class T>
union Run {
    static constexpr int length = CUDPP_RUN_BYTES / sizeof(T);
    uint4 vectors[run_vectors];
    T elements[length];
};

template <class T>
class Tile {
public:
    static constexpr int run_length = Run<T>::length, per_vector = sizeof(uint4) / sizeof(T);

    __device__ Tile(const cudpp_scan &scan, const ScanShape &shape, uint32_t index, uint4 *shared)
        : job(scan), staging(shared), row_length(run_length << shape.run_bits)
    {
        row_shift = __ffs(row_length) - 1;
        const uint32_t group = shape.tiles_a_row == 1 ? index : index / shape.tiles_a_row;
        in_row = index - group * shape.tiles_a_row;
        row = size_t(group) << (scan_thread_bits - shape.run_bits);
        column = size_t(in_row) * (scan_threads * run_length);
        rows = uint32_t(min(job.rows - row, size_t(scan_threads)));
        columns = uint32_t(min(job.n - column, size_t(row_length)));
    }

    // A tile's elements are numbered in the scan's direction, padding included.
    __device__ uint32_t row_of(uint32_t element) const { return element >> row_shift; }
    __device__ uint32_t column_of(uint32_t element) const { return element & (row_length - 1); }
    __device__ uint32_t own_first() const { return threadIdx.x * run_length; }

    // How many real elements follow in this one's row, itself included. It may be negative.
    __device__ int room(uint32_t element) const
    {
        return row_of(element) < rows ? int(columns - column_of(element)) : 0;
    }

    // An element's index in an array with this row pitch.
    __device__ size_t index_of(uint32_t element, size_t pitch) const
    {
        const size_t along = column + column_of(element);
        return (row + row_of(element)) * pitch + (job.backward ? job.n - 1 - along : along);
    }

    // Stages the warp's elements, padded with `neutral`.
    __device__ void load(const T *in, bool vectors, T neutral) const
    {
        if (vectors && columns % per_vector == 0) {
            Vector loaded[run_vectors];
#pragma unroll
            for (int k = 0; k < run_vectors; k++) {
                const uint32_t element = strided(k, run_vectors) * per_vector;
#pragma unroll
                for (T &x : loaded[k].elements)
                    x = neutral;
                if (room(element) > 0)
                    loaded[k].whole = *vector_at<const uint4>(in, element);
            }
#pragma unroll
            for (int k = 0; k < run_vectors; k++)
                slot(strided(k, run_vectors)) = oriented(loaded[k]);
        } else {
            constexpr int batch = run_length < 16 ? run_length : 16;
#pragma unroll 1
            for (int first = 0; first < run_length; first += batch) {
                T loaded[batch];
#pragma unroll
                for (int k = 0; k < batch; k++) {
                    const uint32_t element = strided(first + k, run_length);
                    loaded[k] = room(element) > 0 ? in[index_of(element, job.pitch)] : neutral;
                }
#pragma unroll
                for (int k = 0; k < batch; k++)
                    staged(strided(first + k, run_length)) = loaded[k];
            }
        }
        __syncwarp();
    }

    __device__ Run<T> own_run() const
    {
        Run<T> run;
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            run.vectors[k] = slot(threadIdx.x * run_vectors + k);
        return run;
    }

    __device__ void stage(const Run<T> &run) const
    {
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            slot(threadIdx.x * run_vectors + k) = run.vectors[k];
        __syncwarp();
    }

    __device__ T &staged(uint32_t element) const
    {
        return reinterpret_cast<T *>(&slot(element / per_vector))[element % per_vector];
    }

    // Writes what the warp has staged.
    __device__ void store(T *out, bool vectors) const
    {
        if (vectors && columns % per_vector == 0) {
#pragma unroll
            for (int k = 0; k < run_vectors; k++) {
                const uint32_t vector = strided(k, run_vectors);
                if (room(vector * per_vector) > 0)
                    *vector_at<uint4>(out, vector * per_vector) = oriented({slot(vector)});
            }
        } else {
#pragma unroll 4
            for (int k = 0; k < run_length; k++) {
                const uint32_t element = strided(k, run_length);
                if (room(element) > 0)
                    out[index_of(element, job.pitch)] = staged(element);
            }
        }
    }

    // The segment heads in this thread's run. A flag marks its segment's lowest index, so going
    // backward it is the element below that starts the next segment.
    __device__ uint64_t load_heads() const
    {
        constexpr int batch = run_length < 16 ? run_length : 16;
        const uint32_t lane = threadIdx.x % warp_size, own = lane * run_length;
        const uint32_t skip_first = job.backward && column == 0;
        uint64_t heads = 0;
#pragma unroll 1
        for (int first = 0; first < run_length; first += batch) {
            unsigned flags[batch];
#pragma unroll
            for (int k = 0; k < batch; k++) {
                const uint32_t element = strided(first + k, run_length);
                flags[k] = element >= skip_first && element < columns
                               ? job.flags[index_of(element, 0) + job.backward]
                               : 0;
            }
#pragma unroll
            for (int k = 0; k < batch; k++) {
                const uint32_t votes = __ballot_sync(whole_warp, flags[k] != 0);
                const uint32_t word = first + k - own / warp_size;
                if (word < ceil_div(run_length, warp_size))
                    heads |= uint64_t(votes) << word * warp_size;
            }
        }
        return heads >> own % warp_size & UINT64_MAX >> (64 - run_length);
    }

    size_t row, column;     // of the first element
    uint32_t in_row;        // which of its row's tiles this is
    uint32_t rows, columns; // that are real

private:
    union Vector {
        uint4 whole;
        T elements[per_vector];
    };

    // The k-th item that this lane moves, when each thread of the warp has `each`.
    static __device__ uint32_t strided(int k, int each)
    {
        return (threadIdx.x / warp_size * each + k) * warp_size + threadIdx.x % warp_size;
    }

    // Shuffled so that neither a warp's consecutive vectors nor its runs conflict on banks.
    __device__ uint4 &slot(uint32_t vector) const { return staging[vector ^ (vector >> 3 & 3)]; }

    template <class V, class Element>
    __device__ V *vector_at(Element *array, uint32_t element) const
    {
        return reinterpret_cast<V *>(array + index_of(element, job.pitch) -
                                     (job.backward ? per_vector - 1 : 0));
    }

    __device__ uint4 oriented(Vector vector) const
    {
        Vector reversed;
#pragma unroll
        for (int i = 0; i < per_vector; i++)
            reversed.elements[i] = vector.elements[per_vector - 1 - i];
        return job.backward ? reversed.whole : vector.whole;
    }

    const cudpp_scan &job;
    uint4 *staging;
    uint32_t row_length, row_shift;
};

} // namespace cudpp

#endif
