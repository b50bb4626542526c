/* The distributions' constructors, and the checks that all share. A constructor stores its
 * arguments in order. */
#include "cudpp/distribution.h"

#include <stdio.h>

#include "cta/float_mode.h"
#include "cudpp/error.h"
#include "cudpp/request.h"

_Static_assert(sizeof(CUDPPDistribution) == 64, "bindings hard-code this size");

enum {
    BITS = 1,
    UNIFORM,
    NORMAL,
    LOG_NORMAL,
    EXPONENTIAL,
    BERNOULLI,
    INT,
    UINT,
    POISSON,
    BINOMIAL,
    GAMMA,
    BETA,
    TRUNCATED,
    DISCRETE,
    KINDS
};

#define DESCRIBE(kind, ...) ((CUDPPDistribution){kind, (uint32_t)type, {__VA_ARGS__}})
#define REAL cudpp_bits64

CUDPPDistribution cudppBits(CUDPPDatatype type) { return DESCRIBE(BITS, 0); }

CUDPPDistribution cudppUniform(CUDPPDatatype type, double lo, double hi)
{
    return DESCRIBE(UNIFORM, REAL(lo), REAL(hi));
}

CUDPPDistribution cudppNormal(CUDPPDatatype type, double mean, double sd)
{
    return DESCRIBE(NORMAL, REAL(mean), REAL(sd));
}

CUDPPDistribution cudppLogNormal(CUDPPDatatype type, double logMean, double logSd)
{
    return DESCRIBE(LOG_NORMAL, REAL(logMean), REAL(logSd));
}

CUDPPDistribution cudppExponential(CUDPPDatatype type, double rate)
{
    return DESCRIBE(EXPONENTIAL, REAL(rate));
}

CUDPPDistribution cudppBernoulli(CUDPPDatatype type, double p)
{
    return DESCRIBE(BERNOULLI, REAL(p));
}

CUDPPDistribution cudppUniformInt(CUDPPDatatype type, int64_t lo, int64_t hi)
{
    return DESCRIBE(INT, (uint64_t)lo, (uint64_t)hi);
}

CUDPPDistribution cudppUniformUInt(CUDPPDatatype type, uint64_t lo, uint64_t hi)
{
    return DESCRIBE(UINT, lo, hi);
}

CUDPPDistribution cudppPoisson(CUDPPDatatype type, double rate)
{
    return DESCRIBE(POISSON, REAL(rate));
}

CUDPPDistribution cudppBinomial(CUDPPDatatype type, uint64_t trials, double p)
{
    return DESCRIBE(BINOMIAL, trials, REAL(p));
}

CUDPPDistribution cudppGamma(CUDPPDatatype type, double shape, double scale)
{
    return DESCRIBE(GAMMA, REAL(shape), REAL(scale));
}

CUDPPDistribution cudppBeta(CUDPPDatatype type, double a, double b)
{
    return DESCRIBE(BETA, REAL(a), REAL(b));
}

CUDPPDistribution cudppTruncatedNormal(CUDPPDatatype type, double mean, double sd, double lo,
                                       double hi)
{
    return DESCRIBE(TRUNCATED, REAL(mean), REAL(sd), REAL(lo), REAL(hi));
}

CUDPPDistribution cudppDiscrete(CUDPPDatatype type, CUDPPHandle table)
{
    return DESCRIBE(DISCRETE, table);
}

enum { INTEGERS = 1, WIDE_REALS = 2, NARROW_REALS = 4, REALS = 6, ANY_TYPE = 7 };

static const struct kind {
    const char *name;
    unsigned types;
    cudpp_kind_set_up *set_up;
    const char *reals[CUDPP_MOST_PARAMETERS]; /* the names of the parameters that are reals */
} kinds[KINDS] = {
    [BITS] = {"cudppBits", INTEGERS, cudpp_bits_kind, {NULL}},
    [UNIFORM] = {"cudppUniform", REALS, cudpp_uniform_kind, {"lo", "hi"}},
    [NORMAL] = {"cudppNormal", REALS, cudpp_normal_kind, {"mean", "sd"}},
    [LOG_NORMAL] = {"cudppLogNormal", REALS, cudpp_log_normal_kind, {"logMean", "logSd"}},
    [EXPONENTIAL] = {"cudppExponential", WIDE_REALS, cudpp_exponential_kind, {"rate"}},
    [BERNOULLI] = {"cudppBernoulli", ANY_TYPE, cudpp_bernoulli_kind, {"p"}},
    [INT] = {"cudppUniformInt", INTEGERS, cudpp_int_kind, {NULL}},
    [UINT] = {"cudppUniformUInt", INTEGERS, cudpp_uint_kind, {NULL}},
    [POISSON] = {"cudppPoisson", INTEGERS, cudpp_poisson_kind, {"rate"}},
    [BINOMIAL] = {"cudppBinomial", INTEGERS, cudpp_binomial_kind, {NULL, "p"}},
    [GAMMA] = {"cudppGamma", WIDE_REALS, cudpp_gamma_kind, {"shape", "scale"}},
    [BETA] = {"cudppBeta", WIDE_REALS, cudpp_beta_kind, {"a", "b"}},
    [TRUNCATED] = {"cudppTruncatedNormal", REALS, cudpp_truncated_kind, {"mean", "sd", "lo", "hi"}},
    [DISCRETE] = {"cudppDiscrete", INTEGERS, cudpp_discrete_kind, {NULL}},
};

