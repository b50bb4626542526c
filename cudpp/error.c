#include "cudpp/error.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char cause[256], message[320];

cudpp_status cudpp_fail(CUDPPResult result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return cudpp_failure(result, cause);
}

CUDPPResult cudpp_report(const char *function, cudpp_status status)
{
    if (status.result != CUDPP_SUCCESS)
        (void)snprintf(message, sizeof message, "%s: %s%s", function,
                       status.result == CUDPP_ERROR_CUDA ? "CUDA reports: " : "", status.cause);
    return status.result;
}

const char *cudppGetLastErrorMessage(void) { return message; }

const char *cudppGetErrorString(CUDPPResult result)
{
    switch (result) {
    case CUDPP_SUCCESS:
        return "success";
    case CUDPP_ERROR_INVALID_HANDLE:
        return "invalid handle";
    case CUDPP_ERROR_ILLEGAL_CONFIGURATION:
        return "illegal configuration";
    case CUDPP_ERROR_INVALID_PLAN:
        return "the plan is for another algorithm";
    case CUDPP_ERROR_INSUFFICIENT_RESOURCES:
        return "out of memory";
    case CUDPP_ERROR_INVALID_ARGUMENT:
        return "invalid argument";
    case CUDPP_ERROR_NO_DEVICE:
        return "no usable GPU";
    case CUDPP_ERROR_CUDA:
        return "CUDA error";
    case CUDPP_ERROR_CAPTURING:
        return "not allowed during a graph capture";
    case CUDPP_ERROR_INVALID_RECORD:
        return "invalid saved state";
    case CUDPP_ERROR_UNKNOWN:
        break;
    }
    return "unknown error";
}
