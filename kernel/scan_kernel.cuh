// The one-pass scan behind scans, multi-scans, segmented scans and reductions.
//
// Its input comes from a Source, which names its Tile. It is made from its Input before earlier
// kernels have ended; after that, load() stages the warp's runs, or starts to.
#ifndef CUDPP_KERNEL_SCAN_KERNEL_CUH
#define CUDPP_KERNEL_SCAN_KERNEL_CUH

#include "kernel/look_back.cuh"
#include "kernel/scan_tile.cuh"

namespace cudpp {

// Narrow elements are copied asynchronously only in vectors. As they are whole numbers, the order
// of a reduction is free, and its runs can start at a sector.
constexpr int peel_bytes = 32;

// LaneTree's counterpart for one thread's runs.
template <class F, int Bits>
class RunTree {
    static constexpr int thread_runs = 1 << Bits;

public:
    // Takes the totals of runs 0, 1, ... in turn.
    __device__ void push(F f, int r, cudpp_carry total)
    {
#pragma unroll
        for (int k = 0; k < Bits && (r >> k & 1); k++)
            total = cudpp_carry_join(f, ending_at[r - (1 << k)], total);
        ending_at[r] = total;
    }

    __device__ cudpp_carry total() const { return ending_at[thread_runs - 1]; }

    // What comes before run r, in a row of 2^bits runs.
    __device__ uint64_t prefix(F f, int r, int bits, uint64_t before) const
    {
#pragma unroll
        for (int k = Bits - 1; k >= 0; k--)
            if ((r >> k & 1) && k < bits)
                before = cudpp_carry_join(f, {before, 0}, ending_at[(r >> k << k) - 1]).value;
        return before;
    }

private:
    cudpp_carry ending_at[thread_runs]; // the largest aligned block that ends with each run
};

template <class F, class Source>
__global__ void __launch_bounds__(scan_threads, 6)
    scan_kernel(const __grid_constant__ cudpp_scan job, const __grid_constant__ ScanShape shape,
                const cudpp_workspace workspace,
                const __grid_constant__ typename Source::Input input)
{
    using T = typename F::Element;
    using Tile = typename Source::Tile;
    constexpr int thread_run_bits = Tile::thread_run_bits, thread_runs = Tile::thread_runs;
    __shared__ uint4 staging[scan_threads * Tile::thread_vectors];
    __shared__ alignas(8) uint32_t heads[F::segmented ? scan_warps * Tile::per_thread : 1];
    __shared__ CarryExchange<scan_warps> exchange;
    admit_later_kernels();
    const F f{job.fold.flip};
    const Tile tile(job, shape, staging);
    const LookBack look_back(workspace, shape.tiles, shape.tiles_a_row);
    Source source(input, tile);
    await_earlier_kernels();
    if (job.claim && job.claim->algorithm == CUDPP_NO_CLAIM)
        return;

    const uint64_t arrival = look_back.arrive();
    source.load(shape);
    if constexpr (F::segmented)
        tile.load_heads(heads);
    tile.await_loads();
    const auto heads_of = [&](int r) { return F::segmented ? tile.heads_of_run(heads, r) : 0; };
    RunTree<F, thread_run_bits> runs;
#pragma unroll
    for (int r = 0; r < thread_runs; r++) {
        const Run<T> run = tile.read_run(r);
        runs.push(f, r, cudpp_run_total(f, &run, heads_of(r)));
    }
    const LaneTree<F, warp_bits> lanes(f, runs.total(), shape.run_bits - thread_run_bits);

    uint64_t before = cudpp_carry_none(f).value;
    if (const int bits = shape.run_bits - thread_run_bits - warp_bits; bits > 0) {
        const bool wants_prefix = !job.last_only || tile.in_row == shape.tiles_a_row - 1;
        before = exchange.prefix(f, look_back, arrival, tile.row, tile.in_row, lanes.total, bits,
                                 wants_prefix);
        if (!wants_prefix)
            return;
    }
    before = lanes.prefix(f, before);

    uint64_t prefixes[thread_runs];
#pragma unroll
    for (int r = 0; r < thread_runs; r++)
        prefixes[r] = runs.prefix(f, r, shape.run_bits, before);
#pragma unroll 1
    for (int r = 0; r < thread_runs && tile.row_of(tile.start_of(r)) < tile.rows; r++) {
        const bool first = tile.in_row == 0 && tile.column_of(tile.start_of(r)) == 0;
        Run<T> run = tile.read_run(r);
        if (job.exclusive)
            cudpp_run_scan(f, &run, &run, heads_of(r), prefixes[0], true, first);
        else
            cudpp_run_scan(f, &run, &run, heads_of(r), prefixes[0], false, first);
        tile.write_run(r, run);
#pragma unroll
        for (int k = 1; k < thread_runs; k++)
            prefixes[k - 1] = prefixes[k];
    }
    T *const out = static_cast<T *>(job.out);
    const uint32_t last = max(tile.columns, 1u) - 1;
    if (!job.last_only) {
        tile.store(out, shape.out_vectors);
    } else if (threadIdx.x == last / Tile::per_thread) {
        T total = job.n > 0 ? tile.staged(last) : T(cudpp_fold_identity(f));
#pragma unroll
        for (int i = 1; i < peel_bytes / int(sizeof(T)); i++)
            if (sizeof(T) <= narrow_bytes && i <= shape.peeled)
                total = T(cudpp_fold_pair(f, static_cast<const T *>(job.in)[-i], total));
        *out = total;
    }
}

inline bool runs_are_aligned(const cudpp_scan &job, const void *array)
{
    const size_t start = job.backward ? job.n : 0, pitch = job.rows > 1 ? job.pitch : 0;
    return ((uintptr_t(array) + start * job.fold.bytes) | pitch * job.fold.bytes) % sizeof(uint4) ==
           0;
}

inline cudpp_status shape_scan(const cudpp_scan &job, int thread_run_bits, ScanShape *shape)
{
    const size_t runs = ceil_div<size_t>(job.n, CUDPP_RUN_BYTES / job.fold.bytes);
    const int tile_run_bits = thread_run_bits + warp_bits + tile_warp_bits;
    int run_bits = 0;
    while (run_bits < tile_run_bits && runs > size_t(1) << run_bits)
        run_bits++;
    const size_t tiles_a_row = runs > 0 ? ceil_div<size_t>(runs, 1 << tile_run_bits) : 1;
    const size_t groups = ceil_div<size_t>(job.rows, 1 << (tile_run_bits - run_bits));
    if (tiles_a_row > INT32_MAX || groups > INT32_MAX / tiles_a_row)
        return cudpp_failure(CUDPP_ERROR_INSUFFICIENT_RESOURCES,
                             "n is beyond the memory of any GPU");
    *shape = {uint32_t(tiles_a_row),         uint32_t(groups * tiles_a_row), run_bits,
              runs_are_aligned(job, job.in), runs_are_aligned(job, job.out), 0};
    return cudpp_ok();
}

template <class F, class Source>
cudpp_status launch_scan(const cudpp_target &target, const cudpp_scan &job,
                         cudpp_workspace workspace, const typename Source::Input &input, int peeled)
{
    ScanShape shape{};
    CUDPP_TRY(shape_scan(job, Source::Tile::thread_run_bits, &shape));
    shape.peeled = peeled;
    return launch(target, scan_kernel<F, Source>, shape.tiles, scan_threads, job, shape, workspace,
                  input);
}

} // namespace cudpp

#endif