cudpp_status cudpp_refuse_parameter(const cudpp_request *r, int i, const char *fault)
{
    /* Rounded, a number just out of range would look as if it were in it. */
    char brief[32];
    snprintf(brief, sizeof brief, "%g", r->p[i]);
    return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's %s is %.*g, %s", r->name,
                      r->parameter_names[i], strtod(brief, NULL) == r->p[i] ? 6 : 17, r->p[i],
                      fault);
}

static cudpp_status check_type(const struct kind *wanted, uint32_t type)
{
    static const char *const allowed[] = {
        [INTEGERS] = "an integer type",
        [WIDE_REALS] = "CUDPP_FLOAT or CUDPP_DOUBLE",
        [REALS] = "CUDPP_FLOAT, CUDPP_DOUBLE, CUDPP_HALF or CUDPP_BFLOAT16"};
    const cudpp_type *found = cudpp_find_type(type);
    if (!found)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's type is %d, which is no type",
                          wanted->name, (int)type);
    if (!(wanted->types & (!found->real        ? INTEGERS
                           : found->bytes == 2 ? NARROW_REALS
                                               : WIDE_REALS)))
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "%s's type is %s, but must be %s",
                          wanted->name, found->name, allowed[wanted->types]);
    return cudpp_ok();
}

static cudpp_status check_real(const cudpp_request *r, uint32_t kind, int i)
{
    if (kind == TRUNCATED && i >= 2 && __builtin_isinf(r->p[i]))
        return cudpp_ok();
    if (!cudpp_finite64(r->p[i]))
        return cudpp_refuse_parameter(r, i, "but must be finite");
    if (r->format != CUDPP_AS_DOUBLE && !cudpp_finite32((float)r->p[i]))
        return cudpp_refuse_parameter(r, i, "which is beyond the range of float");
    if (kind == UNIFORM && r->format < CUDPP_AS_FLOAT &&
        !cudpp_finite32(cudpp_rounded_to(r->format, (float)r->p[i])))
        return cudpp_refuse_parameter(r, i, "which is beyond the range of the type");
    return cudpp_ok();
}

/* Not inlined, so that no arithmetic moves out from between the changes of mode. */
__attribute__((noinline)) static cudpp_status
set_up(cudpp_call *call, const CUDPPDistribution *dist, cudpp_recipe *recipe)
{
    static const uint32_t words[] = {
#define X(name, value_bits, word_bits, ...) (word_bits) / 32,
        CUDPP_SAMPLERS(X)
#undef X
    };
    if (dist->kind == 0 || dist->kind >= KINDS)
        return cudpp_fail(
            CUDPP_ERROR_ILLEGAL_CONFIGURATION,
            "dist has the unknown kind %u; make it with a constructor such as cudppNormal",
            dist->kind);
    const struct kind *kind = &kinds[dist->kind];
    CUDPP_TRY(check_type(kind, dist->type));
    cudpp_request r = {
        kind->name, kind->reals, cudpp_find_type(dist->type), CUDPP_AS_DOUBLE, dist->opaque,
        {0},        call};
    if (r.type->real && r.type->bytes < 8)
        r.format = dist->type == CUDPP_HALF    ? CUDPP_AS_HALF
                   : dist->type == CUDPP_FLOAT ? CUDPP_AS_FLOAT
                                               : CUDPP_AS_BFLOAT;
    for (int i = 0; i < CUDPP_MOST_PARAMETERS; i++) {
        r.p[i] = cudpp_real64(dist->opaque[i]);
        if (kind->reals[i])
            CUDPP_TRY(check_real(&r, dist->kind, i));
    }
    *recipe = (cudpp_recipe){.bytes = (uint32_t)r.type->bytes};
    CUDPP_TRY(kind->set_up(&r, recipe));
    recipe->words = words[recipe->sampler];
    return cudpp_ok();
}

cudpp_status cudpp_make_recipe(cudpp_call *call, const CUDPPDistribution *dist,
                               cudpp_recipe *recipe)
{
    const cudpp_float_mode mode = cudpp_mode_enter();
    const cudpp_status status = set_up(call, dist, recipe);
    cudpp_mode_leave(mode);
    return status;
}

CUDPPResult cudppRandWordsPerValue(CUDPPDistribution dist, uint32_t *words)
{
    cudpp_recipe recipe = {0};
    cudpp_call call = {0};
    const cudpp_status status =
        words ? cudpp_make_recipe(&call, &dist, &recipe) : CUDPP_NEED(words);
    if (words && status.result == CUDPP_SUCCESS)
        *words = recipe.words;
    return cudpp_call_end(&call, __func__, status);
}
