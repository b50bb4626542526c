/* The public calls that take values from a random plan. */
#include "app/rand_app.h"
#include "cta/ticket.h"
#include "cudpp/arrays.h"
#include "cudpp/distribution.h"
#include "cudpp/error.h"
#include "cudpp/rand_plan.h"

static cudpp_status begin(cudpp_call *call, CUDPPRandPlan plan, const CUDPPDistribution *dist,
                          cudpp_recipe *recipe)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    return cudpp_make_recipe(dist, recipe);
}

static cudpp_status fill(cudpp_call *call, CUDPPRandPlan plan, void *out, size_t n,
                         const CUDPPDistribution *dist)
{
    cudpp_fill job = {.out = out, .n = n};
    CUDPP_TRY(begin(call, plan, dist, &job.recipe));
    CUDPP_TRY(cudpp_check_array(call, (cudpp_array){"out", out, n, job.recipe.bytes}));
    if (n == 0)
        return cudpp_ok();
    cudpp_span span;
    cudpp_claim claim;
    CUDPP_TRY(cudpp_span_of(n, job.recipe.words, &span));
    CUDPP_TRY(cudpp_rand_claim(call, span, true, &claim, &job));
    CUDPP_TRY(cudppRandDispatch(&call->target, &job));
    return cudpp_rand_commit(call, &claim);
}

CUDPPResult cudppRandFill(CUDPPRandPlan plan, void *out, size_t n, CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, fill(&call, plan, out, n, &dist));
}

CUDPPResult cudppRand(CUDPPHandle plan, void *out, size_t n)
{
    const CUDPPDistribution words = cudppBits(CUDPP_UINT);
    cudpp_call call;
    return cudpp_call_end(&call, __func__, fill(&call, plan, out, n, &words));
}

static cudpp_status prepare(cudpp_call *call, CUDPPRandPlan plan, const CUDPPDistribution *dist)
{
    cudpp_fill job = {0};
    CUDPP_TRY(begin(call, plan, dist, &job.recipe));
    job.place = cudpp_position_of(call)->place;
    return cudppRandDispatch(&call->target, &job);
}

CUDPPResult cudppRandPrepare(CUDPPRandPlan plan, size_t n, CUDPPDistribution dist)
{
    (void)n; /* these generators need no scratch */
    cudpp_call call;
    return cudpp_call_end(&call, __func__, prepare(&call, plan, &dist));
}

static cudpp_status begin_span(cudpp_call *call, CUDPPRandPlan plan, uint64_t n,
                               const CUDPPDistribution *dist, cudpp_span *span)
{
    cudpp_recipe recipe;
    CUDPP_TRY(begin(call, plan, dist, &recipe));
    return cudpp_span_of(n, recipe.words, span);
}

static cudpp_status skip(cudpp_call *call, CUDPPRandPlan plan, uint64_t n,
                         const CUDPPDistribution *dist)
{
    cudpp_span span;
    cudpp_claim claim;
    CUDPP_TRY(begin_span(call, plan, n, dist, &span));
    CUDPP_TRY(cudpp_position_claim(cudpp_position_of(call), &call->target, span, true, &claim));
    return cudpp_position_commit(cudpp_position_of(call), &call->target, &claim);
}

CUDPPResult cudppRandSkip(CUDPPRandPlan plan, uint64_t n, CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, skip(&call, plan, n, &dist));
}

static cudpp_status reserve(cudpp_call *call, CUDPPRandPlan plan, CUDPPRandTicket *ticket,
                            uint64_t n, const CUDPPDistribution *dist)
{
    cudpp_span span;
    cudpp_claim claim;
    CUDPP_TRY(begin_span(call, plan, n, dist, &span));
    CUDPP_TRY(CUDPP_NEED(ticket));
    CUDPP_TRY(cudpp_position_reserve(cudpp_position_of(call), &call->target, span, &claim));
    cudpp_ticket_write(ticket->opaque, claim.place, claim.on_gpu);
    return cudpp_ok();
}

CUDPPResult cudppRandReserve(CUDPPRandPlan plan, CUDPPRandTicket *ticket, uint64_t n,
                             CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, reserve(&call, plan, ticket, n, &dist));
}
