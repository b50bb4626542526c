#include "cudpp/plan.h"

#include "cudpp/error.h"
#include "kernel/gpu.h"

static void destroy_plan(cudpp_object *object)
{
    cudpp_plan *plan = (cudpp_plan *)object;
    const cudpp_device *device = &plan->library->device;
    bool switched = false;
    if (plan->clean_up) {
        if (device->ordinal != CUDPP_THE_CPU)
            (void)cudpp_gpu_enter(device, &switched);
        plan->clean_up(plan);
        if (switched)
            cudpp_gpu_leave();
    }
    cudpp_release(&plan->library->object);
}

cudpp_status cudpp_plan_allocate(CUDPPHandle lib, CUDPPHandle *plan, CUDPPAlgorithm algorithm,
                                 size_t size, cudpp_plan **made)
{
    CUDPP_TRY(CUDPP_NEED(plan));
    *plan = CUDPP_INVALID_HANDLE;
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

CUDPPResult cudpp_call_end(cudpp_call *call, const char *function, cudpp_status status)
{
    if (call->switched)
        cudpp_gpu_leave();
    cudpp_call_unlock(call);
    cudpp_release((cudpp_object *)call->plan);
    return cudpp_report(function, status);
}

cudpp_status cudpp_check_array(const cudpp_call *call, const char *name, const void *array,
                               size_t n, size_t size)
{
    const CUDPPResult invalid = CUDPP_ERROR_INVALID_ARGUMENT;
    size_t bytes = 0;
    if (n == 0)
        return cudpp_ok();
    if (!array)
        return cudpp_fail(invalid, "%s is null", name);
    if ((uintptr_t)array % size != 0)
        return cudpp_fail(invalid, "%s (%p) is not aligned to its %zu-byte elements", name, array,
                          size);
    if (__builtin_mul_overflow(n, size, &bytes) || bytes > PTRDIFF_MAX ||
        bytes > UINTPTR_MAX - (uintptr_t)array)
        return cudpp_fail(invalid, "the byte count of %s overflows: %zu elements of %zu bytes",
                          name, n, size);
    if (!cudpp_on_gpu(&call->target))
        return cudpp_ok();
    const cudpp_status status = cudpp_gpu_check_array(&call->target, array, bytes);
    return status.result == invalid ? cudpp_fail(invalid, "%s %s", name, status.cause) : status;
}
