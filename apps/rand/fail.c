#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("cudpp-rand: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

void check(CUDPPResult result)
{
    if (result == CUDPP_SUCCESS)
        return;
    const int usage = result == CUDPP_ERROR_ILLEGAL_CONFIGURATION ||
                      result == CUDPP_ERROR_INVALID_ARGUMENT || result == CUDPP_ERROR_INVALID_PLAN;
    /* The message starts with the name of a call that the user never made. */
    const char *const message = cudppGetLastErrorMessage();
    fail(usage ? EXIT_USAGE : EXIT_FAILURE, "%s", message + strcspn(message, " ") + 1);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail(EXIT_FAILURE, "out of memory");
    return memory;
}
