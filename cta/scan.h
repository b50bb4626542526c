/* The order of association in scans and reductions.
 *
 * A row is cut into runs of 64 bytes from where the scan starts, and a run is folded element by
 * element. The runs before a given one split, by the binary digits of their count, into aligned
 * blocks of a power of two. Each block is folded pairwise, and the blocks from first to last;
 * floats are doubles from the runs' totals on. An output is that prefix, joined to its run so far.
 *
 * Any block can be folded without the others, so tiles and threads of any power of two agree. */
#ifndef CUDPP_CTA_SCAN_H
#define CUDPP_CTA_SCAN_H

#include "fold.h"

enum { CUDPP_RUN_BYTES = 64 };

/* The fold of a stretch of runs, from its last segment head if it has one. */
typedef struct cudpp_carry {
    uint64_t value;
    uint32_t has_head;
} cudpp_carry;

CUDPP_INLINE cudpp_fold cudpp_carry_fold(cudpp_fold f)
{
    f.bytes = cudpp_fold_rounds(f) ? 8 : f.bytes;
    return f;
}

CUDPP_INLINE cudpp_carry cudpp_carry_none(cudpp_fold f)
{
    const cudpp_carry none = {cudpp_fold_neutral(cudpp_carry_fold(f)), 0};
    return none;
}

CUDPP_INLINE cudpp_carry cudpp_carry_join(cudpp_fold f, cudpp_carry a, cudpp_carry b)
{
    const uint64_t both = cudpp_fold_pair(cudpp_carry_fold(f), a.value, b.value);
    const cudpp_carry joined = {b.has_head ? b.value : both, a.has_head | b.has_head};
    return joined;
}

CUDPP_INLINE uint64_t cudpp_element(const void *run, int bytes, size_t i)
{
    uint64_t bits = 0;
    __builtin_memcpy(&bits, (const char *)run + i * (size_t)bytes, (size_t)bytes);
    return bits;
}

CUDPP_INLINE void cudpp_set_element(void *run, int bytes, size_t i, uint64_t bits)
{
    __builtin_memcpy((char *)run + i * (size_t)bytes, &bits, (size_t)bytes);
}

CUDPP_INLINE cudpp_running cudpp_run_step(cudpp_fold f, cudpp_running so_far, uint64_t x,
                                          int restarts)
{
    const cudpp_running both = cudpp_fold_on(f, so_far, x), own = cudpp_fold_start(f, x),
                        next = {restarts ? own.value : both.value, restarts ? own.key : both.key};
    return next;
}

/* Bit i of `heads` says that element i starts a segment. */
CUDPP_INLINE cudpp_carry cudpp_run_total(cudpp_fold f, const void *run, uint64_t heads)
{
    cudpp_running so_far = cudpp_fold_start(f, cudpp_element(run, f.bytes, 0));
    CUDPP_UNROLL
    for (int i = 1; i < CUDPP_RUN_BYTES / f.bytes; i++)
        so_far = cudpp_run_step(f, so_far, cudpp_element(run, f.bytes, (size_t)i),
                                (int)(heads >> i & 1));
    uint64_t sum = so_far.value;
    if (cudpp_carry_fold(f).bytes != f.bytes)
        sum = cudpp_bits64((double)cudpp_real32((uint32_t)sum));
    const cudpp_carry total = {sum, heads != 0};
    return total;
}

/* Writes a run's outputs to `out`, which may be `run`, after a carry with the value `before`.
 * `first` says that it starts its row. */
CUDPP_INLINE void cudpp_run_scan(cudpp_fold f, void *out, const void *run, uint64_t heads,
                                 uint64_t before, int exclusive, int first)
{
    /* Where nothing rounds, the run may as well go on from its prefix. */
    const int apart = cudpp_fold_rounds(f);
    cudpp_running so_far = cudpp_fold_start(f, before);
    uint64_t prefix = before;
    if (cudpp_carry_fold(f).bytes != f.bytes)
        prefix = cudpp_bits32((float)cudpp_real64(prefix));
    uint64_t previous = first ? cudpp_fold_identity(f) : prefix;
    CUDPP_UNROLL
    for (int i = 0; i < CUDPP_RUN_BYTES / f.bytes; i++) {
        const uint64_t x = cudpp_element(run, f.bytes, (size_t)i);
        const int head = (int)(heads >> i & 1);
        so_far = cudpp_run_step(f, so_far, x, head || (apart && i == 0));
        prefix = head ? cudpp_fold_neutral(f) : prefix;
        previous = head ? cudpp_fold_identity(f) : previous;
        const uint64_t through = apart ? cudpp_fold_pair(f, prefix, so_far.value) : so_far.value;
        cudpp_set_element(out, f.bytes, (size_t)i, exclusive ? previous : through);
        previous = through;
    }
    /* Within a segment, a sum that is NaN stays so. */
    if (__builtin_expect(heads != 0 || cudpp_fold_gave_nan(f, previous), 0)) {
        CUDPP_UNROLL
        for (size_t i = 0; i < (size_t)(CUDPP_RUN_BYTES / f.bytes); i++)
            cudpp_set_element(out, f.bytes, i,
                              cudpp_fold_result(f, cudpp_element(out, f.bytes, i)));
    }
}

#endif
