/* The public calls that compose random numbers with scans and sorts. */
#include <inttypes.h>

#include "app/composed_app.h"
#include "cudpp/arrays.h"
#include "cudpp/distribution.h"
#include "cudpp/error.h"
#include "cudpp/names.h"
#include "cudpp/primitive_plan.h"
#include "cudpp/rand_plan.h"

static const CUDPPResult invalid = CUDPP_ERROR_INVALID_ARGUMENT;

/* A job with no work, `idle`, only moves the position. */
static cudpp_status run(cudpp_call *call, cudpp_composition what, cudpp_composed *job,
                        cudpp_span span, bool advance, bool idle)
{
    cudpp_rand_plan *plan = (cudpp_rand_plan *)call->plan;
    cudpp_composed_scratch scratch = {.table = &plan->plan.scratch, .bulk = &plan->bulk};
    cudpp_stateful *stateful = idle ? NULL : cudpp_stateful_of(call);
    cudpp_claim claim;
    if (stateful)
        CUDPP_TRY(cudppStatefulPrepare(&call->target, plan->plan.algorithm, span.length, stateful));
    if (!idle)
        CUDPP_TRY(cudppComposedPrepare(&call->target, what, job, &scratch));
    CUDPP_TRY(cudpp_rand_claim(call, span, advance, &claim, &job->fill));
    if (stateful)
        CUDPP_TRY(cudppStatefulStore(&call->target, &job->fill, span.length, stateful));
    if (!idle)
        CUDPP_TRY(cudppComposedDispatch(&call->target, what, job, &scratch));
    if (stateful)
        CUDPP_TRY(cudppStatefulFinish(&call->target, stateful));
    return cudpp_rand_commit(call, &claim);
}

/* The scan plan gives only its job, which never changes, so it needs no lock. */
static cudpp_status read_scan_plan(const cudpp_call *call, const cudpp_primitive_plan *plan,
                                   uint32_t type, cudpp_scan *scan)
{
    const cudpp_device *ours = call->target.device, *theirs = &plan->plan.library->device;
    if (plan->plan.algorithm != CUDPP_SCAN)
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "scanPlan is for %s, not CUDPP_SCAN",
                          cudpp_algorithm_name(plan->plan.algorithm));
    if (ours->ordinal != theirs->ordinal)
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN,
                          "the plans are of different back ends: plan's device is %d and "
                          "scanPlan's is %d (-1 is the CPU)",
                          ours->ordinal, theirs->ordinal);
    if (plan->type != type)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "dist's type is %s, but scanPlan's is %s", cudpp_find_type(type)->name,
                          cudpp_find_type(plan->type)->name);
    *scan = plan->job.scan;
    return cudpp_ok();
}

static cudpp_status rand_scan(cudpp_call *call, CUDPPRandPlan plan, CUDPPHandle scan_plan,
                              void *out, size_t n, size_t rows, const CUDPPDistribution *dist)
{
    cudpp_composed job = {.fill = {.out = out, .n = n * rows}};
    cudpp_scan *scan = &job.as.scan;
    cudpp_object *other = NULL;
    CUDPP_TRY(cudpp_words_begin(call, plan));
    CUDPP_TRY(cudpp_make_recipe(call, dist, &job.fill.recipe));
    const cudpp_status found = cudpp_acquire(scan_plan, CUDPP_KIND_PLAN, &other);
    if (found.result != CUDPP_SUCCESS)
        return cudpp_failure(found.result,
                             "scanPlan is not the handle of a plan that still exists");
    const cudpp_status status =
        read_scan_plan(call, (cudpp_primitive_plan *)other, dist->type, scan);
    cudpp_release(other);
    CUDPP_TRY(status);
    scan->in = scan->out = out;
    scan->n = n;
    scan->rows = rows;
    size_t elements = 0;
    cudpp_span span;
    CUDPP_TRY(cudpp_check_rows((cudpp_extent){n, rows, scan->pitch}, &elements));
    CUDPP_TRY(cudpp_check_array(call, (cudpp_array){"out", out, elements, job.fill.recipe.bytes}));
    CUDPP_TRY(cudpp_span_of(job.fill.n, job.fill.recipe.words, &span));
    return elements == 0 ? cudpp_ok() : run(call, CUDPP_COMPOSED_SCAN, &job, span, true, false);
}

