#include "cudpp/sobol_calls.h"

#include <inttypes.h>

#include "cudpp/error.h"
#include "cudpp/names.h"

static cudpp_rand_plan *plan_of(const cudpp_call *call) { return (cudpp_rand_plan *)call->plan; }

cudpp_status cudpp_sobol_span(const cudpp_call *call, uint64_t n, cudpp_recipe *recipe,
                              cudpp_span *span)
{
    const uint32_t dimensions = plan_of(call)->dimensions;
    if (recipe->sampler == cudpp_sampler_normal64)
        recipe->sampler = cudpp_sampler_inverse_normal64;
    if (recipe->sampler == cudpp_sampler_log_normal64 ||
        recipe->sampler == cudpp_sampler_log_normal64_near)
        recipe->sampler = cudpp_sampler_inverse_log_normal64;
    if (!CUDPP_SERVES_SOBOL(recipe->sampler))
        return cudpp_failure(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                             "a Sobol value must rise with its one coordinate, which rules out "
                             "gamma, beta and discrete");
    if (n % dimensions != 0)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "n is %" PRIu64 ", which is no multiple of the plan's %u dimensions", n,
                          dimensions);
    *span = (cudpp_span){n / dimensions, 1, cudppSobolBits(call->plan->algorithm) == 32};
    return cudpp_ok();
}

cudpp_status cudpp_sobol_fill(cudpp_call *call, const cudpp_fill *fill, cudpp_span span)
{
    cudpp_rand_plan *plan = plan_of(call);
    cudpp_sobol job = {.fill = *fill,
                       .points = span.length,
                       .dimensions = plan->dimensions,
                       .by_dimension = plan->layout == CUDPP_LAYOUT_BY_DIMENSION};
    cudpp_claim claim = {.place = plan->position.place};
    CUDPP_TRY(
        cudppSobolPrepare(&call->target, plan->plan.algorithm, plan->dimensions, &plan->sobol));
    if (job.points > 0)
        CUDPP_TRY(cudpp_position_claim(&plan->position, &call->target, span, true, &claim));
    job.fill.place = claim.place;
    job.fill.claim = claim.on_gpu;
    CUDPP_TRY(cudppSobolDispatch(&call->target, &job, &plan->sobol));
    return job.points > 0 ? cudpp_position_commit(&plan->position, &call->target, &claim)
                          : cudpp_ok();
}

cudpp_status cudpp_check_sobol_shape(uint32_t dimensions, uint32_t layout)
{
    if (dimensions == 0 || dimensions > CUDPP_MOST_DIMENSIONS)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "dimensions is %u, but must be from 1 to %d", dimensions,
                          CUDPP_MOST_DIMENSIONS);
    if (layout > CUDPP_LAYOUT_BY_DIMENSION)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT, "layout is %d, which is no CUDPPLayout",
                          (int)layout);
    return cudpp_ok();
}

static cudpp_status begin(cudpp_call *call, CUDPPRandPlan plan)
{
    CUDPP_TRY(cudpp_call_begin(call, plan));
    if (!cudppIsSobol(call->plan->algorithm))
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "the plan is for %s, not for Sobol points",
                          cudpp_algorithm_name(call->plan->algorithm));
    return cudpp_ok();
}

static cudpp_status set_dimensions(cudpp_call *call, CUDPPRandPlan plan, uint32_t dimensions)
{
    CUDPP_TRY(begin(call, plan));
    CUDPP_TRY(cudpp_check_sobol_shape(dimensions, 0));
    CUDPP_TRY(cudpp_position_seek(cudpp_position_of(call), &call->target, (cudpp_place){0}, 0));
    plan_of(call)->dimensions = dimensions;
    return cudpp_ok();
}

CUDPPResult cudppRandSetDimensions(CUDPPRandPlan plan, uint32_t dimensions)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, set_dimensions(&call, plan, dimensions));
}

static cudpp_status set_layout(cudpp_call *call, CUDPPRandPlan plan, CUDPPLayout layout)
{
    CUDPP_TRY(begin(call, plan));
    CUDPP_TRY(cudpp_check_sobol_shape(1, layout));
    plan_of(call)->layout = layout;
    return cudpp_ok();
}

CUDPPResult cudppRandSetLayout(CUDPPRandPlan plan, CUDPPLayout layout)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, set_layout(&call, plan, layout));
}

static cudpp_status get_directions(cudpp_call *call, CUDPPRandPlan plan, void *vectors,
                                   void *shifts, uint32_t first, uint32_t count)
{
    cudpp_place place;
    CUDPP_TRY(begin(call, plan));
    if ((uint64_t)first + count > CUDPP_MOST_DIMENSIONS)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "%u dimensions from %u run past the %d that there are", count, first,
                          CUDPP_MOST_DIMENSIONS);
    if (count > 0)
        CUDPP_TRY(CUDPP_NEED(vectors));
    CUDPP_TRY(cudpp_position_read(cudpp_position_of(call), &call->target, &place));
    cudppDirectionsCopy(place, first, count, vectors, shifts);
    return cudpp_ok();
}

CUDPPResult cudppRandGetDirections(CUDPPRandPlan plan, void *vectors, void *shifts, uint32_t first,
                                   uint32_t count)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__,
                          get_directions(&call, plan, vectors, shifts, first, count));
}
