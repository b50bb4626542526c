/* Fills on one CPU thread, beside cuRAND's host Philox and oneMKL's, where the build has them. */
#include <math.h>
#include <stdio.h>

#include "bench.h"

typedef struct job {
    void *out, *peer;
    size_t n;
    int which, method;
    CUDPPRandPlan plan;
    CUDPPDistribution dist;
} job;

static void run_ours(void *context)
{
    const job *j = context;
    CHECK(cudppRandFill(j->plan, j->out, j->n, j->dist));
}

#if CUDPP_WITH_CUDA
#include <curand.h>

static void run_curand(void *context)
{
    const job *j = context;
    curand_fill(j->peer, j->which, j->out, j->n);
}

static void compare_curand(job j, const char *name)
{
    curandGenerator_t generator = NULL;
    CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    j.peer = generator;
    cpu_work works[] = {{run_ours, &j, 0}, {run_curand, &j, 0}};
    time_on_cpu(works, 2);
    report((double)j.n, works[0].us, "cuRAND host Philox", works[1].us, "%s", name);
    CHECK(curandDestroyGenerator(generator));
}
#endif

#if CUDPP_WITH_MKL
#include <mkl_vsl.h>

static int call_mkl(const job *j)
{
    const int n = (int)j->n;
    const int normal =
        j->method ? VSL_RNG_METHOD_GAUSSIAN_ICDF : VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2;
    const int log = j->method ? VSL_RNG_METHOD_LOGNORMAL_ICDF : VSL_RNG_METHOD_LOGNORMAL_BOXMULLER2;
    switch (j->which) {
    case WORDS:
        return viRngUniformBits32(0, j->peer, n, j->out);
    case UNIFORM_FLOAT:
        return vsRngUniform(0, j->peer, n, j->out, 0, 1);
    case UNIFORM_DOUBLE:
        return vdRngUniform(0, j->peer, n, j->out, 0, 1);
    case NORMAL_FLOAT:
        return vsRngGaussian(normal, j->peer, n, j->out, 0, 1);
    case NORMAL_DOUBLE:
        return vdRngGaussian(normal, j->peer, n, j->out, 0, 1);
    case LOG_NORMAL_FLOAT:
        return vsRngLognormal(log, j->peer, n, j->out, 0, 1, 0, 1);
    default:
        return vdRngLognormal(log, j->peer, n, j->out, 0, 1, 0, 1);
    }
}

static void run_mkl(void *context) { CHECK(call_mkl(context)); }

/* By the faster of its methods. */
static void compare_mkl(job j, const char *name)
{
    CHECK(vslNewStream(&j.peer, VSL_BRNG_PHILOX4X32X10, 1));
    job other = j;
    other.method = 1;
    cpu_work works[] = {{run_ours, &j, 0}, {run_mkl, &j, 0}, {run_mkl, &other, INFINITY}};
    time_on_cpu(works, j.which < NORMAL_FLOAT ? 2 : 3);
    report((double)j.n, works[0].us, "oneMKL Philox", fmin(works[1].us, works[2].us), "%s", name);
    CHECK(vslDeleteStream(&j.peer));
}
#endif

static double our_us(job j)
{
    cpu_work work = {run_ours, &j, 0};
    time_on_cpu(&work, 1);
    return work.us;
}

static void compare_fills(CUDPPRandPlan plan, void *out, int log_n)
{
    for (int which = 0; which < OUTPUTS; which++) {
        const job j = {out, NULL, (size_t)1 << log_n, which, 0, plan, output_distribution(which)};
        char name[64];
        snprintf(name, sizeof name, "%s, 2^%d", output_name(which), log_n);
#if CUDPP_WITH_CUDA
        compare_curand(j, name);
#else
        report((double)j.n, our_us(j), NULL, 0, "%s", name);
#endif
#if CUDPP_WITH_MKL
        compare_mkl(j, name);
#endif
    }
}

void bench_cpu(void)
{
    enum { LARGE = 24 };
    heading("CPU, one thread");
    float first[100];
    CUDPPHandle lib = 0;
    CUDPPRandPlan plan = 0, md5 = 0;
    const double start = now_us();
    CHECK(cudppCreateHost(&lib));
    CHECK(cudppRandPlan(lib, &plan, CUDPP_RAND_PHILOX, 1));
    CHECK(cudppRandFill(plan, first, 100, cudppUniform(CUDPP_FLOAT, 0, 1)));
    report(0, now_us() - start, NULL, 0, "create to first 100 values");

    void *out = aligned_alloc(64, sizeof(double) << LARGE);
    CHECK(out == NULL);
    CHECK(cudppSetThreads(lib, 1));
    compare_fills(plan, out, 16);
    compare_fills(plan, out, LARGE);
    CHECK(cudppRandPlan(lib, &md5, CUDPP_RAND_MD5, 1));
    job j = {.out = out, .n = 1 << LARGE, .plan = md5, .dist = cudppBits(CUDPP_UINT)};
    report((double)j.n, our_us(j), NULL, 0, "MD5 words, 2^%d", LARGE);

    j.plan = plan;
    j.dist = output_distribution(NORMAL_FLOAT);
    const double alone = our_us(j);
    CHECK(cudppSetThreads(lib, 0));
    report((double)j.n, our_us(j), "one thread", alone, "normal float, 2^%d, all threads", LARGE);
    free(out);
    CHECK(cudppDestroyPlan(md5));
    CHECK(cudppDestroyPlan(plan));
    CHECK(cudppDestroy(lib));
}
