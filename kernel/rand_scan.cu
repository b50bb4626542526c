// A scan of random values. Sums of uniforms and normals are made where they are scanned; the
// rest are filled, and then scanned in place.
#include <algorithm>

#include "kernel/composed.h"
#include "kernel/rand_traits.cuh"
#include "kernel/scan_kernel.cuh"

namespace cudpp {
namespace {

// The run whose lowest value is number `lowest` of the call, and a bit for each unsettled value.
// It takes four blocks of words, and a fifth if it starts inside one. The whole warp calls this.
template <class G, class S>
__device__ Run<typename S::Value> make_run(const G &generator, const cudpp_params &params,
                                           const void *table, uint64_t offset, int64_t lowest,
                                           uint32_t &unsettled)
{
    const int64_t from_block = lowest * S::words + int64_t(offset % 4);
    const uint64_t block = offset / 4 + uint64_t(from_block >> 2);
    const uint32_t phase = uint32_t(from_block) % 4;
    uint32_t words[20];
#pragma unroll
    for (int b = 0; b < 4; b++) {
        const cudpp_block made = block_at(generator, block + b);
        memcpy(words + 4 * b, &made, sizeof made);
    }
    if (__any_sync(whole_warp, phase != 0)) {
        const cudpp_block made = block_at(generator, block + 4);
        memcpy(words + 16, &made, sizeof made);
        shift_words<16>(words, phase);
    }
    Run<typename S::Value> run;
#pragma unroll
    for (int i = 0; i < run.length; i++) {
        cudpp_mask own = 0;
        run.elements[i] = S::sample(params, table, words + i * S::words, &own);
        unsettled |= own << i;
    }
    return run;
}

template <class G, class S>
class RandomSource {
    using T = typename S::Value;

public:
    using Input = cudpp_fill;
    using Tile = cudpp::Tile<T>;

    __device__ RandomSource(const cudpp_fill &input, const Tile &to)
        : fill(input), tile(to), table(share_table<S, scan_threads>())
    {
        if constexpr (S::table_bytes > 0)
            __syncthreads();
    }

