/* Compaction on the CPU: threads count their shares, and then copy them. */
#include "kernel/host/cpu.h"
#include "kernel/primitives.h"

enum { ITEMS_A_THREAD = 1 << 16 };

typedef struct compact_job {
    const cudpp_compact *compact;
    size_t *starts; /* each part's count, and later where it writes; then the total */
} compact_job;

size_t cudpp_cpu_count_flags(const unsigned *flags, size_t n)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        count += flags[i] != 0;
    return count;
}

static void count_part(const void *context, int part, size_t begin, size_t end)
{
    const compact_job *job = context;
    const cudpp_compact *c = job->compact;
    job->starts[part + 1] =
        cudpp_cpu_count_flags(c->flags + (c->backward ? c->n - end : begin), end - begin);
}

/* Copies every element and keeps the flagged ones, which no branch could predict. It stops after
 * the last of them, so nothing lands outside its share. */
CUDPP_INLINE void copy(const cudpp_compact c, int bytes, size_t begin, size_t to, size_t end)
{
    const size_t step = c.backward ? SIZE_MAX : 1;
    for (size_t i = c.backward ? c.n - 1 - begin : begin; to < end; i += step) {
        cudpp_set_element(c.out, bytes, to, cudpp_element(c.in, bytes, i));
        to += c.flags[i] != 0;
    }
}

static void copy_part(const void *context, int part, size_t begin, size_t end)
{
    const compact_job *job = context;
    (void)end;
    CUDPP_WITH_SIZE(job->compact->bytes, bytes,
                    copy(*job->compact, bytes, begin, job->starts[part], job->starts[part + 1]));
}

void cudpp_cpu_compact(const cudpp_target *target, const cudpp_compact *compact)
{
    size_t starts[CUDPP_MOST_PARTS + 1];
    const compact_job job = {compact, starts};
    const int parts = cudpp_cpu_parts(target, compact->n, ITEMS_A_THREAD);
    starts[0] = 0;
    if (compact->n > 0) {
        cudpp_cpu_run(parts, compact->n, count_part, &job);
        for (int part = 0; part < parts; part++)
            starts[part + 1] += starts[part];
        cudpp_cpu_run(parts, compact->n, copy_part, &job);
    }
    *compact->count = compact->n > 0 ? starts[parts] : 0;
}
