/* Contexts and pointers, through CUDA's driver interface. The runtime hands out the driver's
 * entry points, so the library loads on a machine that has no driver. */
#include "kernel/gpu.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <pthread.h>

/* X(function, the CUDA version of the signature in use) */
#define DRIVER_FUNCTIONS(X)              \
    X(cuCtxGetCurrent, 4000)             \
    X(cuCtxPushCurrent, 4000)            \
    X(cuCtxPopCurrent, 4000)             \
    X(cuFuncGetModule, 11000)            \
    X(cuFuncLoad, 12040)                 \
    X(cuModuleEnumerateFunctions, 12040) \
    X(cuModuleGetFunctionCount, 12040)   \
    X(cuPointerGetAttributes, 7000)

static struct {
#define X(function, version) __typeof__(function) *(function);
    DRIVER_FUNCTIONS(X)
#undef X
    cudaError_t error;
} driver;

static void find_function(const char *name, unsigned version, void *function)
{
    if (driver.error == cudaSuccess)
        driver.error =
            cudaGetDriverEntryPointByVersion(name, function, version, cudaEnableDefault, NULL);
}

static void find_driver(void)
{
#define X(function, version) find_function(#function, version, &driver.function);
    DRIVER_FUNCTIONS(X)
#undef X
}

cudpp_status cudpp_gpu_status(int error)
{
    if (error == cudaSuccess)
        return cudpp_ok();
    /* Linked statically, we share the caller's runtime: don't leave our error in it. */
    (void)cudaGetLastError();
    switch (error) {
    case cudaErrorMemoryAllocation:
        return cudpp_failure(CUDPP_ERROR_INSUFFICIENT_RESOURCES, "the GPU is out of memory");
    case cudaErrorNoDevice:
        return cudpp_failure(CUDPP_ERROR_NO_DEVICE,
                             "CUDA finds no GPU; cudppCreateHost uses the CPU");
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
        return cudpp_failure(CUDPP_ERROR_NO_DEVICE,
                             "no GPU is usable: the NVIDIA driver is missing or older than this "
                             "build's CUDA; cudppCreateHost uses the CPU");
    case cudaErrorStreamCaptureImplicit:
        return cudpp_failure(CUDPP_ERROR_CAPTURING,
                             "the plan is on the default stream, which a capture on another stream "
                             "blocks; use cudppSetStream");
    default:
        return cudpp_failure(CUDPP_ERROR_CUDA, cudaGetErrorString((cudaError_t)error));
    }
}

static cudpp_status attribute(int ordinal, enum cudaDeviceAttr which, int *value)
{
    return cudpp_gpu_status(cudaDeviceGetAttribute(value, which, ordinal));
}

/* Freeing nothing starts the primary context if none is current. */
static cudaError_t start_context(void)
{
    cudaError_t error = cudaSuccess;
    CUDPP_RELAXED(error, cudaFree(NULL));
    return error;
}

cudpp_status cudpp_gpu_open(cudpp_device *device)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CUDPP_TRY(cudpp_gpu_status(start_context()));
    pthread_once(&once, find_driver);
    CUDPP_TRY(cudpp_gpu_status(driver.error));
    CUDPP_TRY(cudpp_gpu_status(driver.cuCtxGetCurrent(&device->context)));
    CUDPP_TRY(cudpp_gpu_status(cudaGetDevice(&device->ordinal)));
    int major = 0, minor = 0;
    CUDPP_TRY(attribute(device->ordinal, cudaDevAttrComputeCapabilityMajor, &major));
    CUDPP_TRY(attribute(device->ordinal, cudaDevAttrComputeCapabilityMinor, &minor));
    device->capability = 10 * major + minor;
    return attribute(device->ordinal, cudaDevAttrMultiProcessorCount, &device->multiprocessors);
}

cudpp_status cudpp_gpu_enter(const cudpp_device *device, bool *switched)
{
    CUcontext current = NULL;
    *switched = false;
    CUDPP_TRY(cudpp_gpu_status(driver.cuCtxGetCurrent(&current)));
    if (current != device->context) {
        CUDPP_TRY(cudpp_gpu_status(driver.cuCtxPushCurrent(device->context)));
        *switched = true;
    }
    return cudpp_ok();
}

void cudpp_gpu_leave(void)
{
    CUcontext ours = NULL;
    (void)driver.cuCtxPopCurrent(&ours);
}