    __device__ void load(const ScanShape &) const
    {
        const cudpp_place place = fill.claim ? *fill.claim : fill.place;
        const G generator(fill, place);
#pragma unroll 1
        for (int r = 0; r < Tile::thread_runs; r++) {
            // Going backward, a row's last run may start before the sequence does.
            const int64_t lowest = int64_t(tile.index_of(tile.start_of(r), tile.job.n)) -
                                   (tile.job.backward ? Run<T>::length - 1 : 0);
            uint32_t unsettled = 0;
            tile.write_ascending(r, make_run<G, S>(generator, fill.recipe.params, table,
                                                   place.offset, lowest, unsettled));
            for (; S::rejects && unsettled != 0; unsettled &= unsettled - 1) {
                const int i = CUDPP_LOWEST_BIT(unsettled);
                cudpp_place its = place;
                its.offset += uint64_t(lowest + i) * S::words;
                tile.staged(tile.start_of(r) + (tile.job.backward ? Run<T>::length - 1 - i : i)) =
                    value_at<G, S>(generator, fill.recipe.params, table, its, true);
            }
        }
    }

private:
    const cudpp_fill &fill;
    const Tile &tile;
    const void *table;
};

template <class S>
using SumOf = Folding<CUDPP_FOLD_REAL_SUM, sizeof(typename S::Value), false>;

constexpr int walk_threads = 256, walk_warps = walk_threads / warp_size;

// Unpadded forward rows that fit a warp are scanned in registers: a tile's trips through shared
// memory would compete with the sampler's table. A row has 2^run_bits lanes, and a warp takes
// `steps` turns.
template <class S>
__global__ void __launch_bounds__(walk_threads, 4)
    short_walks_kernel(const __grid_constant__ cudpp_scan job,
                       const __grid_constant__ cudpp_fill fill, int run_bits, uint32_t steps)
{
    using T = typename S::Value;
    constexpr int per_vector = sizeof(uint4) / sizeof(T);
    __shared__ uint4 staging[walk_warps][warp_size * run_vectors];
    admit_later_kernels();
    const void *table = share_table<S, walk_threads>();
    __syncthreads();
    cudpp_place place;
    if (!find_place(fill, place))
        return;
    await_earlier_kernels();
    const SumOf<S> f{};
    const philox generator(place);
    const uint32_t warp = threadIdx.x / warp_size, lane = threadIdx.x % warp_size,
                   rows_a_step = warp_size >> run_bits;
    const uint32_t n = uint32_t(job.n), column = (lane & ((1 << run_bits) - 1)) * Run<T>::length;
    const auto slot = [](uint32_t vector) { return vector ^ (vector / 8 % run_vectors); };
    const uint32_t own = (lane >> run_bits) * n + column, span = rows_a_step * n;
    size_t first = (size_t(blockIdx.x) * walk_warps + warp) * steps * span;
    auto room = int(min(int64_t(job.rows * n - first), int64_t(INT32_MAX)));
#pragma unroll 1
    for (uint32_t step = 0; step < steps; step++, first += span, room -= int(span)) {
        uint32_t unsettled = 0;
        Run<T> run = make_run<philox, S>(generator, fill.recipe.params, table, place.offset,
                                         int64_t(first + own), unsettled);
        const uint64_t before =
            LaneTree<SumOf<S>, warp_bits>(f, cudpp_run_total(f, &run, 0), run_bits)
                .prefix(f, cudpp_carry_none(f).value);
        if (job.exclusive)
            cudpp_run_scan(f, &run, &run, 0, before, true, column == 0);
        else
            cudpp_run_scan(f, &run, &run, 0, before, false, column == 0);
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            if (column + k * per_vector < n)
                staging[warp][slot(own / per_vector + k)] = run.vectors[k];
        __syncwarp();
        uint4 *const out = reinterpret_cast<uint4 *>(static_cast<T *>(job.out) + first) + lane;
        const int mine = min(room, int(span)) - int(lane * per_vector);
#pragma unroll
        for (int k = 0; k < run_vectors; k++)
            if (k * warp_size * per_vector < mine)
                out[k * warp_size] = staging[warp][slot(lane) + k * warp_size];
        __syncwarp();
    }
}

template <class S>
cudpp_status fused(const cudpp_target &target, const cudpp_composed &job, cudpp_workspace table)
{
    using F = SumOf<S>;
    if constexpr (!S::rejects) {
        const cudpp_scan &scan = job.as.scan;
        ScanShape shape{};
        CUDPP_TRY(shape_scan(scan, usual_thread_run_bits, &shape));
        if (job.generator == cudpp_generator_philox && shape.run_bits <= warp_bits &&
            !scan.backward && scan.pitch == scan.n && shape.out_vectors &&
            scan.n * scan.fold.bytes % sizeof(uint4) == 0) {
            const size_t turns = ceil_div<size_t>(scan.rows, walk_threads >> shape.run_bits);
            const auto steps =
                uint32_t(std::clamp<size_t>(turns / (16 * target.device->multiprocessors), 1, 8));
            return launch(target, short_walks_kernel<S>, ceil_div<size_t>(turns, steps),
                          walk_threads, scan, job.fill, shape.run_bits, steps);
        }
    }
    const auto tiled = job.generator == cudpp_generator_philox
                           ? launch_scan<F, RandomSource<philox, S>>
                           : launch_scan<F, RandomSource<AnyGenerator, S>>;
    return tiled(target, job.as.scan, table, job.fill, 0);
}

} // namespace
} // namespace cudpp

using namespace cudpp;

cudpp_status cudpp_gpu_rand_scan_needs(const cudpp_composed *job, cudpp_composed_memory *sizes)
{
    return cudpp_gpu_scan_needs(&job->as.scan, &sizes->table.bytes);
}

cudpp_status cudpp_gpu_rand_scan(const cudpp_target *target, const cudpp_composed *given,
                                 cudpp_composed_memory memory)
{
    cudpp_composed job = *given;
    job.as.scan.claim = job.fill.claim;
    switch (job.as.scan.fold.kind == CUDPP_FOLD_REAL_SUM ? job.fill.recipe.sampler
                                                         : CUDPP_SAMPLER_COUNT) {
    case cudpp_sampler_unit32:
    case cudpp_sampler_uniform32:
        return fused<uniform32>(*target, job, memory.table);
    case cudpp_sampler_unit64:
    case cudpp_sampler_uniform64:
        return fused<uniform64>(*target, job, memory.table);
    case cudpp_sampler_normal32:
        return fused<normal32>(*target, job, memory.table);
    case cudpp_sampler_normal64:
        return fused<normal64>(*target, job, memory.table);
    default:
        job.fill.row_length = job.as.scan.n;
        job.fill.pitch = job.as.scan.rows > 1 ? job.as.scan.pitch : job.as.scan.n;
        CUDPP_TRY(cudpp_gpu_fill(target, job.generator, &job.fill));
        return cudpp_gpu_scan(target, &job.as.scan, memory.table);
    }
}
