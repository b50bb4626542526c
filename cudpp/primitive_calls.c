/* The public scans, reductions, compactions and sorts. */
#include "app/primitive_app.h"
#include "cudpp/arrays.h"
#include "cudpp/error.h"
#include "cudpp/primitive_plan.h"

static cudpp_status begin(cudpp_call *call, CUDPPHandle plan, CUDPPAlgorithm algorithm,
                          union cudpp_planned *job)
{
    CUDPP_TRY(cudpp_call_begin(call, plan));
    CUDPP_TRY(cudpp_check_algorithm(call->plan, algorithm));
    *job = ((cudpp_primitive_plan *)call->plan)->job;
    return cudpp_ok();
}

/* The arrays of a scan may be the same, or their rows may interleave. */
static bool rows_collide(const cudpp_scan *job)
{
    const uintptr_t in = (uintptr_t)job->in, out = (uintptr_t)job->out;
    const size_t apart = (in < out ? out - in : in - out) / job->fold.bytes;
    const size_t within = job->rows > 1 ? apart % job->pitch : apart;
    return apart > 0 && (within < job->n || job->pitch - within < job->n);
}

static cudpp_status scan(cudpp_call *call, CUDPPHandle plan, CUDPPAlgorithm algorithm, void *out,
                         const void *in, const unsigned *flags, size_t n, size_t rows)
{
    union cudpp_planned planned;
    CUDPP_TRY(begin(call, plan, algorithm, &planned));
    cudpp_scan *job = &planned.scan;
    job->out = out;
    job->in = in;
    job->flags = flags;
    job->n = n;
    job->rows = rows;
    size_t elements = 0;
    CUDPP_TRY(cudpp_check_rows((cudpp_extent){n, rows, job->pitch}, &elements));
    const cudpp_array outputs = {"out", out, job->last_only ? 1 : elements, job->fold.bytes};
    const cudpp_array inputs = {"in", in, elements, job->fold.bytes};
    const cudpp_array heads = {"flags", flags, algorithm == CUDPP_SEGMENTED_SCAN ? n : 0,
                               sizeof *flags};
    CUDPP_TRY(cudpp_check_array(call, outputs));
    CUDPP_TRY(cudpp_check_array(call, inputs));
    CUDPP_TRY(cudpp_check_array(call, heads));
    CUDPP_TRY(cudpp_check_apart(outputs, heads));
    if (outputs.n == 0)
        return cudpp_ok();
    if (!job->last_only && rows_collide(job))
        CUDPP_TRY(cudpp_check_apart(outputs, inputs));
    return cudppScanDispatch(&call->target, job, &call->plan->scratch);
}

CUDPPResult cudppScan(CUDPPHandle plan, void *out, const void *in, size_t n)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, scan(&call, plan, CUDPP_SCAN, out, in, NULL, n, 1));
}

CUDPPResult cudppMultiScan(CUDPPHandle plan, void *out, const void *in, size_t n, size_t rows)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, scan(&call, plan, CUDPP_SCAN, out, in, NULL, n, rows));
}

CUDPPResult cudppSegmentedScan(CUDPPHandle plan, void *out, const void *in,
                               const unsigned int *flags, size_t n)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__,
                          scan(&call, plan, CUDPP_SEGMENTED_SCAN, out, in, flags, n, 1));
}

CUDPPResult cudppReduce(CUDPPHandle plan, void *out, const void *in, size_t n)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, scan(&call, plan, CUDPP_REDUCE, out, in, NULL, n, 1));
}

/* `out` needs room only for what is kept. The CPU can count that; the GPU is sure only of its
 * first element, as a pool may have put another array anywhere after that. */
static cudpp_status check_compact_output(const cudpp_call *call, const cudpp_compact *job,
                                         const cudpp_array others[3])
{
    cudpp_array out = {"out", job->out, job->n, job->bytes};
    CUDPP_TRY(cudpp_check_array_start(call, &out));
    for (int i = 0; i < 3; i++) {
        if (cudpp_arrays_overlap(out, others[i]))
            out.n = cudpp_on_gpu(&call->target) ? 1 : cudpp_cpu_count_flags(job->flags, job->n);
        CUDPP_TRY(cudpp_check_apart(out, others[i]));
    }
    return cudpp_ok();
}

static cudpp_status compact(cudpp_call *call, CUDPPHandle plan, cudpp_compact job)
{
    union cudpp_planned planned;
    CUDPP_TRY(begin(call, plan, CUDPP_COMPACT, &planned));
    job.bytes = planned.compact.bytes;
    job.backward = planned.compact.backward;
    const cudpp_array others[3] = {{"count", job.count, 1, sizeof(size_t)},
                                   {"in", job.in, job.n, job.bytes},
                                   {"flags", job.flags, job.n, sizeof(unsigned)}};
    for (int i = 0; i < 3; i++) {
        CUDPP_TRY(cudpp_check_array(call, others[i]));
        if (i > 0)
            CUDPP_TRY(cudpp_check_apart(others[0], others[i]));
    }
    CUDPP_TRY(check_compact_output(call, &job, others));
    return cudppCompactDispatch(&call->target, &job, &call->plan->scratch);
}

CUDPPResult cudppCompact(CUDPPHandle plan, void *out, size_t *count, const void *in,
                         const unsigned int *flags, size_t n)
{
    const cudpp_compact job = {.out = out, .count = count, .in = in, .flags = flags, .n = n};
    cudpp_call call;
    return cudpp_call_end(&call, __func__, compact(&call, plan, job));
}

static cudpp_status sort(cudpp_call *call, CUDPPHandle plan, CUDPPAlgorithm algorithm, void *keys,
                         void *values, size_t n)
{
    union cudpp_planned planned;
    CUDPP_TRY(begin(call, plan, algorithm, &planned));
    cudpp_sort *job = &planned.sort;
    job->keys = keys;
    job->values = values;
    job->n = n;
    if (n > 0 && job->pairs && !values)
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "values is null, but the plan lacks CUDPP_OPTION_KEYS_ONLY");
    const cudpp_array key_array = {"keys", keys, n, job->bytes};
    const cudpp_array value_array = {"values", values, job->pairs ? n : 0, sizeof(uint32_t)};
    CUDPP_TRY(cudpp_check_array(call, key_array));
    CUDPP_TRY(cudpp_check_array(call, value_array));
    CUDPP_TRY(cudpp_check_apart(key_array, value_array));
    return n > 1 ? cudppSortDispatch(&call->target, job, &call->plan->scratch) : cudpp_ok();
}

CUDPPResult cudppRadixSort(CUDPPHandle plan, void *keys, void *values, size_t n)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, sort(&call, plan, CUDPP_SORT_RADIX, keys, values, n));
}

CUDPPResult cudppMergeSort(CUDPPHandle plan, void *keys, void *values, size_t n)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, sort(&call, plan, CUDPP_SORT_MERGE, keys, values, n));
}
