// How a scan's carries travel: across a warp, and from tile to tile.
//
// Tiles publish their totals in a table. The last of each 32 also publishes the total of those,
// and so on up. A tile reads at most 31 entries of each level, which are exactly the blocks of
// cta/scan.h, so the result never depends on timing, and no tile waits for another's prefix.
// Like CUB's scan, this relies on thread blocks starting in order.
#ifndef CUDPP_KERNEL_LOOK_BACK_CUH
#define CUDPP_KERNEL_LOOK_BACK_CUH

#include "kernel/launch.cuh"
#include "kernel/primitives.h"

namespace cudpp {

template <int Kind, int Bytes, bool Segmented>
struct Folding {
    using Element = Unsigned<Bytes>;
    static constexpr bool segmented = Segmented;
    static constexpr bool commutes = !Segmented && Kind != CUDPP_FOLD_REAL_MAX;
    uint64_t flip;

    __device__ operator cudpp_fold() const { return {Kind, Bytes, flip}; }

    // Drops what this fold never uses, so that it isn't moved or kept.
    __device__ cudpp_carry trimmed(cudpp_carry carry) const
    {
        return {cudpp_carry_fold(*this).bytes == 8 ? carry.value : uint32_t(carry.value),
                Segmented ? carry.has_head : 0};
    }

    __device__ uint64_t from_lane(uint64_t value, uint32_t lane) const
    {
        return cudpp_carry_fold(*this).bytes == 8
                   ? __shfl_sync(whole_warp, value, int(lane))
                   : __shfl_sync(whole_warp, uint32_t(value), int(lane));
    }
};

// Folds aligned groups of 2^bits lanes pairwise, and remembers the blocks to each lane's left.
template <class F, int MostBits>
class LaneTree {
public:
    __device__ LaneTree(F f, cudpp_carry own, int bits)
        : total(own), heads(F::segmented ? __ballot_sync(whole_warp, own.has_head != 0) : 0)
    {
        const uint32_t lane = threadIdx.x % warp_size;
#pragma unroll
        for (int k = 0; k < MostBits; k++) {
            lefts[k] = cudpp_carry_none(f).value;
            if (k >= bits)
                continue;
            const cudpp_carry other = {f.from_lane(total.value, lane ^ 1 << k),
                                       has_head(lane ^ 1 << k, k)};
            const bool right = lane >> k & 1;
            lefts[k] = right ? other.value : lefts[k];
            total = F::commutes ? cudpp_carry_join(f, total, other)
                                : cudpp_carry_join(f, right ? other : total, right ? total : other);
        }
    }

    // The block of 2^k lanes that ends where this lane's begins, if both are in one of 2^(k+1).
    __device__ cudpp_carry left(int k) const
    {
        const uint32_t lane = threadIdx.x % warp_size;
        return {lefts[k], lane >> k & has_head(lane ^ 1 << k, k)};
    }

    // What comes before this lane, given what comes before its group.
    __device__ uint64_t prefix(F f, uint64_t before) const
    {
#pragma unroll
        for (int k = MostBits - 1; k >= 0; k--)
            before = cudpp_carry_join(f, {before, 0}, left(k)).value;
        return before;
    }

    cudpp_carry total;

private:
    // Whether the block of 2^k lanes around `lane` has a segment head.
    __device__ uint32_t has_head(uint32_t lane, int k) const
    {
        return (heads >> (lane >> k << k) & ((1u << (1 << k)) - 1)) != 0;
    }

    uint64_t lefts[MostBits];
    uint32_t heads;
};

// Each half holds 32 bits of the value and the launch's tag, so no fence is needed, and the table
// needs no clearing between launches.
struct alignas(16) Entry {
    uint64_t low, high;
};

// The workspace: this, and then the entries.
struct alignas(128) TableHeader {
    unsigned long long arrivals; // launches << 32 | tiles of this launch
};

inline __host__ __device__ size_t entries_for(uint32_t tiles_a_row)
{
    size_t entries = 0;
    for (uint32_t level = tiles_a_row; level > 0; level >>= warp_bits)
        entries += level;
    return entries;
}

inline size_t look_back_bytes(size_t rows, uint32_t tiles_a_row)
{
    return tiles_a_row > 1 ? sizeof(TableHeader) + rows * entries_for(tiles_a_row) * sizeof(Entry)
                           : 0;
}

class LookBack {
public:
    __device__ LookBack(cudpp_workspace workspace, uint32_t all_tiles, uint32_t row_tiles)
        : header(static_cast<TableHeader *>(workspace.memory)),
          entries(reinterpret_cast<Entry *>(header + 1)),
          capacity((workspace.bytes - sizeof(TableHeader)) / sizeof(Entry)), tiles(all_tiles),
          tiles_a_row(row_tiles)
    {
    }

    __device__ bool has_level(uint32_t level) const
    {
        return uint64_t(tiles_a_row) >> level * warp_bits != 0;
    }
    __device__ bool is_needed() const { return tiles_a_row > 1; }

