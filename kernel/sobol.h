/* A fill from Sobol points. */
#ifndef CUDPP_KERNEL_SOBOL_H
#define CUDPP_KERNEL_SOBOL_H

#include "kernel/directions.h"
#include "kernel/fill.h"

CUDPP_BEGIN_C

/* Whether a sampler's value rises with its words. */
#define CUDPP_SERVES_SOBOL(sampler)                                                    \
    ((sampler) != cudpp_sampler_normal64 && (sampler) != cudpp_sampler_log_normal64 && \
     (sampler) != cudpp_sampler_log_normal64_near &&                                   \
     ((sampler) < cudpp_sampler_discrete8 || (sampler) >= cudpp_sampler_inverse_normal64))

/* Whether it can settle a value with no retry stream. The others' first tries stand. */
#define CUDPP_SETTLES_SOBOL(sampler) \
    ((sampler) >= cudpp_sampler_bernoulli8 && (sampler) <= cudpp_sampler_vast_count64)

typedef struct cudpp_sobol {
    cudpp_fill fill; /* its offset counts points */
    cudpp_directions directions;
    size_t points;
    uint32_t dimensions;
    uint32_t low_mask, low_fill; /* a coordinate's low word is (low & low_mask) | low_fill */
    bool by_dimension;
} cudpp_sobol;

/* With no points, this only loads the kernel. */
CUDPP_GPU_API cudpp_status cudpp_gpu_sobol(const cudpp_target *target, const cudpp_sobol *job);
void cudpp_cpu_sobol(const cudpp_target *target, const cudpp_sobol *job);

/* Writes the job's directions: the plain ones, scrambled by the seed of its place. */
CUDPP_GPU_API cudpp_status cudpp_gpu_scramble(const cudpp_target *target, const cudpp_sobol *job,
                                              cudpp_directions plain);
void cudpp_cpu_scramble(const cudpp_target *target, const cudpp_sobol *job, cudpp_directions plain);

CUDPP_END_C

#endif
