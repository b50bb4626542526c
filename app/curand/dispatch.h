/* From a call on one of the drop-in's generators to its launches. */
#ifndef CUDPP_APP_CURAND_DISPATCH_H
#define CUDPP_APP_CURAND_DISPATCH_H

#include "app/curand/poisson.h"
#include "app/strands_app.h"
#include "kernel/curand/launches.h"

/* Start it zeroed, but for the book's algorithm, the weave and the dimensions. */
typedef struct dropin_state {
    dropin_settings settings;
    cudpp_weave weave;
    uint32_t dimensions;
    dropin_book book;          /* stale, but for the algorithm, once it is on the GPU */
    cudpp_scratch book_on_gpu; /* from the first capture */
    cudpp_strands_cache cache;
    cudpp_scratch directions;
    uint32_t stride; /* of the directions */
    int vectors;     /* how many of their rows are made */
    dropin_poisson poisson;
} dropin_state;

typedef struct dropin_request {
    void *out;
    size_t n;
    dropin_output output; /* DROPIN_GAUSSIAN for any Poisson count, with the rate as the mean */
    double mean, sd;
} dropin_request;

/* The default ordering's. */
cudpp_weave dropin_weave_of(uint32_t algorithm);

/* With n = 0, it only sets up. If it fails, the position stays. */
cudpp_status dropin_dispatch(const cudpp_target *target, dropin_state *state,
                             dropin_request request);

void dropin_state_free(dropin_state *state, const cudpp_device *device);

#endif
