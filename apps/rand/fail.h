#ifndef CUDPP_RAND_FAIL_H
#define CUDPP_RAND_FAIL_H

#include "cudpp.h"

enum { EXIT_USAGE = 2 };

/* Prints one line to standard error and exits with `status`. */
__attribute__((format(printf, 2, 3))) _Noreturn void fail(int status, const char *format, ...);

/* Fails with the library's message unless the call succeeded. */
void check(CUDPPResult result);

void *allocate(size_t count, size_t size);

#endif
