/* The distributions' constructors and checks. A constructor stores its arguments in order. */
#include "cudpp/distribution.h"

#include <math.h>

#include "cta/float_mode.h"
#include "cudpp/error.h"
#include "cudpp/names.h"

_Static_assert(sizeof(CUDPPDistribution) == 64, "bindings hard-code this size");

enum { BITS = 1, UNIFORM, NORMAL, LOG_NORMAL, EXPONENTIAL, BERNOULLI, KINDS };
enum { MOST_PARAMETERS = 2 };

static CUDPPDistribution describe(uint32_t kind, CUDPPDatatype type, double first, double second)
{
    return (CUDPPDistribution){kind, (uint32_t)type, {cudpp_bits64(first), cudpp_bits64(second)}};
}

CUDPPDistribution cudppBits(CUDPPDatatype type) { return describe(BITS, type, 0, 0); }

CUDPPDistribution cudppUniform(CUDPPDatatype type, double lo, double hi)
{
    return describe(UNIFORM, type, lo, hi);
}

CUDPPDistribution cudppNormal(CUDPPDatatype type, double mean, double sd)
{
    return describe(NORMAL, type, mean, sd);
}

CUDPPDistribution cudppLogNormal(CUDPPDatatype type, double logMean, double logSd)
{
    return describe(LOG_NORMAL, type, logMean, logSd);
}

CUDPPDistribution cudppExponential(CUDPPDatatype type, double rate)
{
    return describe(EXPONENTIAL, type, rate, 0);
}

CUDPPDistribution cudppBernoulli(CUDPPDatatype type, double p)
{
    return describe(BERNOULLI, type, p, 0);
}

/* A distribution of a type that it has, with finite parameters. */
typedef struct request {
    const struct kind *kind;
    size_t bytes;
    double p[MOST_PARAMETERS];
} request;

typedef struct kind {
    const char *name;
    const char *parameters[MOST_PARAMETERS];
    bool real; /* has the real types; otherwise the integers */
    cudpp_status (*set_up)(const request *r, cudpp_recipe *recipe);
} kind;

static cudpp_status refuse_parameter(const request *r, int i, const char *fault)
{
    return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's %s is %g, %s", r->kind->name,
                      r->kind->parameters[i], r->p[i], fault);
}

static cudpp_status set_up_bits(const request *r, cudpp_recipe *recipe)
{
    static const cudpp_sampler by_size[] = {[1] = cudpp_sampler_raw8,
                                            [2] = cudpp_sampler_raw16,
                                            [4] = cudpp_sampler_raw32,
                                            [8] = cudpp_sampler_raw64};
    recipe->sampler = by_size[r->bytes];
    return cudpp_ok();
}

static cudpp_status set_up_uniform(const request *r, cudpp_recipe *recipe)
{
    const bool single = r->bytes == sizeof(float);
    if (r->p[0] == 0 && r->p[1] == 1)
        recipe->sampler = single ? cudpp_sampler_unit32 : cudpp_sampler_unit64;
    else
        recipe->sampler = single ? cudpp_sampler_uniform32 : cudpp_sampler_uniform64;
    if (single ? cudpp_set_up_uniform32(&recipe->params, (float)r->p[0], (float)r->p[1])
               : cudpp_set_up_uniform64(&recipe->params, r->p[0], r->p[1]))
        return cudpp_ok();
    return cudpp_fail(
        CUDPP_ERROR_ILLEGAL_CONFIGURATION,
        "cudppUniform's interval has no %s strictly inside: lo is %.17g and hi is %.17g",
        single ? "float" : "double", single ? (float)r->p[0] : r->p[0],
        single ? (float)r->p[1] : r->p[1]);
}

static cudpp_status set_up_normal(const request *r, cudpp_recipe *recipe)
{
    const bool single = r->bytes == sizeof(float);
    recipe->sampler = single ? cudpp_sampler_normal32 : cudpp_sampler_normal64;
    if (single)
        cudpp_set_up_normal32(&recipe->params, (float)r->p[0], (float)r->p[1]);
    else
        cudpp_set_up_normal64(&recipe->params, r->p[0], r->p[1]);
    return r->p[1] < 0 ? refuse_parameter(r, 1, "but must not be negative") : cudpp_ok();
}

