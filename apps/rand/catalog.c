#include "catalog.h"

#include <math.h>
#include <stdbool.h>

#include "fail.h"
#include "parse.h"

static const struct algorithm {
    const char *names;
    CUDPPAlgorithm algorithm;
} algorithms[] = {
    {"philox|philox10|philox4x32|philox4x32-10", CUDPP_RAND_PHILOX},
    {"philox7|philox4x32-7", CUDPP_RAND_PHILOX7},
    {"md5", CUDPP_RAND_MD5},
    {"xorwow", CUDPP_RAND_XORWOW},
    {"mrg32k3a|mrg", CUDPP_RAND_MRG32K3A},
    {"mtgp32|mtgp", CUDPP_RAND_MTGP32},
    {"mt19937", CUDPP_RAND_MT19937},
    {"sobol32|sobol", CUDPP_RAND_SOBOL32},
    {"sobol64", CUDPP_RAND_SOBOL64},
    {"scrambled-sobol32|scrambled-sobol", CUDPP_RAND_SCRAMBLED_SOBOL32},
    {"scrambled-sobol64", CUDPP_RAND_SCRAMBLED_SOBOL64},
};

CUDPPAlgorithm find_algorithm(const char *text)
{
    return ((const struct algorithm *)PARSE_NAME("--algorithm", text, algorithms))->algorithm;
}

static const value_type types[] = {
    {"float|float32|f32|fp32|single", CUDPP_FLOAT, 'f', 4},
    {"double|float64|f64|fp64", CUDPP_DOUBLE, 'f', 8},
    {"half|float16|f16|fp16", CUDPP_HALF, 'f', 2},
    {"bfloat16|bf16", CUDPP_BFLOAT16, 'f', 2},
    {"int8|i8|char", CUDPP_CHAR, 'i', 1},
    {"uint8|u8|uchar|byte", CUDPP_UCHAR, 'u', 1},
    {"int16|i16|short", CUDPP_SHORT, 'i', 2},
    {"uint16|u16|ushort", CUDPP_USHORT, 'u', 2},
    {"int32|i32|int", CUDPP_INT, 'i', 4},
    {"uint32|u32|uint|unsigned", CUDPP_UINT, 'u', 4},
    {"int64|i64|longlong", CUDPP_LONGLONG, 'i', 8},
    {"uint64|u64|ulonglong", CUDPP_ULONGLONG, 'u', 8},
};

static double from_16_bits(int bits, int digits)
{
    const int top = 0x7FFF >> digits, exponent = bits >> digits & top,
              fraction = bits & ((1 << digits) - 1);
    const double size = exponent == top ? HUGE_VAL
                                        : ldexp(exponent ? fraction + (1 << digits) : 2 * fraction,
                                                exponent - top / 2 - digits);
    return bits >> 15 ? -size : size;
}

long double value_at(const value_type *type, const void *values, size_t i)
{
    switch (type->type) {
#define READ(enumerator, c_type) \
    case enumerator:             \
        return ((const c_type *)values)[i]
        READ(CUDPP_FLOAT, float);
        READ(CUDPP_DOUBLE, double);
        READ(CUDPP_CHAR, int8_t);
        READ(CUDPP_UCHAR, uint8_t);
        READ(CUDPP_SHORT, int16_t);
        READ(CUDPP_USHORT, uint16_t);
        READ(CUDPP_INT, int32_t);
        READ(CUDPP_UINT, uint32_t);
        READ(CUDPP_LONGLONG, int64_t);
#undef READ
    case CUDPP_HALF:
    case CUDPP_BFLOAT16:
        return from_16_bits(((const uint16_t *)values)[i], type->type == CUDPP_HALF ? 10 : 7);
    default:
        return ((const uint64_t *)values)[i];
    }
}

#define X(name) "--" #name,
static const char *const parameter_options[] = {PARAMETERS(X)};
#undef X

/* Taking a parameter clears it, so those that remain don't belong to the distribution. */
static const char *take_parameter(typed_distribution *typed, int which, const char *otherwise)
{
    const char *text = typed->parameters[which] ? typed->parameters[which] : otherwise;
    if (!text)
        fail(EXIT_USAGE, "the distribution '%s' needs %s", typed->name, parameter_options[which]);
    typed->parameters[which] = NULL;
    return text;
}

static double real(typed_distribution *typed, int which, const char *otherwise)
{
    return parse_real(parameter_options[which], take_parameter(typed, which, otherwise));
}

static CUDPPDistribution bits(const value_type *t, typed_distribution *typed)
{
    (void)typed;
    return cudppBits(t->type);
}

