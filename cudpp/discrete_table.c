#include "cudpp/discrete_table.h"

#include "app/alias_app.h"
#include "cta/discrete.h"
#include "cudpp/error.h"
#include "cudpp/names.h"

static cudpp_status check_weights(const double *weights, size_t n, size_t *largest)
{
    const CUDPPResult invalid = CUDPP_ERROR_INVALID_ARGUMENT;
    CUDPP_TRY(CUDPP_NEED(weights));
    if (n == 0 || n > CUDPP_MOST_WEIGHTS)
        return cudpp_fail(invalid, "n is %zu, but a table has from 1 to 2^30 weights", n);
    for (size_t i = 0; i < n; i++) {
        if (!cudpp_finite64(weights[i]) || cudpp_rank64(weights[i]) < 0)
            return cudpp_fail(invalid, "weights[%zu] is %g, but must be finite and not negative", i,
                              weights[i]);
        *largest = cudpp_rank64(weights[i]) > cudpp_rank64(weights[*largest]) ? i : *largest;
    }
    return cudpp_rank64(weights[*largest]) > 0 ? cudpp_ok()
                                               : cudpp_failure(invalid, "every weight is 0");
}

static cudpp_status make_table(CUDPPHandle lib, CUDPPHandle *table, const double *weights, size_t n)
{
    size_t largest = 0;
    cudpp_call call;
    CUDPP_TRY(CUDPP_NEED(table));
    *table = CUDPP_INVALID_HANDLE;
    CUDPP_TRY(check_weights(weights, n, &largest));
    cudpp_status status =
        cudpp_plan_begin(&call, lib, CUDPP_DISCRETE_ALGORITHM, sizeof(cudpp_discrete_table), table);
    if (status.result == CUDPP_SUCCESS) {
        ((cudpp_discrete_table *)call.plan)->n = n;
        status = cudppAliasBuild(&call.target, weights, n, largest, &call.plan->scratch);
    }
    return cudpp_plan_end(&call, status, table);
}

CUDPPResult cudppDiscreteTable(CUDPPHandle lib, CUDPPHandle *table, const double *weights, size_t n)
{
    return cudpp_report(__func__, make_table(lib, table, weights, n));
}

cudpp_status cudpp_acquire_table(CUDPPHandle handle, cudpp_discrete_table **table)
{
    cudpp_object *object = NULL;
    if (cudpp_acquire(handle, CUDPP_KIND_PLAN, &object).result != CUDPP_SUCCESS)
        return cudpp_failure(
            CUDPP_ERROR_INVALID_HANDLE,
            "cudppDiscrete's table was destroyed, or is no handle from cudppDiscreteTable");
    const CUDPPAlgorithm algorithm = ((cudpp_plan *)object)->algorithm;
    if (algorithm != CUDPP_DISCRETE_ALGORITHM) {
        cudpp_release(object);
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "cudppDiscrete's table is a plan for %s",
                          cudpp_algorithm_name(algorithm));
    }
    *table = (cudpp_discrete_table *)object;
    return cudpp_ok();
}
