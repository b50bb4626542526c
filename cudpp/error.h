/* The calling thread's error message. */
#ifndef CUDPP_ERROR_H
#define CUDPP_ERROR_H

#include "kernel/target.h"

/* A failure whose cause lasts until this thread's next cudpp_fail. */
__attribute__((format(printf, 2, 3))) cudpp_status cudpp_fail(CUDPPResult result,
                                                              const char *format, ...);

/* Ends a public call: records a failure under the function's name, and returns the code. */
CUDPPResult cudpp_report(const char *function, cudpp_status status);

/* Fails if a pointer argument is null. */
#define CUDPP_NEED(pointer) \
    ((pointer) ? cudpp_ok() : cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT, #pointer " is null"))

#endif
