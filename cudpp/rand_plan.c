/* The public calls that make random plans, and set and read their positions. */
#include "cudpp/rand_plan.h"

#include "app/rand_app.h"
#include "cudpp/error.h"
#include "cudpp/names.h"

static void clean_up(cudpp_plan *plan)
{
    cudpp_rand_plan *rand = (cudpp_rand_plan *)plan;
    cudpp_position_free(&rand->position);
    cudpp_scratch_free(&rand->bulk, &plan->library->device);
    cudpp_scratch_free(&rand->stateful.cache.memory, &plan->library->device);
    cudpp_scratch_free(&rand->stateful.buffer, &plan->library->device);
    cudpp_scratch_free(&rand->sobol.plain, &plan->library->device);
    cudpp_scratch_free(&rand->sobol.scrambled, &plan->library->device);
}

cudpp_status cudpp_make_rand_plan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                                  uint64_t seed)
{
    CUDPP_TRY(CUDPP_NEED(plan));
    *plan = CUDPP_INVALID_HANDLE;
    if (!cudppIsRandAlgorithm(algorithm))
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "algorithm is %d, which is no random number generator", (int)algorithm);
    cudpp_plan *made = NULL;
    CUDPP_TRY(cudpp_plan_allocate(lib, algorithm, sizeof(cudpp_rand_plan), &made));
    ((cudpp_rand_plan *)made)->position.place = (cudpp_place){.seed = seed, .algorithm = algorithm};
    ((cudpp_rand_plan *)made)->dimensions = 1;
    made->clean_up = clean_up;
    return cudpp_handle_open(&made->object, plan);
}

CUDPPResult cudppRandPlan(CUDPPHandle lib, CUDPPRandPlan *plan, CUDPPAlgorithm algorithm,
                          uint64_t seed)
{
    return cudpp_report(__func__, cudpp_make_rand_plan(lib, plan, algorithm, seed));
}

cudpp_status cudpp_rand_begin(cudpp_call *call, CUDPPRandPlan plan)
{
    CUDPP_TRY(cudpp_call_begin(call, plan));
    if (!cudppIsRandAlgorithm(call->plan->algorithm))
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN, "the plan is for %s, not for random numbers",
                          cudpp_algorithm_name(call->plan->algorithm));
    return cudpp_ok();
}

cudpp_status cudpp_words_begin(cudpp_call *call, CUDPPRandPlan plan)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    if (cudppIsSobol(call->plan->algorithm))
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN,
                          "the plan is for %s, but this call needs independent values, which Sobol "
                          "points are not",
                          cudpp_algorithm_name(call->plan->algorithm));
    return cudpp_ok();
}

cudpp_status cudpp_rand_claim(cudpp_call *call, cudpp_span span, bool advance, cudpp_claim *claim,
                              cudpp_fill *fill)
{
    CUDPP_TRY(cudpp_position_claim(cudpp_position_of(call), &call->target, span, advance, claim));
    fill->place = claim->place;
    fill->claim = claim->on_gpu;
    if (!cudpp_on_gpu(&call->target) && !cudpp_stateful_of(call)) {
        CUDPP_TRY(cudpp_position_commit(cudpp_position_of(call), &call->target, claim));
        cudpp_call_unlock(call);
    }
    return cudpp_ok();
}

cudpp_status cudpp_rand_commit(cudpp_call *call, const cudpp_claim *claim)
{
    return call->locked ? cudpp_position_commit(cudpp_position_of(call), &call->target, claim)
                        : cudpp_ok();
}

static cudpp_status seek_in(cudpp_call *call, CUDPPRandPlan plan, cudpp_place to, unsigned fields)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    if (cudppPastSobolsEnd(call->plan->algorithm, to.offset))
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "offset is past the end of the sequence, which has 2^32 points");
    if (cudpp_stateful_of(call) && to.subsequence != 0)
        return cudpp_fail(CUDPP_ERROR_INVALID_PLAN,
                          "the plan is for %s, which has no subsequence but 0; use offsets, or "
                          "CUDPP_RAND_PHILOX",
                          cudpp_algorithm_name(call->plan->algorithm));
    return cudpp_position_seek(cudpp_position_of(call), &call->target, to, fields);
}

static CUDPPResult seek(const char *function, CUDPPRandPlan plan, cudpp_place to, unsigned fields)
{
    cudpp_call call;
    return cudpp_call_end(&call, function, seek_in(&call, plan, to, fields));
}

CUDPPResult cudppRandSeed(CUDPPHandle plan, uint64_t seed)
{
    return seek(__func__, plan, (cudpp_place){.seed = seed}, CUDPP_SEEK_SEED);
}

CUDPPResult cudppRandSetSubsequence(CUDPPRandPlan plan, uint64_t subsequence)
{
    return seek(__func__, plan, (cudpp_place){.subsequence = subsequence}, CUDPP_SEEK_SUBSEQUENCE);
}

CUDPPResult cudppRandSetOffset(CUDPPRandPlan plan, uint64_t offset)
{
    return seek(__func__, plan, (cudpp_place){.offset = offset}, 0);
}

static cudpp_status read_field(cudpp_call *call, CUDPPRandPlan plan, size_t field, const char *name,
                               uint64_t *result)
{
    CUDPP_TRY(cudpp_rand_begin(call, plan));
    if (!result)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT, "%s is null", name);
    cudpp_place place;
    CUDPP_TRY(cudpp_position_read(cudpp_position_of(call), &call->target, &place));
    *result = *(const uint64_t *)((const char *)&place + field);
    return cudpp_ok();
}

CUDPPResult cudppRandGetSeed(CUDPPRandPlan plan, uint64_t *seed)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__,
                          read_field(&call, plan, offsetof(cudpp_place, seed), "seed", seed));
}

CUDPPResult cudppRandGetSubsequence(CUDPPRandPlan plan, uint64_t *subsequence)
{
    cudpp_call call;
    return cudpp_call_end(
        &call, __func__,
        read_field(&call, plan, offsetof(cudpp_place, subsequence), "subsequence", subsequence));
}

CUDPPResult cudppRandGetOffset(CUDPPRandPlan plan, uint64_t *offset)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__,
                          read_field(&call, plan, offsetof(cudpp_place, offset), "offset", offset));
}
