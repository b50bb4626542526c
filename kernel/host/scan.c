/* Scans and reductions on the CPU, in the order of cta/scan.h. */
#include <string.h>

#include "kernel/host/cpu.h"
#include "kernel/host/filler.h"

/* Threads share a long row in tiles of a power of two runs. */
enum { BYTES_A_THREAD = 1 << 18, MOST_TILES = 1024, PIECE_RUNS = 256 };

/* The blocks of the runs so far, largest first, and the prefix after each. */
typedef struct block_stack {
    cudpp_carry totals[64], prefixes[65];
    uint64_t runs;
    int depth;
} block_stack;

CUDPP_INLINE void stack_start(block_stack *stack, cudpp_carry before)
{
    stack->prefixes[0] = before;
    stack->runs = 0;
    stack->depth = 0;
}

CUDPP_INLINE void stack_push(cudpp_fold f, block_stack *stack, cudpp_carry total)
{
    for (uint64_t digits = stack->runs++; digits & 1; digits >>= 1)
        total = cudpp_carry_join(f, stack->totals[--stack->depth], total);
    stack->totals[stack->depth] = total;
    stack->prefixes[stack->depth + 1] = cudpp_carry_join(f, stack->prefixes[stack->depth], total);
    stack->depth++;
}

/* Runs [first, end) of one row. */
typedef struct stretch {
    size_t row, first, end;
    bool writes;                /* or only folds */
    const cudpp_filler *filler; /* if set, makes the input first */
} stretch;

/* Copies `count` elements between a run and its place in a row, which starts `along` from where
 * the scan does. */
CUDPP_INLINE void move_run(const cudpp_scan *job, int bytes, size_t along, size_t count,
                           const char *row_in, char *row_out, char *run)
{
    CUDPP_UNROLL
    for (size_t i = 0; i < (size_t)CUDPP_RUN_BYTES / bytes; i++) {
        const size_t at = job->backward ? job->n - 1 - along - i : along + i;
        if (i < count && row_in)
            cudpp_set_element(run, bytes, i, cudpp_element(row_in, bytes, at));
        else if (i < count)
            cudpp_set_element(row_out, bytes, at, cudpp_element(run, bytes, i));
    }
}

/* Going backward, the element below a flag starts the next segment. */
static uint64_t find_heads(const cudpp_scan *job, size_t along, size_t count)
{
    uint64_t heads = 0;
    for (size_t i = along == 0; i < count; i++)
        heads |= (uint64_t)(job->flags[job->backward ? job->n - along - i : along + i] != 0) << i;
    return heads;
}

/* Makes the stretch's next piece of input. */
static void fill_piece(const cudpp_scan *job, const stretch *s, size_t along)
{
    const size_t length = CUDPP_RUN_BYTES / job->fold.bytes, piece = PIECE_RUNS * length;
    const size_t end = s->end * length < job->n ? s->end * length : job->n;
    const size_t count = end - along < piece ? end - along : piece;
    const size_t lowest = job->backward ? job->n - along - count : along;
    cudpp_filler_make(s->filler, s->row * job->n + lowest, count,
                      (char *)job->out + (s->row * job->pitch + lowest) * job->fold.bytes);
}

/* Returns the stretch's total, if its length is a power of two. */
CUDPP_INLINE cudpp_carry scan_stretch(cudpp_fold f, bool segmented, const cudpp_scan *shared,
                                      stretch s, cudpp_carry before)
{
    const cudpp_scan job = *shared;
    const size_t length = CUDPP_RUN_BYTES / f.bytes, row_start = s.row * job.pitch * f.bytes;
    const char *in = (const char *)job.in + row_start;
    char *out = (char *)job.out + row_start;
    block_stack stack;
    stack_start(&stack, before);
    stack.totals[0] = before;
    for (size_t along = s.first * length; along < s.end * length; along += length) {
        const size_t count = job.n - along < length ? job.n - along : length;
        const bool direct = count == length && !job.backward, last = along + count == job.n;
        if (s.filler && (along / length - s.first) % PIECE_RUNS == 0)
            fill_piece(shared, &s, along);
        char copy[CUDPP_RUN_BYTES];
        const char *run = direct ? in + along * f.bytes : copy;
        if (!direct) {
            for (size_t i = 0; i < length; i++)
                cudpp_set_element(copy, f.bytes, i, cudpp_fold_neutral(f));
            move_run(&job, f.bytes, along, count, in, NULL, copy);
        }
        const uint64_t heads = segmented ? find_heads(&job, along, count) : 0;
        const uint64_t prefix = stack.prefixes[stack.depth].value;
        cudpp_carry total = cudpp_run_total(f, run, heads);
        total.has_head &= segmented;
        stack_push(f, &stack, total);
        if (!s.writes || (job.last_only && !last))
            continue;
        char *to = direct && !job.last_only ? out + along * f.bytes : copy;
        if (job.exclusive)
            cudpp_run_scan(f, to, run, heads, prefix, true, along == 0);
        else
            cudpp_run_scan(f, to, run, heads, prefix, false, along == 0);
        if (job.last_only)
            memcpy(out, copy + (count - 1) * f.bytes, f.bytes);
        else if (!direct)
            move_run(&job, f.bytes, along, count, NULL, out, copy);
    }
    return stack.totals[0];
}

