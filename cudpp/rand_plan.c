/* The public calls on random plans. */
#include "cudpp/rand_plan.h"

#include <inttypes.h>

#include "app/rand_app.h"
#include "cudpp/distribution.h"
#include "cudpp/error.h"
#include "cudpp/names.h"

cudpp_status cudpp_make_rand_plan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                                  uint64_t seed)
{
    if (plan && !cudppIsRandAlgorithm(algorithm)) {
        *plan = CUDPP_INVALID_HANDLE;
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "algorithm is %d, which is no random number generator", (int)algorithm);
    }
    cudpp_plan *made = NULL;
    CUDPP_TRY(cudpp_plan_allocate(lib, plan, algorithm, sizeof(cudpp_rand_plan), &made));
    ((cudpp_rand_plan *)made)->place = (cudpp_place){.seed = seed, .algorithm = algorithm};
    return cudpp_handle_open(&made->object, plan);
}

CUDPPResult cudppRandPlan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                          uint64_t seed)
{
    return cudpp_report(__func__, cudpp_make_rand_plan(lib, plan, algorithm, seed));
}

static cudpp_status begin(cudpp_call *call, CUDPPRandPlan plan)
{
    CUDPP_TRY(cudpp_call_begin(call, plan));
    if (!cudppIsRandAlgorithm(call->plan->algorithm))
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "the plan is for %s, not for random numbers",
                          cudpp_algorithm_name(call->plan->algorithm));
    return cudpp_ok();
}

static cudpp_place *place_of(const cudpp_call *call)
{
    return &((cudpp_rand_plan *)call->plan)->place;
}

static cudpp_status span(uint64_t offset, uint64_t n, uint32_t words, uint64_t *start,
                         uint64_t *end)
{
    uint64_t length = 0;
    if (__builtin_add_overflow(offset, n ? -offset % words : 0, start) ||
        __builtin_mul_overflow(n, words, &length) || __builtin_add_overflow(*start, length, end))
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "the offset would overflow: n = %" PRIu64 " from offset %" PRIu64
                          " runs past 2^64 - 1",
                          n, offset);
    return cudpp_ok();
}

static cudpp_status fill(cudpp_call *call, CUDPPRandPlan plan, void *out, size_t n,
                         const CUDPPDistribution *dist)
{
    CUDPP_TRY(begin(call, plan));
    cudpp_place *place = place_of(call);
    cudpp_fill job = {.out = out, .n = n, .place = *place};
    CUDPP_TRY(cudpp_make_recipe(dist, &job.recipe));
    CUDPP_TRY(cudpp_check_array(call, "out", out, n, job.recipe.bytes));
    uint64_t end = 0;
    CUDPP_TRY(span(place->offset, n, job.recipe.words, &job.place.offset, &end));
    if (n == 0)
        return cudpp_ok();
    if (!cudpp_on_gpu(&call->target)) {
        place->offset = end;
        cudpp_call_unlock(call);
        return cudppRandDispatch(&call->target, &job);
    }
    CUDPP_TRY(cudppRandDispatch(&call->target, &job));
    place->offset = end;
    return cudpp_ok();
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
    CUDPP_TRY(begin(call, plan));
    cudpp_fill job = {.place = *place_of(call)};
    CUDPP_TRY(cudpp_make_recipe(dist, &job.recipe));
    return cudppRandDispatch(&call->target, &job);
}

CUDPPResult cudppRandPrepare(CUDPPRandPlan plan, size_t n, CUDPPDistribution dist)
{
    (void)n; /* these generators need no scratch */
    cudpp_call call;
    return cudpp_call_end(&call, __func__, prepare(&call, plan, &dist));
}

static cudpp_status skip(cudpp_call *call, CUDPPRandPlan plan, uint64_t n,
                         const CUDPPDistribution *dist)
{
    CUDPP_TRY(begin(call, plan));
    cudpp_recipe recipe;
    CUDPP_TRY(cudpp_make_recipe(dist, &recipe));
    uint64_t start = 0, end = 0;
    CUDPP_TRY(span(place_of(call)->offset, n, recipe.words, &start, &end));
    place_of(call)->offset = end;
    return cudpp_ok();
}

CUDPPResult cudppRandSkip(CUDPPRandPlan plan, uint64_t n, CUDPPDistribution dist)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, skip(&call, plan, n, &dist));
}

static CUDPPResult set_field(const char *function, CUDPPRandPlan plan, size_t field, uint64_t value)
{
    cudpp_call call;
    const cudpp_status status = begin(&call, plan);
    if (status.result == CUDPP_SUCCESS) {
        place_of(&call)->offset = 0;
        *(uint64_t *)((char *)place_of(&call) + field) = value;
    }
    return cudpp_call_end(&call, function, status);
}

static CUDPPResult get_field(const char *function, CUDPPRandPlan plan, size_t field,
                             uint64_t *value)
{
    cudpp_call call;
    cudpp_status status = begin(&call, plan);
    if (status.result == CUDPP_SUCCESS && !value)
        status = cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT, "the result pointer is null");
    else if (status.result == CUDPP_SUCCESS)
        *value = *(uint64_t *)((char *)place_of(&call) + field);
    return cudpp_call_end(&call, function, status);
}

CUDPPResult cudppRandSeed(CUDPPHandle plan, uint64_t seed)
{
    return set_field(__func__, plan, offsetof(cudpp_place, seed), seed);
}
CUDPPResult cudppRandSetSubsequence(CUDPPRandPlan plan, uint64_t subsequence)
{
    return set_field(__func__, plan, offsetof(cudpp_place, subsequence), subsequence);
}
CUDPPResult cudppRandSetOffset(CUDPPRandPlan plan, uint64_t offset)
{
    return set_field(__func__, plan, offsetof(cudpp_place, offset), offset);
}
CUDPPResult cudppRandGetSeed(CUDPPRandPlan plan, uint64_t *seed)
{
    return get_field(__func__, plan, offsetof(cudpp_place, seed), seed);
}
CUDPPResult cudppRandGetSubsequence(CUDPPRandPlan plan, uint64_t *subsequence)
{
    return get_field(__func__, plan, offsetof(cudpp_place, subsequence), subsequence);
}
CUDPPResult cudppRandGetOffset(CUDPPRandPlan plan, uint64_t *offset)
{
    return get_field(__func__, plan, offsetof(cudpp_place, offset), offset);
}