    // Counts the tile in, early, so that the answer is there when tag() needs it. The count is
    // kept on the GPU so that graphs can replay.
    __device__ uint64_t arrive() const
    {
        return is_needed() && threadIdx.x == 0 ? atomicAdd(&header->arrivals, 1) : 0;
    }

    // Thread 0 calls this for the launch's tag.
    __device__ uint32_t tag(uint64_t arrival) const
    {
        const uint32_t launches = uint32_t(arrival >> 32);
        if (uint32_t(arrival) == tiles - 1) {
            atomicAdd(&header->arrivals, (1ull << 32) - tiles);
            // Sweeps the entries that launches leave alone, long before their tags come round.
            const size_t swept = launches % uint32_t(capacity);
            if (swept >= tiles / tiles_a_row * entries_for(tiles_a_row))
                entries[swept] = {0, 0};
        }
        return launches % INT32_MAX + 1;
    }

    // A warp serves one level. It leaves the blocks before `tile` in blocks[], by their binary
    // digit. Without `wants_prefix` it only publishes.
    template <class F>
    __device__ void serve(F f, uint32_t level, size_t row, uint32_t tile, cudpp_carry total,
                          uint32_t tag, bool wants_prefix, cudpp_carry *blocks) const
    {
        const uint32_t lane = threadIdx.x % warp_size, shift = level * warp_bits;
        Entry *own_level = entries + (row > 0 ? row * entries_for(tiles_a_row) : 0);
        for (uint32_t below = 0; below < shift; below += warp_bits)
            own_level += tiles_a_row >> below;
        if (level == 0 && lane == 0)
            publish(own_level + tile, total, tag);

        const uint32_t position = tile >> shift, digit = position % warp_size;
        const bool closes = ((tile + uint64_t(1)) & ((uint64_t(warp_size) << shift) - 1)) == 0;
        if (!closes && !wants_prefix)
            return;
        cudpp_carry seen = level == 0 ? total : cudpp_carry_none(f);
        if (lane < digit || (closes && level > 0))
            seen = f.trimmed(await(own_level + position - digit + lane, tag));
        const LaneTree<F, warp_bits> tree(f, seen, warp_bits);
        if (lane != digit)
            return;
        if (closes)
            publish(own_level + (tiles_a_row >> shift) + position / warp_size, tree.total, tag);
#pragma unroll
        for (int k = 0; k < warp_bits; k++)
            blocks[shift + k] = tree.left(k);
    }

private:
    static __device__ void publish(Entry *entry, cudpp_carry carry, uint32_t tag)
    {
        const uint64_t mark = uint64_t(2 * tag + carry.has_head) << 32;
        asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(entry),
                     "l"(mark | uint32_t(carry.value)), "l"(mark | carry.value >> 32));
    }

    static __device__ cudpp_carry await(const Entry *entry, uint32_t tag)
    {
        for (;;) {
            uint64_t low, high;
            asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                         : "=l"(low), "=l"(high)
                         : "l"(entry));
            if (low >> 33 == tag && high >> 33 == tag)
                return {high << 32 | uint32_t(low), uint32_t(low >> 32 & 1)};
        }
    }

    TableHeader *header;
    Entry *entries;
    size_t capacity;
    uint32_t tiles, tiles_a_row;
};

// In shared memory: takes each warp's total, and gives each warp what comes before it.
template <int Warps>
class CarryExchange {
public:
    // Every thread calls this. Warps form rows of 2^bits, or one row that spans tiles.
    template <class F>
    __device__ uint64_t prefix(F f, const LookBack &look_back, uint64_t arrival, size_t row,
                               uint32_t tile, cudpp_carry warp_total, int bits, bool wants_prefix)
    {
        constexpr int most_bits = Warps == 4 ? 2 : 3;
        static_assert(Warps == 1 << most_bits);
        const uint32_t warp = threadIdx.x / warp_size;
        if (threadIdx.x % warp_size == 0)
            totals[warp] = warp_total;
        if (look_back.is_needed() && threadIdx.x == 0)
            tag = look_back.tag(arrival);
        __syncthreads();
        const LaneTree<F, most_bits> warps(f, f.trimmed(totals[threadIdx.x % Warps]), bits);
        uint64_t before = cudpp_carry_none(f).value;
        if (look_back.is_needed()) {
            for (uint32_t level = warp; look_back.has_level(level); level += Warps)
                look_back.serve(f, level, row, tile, warps.total, tag, wants_prefix, blocks);
            if (!wants_prefix)
                return before;
            __syncthreads();
            for (uint32_t digits = tile; digits != 0;) {
                const int highest = 31 - __clz(int(digits));
                before = cudpp_carry_join(f, {before, 0}, f.trimmed(blocks[highest])).value;
                digits ^= 1u << highest;
            }
        }
        return f.from_lane(warps.prefix(f, before), warp);
    }

private:
    cudpp_carry totals[Warps], blocks[35];
    uint32_t tag;
};

} // namespace cudpp

#endif
