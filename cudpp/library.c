/* The public calls on libraries. */
#include "cudpp/library.h"

#include "cudpp/error.h"
#include "kernel/gpu.h"
#include "kernel/host/cpu.h"

static cudpp_status create(CUDPPHandle *lib, cudpp_status (*open_device)(cudpp_device *))
{
    CUDPP_TRY(CUDPP_NEED(lib));
    *lib = CUDPP_INVALID_HANDLE;
    if (!open_device)
        return cudpp_failure(
            CUDPP_ERROR_NO_DEVICE,
            "this build has no GPU support (CUDPP_CUDA=OFF); cudppCreateHost uses the CPU");
    cudpp_device device = {0};
    CUDPP_TRY(open_device(&device));
    cudpp_library *library = calloc(1, sizeof *library);
    if (!library)
        return CUDPP_NO_HOST_MEMORY;
    library->object.kind = CUDPP_KIND_LIBRARY;
    library->device = device;
    return cudpp_handle_open(&library->object, lib);
}

CUDPPResult cudppCreate(CUDPPHandle *lib)
{
    return cudpp_report(__func__, create(lib, cudpp_gpu_open));
}

CUDPPResult cudppCreateHost(CUDPPHandle *lib)
{
    return cudpp_report(__func__, create(lib, cudpp_cpu_open));
}

CUDPPResult cudppDestroy(CUDPPHandle lib)
{
    return cudpp_report(__func__, cudpp_handle_close(lib, CUDPP_KIND_LIBRARY));
}

static cudpp_status set_threads(CUDPPHandle lib, int threads)
{
    if (threads < 0 || threads > CUDPP_MOST_PARTS)
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT, "threads is %d; it must be from 0 to %d",
                          threads, CUDPP_MOST_PARTS);
    cudpp_object *object = NULL;
    CUDPP_TRY(cudpp_acquire(lib, CUDPP_KIND_LIBRARY, &object));
    ((cudpp_library *)object)->threads = threads;
    cudpp_release(object);
    return cudpp_ok();
}

CUDPPResult cudppSetThreads(CUDPPHandle lib, int threads)
{
    return cudpp_report(__func__, set_threads(lib, threads));
}

CUDPPResult cudppGetVersion(int *version)
{
    if (version)
        *version = CUDPP_VERSION;
    return cudpp_report(__func__, CUDPP_NEED(version));
}
