#include "cudpp/primitive_plan.h"

#include "app/primitive_app.h"
#include "cudpp/error.h"
#include "cudpp/names.h"

/* Far beyond any memory, and small enough that no size worked out from it overflows. */
#define MOST_ELEMENTS ((size_t)1 << 48)

bool cudpp_is_primitive(CUDPPAlgorithm algorithm)
{
    return (unsigned)algorithm <= CUDPP_SORT_MERGE;
}

cudpp_status cudpp_check_algorithm(const cudpp_plan *plan, CUDPPAlgorithm algorithm)
{
    if (plan->algorithm == algorithm)
        return cudpp_ok();
    return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "the plan is for %s, not %s",
                      cudpp_algorithm_name(plan->algorithm), cudpp_algorithm_name(algorithm));
}

cudpp_status cudpp_check_rows(cudpp_extent extent, size_t *elements)
{
    *elements = 0;
    if (extent.n == 0 || extent.rows == 0)
        return cudpp_ok();
    if (extent.rows > 1 && extent.pitch < extent.n)
        return cudpp_fail(
            CUDPP_ERROR_ILLEGAL_CONFIGURATION,
            "the plan's rowPitch is %zu elements, which is below the row length of %zu",
            extent.pitch, extent.n);
    if (__builtin_mul_overflow(extent.rows - 1, extent.pitch, elements) ||
        __builtin_add_overflow(*elements, extent.n, elements))
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "the element count overflows: %zu rows at a pitch of %zu", extent.rows,
                          extent.pitch);
    return cudpp_ok();
}

#define REFUSE_BOTH(options, first, second)                                 \
    (((options) & (first)) && ((options) & (second))                        \
         ? cudpp_failure(CUDPP_ERROR_ILLEGAL_CONFIGURATION,                 \
                         "config.options has both " #first " and " #second) \
         : cudpp_ok())

/* Reads only the fields that the algorithm uses. */
static cudpp_status check_configuration(const CUDPPConfiguration *config, cudpp_extent extent)
{
    const CUDPPResult illegal = CUDPP_ERROR_ILLEGAL_CONFIGURATION;
    const CUDPPAlgorithm algorithm = config->algorithm;
    const bool scans = algorithm == CUDPP_SCAN || algorithm == CUDPP_SEGMENTED_SCAN;
    if ((unsigned)config->datatype >= CUDPP_DATATYPE_INVALID)
        return cudpp_fail(illegal, "config.datatype is %d, which is no type that %s takes",
                          (int)config->datatype, cudpp_algorithm_name(algorithm));
    if ((scans || algorithm == CUDPP_REDUCE) && (unsigned)config->op >= CUDPP_OPERATOR_INVALID)
        return cudpp_fail(illegal, "config.op is %d, which is no operator", (int)config->op);
    if (algorithm != CUDPP_REDUCE)
        CUDPP_TRY(REFUSE_BOTH(config->options, CUDPP_OPTION_FORWARD, CUDPP_OPTION_BACKWARD));
    if (scans)
        CUDPP_TRY(REFUSE_BOTH(config->options, CUDPP_OPTION_EXCLUSIVE, CUDPP_OPTION_INCLUSIVE));
    if (algorithm == CUDPP_COMPACT && extent.rows > 1)
        return cudpp_fail(illegal, "rows is %zu, but a compaction has one row", extent.rows);
    size_t elements = extent.n;
    if (algorithm == CUDPP_SCAN && extent.rows > 1)
        CUDPP_TRY(cudpp_check_rows(extent, &elements));
    if (elements > MOST_ELEMENTS)
        return cudpp_fail(CUDPP_ERROR_INSUFFICIENT_RESOURCES,
                          "%zu elements are more than any memory holds", elements);
    return cudpp_ok();
}

static cudpp_status prepare(cudpp_primitive_plan *made, const cudpp_target *target,
                            const CUDPPConfiguration *config, cudpp_extent extent)
{
    const CUDPPAlgorithm algorithm = config->algorithm;
    const cudpp_type *type = cudpp_find_type(config->datatype);
    const unsigned options = algorithm == CUDPP_REDUCE ? 0 : config->options;
    const bool backward = options & CUDPP_OPTION_BACKWARD;
    union cudpp_planned *job = &made->job;
    made->type = config->datatype;
    if (algorithm == CUDPP_COMPACT) {
        job->compact = (cudpp_compact){.n = extent.n, .bytes = type->bytes, .backward = backward};
        return cudppCompactPrepare(target, &job->compact, &made->plan.scratch);
    }
    if (algorithm == CUDPP_SORT_RADIX || algorithm == CUDPP_SORT_MERGE) {
        job->sort = (cudpp_sort){.n = extent.n,
                                 .bytes = type->bytes,
                                 .real = type->real,
                                 .signed_integer = type->signed_integer,
                                 .descending = backward,
                                 .pairs = !(options & CUDPP_OPTION_KEYS_ONLY)};
        return cudppSortPrepare(target, &job->sort, &made->plan.scratch);
    }
    job->scan = (cudpp_scan){
        .n = extent.n,
        .rows = algorithm == CUDPP_SCAN && extent.rows > 1 ? extent.rows : 1,
        .pitch = extent.pitch,
        .fold = cudppChooseFold(config->op, type->bytes, type->real, type->signed_integer),
        .backward = backward,
        .exclusive = options & CUDPP_OPTION_EXCLUSIVE,
        .last_only = algorithm == CUDPP_REDUCE};
    return cudppScanPrepare(target, &job->scan, &made->plan.scratch);
}

cudpp_status cudpp_make_primitive_plan(CUDPPHandle lib, CUDPPHandle *plan,
                                       const CUDPPConfiguration *config, cudpp_extent extent)
{
    CUDPP_TRY(check_configuration(config, extent));
    cudpp_call call;
    cudpp_status status =
        cudpp_plan_begin(&call, lib, config->algorithm, sizeof(cudpp_primitive_plan), plan);
    if (status.result == CUDPP_SUCCESS)
        status = prepare((cudpp_primitive_plan *)call.plan, &call.target, config, extent);
    return cudpp_plan_end(&call, status, plan);
}
