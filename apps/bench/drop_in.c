#include "drop_in.h"

const generator_kind generator_kinds[KINDS] = {
    {"XORWOW", CURAND_RNG_PSEUDO_XORWOW, CUDPP_RAND_XORWOW},
    {"MRG32K3A", CURAND_RNG_PSEUDO_MRG32K3A, CUDPP_RAND_MRG32K3A},
    {"Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, CUDPP_RAND_PHILOX},
    {"MTGP32", CURAND_RNG_PSEUDO_MTGP32, CUDPP_RAND_MTGP32},
    {"MT19937", CURAND_RNG_PSEUDO_MT19937, CUDPP_RAND_MT19937},
    {"Sobol32", CURAND_RNG_QUASI_SOBOL32, CUDPP_RAND_SOBOL32},
    {"scrambled32", CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CUDPP_RAND_SCRAMBLED_SOBOL32},
    {"Sobol64", CURAND_RNG_QUASI_SOBOL64, CUDPP_RAND_SOBOL64},
    {"scrambled64", CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, CUDPP_RAND_SCRAMBLED_SOBOL64},
};

static const struct {
    const char *name;
    double rate;
} poissons[DROP_IN_OUTPUTS - OUTPUTS] = {
    {"Poisson 10", 10}, {"Poisson 1000", 1000}, {"Poisson 10000", 10000}};

const char *drop_in_output_name(int which)
{
    return which < OUTPUTS ? output_name(which) : poissons[which - OUTPUTS].name;
}

static bool takes_long_words(int kind, int which)
{
    return which == WORDS && generator_kinds[kind].type >= CURAND_RNG_QUASI_SOBOL64;
}

size_t drop_in_output_size(int kind, int which)
{
    return takes_long_words(kind, which) ? 8 : which < OUTPUTS ? output_size(which) : 4;
}

CUDPPDistribution drop_in_distribution(int kind, int which)
{
    if (takes_long_words(kind, which))
        return cudppBits(CUDPP_ULONGLONG);
    return which < OUTPUTS ? output_distribution(which)
                           : cudppPoisson(CUDPP_UINT, poissons[which - OUTPUTS].rate);
}

drop_in drop_in_create(const curand_api *api, curandRngType_t type, bool on_gpu)
{
    drop_in g = {api, type, NULL};
    CHECK((on_gpu ? api->CreateGenerator : api->CreateGeneratorHost)(&g.generator, type));
    return g;
}

void drop_in_destroy(const drop_in *g) { CHECK(g->api->DestroyGenerator(g->generator)); }

static curandStatus_t generate(const drop_in *g, int which, void *out, size_t n)
{
    const curand_api *api = g->api;
    switch (which) {
    case WORDS:
        return g->type >= CURAND_RNG_QUASI_SOBOL64 ? api->GenerateLongLong(g->generator, out, n)
                                                   : api->Generate(g->generator, out, n);
    case UNIFORM_FLOAT:
        return api->GenerateUniform(g->generator, out, n);
    case UNIFORM_DOUBLE:
        return api->GenerateUniformDouble(g->generator, out, n);
    case NORMAL_FLOAT:
        return api->GenerateNormal(g->generator, out, n, 0, 1);
    case NORMAL_DOUBLE:
        return api->GenerateNormalDouble(g->generator, out, n, 0, 1);
    case LOG_NORMAL_FLOAT:
        return api->GenerateLogNormal(g->generator, out, n, 0, 1);
    case LOG_NORMAL_DOUBLE:
        return api->GenerateLogNormalDouble(g->generator, out, n, 0, 1);
    default:
        return api->GeneratePoisson(g->generator, out, n, poissons[which - OUTPUTS].rate);
    }
}

void drop_in_fill(const drop_in *g, int which, void *out, size_t n)
{
    CHECK(generate(g, which, out, n));
}

void curand_fill(curandGenerator_t generator, int which, void *out, size_t n)
{
#define LINKED(name) .name = curand##name,
    static const curand_api linked = {CURAND_EXPORTS(LINKED)};
#undef LINKED
    drop_in_fill(&(drop_in){.api = &linked, .generator = generator}, which, out, n);
}
