#include "cudpp/plan.h"

#include "cudpp/error.h"
#include "kernel/gpu.h"

static void destroy_plan(cudpp_object *object)
{
    cudpp_plan *plan = (cudpp_plan *)object;
    const cudpp_device *device = &plan->library->device;
    bool switched = false;
    if (device->ordinal != CUDPP_THE_CPU)
        (void)cudpp_gpu_enter(device, &switched);
    if (plan->clean_up)
        plan->clean_up(plan);
    cudpp_scratch_free(&plan->scratch, device);
    if (switched)
        cudpp_gpu_leave();
    cudpp_release(&plan->library->object);
}

cudpp_status cudpp_plan_allocate(CUDPPHandle lib, CUDPPAlgorithm algorithm, size_t size,
                                 cudpp_plan **made)
{
    cudpp_object *library = NULL;
    CUDPP_TRY(cudpp_acquire(lib, CUDPP_KIND_LIBRARY, &library));
    *made = calloc(1, size);
    if (!*made) {
        cudpp_release(library);
        return CUDPP_NO_HOST_MEMORY;
    }
    (*made)->object.kind = CUDPP_KIND_PLAN;
    (*made)->object.destroy = destroy_plan;
    (*made)->library = (cudpp_library *)library;
    (*made)->algorithm = algorithm;
    return cudpp_ok();
}

cudpp_status cudpp_call_begin(cudpp_call *call, CUDPPHandle plan)
{
    cudpp_object *object = NULL;
    *call = (cudpp_call){0};
    CUDPP_TRY(cudpp_acquire(plan, CUDPP_KIND_PLAN, &object));
    pthread_mutex_lock(&object->lock);
    call->locked = true;
    call->plan = (cudpp_plan *)object;
    cudpp_library *library = call->plan->library;
    call->target = (cudpp_target){&library->device, call->plan->stream, library->threads};
    return cudpp_on_gpu(&call->target) ? cudpp_gpu_enter(&library->device, &call->switched)
                                       : cudpp_ok();
}

void cudpp_call_unlock(cudpp_call *call)
{
    if (call->locked)
        pthread_mutex_unlock(&call->plan->object.lock);
    call->locked = false;
}

void cudpp_call_finish(cudpp_call *call)
{
    if (call->switched)
        cudpp_gpu_leave();
    cudpp_call_unlock(call);
    cudpp_release(call->held);
    cudpp_release((cudpp_object *)call->plan);
}

CUDPPResult cudpp_call_end(cudpp_call *call, const char *function, cudpp_status status)
{
    cudpp_call_finish(call);
    return cudpp_report(function, status);
}

cudpp_status cudpp_plan_begin(cudpp_call *call, CUDPPHandle lib, CUDPPAlgorithm algorithm,
                              size_t size, CUDPPHandle *handle)
{
    cudpp_plan *made = NULL;
    *call = (cudpp_call){0};
    CUDPP_TRY(cudpp_plan_allocate(lib, algorithm, size, &made));
    CUDPP_TRY(cudpp_handle_open(&made->object, handle));
    return cudpp_call_begin(call, *handle);
}

cudpp_status cudpp_plan_end(cudpp_call *call, cudpp_status status, CUDPPHandle *handle)
{
    cudpp_call_finish(call);
    if (status.result != CUDPP_SUCCESS && call->plan) {
        (void)cudpp_handle_close(*handle, CUDPP_KIND_PLAN);
        *handle = CUDPP_INVALID_HANDLE;
    }
    return status;
}