static CUDPPDistribution integers(const value_type *t, typed_distribution *typed)
{
    const whole least = t->kind == 'u' ? 0 : INT64_MIN,
                most = t->kind == 'u' ? (whole)UINT64_MAX : INT64_MAX;
    const whole lo = parse_whole("--lo", take_parameter(typed, PARAMETER_lo, "0"), least, most);
    const whole hi = parse_whole("--hi", take_parameter(typed, PARAMETER_hi, NULL), least, most);
    return t->kind == 'u' ? cudppUniformUInt(t->type, (uint64_t)lo, (uint64_t)hi)
                          : cudppUniformInt(t->type, (int64_t)lo, (int64_t)hi);
}

static CUDPPDistribution uniform(const value_type *t, typed_distribution *typed)
{
    if (t->kind != 'f')
        return integers(t, typed);
    return cudppUniform(t->type, real(typed, PARAMETER_lo, "0"), real(typed, PARAMETER_hi, "1"));
}

static CUDPPDistribution normal(const value_type *t, typed_distribution *typed)
{
    return cudppNormal(t->type, real(typed, PARAMETER_mean, "0"), real(typed, PARAMETER_sd, "1"));
}

static CUDPPDistribution log_normal(const value_type *t, typed_distribution *typed)
{
    return cudppLogNormal(t->type, real(typed, PARAMETER_mean, "0"),
                          real(typed, PARAMETER_sd, "1"));
}

static CUDPPDistribution exponential(const value_type *t, typed_distribution *typed)
{
    return cudppExponential(t->type, real(typed, PARAMETER_rate, "1"));
}

static CUDPPDistribution bernoulli(const value_type *t, typed_distribution *typed)
{
    return cudppBernoulli(t->type, real(typed, PARAMETER_p, "0.5"));
}

static CUDPPDistribution poisson(const value_type *t, typed_distribution *typed)
{
    return cudppPoisson(t->type, real(typed, PARAMETER_rate, "1"));
}

static CUDPPDistribution binomial(const value_type *t, typed_distribution *typed)
{
    return cudppBinomial(t->type,
                         parse_count("--trials", take_parameter(typed, PARAMETER_trials, NULL)),
                         real(typed, PARAMETER_p, "0.5"));
}

static CUDPPDistribution gamma_law(const value_type *t, typed_distribution *typed)
{
    return cudppGamma(t->type, real(typed, PARAMETER_shape, NULL),
                      real(typed, PARAMETER_scale, "1"));
}

static CUDPPDistribution beta(const value_type *t, typed_distribution *typed)
{
    return cudppBeta(t->type, real(typed, PARAMETER_alpha, NULL),
                     real(typed, PARAMETER_beta, NULL));
}

static CUDPPDistribution truncated(const value_type *t, typed_distribution *typed)
{
    return cudppTruncatedNormal(t->type, real(typed, PARAMETER_mean, "0"),
                                real(typed, PARAMETER_sd, "1"), real(typed, PARAMETER_lo, "-inf"),
                                real(typed, PARAMETER_hi, "inf"));
}

static CUDPPDistribution discrete(const value_type *t, typed_distribution *typed)
{
    take_parameter(typed, PARAMETER_weights, NULL);
    return cudppDiscrete(t->type, CUDPP_INVALID_HANDLE);
}

static const struct distribution {
    const char *names, *usual_type;
    CUDPPDistribution (*make)(const value_type *t, typed_distribution *typed);
} distributions[] = {
    {"bits|words", "uint32", bits},
    {"uniform", "float", uniform},
    {"normal|gaussian", "float", normal},
    {"log-normal", "float", log_normal},
    {"exponential", "float", exponential},
    {"bernoulli", "uint8", bernoulli},
    {"integers|uniform-int|int", "int64", integers},
    {"poisson", "int64", poisson},
    {"binomial", "int64", binomial},
    {"gamma", "float", gamma_law},
    {"beta", "float", beta},
    {"truncated-normal", "float", truncated},
    {"discrete|categorical", "int32", discrete},
};

CUDPPDistribution find_distribution(const typed_distribution *typed, const char *otherwise,
                                    const value_type **type)
{
    typed_distribution left = *typed;
    *type = left.type ? PARSE_NAME("--type", left.type, types) : NULL;
    if (!left.name)
        left.name = !*type                                                  ? otherwise
                    : (*type)->kind == 'f' || left.parameters[PARAMETER_hi] ? "uniform"
                                                                            : "bits";
    const struct distribution *found = PARSE_NAME("--distribution", left.name, distributions);
    if (!*type)
        *type = PARSE_NAME("--type", found->usual_type, types);
    const CUDPPDistribution dist = found->make(*type, &left);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        if (left.parameters[i])
            fail(EXIT_USAGE, "%s is not a parameter of the distribution '%s'", parameter_options[i],
                 left.name);
    return dist;
}
