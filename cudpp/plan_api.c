/* The public calls that take any plan. */
#include "app/rand_app.h"
#include "cudpp/error.h"
#include "cudpp/names.h"
#include "cudpp/plan.h"
#include "cudpp/primitive_plan.h"
#include "cudpp/rand_plan.h"

static cudpp_status make_plan(CUDPPHandle lib, CUDPPHandle *plan, const CUDPPConfiguration *config,
                              cudpp_extent extent)
{
    if (cudppIsRandAlgorithm(config->algorithm))
        return cudpp_make_rand_plan(lib, plan, config->algorithm, 0);
    CUDPP_TRY(CUDPP_NEED(plan));
    *plan = CUDPP_INVALID_HANDLE;
    if (cudpp_is_primitive(config->algorithm))
        return cudpp_make_primitive_plan(lib, plan, config, extent);
    const char *name = cudpp_algorithm_name(config->algorithm);
    if (!name)
        return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                          "config.algorithm is %d, which is no algorithm", (int)config->algorithm);
    return cudpp_fail(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                      "config.algorithm is %s, which is not provided", name);
}

CUDPPResult cudppPlan(CUDPPHandle lib, CUDPPHandle *plan, CUDPPConfiguration config, size_t n,
                      size_t rows, size_t rowPitch)
{
    return cudpp_report(__func__, make_plan(lib, plan, &config, (cudpp_extent){n, rows, rowPitch}));
}

CUDPPResult cudppDestroyPlan(CUDPPHandle plan)
{
    return cudpp_report(__func__, cudpp_handle_close(plan, CUDPP_KIND_PLAN));
}

static cudpp_status set_stream(cudpp_call *call, CUDPPHandle plan, struct CUstream_st *stream)
{
    CUDPP_TRY(cudpp_call_begin(call, plan));
    if (stream && !cudpp_on_gpu(&call->target))
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "stream is not null, but a CPU plan runs on no stream");
    call->plan->stream = stream;
    return cudpp_ok();
}

CUDPPResult cudppSetStream(CUDPPHandle plan, struct CUstream_st *stream)
{
    cudpp_call call;
    return cudpp_call_end(&call, __func__, set_stream(&call, plan, stream));
}

static cudpp_status get_device(CUDPPHandle handle, int *device)
{
    CUDPP_TRY(CUDPP_NEED(device));
    cudpp_object *object = NULL;
    CUDPP_TRY(cudpp_acquire(handle, CUDPP_KIND_LIBRARY | CUDPP_KIND_PLAN, &object));
    const cudpp_library *library =
        object->kind == CUDPP_KIND_PLAN ? ((cudpp_plan *)object)->library : (cudpp_library *)object;
    *device = library->device.ordinal;
    cudpp_release(object);
    return cudpp_ok();
}

CUDPPResult cudppGetDevice(CUDPPHandle libOrPlan, int *device)
{
    return cudpp_report(__func__, get_device(libOrPlan, device));
}