static cudpp_status set_up_log_normal(const request *r, cudpp_recipe *recipe)
{
    CUDPP_TRY(set_up_normal(r, recipe));
    if (r->bytes == sizeof(float))
        recipe->sampler = fabs(r->p[0]) + r->p[1] * CUDPP_NORMAL32_REACH < CUDPP_EXP32_NEAR
                              ? cudpp_sampler_log_normal32_near
                              : cudpp_sampler_log_normal32;
    else
        recipe->sampler = fabs(r->p[0]) + r->p[1] * CUDPP_NORMAL64_REACH < CUDPP_EXP64_NEAR
                              ? cudpp_sampler_log_normal64_near
                              : cudpp_sampler_log_normal64;
    return cudpp_ok();
}

static cudpp_status set_up_exponential(const request *r, cudpp_recipe *recipe)
{
    const bool single = r->bytes == sizeof(float);
    recipe->sampler = single ? cudpp_sampler_exponential32 : cudpp_sampler_exponential64;
    if (single ? cudpp_set_up_exponential32(&recipe->params, (float)r->p[0])
               : cudpp_set_up_exponential64(&recipe->params, r->p[0]))
        return cudpp_ok();
    return refuse_parameter(r, 0, "but must be positive, and not subnormal");
}

static cudpp_status set_up_bernoulli(const request *r, cudpp_recipe *recipe)
{
    recipe->sampler = cudpp_sampler_bernoulli8 + __builtin_ctzll(r->bytes);
    return cudpp_set_up_bernoulli(&recipe->params, r->p[0], 1)
               ? cudpp_ok()
               : refuse_parameter(r, 0, "but must be from 0 to 1");
}

static const kind kinds[KINDS] = {
    [BITS] = {"cudppBits", {NULL}, false, set_up_bits},
    [UNIFORM] = {"cudppUniform", {"lo", "hi"}, true, set_up_uniform},
    [NORMAL] = {"cudppNormal", {"mean", "sd"}, true, set_up_normal},
    [LOG_NORMAL] = {"cudppLogNormal", {"logMean", "logSd"}, true, set_up_log_normal},
    [EXPONENTIAL] = {"cudppExponential", {"rate"}, true, set_up_exponential},
    [BERNOULLI] = {"cudppBernoulli", {"p"}, false, set_up_bernoulli},
};

static cudpp_status check_type(const kind *wanted, uint32_t type)
{
    const cudpp_type *found = cudpp_find_type(type);
    if (!found)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's type is %d, which is no type",
                          wanted->name, (int)type);
    if (wanted->real != found->real)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's type is %s, but must be %s",
                          wanted->name, found->name,
                          wanted->real ? "CUDPP_FLOAT or CUDPP_DOUBLE" : "an integer type");
    return cudpp_ok();
}

/* Not inlined, so that no arithmetic moves out from between the changes of mode. */
__attribute__((noinline)) static cudpp_status set_up(const CUDPPDistribution *dist,
                                                     cudpp_recipe *recipe)
{
    static const uint32_t words[] = {
#define X(name, value_bits, word_bits, ...) (word_bits) / 32,
        CUDPP_SAMPLERS(X)
#undef X
    };
    if (dist->kind == 0 || dist->kind >= KINDS)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "dist has the unknown kind %u; make it with a constructor such as "
                          "cudppNormal",
                          dist->kind);
    CUDPP_TRY(check_type(&kinds[dist->kind], dist->type));
    request r = {&kinds[dist->kind], cudpp_find_type(dist->type)->bytes, {0}};
    for (int i = 0; i < MOST_PARAMETERS && r.kind->parameters[i]; i++) {
        r.p[i] = cudpp_real64(dist->opaque[i]);
        if (!cudpp_finite64(r.p[i]))
            return refuse_parameter(&r, i, "but must be finite");
        if (dist->type == CUDPP_FLOAT && !cudpp_finite32((float)r.p[i]))
            return refuse_parameter(&r, i, "which is beyond the range of float");
    }
    *recipe = (cudpp_recipe){.bytes = (uint32_t)r.bytes};
    CUDPP_TRY(r.kind->set_up(&r, recipe));
    recipe->words = words[recipe->sampler];
    return cudpp_ok();
}

cudpp_status cudpp_make_recipe(const CUDPPDistribution *dist, cudpp_recipe *recipe)
{
    const cudpp_float_mode mode = cudpp_mode_enter();
    const cudpp_status status = set_up(dist, recipe);
    cudpp_mode_leave(mode);
    return status;
}

CUDPPResult cudppRandWordsPerValue(CUDPPDistribution dist, uint32_t *words)
{
    cudpp_recipe recipe = {0};
    const cudpp_status status = words ? cudpp_make_recipe(&dist, &recipe) : CUDPP_NEED(words);
    if (status.result == CUDPP_SUCCESS)
        *words = recipe.words;
    return cudpp_report(__func__, status);
}