typedef struct allocation {
    unsigned type, managed;
    int ordinal;
    CUdeviceptr start;
    size_t size;
} allocation;

/* The type is 0 for an address that CUDA doesn't know. */
static cudpp_status describe(CUdeviceptr address, allocation *found)
{
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
        CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *fields[] = {&found->type, &found->managed, &found->ordinal, &found->start, &found->size};
    *found = (allocation){0};
    return cudpp_gpu_status(
        driver.cuPointerGetAttributes(sizeof fields / sizeof *fields, wanted, fields, address));
}

static void describe_node(cudaGraphNode_t node, CUdeviceptr address, allocation *found)
{
    enum cudaGraphNodeType type;
    struct cudaMemAllocNodeParams made;
    if (cudaGraphNodeGetType(node, &type) == cudaSuccess && type == cudaGraphNodeTypeMemAlloc &&
        cudaGraphMemAllocNodeGetParams(node, &made) == cudaSuccess &&
        address - (uintptr_t)made.dptr < made.bytesize)
        *found = (allocation){CU_MEMORYTYPE_DEVICE, 0, made.poolProps.location.id,
                              (uintptr_t)made.dptr, made.bytesize};
}

/* What cudaMallocAsync gives during a capture is known only to the graph. */
static cudpp_status describe_in_capture(cudaStream_t stream, CUdeviceptr address, allocation *found)
{
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    cudaGraph_t graph = NULL;
    size_t count = 0;
    CUDPP_TRY(cudpp_gpu_status(
        cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, NULL, NULL, NULL)));
    if (status != cudaStreamCaptureStatusActive ||
        cudaGraphGetNodes(graph, NULL, &count) != cudaSuccess || count == 0)
        return cudpp_ok();
    cudaGraphNode_t *nodes = calloc(count, sizeof(cudaGraphNode_t));
    if (!nodes)
        return CUDPP_NO_HOST_MEMORY;
    const cudaError_t error = cudaGraphGetNodes(graph, nodes, &count);
    for (; error == cudaSuccess && count > 0 && found->type == 0; count--)
        describe_node(nodes[count - 1], address, found);
    free(nodes);
    return cudpp_gpu_status(error);
}

cudpp_status cudpp_gpu_check_array(const cudpp_target *target, const void *array, size_t *bytes)
{
    const CUdeviceptr first = (uintptr_t)array;
    allocation found;
    CUDPP_TRY(describe(first, &found));
    const bool mapped = found.type != 0;
    if (!mapped)
        CUDPP_TRY(describe_in_capture(target->stream, first, &found));
    if (found.type == 0)
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "is plain host memory, or was freed; a GPU plan takes device, managed "
                             "or pinned memory");
    if (found.type == CU_MEMORYTYPE_DEVICE && !found.managed &&
        found.ordinal != target->device->ordinal)
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "is memory of another GPU than the plan's");
    if (*bytes > found.start + found.size - first)
        *bytes = found.start + found.size - first;
    /* A range from cuMemAddressReserve may be mapped only in part, in pages of 2 MiB. */
    const CUdeviceptr last = first + *bytes - 1, page = 1 << 21;
    if (mapped && first / page != last / page)
        CUDPP_TRY(describe(last, &found));
    if (found.type == 0)
        *bytes = page - first % page;
    return cudpp_ok();
}

cudpp_status cudpp_gpu_load_module(const void *kernel)
{
    cudaFunction_t function = NULL;
    CUmodule module = NULL;
    unsigned count = 0;
    CUDPP_TRY(cudpp_gpu_status(cudaGetFuncBySymbol(&function, kernel)));
    CUDPP_TRY(cudpp_gpu_status(driver.cuFuncGetModule(&module, function)));
    CUDPP_TRY(cudpp_gpu_status(driver.cuModuleGetFunctionCount(&count, module)));
    CUfunction *functions = calloc(count, sizeof(CUfunction));
    if (!functions)
        return CUDPP_NO_HOST_MEMORY;
    CUresult error = driver.cuModuleEnumerateFunctions(functions, count, module);
    for (unsigned i = 0; i < count && error == CUDA_SUCCESS; i++)
        error = driver.cuFuncLoad(functions[i]);
    free(functions);
    return cudpp_gpu_status(error);
}