CUDPPResult cudppRandScan(CUDPPRandPlan plan, CUDPPHandle scanPlan, void *out, size_t n,
                          size_t rows, CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, rand_scan(&call, plan, scanPlan, out, n, rows, &dist));
}

/* Gives the size of a type that holds every index below n. */
static cudpp_status check_index_type(CUDPPDatatype type, uint64_t n, int *bytes)
{
    const cudpp_type *found = cudpp_find_type(type);
    if (!found || found->real)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "type is %s, but indices need an integer type",
                          found ? found->name : "no type");
    if (n > 0 && n - 1 > cudpp_type_most(found))
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "type is %s, which is too narrow for indices up to %" PRIu64, found->name,
                          n - 1);
    *bytes = found->bytes;
    return cudpp_ok();
}

static cudpp_status permute(cudpp_call *call, cudpp_composed *job, uint64_t n, bool advance)
{
    const CUDPPDistribution words = cudppBits(CUDPP_UINT);
    CUDPP_TRY(cudpp_make_recipe(call, &words, &job->fill.recipe));
    job->as.permutation.shape = cudpp_feistel_shape_of(n > 0 ? n : 1);
    return run(call, CUDPP_COMPOSED_PERMUTATION, job,
               (cudpp_span){CUDPP_PERMUTATION_WORDS, CUDPP_PERMUTATION_WORDS, 0}, advance,
               job->fill.n == 0);
}

static cudpp_status slice(cudpp_call *call, CUDPPRandPlan plan, void *out, CUDPPDatatype type,
                          uint64_t n, uint64_t first, size_t count, bool advance)
{
    int bytes = 0;
    CUDPP_TRY(cudpp_words_begin(call, plan));
    CUDPP_TRY(check_index_type(type, n, &bytes));
    if (n > CUDPP_MOST_PERMUTED)
        return cudpp_fail(invalid, "n is %" PRIu64 ", but at most 2^63 items can be permuted", n);
    if (first > n || count > n - first)
        return cudpp_fail(invalid, "%zu entries from %" PRIu64 " run past n, which is %" PRIu64,
                          count, first, n);
    CUDPP_TRY(cudpp_check_array(call, (cudpp_array){"out", out, count, bytes}));
    cudpp_composed job = {.fill = {.out = out, .n = count},
                          .as.permutation = {.first = first, .size = bytes}};
    return permute(call, &job, n, advance);
}

CUDPPResult cudppRandPermutation(CUDPPRandPlan plan, void *out, CUDPPDatatype type, uint64_t n,
                                 size_t count)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, slice(&call, plan, out, type, n, 0, count, true));
}

CUDPPResult cudppRandPermutationSlice(CUDPPRandPlan plan, void *out, CUDPPDatatype type, uint64_t n,
                                      uint64_t first, size_t count)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, slice(&call, plan, out, type, n, first, count, false));
}

static cudpp_status shuffle(cudpp_call *call, CUDPPRandPlan plan, void *out, const void *in,
                            size_t n, size_t size)
{
    size_t bytes = 0;
    CUDPP_TRY(cudpp_words_begin(call, plan));
    if (size == 0)
        return cudpp_failure(invalid, "elementSize is 0");
    if (__builtin_mul_overflow(n, size, &bytes))
        return cudpp_fail(invalid, "the byte count overflows: %zu elements of %zu bytes", n, size);
    const cudpp_array outputs = {"out", out, bytes, 1}, inputs = {"in", in, bytes, 1};
    CUDPP_TRY(cudpp_check_array(call, outputs));
    CUDPP_TRY(cudpp_check_array(call, inputs));
    CUDPP_TRY(cudpp_check_apart(outputs, inputs));
    cudpp_composed job = {.fill = {.out = out, .n = n}, .as.permutation = {.size = size, .in = in}};
    return permute(call, &job, n, true);
}

