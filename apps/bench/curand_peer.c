#include <curand.h>

#include "bench.h"

static curandStatus_t generate(curandGenerator_t generator, int which, void *out, size_t n)
{
    switch (which) {
    case WORDS:
        return curandGenerate(generator, out, n);
    case UNIFORM_FLOAT:
        return curandGenerateUniform(generator, out, n);
    case UNIFORM_DOUBLE:
        return curandGenerateUniformDouble(generator, out, n);
    case NORMAL_FLOAT:
        return curandGenerateNormal(generator, out, n, 0, 1);
    case NORMAL_DOUBLE:
        return curandGenerateNormalDouble(generator, out, n, 0, 1);
    case LOG_NORMAL_FLOAT:
        return curandGenerateLogNormal(generator, out, n, 0, 1);
    default:
        return curandGenerateLogNormalDouble(generator, out, n, 0, 1);
    }
}

void curand_fill(curandGenerator_t generator, int which, void *out, size_t n)
{
    CHECK(generate(generator, which, out, n));
}