typedef cudpp_carry stretch_loop(const cudpp_scan *job, stretch s, cudpp_carry before);

#define X(kind, bytes)                                                                          \
    static cudpp_carry scan_##kind##bytes(const cudpp_scan *job, stretch s, cudpp_carry before) \
    {                                                                                           \
        const cudpp_fold f = {CUDPP_FOLD_##kind, bytes, job->fold.flip};                        \
        return job->flags ? scan_stretch(f, true, job, s, before)                               \
                          : scan_stretch(f, false, job, s, before);                             \
    }
CUDPP_FOLDS(X)
#undef X

#define X(kind, bytes) [CUDPP_FOLD_##kind][bytes] = scan_##kind##bytes,
static stretch_loop *const loops[CUDPP_FOLD_KINDS][9] = {CUDPP_FOLDS(X)};
#undef X

typedef struct scan_job {
    const cudpp_scan *scan;
    const cudpp_filler *filler;
    stretch_loop *loop;
    size_t runs; /* in a row */
    /* For threads that share a row: each tile's total, and later its prefix. */
    size_t row, tile_runs, tiles;
    cudpp_carry *carries;
    bool writes;
} scan_job;

static void scan_rows(const void *context, int part, size_t begin, size_t end)
{
    const scan_job *job = context;
    (void)part;
    for (size_t row = begin; row < end; row++)
        job->loop(job->scan, (stretch){row, 0, job->runs, true, job->filler},
                  cudpp_carry_none(job->scan->fold));
}

static void scan_tiles(const void *context, int part, size_t begin, size_t end)
{
    const scan_job *job = context;
    (void)part;
    for (size_t t = begin; t < end; t++) {
        const stretch s = {job->row, t * job->tile_runs,
                           t + 1 == job->tiles ? job->runs : (t + 1) * job->tile_runs, job->writes,
                           job->writes ? NULL : job->filler};
        if (!job->writes)
            job->carries[t] = job->loop(job->scan, s, cudpp_carry_none(job->scan->fold));
        else if (!job->scan->last_only || t + 1 == job->tiles)
            job->loop(job->scan, s, job->carries[t]);
    }
}

static void totals_to_prefixes(const void *context, int part, size_t begin, size_t end)
{
    const scan_job *job = context;
    block_stack stack;
    (void)part;
    stack_start(&stack, cudpp_carry_none(job->scan->fold));
    for (size_t t = begin; t < end; t++) {
        const cudpp_carry total = job->carries[t];
        job->carries[t] = stack.prefixes[stack.depth];
        stack_push(job->scan->fold, &stack, total);
    }
}

void cudpp_cpu_scan_filled(const cudpp_target *target, const cudpp_scan *scan,
                           const cudpp_filler *filler)
{
    const cudpp_fold f = scan->fold;
    if (scan->n == 0) {
        cudpp_set_element(scan->out, f.bytes, 0, cudpp_fold_identity(f));
        return;
    }
    const size_t grain = BYTES_A_THREAD / f.bytes;
    scan_job job = {.scan = scan,
                    .filler = filler,
                    .loop = loops[f.kind][f.bytes],
                    .runs = (scan->n * f.bytes - 1) / CUDPP_RUN_BYTES + 1};
    const size_t parts = cudpp_cpu_parts(target, scan->n * scan->rows, grain);
    const int parts_a_row = cudpp_cpu_parts(target, scan->n, grain);
    /* Sharing a row reads it twice. */
    if (2 * scan->rows > (size_t)parts_a_row) {
        cudpp_cpu_run((int)(parts < scan->rows ? parts : scan->rows), scan->rows, scan_rows, &job);
        return;
    }
    cudpp_carry carries[MOST_TILES];
    job.carries = carries;
    for (job.tile_runs = 64; job.tile_runs * MOST_TILES < job.runs;)
        job.tile_runs *= 2;
    job.tiles = (job.runs - 1) / job.tile_runs + 1;
    for (; job.row < scan->rows; job.row++) {
        job.writes = false;
        cudpp_cpu_run(parts_a_row, job.tiles, scan_tiles, &job);
        cudpp_cpu_run(1, job.tiles, totals_to_prefixes, &job);
        job.writes = true;
        cudpp_cpu_run(scan->last_only ? 1 : parts_a_row, job.tiles, scan_tiles, &job);
    }
}

void cudpp_cpu_scan(const cudpp_target *target, const cudpp_scan *scan)
{
    cudpp_cpu_scan_filled(target, scan, NULL);
}