CUDPPResult cudppRandShuffle(CUDPPRandPlan plan, void *out, const void *in, size_t n,
                             size_t elementSize)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, shuffle(&call, plan, out, in, n, elementSize));
}

static cudpp_status sorted(cudpp_call *call, CUDPPRandPlan plan, void *out, size_t n,
                           const CUDPPDistribution *uniform)
{
    cudpp_composed job = {.fill = {.out = out, .n = n}};
    cudpp_recipe *recipe = &job.fill.recipe;
    CUDPP_TRY(cudpp_words_begin(call, plan));
    CUDPP_TRY(cudpp_make_recipe(call, uniform, recipe));
    if (uniform->kind != cudppUniform(CUDPP_FLOAT, 0, 1).kind || recipe->bytes < sizeof(float))
        return cudpp_failure(
            CUDPP_ERROR_ILLEGAL_CONFIGURATION,
            "uniform must come from cudppUniform, for CUDPP_FLOAT or CUDPP_DOUBLE");
    if (n > CUDPP_MOST_SORTED)
        return cudpp_fail(invalid, "n is %zu, but the limit is 2^40", n);
    CUDPP_TRY(cudpp_check_array(call, (cudpp_array){"out", out, n, recipe->bytes}));
    if (n == 0)
        return cudpp_ok();
    job.as.uniform = recipe->params;
    const CUDPPDistribution spacings = cudppExponential(uniform->type, 1 / cudpp_spacing_scale(n));
    CUDPP_TRY(cudpp_make_recipe(call, &spacings, recipe));
    return run(call, CUDPP_COMPOSED_SORTED, &job, (cudpp_span){(n + 1) * recipe->words, 4, 0}, true,
               false);
}

CUDPPResult cudppRandSorted(CUDPPRandPlan plan, void *out, size_t n, CUDPPDistribution uniform)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, sorted(&call, plan, out, n, &uniform));
}

static cudpp_status select_indices(cudpp_call *call, CUDPPRandPlan plan, cudpp_composed *job,
                                   CUDPPDatatype type, double p)
{
    const uint64_t n = job->fill.n;
    const CUDPPDistribution trials = cudppBernoulli(CUDPP_UCHAR, p);
    CUDPP_TRY(cudpp_words_begin(call, plan));
    CUDPP_TRY(cudpp_make_recipe(call, &trials, &job->fill.recipe));
    CUDPP_TRY(check_index_type(type, n, &job->as.select.bytes));
    if (n >> 45)
        return cudpp_fail(invalid, "n is %" PRIu64 ", but must be below 2^45", n);
    const size_t capacity = job->as.select.capacity;
    const cudpp_array out = {"out", job->fill.out, capacity < n ? capacity : n,
                             job->as.select.bytes};
    const cudpp_array count = {"count", job->as.select.count, 1, sizeof(size_t)};
    CUDPP_TRY(cudpp_check_array(call, out));
    CUDPP_TRY(cudpp_check_array(call, count));
    CUDPP_TRY(cudpp_check_apart(out, count));
    return run(call, CUDPP_COMPOSED_SELECT, job, (cudpp_span){n, 1, 0}, true, false);
}

CUDPPResult cudppRandSelect(CUDPPRandPlan plan, void *out, CUDPPDatatype type, size_t capacity,
                            size_t *count, uint64_t n, double p)
{
    cudpp_composed job = {.fill = {.out = out, .n = n}, .as.select = {capacity, count, 0}};
    cudpp_call call;
    return cudpp_call_end(&call, __func__, select_indices(&call, plan, &job, type, p));
}
