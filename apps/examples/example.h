/* What the examples share: a library on the GPU if there is one, and memory that both sides reach.
 */
#ifndef CUDPP_EXAMPLE_H
#define CUDPP_EXAMPLE_H

#include <stdio.h>

#include <cudpp.h>

#if CUDPP_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

static inline void require(int condition, const char *otherwise)
{
    if (!condition) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static inline void check(CUDPPResult result)
{
    require(result == CUDPP_SUCCESS, cudppGetLastErrorMessage());
}

static int on_gpu;

/* Processes on one machine take its GPUs in turn. */
static inline CUDPPHandle open_library(int process)
{
    CUDPPHandle lib = 0;
    int gpus = 0;
#if CUDPP_WITH_CUDA
    if (cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0)
        require(cudaSetDevice(process % gpus) == cudaSuccess, "cannot use the GPU");
#endif
    (void)process;
    on_gpu = gpus > 0;
    check(on_gpu ? cudppCreate(&lib) : cudppCreateHost(&lib));
    return lib;
}

#if CUDPP_WITH_CUDA
#define EITHER(gpu, cpu) (on_gpu ? (gpu) : (cpu))
#else
#define EITHER(gpu, cpu) (cpu)
#endif

static inline void *allocate(size_t bytes)
{
    void *memory = NULL;
    require(EITHER(cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal) == cudaSuccess,
                   (memory = malloc(bytes)) != NULL),
            "out of memory");
    return memory;
}

static inline void release(void *memory) { EITHER((void)cudaFree(memory), free(memory)); }

/* Call this before reading results. */
static inline void finish(void)
{
    require(EITHER(cudaDeviceSynchronize() == cudaSuccess, 1), "the GPU failed");
}

#endif
