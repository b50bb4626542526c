/* Random scans, sorted uniforms and selections on the CPU. The last two sum each thread's share,
 * and then make its values again to write them. */
#include "kernel/composed.h"
#include "kernel/host/cpu.h"
#include "kernel/host/filler.h"

void cudpp_cpu_rand_scan(const cudpp_target *target, const cudpp_composed *call)
{
    cudpp_filler filler;
    cudpp_filler_open(&filler, target, call->generator, &call->fill);
    cudpp_cpu_scan_filled(target, &call->as.scan, &filler);
}

enum { BATCH = 4096 };

typedef struct two_passes {
    const cudpp_composed *call;
    cudpp_filler filler;
    uint64_t *sums; /* where each part starts; the pass leaves its end in the next */
    uint64_t total;
    bool writes;
    uint64_t *kept; /* a sorted call's spacings, if they are one batch */
} two_passes;

/* Returns the total. With `needs_total` false, one thread needs only the second pass. */
static uint64_t run_passes(const cudpp_target *target, const cudpp_composed *call, uint64_t n,
                           cudpp_task *task, bool needs_total, uint64_t *kept)
{
    uint64_t sums[CUDPP_MOST_PARTS + 1];
    two_passes job = {.call = call, .sums = sums, .kept = kept};
    const int parts = cudpp_cpu_parts(target, n, CUDPP_WORDS_A_THREAD);
    cudpp_filler_open(&job.filler, target, call->generator, &call->fill);
    sums[0] = 0;
    if (parts > 1 || needs_total) {
        cudpp_cpu_run(parts, n, task, &job);
        for (int part = 0; part < parts; part++)
            sums[part + 1] += sums[part];
        job.total = sums[parts];
    }
    job.writes = true;
    cudpp_cpu_run(parts, n, task, &job);
    return sums[parts];
}

/* The first pass leaves each part's sum after its start. In the second, only the last may. */
static void finish_part(const two_passes *job, int part, bool last, uint64_t sum)
{
    if (!job->writes || last)
        job->sums[part + 1] = sum;
}

CUDPP_INLINE uint64_t add_spacings(const two_passes *job, int bytes, size_t begin, size_t end,
                                   uint64_t sum)
{
    const cudpp_params uniform = job->call->as.uniform;
    const double step = job->writes ? cudpp_sorted_step(bytes, &uniform, job->total) : 0;
    const size_t written = job->writes ? job->call->fill.n : 0;
    void *out = job->call->fill.out;
    for (size_t first = begin; first < end; first += BATCH) {
        uint64_t own[BATCH], *const spacings = job->kept ? job->kept : own;
        const size_t n = end - first < BATCH ? end - first : BATCH;
        if (!job->kept || !job->writes)
            cudpp_filler_make(&job->filler, first, n, spacings);
        for (size_t i = 0; i < n; i++) {
            sum += cudpp_spacing(bytes, cudpp_element(spacings, bytes, i));
            if (first + i < written)
                cudpp_set_element(out, bytes, first + i,
                                  cudpp_sorted_value(bytes, &uniform, sum, step));
        }
    }
    return sum;
}

static void sorted_part(const void *context, int part, size_t begin, size_t end)
{
    const two_passes *job = context;
    const uint64_t start = job->writes ? job->sums[part] : 0;
    finish_part(job, part, false,
                job->call->fill.recipe.bytes == 4 ? add_spacings(job, 4, begin, end, start)
                                                  : add_spacings(job, 8, begin, end, start));
}

void cudpp_cpu_sorted(const cudpp_target *target, const cudpp_composed *call)
{
    uint64_t kept[BATCH];
    run_passes(target, call, call->fill.n + 1, sorted_part, true,
               call->fill.n < BATCH ? kept : NULL);
}

static void select_part(const void *context, int part, size_t begin, size_t end)
{
    const two_passes *job = context;
    const cudpp_composed *call = job->call;
    const size_t capacity = job->writes ? call->as.select.capacity : 0;
    uint64_t count = job->writes ? job->sums[part] : 0;
    for (size_t first = begin; first < end; first += BATCH) {
        uint64_t trials[BATCH / 8 + 1]; /* a byte each */
        const size_t n = end - first < BATCH ? end - first : BATCH;
        trials[n / 8] = 0;
        cudpp_filler_make(&job->filler, first, n, trials);
        for (size_t i = 0; i < n; i += 8) {
            uint64_t eight = trials[i / 8];
            for (; eight != 0 && count < capacity; eight &= eight - 1, count++)
                CUDPP_WITH_SIZE(call->as.select.bytes, bytes,
                                cudpp_set_element(call->fill.out, bytes, count,
                                                  first + i + __builtin_ctzll(eight) / 8));
            count += eight * 0x0101010101010101u >> 56;
        }
    }
    finish_part(job, part, end == call->fill.n, count);
}

void cudpp_cpu_select(const cudpp_target *target, const cudpp_composed *call)
{
    *call->as.select.count = run_passes(target, call, call->fill.n, select_part, false, NULL);
}
