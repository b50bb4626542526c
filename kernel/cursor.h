/* A plan's position on the GPU, and the one-thread kernels that move it. */
#ifndef CUDPP_KERNEL_CURSOR_H
#define CUDPP_KERNEL_CURSOR_H

#include "cta/block.h"
#include "cta/span.h"
#include "kernel/target.h"

CUDPP_BEGIN_C

typedef struct cudpp_cursor {
    cudpp_place place;
    uint32_t overflowed; /* a claim has failed since the last seek */
} cudpp_cursor;

/* Which fields a seek sets besides the offset. */
enum { CUDPP_SEEK_SEED = 1, CUDPP_SEEK_SUBSEQUENCE = 2 };

CUDPP_INLINE void cudpp_seek(cudpp_place *place, cudpp_place to, unsigned fields)
{
    place->seed = fields & CUDPP_SEEK_SEED ? to.seed : place->seed;
    place->subsequence = fields & CUDPP_SEEK_SUBSEQUENCE ? to.subsequence : place->subsequence;
    place->offset = to.offset;
}

CUDPP_GPU_API cudpp_status cudpp_gpu_load_cursor_kernels(void);

CUDPP_GPU_API cudpp_status cudpp_gpu_seek(const cudpp_target *target, cudpp_cursor *cursor,
                                          cudpp_place to, unsigned fields);

/* Writes the span's place to *claim, or CUDPP_NO_CLAIM, and moves past it if `advance` is set. */
CUDPP_GPU_API cudpp_status cudpp_gpu_claim(const cudpp_target *target, cudpp_cursor *cursor,
                                           cudpp_span span, bool advance, cudpp_place *claim);

CUDPP_END_C

#endif
