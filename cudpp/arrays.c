#include "cudpp/arrays.h"

#include "cudpp/error.h"
#include "kernel/gpu.h"

static const CUDPPResult invalid = CUDPP_ERROR_INVALID_ARGUMENT;

cudpp_status cudpp_check_array_start(const cudpp_call *call, cudpp_array *array)
{
    const uintptr_t start = (uintptr_t)array->start;
    size_t bytes = 0;
    if (array->n == 0)
        return cudpp_ok();
    if (!array->start)
        return cudpp_fail(invalid, "%s is null", array->name);
    if (start % array->size != 0)
        return cudpp_fail(invalid, "%s (%p) is not aligned to its %zu-byte elements", array->name,
                          array->start, array->size);
    /* No address space is larger, and sizes worked out from this one cannot overflow. */
    if (__builtin_mul_overflow(array->n, array->size, &bytes) || bytes >> 57 ||
        bytes > UINTPTR_MAX - start)
        return cudpp_fail(invalid, "the byte count of %s overflows: %zu elements of %zu bytes",
                          array->name, array->n, array->size);
    if (!cudpp_on_gpu(&call->target))
        return cudpp_ok();
    const cudpp_status status = cudpp_gpu_check_array(&call->target, array->start, &bytes);
    array->n = bytes / array->size;
    return status.result == invalid ? cudpp_fail(invalid, "%s %s", array->name, status.cause)
                                    : status;
}

cudpp_status cudpp_check_array(const cudpp_call *call, cudpp_array array)
{
    const size_t n = array.n;
    CUDPP_TRY(cudpp_check_array_start(call, &array));
    if (array.n < n)
        return cudpp_fail(invalid, "%s is too small: %zu elements run past its allocation",
                          array.name, n);
    return cudpp_ok();
}

bool cudpp_arrays_overlap(cudpp_array a, cudpp_array b)
{
    const uintptr_t x = (uintptr_t)a.start, y = (uintptr_t)b.start;
    return a.n > 0 && b.n > 0 && x < y + b.n * b.size && y < x + a.n * a.size;
}

cudpp_status cudpp_check_apart(cudpp_array a, cudpp_array b)
{
    return cudpp_arrays_overlap(a, b) ? cudpp_fail(invalid, "%s overlaps %s", a.name, b.name)
                                      : cudpp_ok();
}
