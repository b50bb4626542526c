#include "fail.h"

#include <stdarg.h>
#include <stdio.h>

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
    const int usage =
        result == CUDPP_ERROR_ILLEGAL_CONFIGURATION || result == CUDPP_ERROR_INVALID_ARGUMENT;
    if (result != CUDPP_SUCCESS)
        fail(usage ? EXIT_USAGE : EXIT_FAILURE, "%s", cudppGetLastErrorMessage());
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail(EXIT_FAILURE, "out of memory");
    return memory;
}
