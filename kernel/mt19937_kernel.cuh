// MT19937's fill kernel. A thread block has a group, and a thread one column of the rows. The
// generation in hand is read straight from the states. Later ones are made in shared memory.
#ifndef CUDPP_KERNEL_MT19937_KERNEL_CUH
#define CUDPP_KERNEL_MT19937_KERNEL_CUH

#include <stdio.h>
#include "kernel/strands_traits.cuh"

namespace cudpp {

struct Mt19937Sources {
    int of_row[CUDPP_MT19937_ROWS];
};

constexpr Mt19937Sources mt19937_sources()
{
    Mt19937Sources all{};
    for (int row = 1; row < CUDPP_MT19937_ROWS; row++)
        all.of_row[row] = CUDPP_MT19937_ROW_SOURCE(row);
    return all;
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is a constant
static __constant__ const Mt19937Sources sources = mt19937_sources();

// A strand's window in shared memory, as one of its eight threads sees it.
class Mt19937Window {
    static constexpr int length = CUDPP_MT19937_WINDOW, run = CUDPP_MT19937_RUN;
    uint32_t *words;
    int place, first_source;

public:
    // With this pitch, no access of a warp's four strands has a bank conflict.
    static constexpr int pitch = length + run;

    __device__ Mt19937Window(uint32_t *all, uint32_t seat)
        : words(all + seat / run * pitch), place(int(seat % run)),
          first_source(cudpp_mt19937_source(0, place))
    {
    }

    __device__ uint32_t &operator[](int row) const
    {
        return words[row == 0 ? first_source : sources.of_row[row] + 7 * place];
    }

    __device__ void twist() const
    {
        constexpr int batch = 13;
        const auto at = [&](int base) {
            return words[base + place - (base + place >= length ? length : 0)];
        };
        __builtin_assume(place >= 0 && place < run);
#pragma unroll
        for (int first = 0; first < length; first += batch * run) {
            uint32_t made[batch];
#pragma unroll
            for (int k = 0, i = first; k < batch; k++, i += run)
                made[k] = cudpp_mt19937_twist(nullptr, at(i), at(i + 1), at(i + CUDPP_MT19937_FAR));
            __syncwarp();
#pragma unroll
            for (int k = 0; k < batch; k++)
                words[first + k * run + place] = made[k];
            __syncwarp();
        }
    }
};

// The thread blocks that read one another's windows: a cluster, where the GPU has those.
struct Neighbours {
    uint32_t count = 1;

    __device__ Neighbours()
    {
#if __CUDA_ARCH__ >= 900
        count = __clusterSizeInBlocks();
#endif
    }

    __device__ uint32_t *shared_in(uint32_t *own, [[maybe_unused]] uint32_t block) const
    {
#if __CUDA_ARCH__ >= 900
        own = static_cast<uint32_t *>(__cluster_map_shared_rank(own, block & (count - 1)));
#endif
        return own;
    }

    // It orders only shared memory. A full fence would wait for all of the output.
    __device__ void wait() const
    {
        if (count == 1)
            __syncthreads();
#if __CUDA_ARCH__ >= 900
        else
            asm volatile("fence.release.sync_restrict::shared::cta.cluster;"
                         "barrier.cluster.arrive.relaxed;"
                         "barrier.cluster.wait;" ::: "memory");
#endif
    }
};

template <class S, class Read>
__device__ void write_rows(ItemWriter<S> &writer, int row, int end, Read read)
{
    constexpr int batch = 6;
    const auto next = [&](auto &words) {
#pragma unroll
        for (uint32_t &word : words) {
            __builtin_assume(row >= 0 && row < CUDPP_MT19937_ROWS);
            word = cudpp_mt19937_temper(read(row++));
        }
    };
    writer.template write_batches<batch>((end - row) / batch, next);
    writer.template write_batches<1>(end - row, next);
}

// Columns are turned, so that warps write whole lines, as far round as threads can read.
template <class S>
__global__ void __launch_bounds__(CUDPP_MT19937_GROUP_WIDTH, 4)
    mt19937_kernel(const __grid_constant__ cudpp_strands_fill job,
                   const __grid_constant__ TableInput<S> input)
{
    constexpr int rows = CUDPP_MT19937_ROWS;
    constexpr uint32_t width = CUDPP_MT19937_WIDTH, generation = rows * width,
                       seats = CUDPP_MT19937_GROUP_WIDTH;
    extern __shared__ uint32_t windows[];
    cudpp_place place;
    const void *table = nullptr;
    if (!open_strands<S, seats>(job, input, place, table))
        return;
    leave_tag(job.strands, place, job.fill.n);
    cudpp_mt19937_group *const groups =
        static_cast<cudpp_mt19937_states *>(job.strands.states)->groups;
    const uint32_t lead = uint32_t(place.offset % generation);
    const uint64_t twists = (lead + job.fill.n) / generation;
    auto *const out = static_cast<typename S::Value *>(job.fill.out) - lead;
    const Neighbours neighbours;
    const uint32_t round = (twists == 0 ? width : neighbours.count * seats) - 1,
                   own = blockIdx.x * seats + threadIdx.x,
                   column = (own & ~round) | ((own + turn_to_line(out, sizeof *out)) & round);
    const int from = int(cudpp_rows_before(lead, width, column));
    const int to = int(cudpp_rows_before((lead + job.fill.n) % generation, width, column));
    ItemWriter<S> writer(job.fill, table, out + column + size_t(from) * width, width);
    if (twists == 0) {
        write_rows(writer, from, to,
                   [&](int row) { return groups[column / seats].row[row][column % seats]; });
        writer.finish();
        return;
    }
    const Mt19937Window window(windows, threadIdx.x),
        turned(neighbours.shared_in(windows, column / seats), column % seats);
#pragma unroll 26
    for (int row = 0; row < rows; row++)
        window[row] = groups[blockIdx.x].row[row][threadIdx.x];
    for (uint64_t g = 0; g <= twists; g++) {
        if (g > 0)
            window.twist();
        neighbours.wait();
        write_rows(writer, g == 0 ? from : 0, g == twists ? to : rows,
                   [&](int row) { return turned[row]; });
        neighbours.wait();
    }
    writer.finish();
#pragma unroll 26
    for (int row = 0; row < rows; row++)
        groups[blockIdx.x].row[row][threadIdx.x] = window[row];
}

template <class S>
cudpp_status launch_mt19937(const cudpp_target *target, const cudpp_strands_fill *job)
{
    constexpr int bytes = CUDPP_MT19937_GROUP_STRANDS * Mt19937Window::pitch * sizeof(uint32_t);
    if (bytes + S::table_bytes > 48 << 10)
        CUDPP_TRY(cudpp_gpu_status(cudaFuncSetAttribute(
            mt19937_kernel<S>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)));
    const cudpp_fill &fill = job->fill;
    const bool on_lines =
        !fill.claim && (uintptr_t(fill.out) - fill.place.offset * sizeof(typename S::Value)) % 32 == 0;
    const char *e = getenv("CL");
    const unsigned cluster = on_lines || fill.n < CUDPP_MT19937_ROWS * CUDPP_MT19937_WIDTH ? 1 : e ? atoi(e) : 8;
    if (e && fill.n == 1000000007 && sizeof(typename S::Value) == 4) { static int once; if (!once++) { cudaLaunchConfig_t c{}; c.gridDim=512; c.blockDim=128; c.dynamicSmemBytes=bytes; cudaLaunchAttribute a{}; a.id=cudaLaunchAttributeClusterDimension; a.val.clusterDim={cluster,1,1}; c.attrs=&a; c.numAttrs=1; int k=0; cudaOccupancyMaxActiveClusters(&k, mt19937_kernel<S>, &c); fprintf(stderr,"%u:%d ",cluster,k);} }
    return launch_sharing({bytes, cluster}, *target, mt19937_kernel<S>, CUDPP_MT19937_GROUPS,
                          CUDPP_MT19937_GROUP_WIDTH, *job, table_input_of<S>(fill.recipe));
}

} // namespace cudpp

#endif
