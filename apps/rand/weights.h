/* The weights of a discrete distribution, as people type and save them. */
#ifndef CUDPP_RAND_WEIGHTS_H
#define CUDPP_RAND_WEIGHTS_H

#include <stddef.h>

typedef struct weights {
    double *values; /* for free() */
    size_t n;
} weights;

/* From a list, or from the file that follows an @. Fails on anything else. */
weights read_weights(const char *text);

#endif
