/* The public calls that take values from a random plan. */
#include "app/rand_app.h"
#include "cta/ticket.h"
#include "cudpp/arrays.h"
#include "cudpp/distribution.h"
#include "cudpp/error.h"
#include "cudpp/names.h"
#include "cudpp/rand_plan.h"
#include "cudpp/sobol_calls.h"

static bool is_sobol(const cudpp_call *call) { return cudppIsSobol(call->plan->algorithm); }

/* Up to this many counts, a GPU is done sooner if its launch carries no table. */
enum { FEW_VALUES = 4096 };

/* Sets up n values, in a call that has begun. */
static cudpp_status set_up(cudpp_call *call, uint64_t n, const CUDPPDistribution *dist,
                           cudpp_recipe *recipe, cudpp_span *span)
{
    CUDPP_TRY(cudpp_make_recipe(call, dist, recipe));
    return is_sobol(call) ? cudpp_sobol_span(call, n, recipe, span)
                          : cudpp_span_of(n, recipe->words, span);
}

/* Runs a fill with the memory for n values, which is more than its own if it only prepares. */
static cudpp_status run_stateful(cudpp_call *call, cudpp_fill *job, cudpp_span span, size_t n)
{
    cudpp_stateful *stateful = cudpp_stateful_of(call);
    cudpp_claim claim;
    CUDPP_TRY(cudppStatefulPrepare(&call->target, call->plan->algorithm,
                                   cudppStatefulBatch(&call->target, &job->recipe, n), stateful));
    CUDPP_TRY(cudpp_rand_claim(call, span, true, &claim, job));
    CUDPP_TRY(cudppStatefulDispatch(&call->target, job, stateful));
    return cudpp_rand_commit(call, &claim);
}

static cudpp_status fill(cudpp_call *call, CUDPPRandPlan plan, void *out, size_t n,
                         const CUDPPDistribution *dist)
{
    cudpp_fill job = {.out = out, .n = n};
    cudpp_span span;
    cudpp_claim claim;
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    call->few_values = cudpp_on_gpu(&call->target) && n <= FEW_VALUES;
    CUDPP_TRY(set_up(call, n, dist, &job.recipe, &span));
    CUDPP_TRY(cudpp_check_array(call, (cudpp_array){"out", out, n, job.recipe.bytes}));
    if (n == 0)
        return cudpp_ok();
    if (is_sobol(call))
        return cudpp_sobol_fill(call, &job, span);
    if (cudpp_stateful_of(call))
        return run_stateful(call, &job, span, n);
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

static cudpp_status prepare_sampler(cudpp_call *call, size_t n, const CUDPPDistribution *dist)
{
    cudpp_fill job = {0};
    cudpp_span span;
    CUDPP_TRY(set_up(call, 0, dist, &job.recipe, &span));
    if (is_sobol(call))
        return cudpp_sobol_fill(call, &job, span);
    if (cudpp_stateful_of(call))
        return run_stateful(call, &job, span, n);
    job.place = cudpp_position_of(call)->place;
    return cudppRandDispatch(&call->target, &job);
}

static cudpp_status prepare(cudpp_call *call, CUDPPRandPlan plan, size_t n,
                            const CUDPPDistribution *dist)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    CUDPP_TRY(prepare_sampler(call, n, dist));
    call->few_values = cudpp_on_gpu(&call->target);
    return call->few_values ? prepare_sampler(call, n, dist) : cudpp_ok();
}

CUDPPResult cudppRandPrepare(CUDPPRandPlan plan, size_t n, CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, prepare(&call, plan, n, &dist));
}

static cudpp_status skip(cudpp_call *call, CUDPPRandPlan plan, uint64_t n,
                         const CUDPPDistribution *dist)
{
    cudpp_span span;
    cudpp_claim claim;
    cudpp_recipe recipe;
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    CUDPP_TRY(set_up(call, n, dist, &recipe, &span));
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
    cudpp_recipe recipe;
    CUDPP_TRY(cudpp_words_begin(call, plan));
    if (cudpp_stateful_of(call))
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN,
                          "the plan is for %s, which keeps state, but a ticket needs Philox or MD5",
                          cudpp_algorithm_name(call->plan->algorithm));
    CUDPP_TRY(set_up(call, n, dist, &recipe, &span));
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
