/* Any stretch of a fill's values, for the loops that go on to use them. */
#ifndef CUDPP_KERNEL_HOST_FILLER_H
#define CUDPP_KERNEL_HOST_FILLER_H

#include "kernel/host/loops.h"
#include "kernel/primitives.h"

/* Fewer words than this take less time than waking a thread. */
enum { CUDPP_WORDS_A_THREAD = 1 << 16 };

typedef struct cudpp_filler {
    const cudpp_fill *fill;
    cudpp_generate_loop *generate;
    cudpp_sample_loop *sample;
    cudpp_fused_loop *fused; /* or null */
    cudpp_key key;
} cudpp_filler;

void cudpp_filler_open(cudpp_filler *filler, const cudpp_target *target, cudpp_generator generator,
                       const cudpp_fill *fill);

/* Call it from a task of cudpp_cpu_run. */
void cudpp_filler_make(const cudpp_filler *filler, uint64_t first, size_t count, void *out);

/* Finishes the values that a sample loop listed. `place` is that of its first value. */
void cudpp_settle_listed(const cudpp_recipe *recipe, const uint32_t *words, cudpp_place place,
                         cudpp_unsettled *unsettled, size_t count, char *out);

/* A scan in place that first fills each piece of its rows, while that is in the cache. */
void cudpp_cpu_scan_filled(const cudpp_target *target, const cudpp_scan *scan,
                           const cudpp_filler *filler);

#endif
