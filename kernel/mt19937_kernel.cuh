// MT19937's fill kernel. A thread block has a group, and a thread one column of the rows. The
// generation in hand is read straight from the states. Later ones are made in shared memory.
#ifndef CUDPP_KERNEL_MT19937_KERNEL_CUH
#define CUDPP_KERNEL_MT19937_KERNEL_CUH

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

// Moves a window on a generation, on so many lanes of one warp, of which this is number `place`.
template <int Lanes>
__device__ void twist_window(uint32_t *words, int place)
{
    constexpr int length = CUDPP_MT19937_WINDOW, batch = Lanes == warp_size ? 7 : 13;
    static_assert(batch * Lanes <= length - CUDPP_MT19937_FAR);
    const auto at = [&](int base) {
        return words[base + place - (base + place >= length ? length : 0)];
    };
    __builtin_assume(place >= 0 && place < Lanes);
#pragma unroll
    for (int first = 0; first < length; first += batch * Lanes) {
        uint32_t made[batch];
#pragma unroll
        for (int k = 0, i = first; k < batch; k++, i += Lanes)
            if (i + place < length)
                made[k] = cudpp_mt19937_twist(nullptr, at(i), at(i + 1), at(i + CUDPP_MT19937_FAR));
        __syncwarp();
#pragma unroll
        for (int k = 0, i = first; k < batch; k++, i += Lanes)
            if (i + place < length)
                words[i + place] = made[k];
        __syncwarp();
    }
}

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

    __device__ void twist() const { twist_window<run>(words, place); }
};

// Whether another thread block toggled it first. What each block did before then stays before.
inline __device__ bool toggle(uint32_t &flag)
{
    __threadfence();
    const bool second = atomicXor(&flag, 1);
    __threadfence();
    return second;
}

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

// A write of part of a sector is slow, so columns are turned until warps write whole ones. A block
// then needs the next group's first strand too, the seam. Both blocks twist it, and the one that
// loaded it last stores it.
template <class S>
__global__ void __launch_bounds__(CUDPP_MT19937_GROUP_WIDTH, 4)
    mt19937_kernel(const __grid_constant__ cudpp_strands_fill job,
                   const __grid_constant__ TableInput<S> input)
{
    constexpr int rows = CUDPP_MT19937_ROWS;
    constexpr uint32_t width = CUDPP_MT19937_WIDTH, generation = rows * width,
                       seats = CUDPP_MT19937_GROUP_WIDTH;
    static_assert(seats == CUDPP_TEAM_THREADS);
    extern __shared__ uint32_t windows[];
    __shared__ bool stores_seam[2]; // this group's, and the next one's
    cudpp_place place;
    const void *table = nullptr;
    if (!open_strands<S, seats>(job, input, place, table))
        return;
    leave_tag(job.strands, place, job.fill.n);
    auto &states = *static_cast<cudpp_mt19937_states *>(job.strands.states);
    const uint32_t lead = uint32_t(place.offset % generation);
    const uint64_t twists = (lead + job.fill.n) / generation;
    auto *const out = static_cast<typename S::Value *>(job.fill.out) - lead;
    const uint32_t to_line = turn_to_line(out, sizeof *out),
                   turn = twists == 0 ? to_line : to_line % CUDPP_MT19937_RUN;
    const uint32_t seat = (threadIdx.x + to_line - turn) % seats + turn,
                   column = (blockIdx.x * seats + seat) % width;
    const int from = int(cudpp_rows_before(lead, width, column));
    const int to = int(cudpp_rows_before((lead + job.fill.n) % generation, width, column));
    ItemWriter<S> writer(job.fill, table, out + column + size_t(from) * width, width);
    if (twists == 0) {
        write_rows(writer, from, to,
                   [&](int row) { return states.groups[column / seats].row[row][column % seats]; });
        writer.finish();
        return;
    }

    cudpp_mt19937_group &group = states.groups[blockIdx.x],
                        &next = states.groups[(blockIdx.x + 1) % CUDPP_MT19937_GROUPS];
    const Mt19937Window window(windows, threadIdx.x), turned(windows, seat);
    uint32_t *const seam = windows + CUDPP_MT19937_GROUP_STRANDS * Mt19937Window::pitch;
#pragma unroll 26
    for (int row = 0; row < rows; row++)
        window[row] = group.row[row][threadIdx.x];
    if (turn > 0)
        cudpp_mt19937_copy(&next, 0, seam, false);
    if (threadIdx.x < 2)
        stores_seam[threadIdx.x] =
            turn > 0 ? toggle(states.seams[(blockIdx.x + threadIdx.x) % CUDPP_MT19937_GROUPS])
                     : threadIdx.x == 0;
    for (uint64_t g = 0; g <= twists; g++) {
        if (g > 0)
            window.twist();
        if (g > 0 && turn > 0 && threadIdx.x / warp_size == g % (seats / warp_size))
            twist_window<warp_size>(seam, int(threadIdx.x % warp_size));
        __syncthreads();
        write_rows(writer, g == 0 ? from : 0, g == twists ? to : rows,
                   [&](int row) { return turned[row]; });
        __syncthreads();
    }
    writer.finish();
    if (stores_seam[1])
        cudpp_mt19937_copy(&next, 0, seam, true);
    if (threadIdx.x < CUDPP_MT19937_RUN && !stores_seam[0])
        return;
#pragma unroll 26
    for (int row = 0; row < rows; row++)
        group.row[row][threadIdx.x] = window[row];
}

template <class S>
cudpp_status launch_mt19937(const cudpp_target *target, const cudpp_strands_fill *job)
{
    constexpr int bytes =
        (CUDPP_MT19937_GROUP_STRANDS + 1) * Mt19937Window::pitch * sizeof(uint32_t);
    if (bytes + S::table_bytes >= 47 << 10)
        CUDPP_TRY(cudpp_gpu_status(cudaFuncSetAttribute(
            mt19937_kernel<S>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)));
    return launch_sharing(bytes, *target, mt19937_kernel<S>, CUDPP_MT19937_GROUPS,
                          CUDPP_MT19937_GROUP_WIDTH, *job, table_input_of<S>(job->fill.recipe));
}

} // namespace cudpp

#endif
