#ifndef CUDPP_LIBRARY_H
#define CUDPP_LIBRARY_H

#include "cudpp/handle.h"

typedef struct cudpp_library {
    cudpp_object object;
    cudpp_device device;
    _Atomic int threads;
} cudpp_library;

#endif
