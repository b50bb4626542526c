// The one-pass scan behind scans, multi-scans, segmented scans and reductions.
//
// Its input comes from a Source. That is made from its Input before earlier kernels have ended;
// after that, open() says whether to go on, and load() stages the warp's runs.
// Like CUB's scan, it relies on thread blocks starting in order.
#ifndef CUDPP_KERNEL_SCAN_KERNEL_CUH
#define CUDPP_KERNEL_SCAN_KERNEL_CUH

#include "kernel/scan_carry.cuh"

namespace cudpp {

#ifndef SMB
#define SMB 4
#endif

template <class F, class Source>
__global__ void __launch_bounds__(scan_threads, SMB)
    scan_kernel(const __grid_constant__ cudpp_scan job, const __grid_constant__ ScanShape shape,
                const cudpp_workspace workspace,
                const __grid_constant__ typename Source::Input input)
{
    using T = typename F::Element;
    __shared__ uint4 staging[scan_threads * run_vectors];
    __shared__ cudpp_carry warp_totals[scan_warps], blocks[35];
    __shared__ uint32_t tag;
    admit_later_kernels();
    const F f{job.fold.flip};
    Source source(input);
    const Tile<T> tile(job, shape, blockIdx.x, staging);
    const LookBack look_back(workspace, shape);
    const bool many_tiles = shape.tiles_a_row > 1;
    await_earlier_kernels();
    if (!source.open())
        return;

    uint32_t own_tag = 0;
    if (many_tiles && threadIdx.x == scan_threads - 1)
        own_tag = look_back.arrive();
    uint64_t heads = 0;
    if constexpr (F::segmented)
        heads = tile.load_heads();
    source.load(tile, shape, T(cudpp_fold_neutral(f)));
    Run<T> run = tile.own_run();
    const LaneTree<F, warp_bits> lanes(f, cudpp_run_total(f, &run, heads), shape.run_bits);

    uint64_t before = cudpp_carry_none(f).value;
    if (shape.run_bits > warp_bits) {
        const uint32_t warp = threadIdx.x / warp_size;
        if (threadIdx.x % warp_size == 0)
            warp_totals[warp] = lanes.total;
        if (threadIdx.x == scan_threads - 1)
            tag = own_tag;
        __syncthreads();
        const LaneTree<F, scan_thread_bits - warp_bits> warps(
            f, f.trimmed(warp_totals[threadIdx.x % scan_warps]), shape.run_bits - warp_bits);
        if (many_tiles) {
            const bool wants_prefix = !job.last_only || tile.in_row == shape.tiles_a_row - 1;
            look_back.exchange(f, tile.row, tile.in_row, warps.total, tag, wants_prefix, blocks);
            if (!wants_prefix)
                return;
            __syncthreads();
            for (uint32_t digits = tile.in_row; digits != 0;) {
                const int highest = 31 - __clz(digits);
                before = cudpp_carry_join(f, {before, 0}, f.trimmed(blocks[highest])).value;
                digits ^= 1u << highest;
            }
        }
        before = f.from_lane(warps.prefix(f, before), warp);
    }
    before = lanes.prefix(f, before);

    // Reading the run again frees its registers while the tile waits.
    __syncwarp();
    run = tile.own_run();
    if constexpr (F::segmented)
        asm volatile("" : "+l"(heads));
    const bool first = tile.in_row == 0 && tile.column_of(tile.own_first()) == 0;
    if (job.exclusive)
        cudpp_run_scan(f, &run, &run, heads, before, true, first);
    else
        cudpp_run_scan(f, &run, &run, heads, before, false, first);
    tile.stage(run);
    T *const out = static_cast<T *>(job.out);
    const uint32_t last = max(tile.columns, 1u) - 1;
    if (!job.last_only)
        tile.store(out, shape.out_vectors);
    else if (threadIdx.x == last / Run<T>::length)
        *out = job.n > 0 ? tile.staged(last) : T(cudpp_fold_identity(f));
}

inline bool runs_are_aligned(const cudpp_scan &job, const void *array)
{
    const size_t start = job.backward ? job.n : 0, pitch = job.rows > 1 ? job.pitch : 0;
    return ((uintptr_t(array) + start * job.fold.bytes) | pitch * job.fold.bytes) % sizeof(uint4) ==
           0;
}

inline cudpp_status shape_scan(const cudpp_scan &job, ScanShape *shape)
{
    const size_t runs = ceil_div<size_t>(job.n, CUDPP_RUN_BYTES / job.fold.bytes);
    uint32_t run_bits = 0;
    while (run_bits < scan_thread_bits && runs > size_t(1) << run_bits)
        run_bits++;
    const size_t tiles_a_row = runs > 0 ? ceil_div<size_t>(runs, scan_threads) : 1;
    const size_t groups = ceil_div<size_t>(job.rows, scan_threads >> run_bits);
    if (tiles_a_row > INT32_MAX || groups > INT32_MAX / tiles_a_row)
        return cudpp_failure(CUDPP_ERROR_INSUFFICIENT_RESOURCES,
                             "n is beyond the memory of any GPU");
    *shape = {uint32_t(tiles_a_row),
              uint32_t(groups * tiles_a_row),
              run_bits,
              runs_are_aligned(job, job.in),
              runs_are_aligned(job, job.out),
              entries_for(uint32_t(tiles_a_row))};
    return cudpp_ok();
}

template <class F, class Source>
cudpp_status launch_scan(const cudpp_target &target, const cudpp_scan &job,
                         cudpp_workspace workspace, const typename Source::Input &input)
{
    ScanShape shape{};
    CUDPP_TRY(shape_scan(job, &shape));
    return launch(target, scan_kernel<F, Source>, shape.tiles, scan_threads, job, shape, workspace,
                  input);
}

} // namespace cudpp

#endif
