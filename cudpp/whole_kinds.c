/* The checks and set-up of distributions on whole numbers. */
#include <inttypes.h>
#include <string.h>

#include "cudpp/discrete_table.h"
#include "cudpp/error.h"
#include "cudpp/request.h"

static const CUDPPResult illegal = CUDPP_ERROR_ILLEGAL_CONFIGURATION;

static cudpp_sampler at_width(const cudpp_request *r, cudpp_sampler narrowest)
{
    return narrowest + __builtin_ctz(r->type->bytes);
}

cudpp_status cudpp_bits_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    recipe->sampler = at_width(r, cudpp_sampler_raw8);
    return cudpp_ok();
}

static const char no_probability[] = "but must be from 0 to 1";

cudpp_status cudpp_bernoulli_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    const uint64_t ones[] = {cudpp_to_half(cudpp_bits32(1)), cudpp_to_bfloat(cudpp_bits32(1)),
                             cudpp_bits32(1), cudpp_bits64(1)};
    recipe->sampler = at_width(r, cudpp_sampler_bernoulli8);
    return cudpp_set_up_bernoulli(&recipe->params, r->p[0], r->type->real ? ones[r->format] : 1)
               ? cudpp_ok()
               : cudpp_refuse_parameter(r, 0, no_probability);
}

static cudpp_status set_up_integer(const cudpp_request *r, bool are_signed, cudpp_recipe *recipe)
{
    const uint64_t most = cudpp_type_most(r->type);
    for (int i = 0; i < 2; i++) {
        const uint64_t end = r->bits[i];
        const bool negative = are_signed && end >> 63;
        if (negative ? !r->type->signed_integer || ~end > most : end > most)
            return cudpp_fail(illegal, "%s's %s is %s%" PRIu64 ", which %s cannot hold", r->name,
                              i ? "hi" : "lo", negative ? "-" : "", negative ? 0 - end : end,
                              r->type->name);
    }
    if (are_signed ? (int64_t)r->bits[0] > (int64_t)r->bits[1] : r->bits[0] > r->bits[1])
        return cudpp_fail(illegal, "%s's lo is above its hi", r->name);
    recipe->sampler = at_width(r, cudpp_sampler_integer8);
    cudpp_set_up_integer(&recipe->params, r->type->bytes == 8, r->bits[0], r->bits[1]);
    cudpp_integer_tighten(&recipe->params, r->type->bytes == 8);
    return cudpp_ok();
}

cudpp_status cudpp_int_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    return set_up_integer(r, true, recipe);
}
cudpp_status cudpp_uint_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    return set_up_integer(r, false, recipe);
}

/* The table lasts until this thread's next set-up. A GPU's launch takes a copy. */
static void add_table(cudpp_params *params)
{
    static _Thread_local struct {
        cudpp_params given, finished;
        cudpp_count_table table;
    } latest;
    if (memcmp(latest.given.u64, params->u64, sizeof params->u64) != 0) {
        latest.given = latest.finished = *params;
        cudpp_find_edges(&latest.finished, &latest.table.edges);
        cudpp_build_guide(&latest.table, 0, CUDPP_GUIDE_CELLS, false);
        latest.finished.address[CUDPP_COUNT_TABLE] = &latest.table;
    }
    *params = latest.finished;
}

static cudpp_status finish_count(const cudpp_request *r, cudpp_recipe *recipe)
{
    if (!cudpp_count_fits(&recipe->params, cudpp_type_most(r->type)))
        return cudpp_fail(
            illegal,
            "%s's values would overflow %s with a probability above 2^-64; use a wider type",
            r->name, r->type->name);
    const cudpp_count_law law = cudpp_count_law_of(&recipe->params);
    cudpp_finish_count_law(&recipe->params);
    if (cudpp_count_is_summed(law) && !(r->call && r->call->few_values)) {
        recipe->sampler = at_width(r, cudpp_sampler_tabled_count8);
        add_table(&recipe->params);
    } else if (r->type->bytes == 8 && cudpp_count_is_vast(law)) {
        recipe->sampler = cudpp_sampler_vast_count64;
    } else {
        recipe->sampler = at_width(r, cudpp_sampler_count8);
    }
    return cudpp_ok();
}

cudpp_status cudpp_poisson_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    if (!cudpp_set_up_poisson(&recipe->params, r->p[0]))
        return cudpp_refuse_parameter(r, 0, "but must be from 0 to 1e15");
    return finish_count(r, recipe);
}

cudpp_status cudpp_binomial_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    if (r->bits[0] > CUDPP_MOST_TRIALS)
        return cudpp_fail(illegal, "%s's trials is %" PRIu64 ", but the limit is 2^53", r->name,
                          r->bits[0]);
    if (!cudpp_set_up_binomial(&recipe->params, r->bits[0], r->p[1]))
        return cudpp_refuse_parameter(r, 1, no_probability);
    return finish_count(r, recipe);
}

cudpp_status cudpp_discrete_kind(const cudpp_request *r, cudpp_recipe *recipe)
{
    cudpp_discrete_table *table = NULL;
    CUDPP_TRY(cudpp_acquire_table(r->bits[0], &table));
    r->call->held = &table->plan.object;
    const cudpp_device *ours = r->call->target.device, *theirs = &table->plan.library->device;
    if (ours && (ours->ordinal != theirs->ordinal || ours->context != theirs->context))
        return cudpp_failure(
            CUDPP_ERROR_INVALID_PLAN,
            "cudppDiscrete's table is of another back end or CUDA context than the plan");
    if (table->n - 1 > cudpp_type_most(r->type))
        return cudpp_fail(illegal, "%s's type is %s, which is too narrow for indices up to %zu",
                          r->name, r->type->name, table->n - 1);
    recipe->sampler = at_width(r, cudpp_sampler_discrete8);
    recipe->params.address[CUDPP_DISCRETE_TABLE] = table->plan.scratch.workspace.memory;
    recipe->params.u64[CUDPP_DISCRETE_N] = table->n;
    return cudpp_ok();
}
