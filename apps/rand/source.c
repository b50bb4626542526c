#include "source.h"

#include <stdio.h>

#include "fail.h"
#include "weights.h"

enum { CHUNK = 1 << 20 };

#if CUDPP_WITH_CUDA
#include <cuda_runtime_api.h>

static void check_cuda(cudaError_t error)
{
    if (error != cudaSuccess)
        fail(EXIT_FAILURE, "CUDA reports: %s", cudaGetErrorString(error));
}

/* The GPU writes straight to pinned memory, so nothing is copied. */
static void gpu_open(source *s, size_t bytes)
{
    struct cudaDeviceProp properties;
    check_cuda(cudaGetDeviceProperties(&properties, s->device));
    snprintf(s->device_name, sizeof s->device_name, "the GPU (%s)", properties.name);
    check_cuda(cudaMallocHost(&s->values, bytes));
}
static void gpu_wait(void) { check_cuda(cudaDeviceSynchronize()); }
static void gpu_close(source *s) { check_cuda(cudaFreeHost(s->values)); }
#else
#define gpu_open(s, bytes) abort() /* cudppCreate always fails in this build */
#define gpu_wait() abort()
#define gpu_close(s) abort()
#endif

void source_open(source *s, const options *o)
{
    *s = (source){.options = o,
                  .capacity = o->endless || o->n > CHUNK ? CHUNK - CHUNK % o->dimensions : o->n,
                  .dist = o->dist};
    if (o->device == DEVICE_GPU)
        check(cudppCreate(&s->lib));
    else if (o->device == DEVICE_CPU || cudppCreate(&s->lib) != CUDPP_SUCCESS)
        check(cudppCreateHost(&s->lib));
    check(cudppGetDevice(s->lib, &s->device));
    check(cudppRandPlan(s->lib, &s->plan, o->algorithm, o->seed));
    if (o->dimensions > 1)
        check(cudppRandSetDimensions(s->plan, o->dimensions));
    if (o->weights) {
        const weights w = read_weights(o->weights);
        check(cudppDiscreteTable(s->lib, &s->table, w.values, w.n));
        free(w.values);
        s->dist = cudppDiscrete(o->type->type, s->table);
    }
    check(cudppRandSetSubsequence(s->plan, o->subsequence));
    check(cudppRandSetOffset(s->plan, o->offset));
    check(cudppRandSkip(s->plan, o->endless ? s->capacity : o->n, s->dist));
    check(cudppRandSetOffset(s->plan, o->offset));
    const size_t bytes = (s->capacity + 1) * o->type->bytes;
    if (s->device >= 0) {
        gpu_open(s, bytes);
    } else {
        snprintf(s->device_name, sizeof s->device_name, "the CPU");
        s->values = allocate(bytes, 1);
    }
}

size_t source_next(source *s)
{
    const uint64_t left = s->options->endless ? UINT64_MAX : s->options->n - s->made;
    const size_t n = left < s->capacity ? left : s->capacity;
    check(cudppRandFill(s->plan, s->values, n, s->dist));
    if (s->device >= 0)
        gpu_wait();
    s->made += n;
    return n;
}

void source_close(source *s)
{
    if (s->device >= 0)
        gpu_close(s);
    else
        free(s->values);
    check(cudppDestroyPlan(s->plan));
    if (s->table)
        check(cudppDestroyPlan(s->table));
    check(cudppDestroy(s->lib));
}
