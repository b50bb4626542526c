/* The counter-based generators. Each line gets its GPU kernels, its CPU loops, a place in the
 * dispatch table and a branch in cudpp_device.h. block.h says what a generator provides. */
#ifndef CUDPP_CTA_GENERATORS_H
#define CUDPP_CTA_GENERATORS_H

#include "md5.h"
#include "philox.h"

/* X(name, enumerator, rough count of operations a block) */
#define CUDPP_GENERATORS(X)            \
    X(philox, CUDPP_RAND_PHILOX, 40)   \
    X(philox7, CUDPP_RAND_PHILOX7, 28) \
    X(md5, CUDPP_RAND_MD5, 250)

#endif
