/* GPU memory, captures and events. None of these disturbs a capture, on this thread or another. */
#ifndef CUDPP_KERNEL_GPU_STREAM_H
#define CUDPP_KERNEL_GPU_STREAM_H

#include "kernel/target.h"

CUDPP_BEGIN_C

/* Gives a number for the capture that the target's stream is in, or 0. */
CUDPP_GPU_API cudpp_status cudpp_gpu_capture(const cudpp_target *target, uint64_t *capture);

/* Runs work on a stream of its own, which neither waits for other work nor lands in a graph, and
 * waits for it. The work returns a cudaError_t. */
typedef int cudpp_gpu_work(struct CUstream_st *stream, const void *job);
CUDPP_GPU_API cudpp_status cudpp_gpu_aside(cudpp_gpu_work *work, const void *job);

/* The memory starts with `initial_bytes` from the host, and the rest is zero. */
CUDPP_GPU_API cudpp_status cudpp_gpu_allocate(size_t bytes, const void *initial,
                                              size_t initial_bytes, void **memory);

/* The same for memory that no queued work uses. */
CUDPP_GPU_API cudpp_status cudpp_gpu_initialise(void *memory, size_t bytes, const void *initial,
                                                size_t initial_bytes);

/* Waits for all queued work. */
CUDPP_GPU_API void cudpp_gpu_free(void *memory);

/* Copies to the host after the stream's work, and waits for that. */
CUDPP_GPU_API cudpp_status cudpp_gpu_read(const cudpp_target *target, void *to, const void *from,
                                          size_t bytes);

/* Keeps the calls that share some GPU memory in order when their stream changes. A stream that a
 * plan has left may be gone, so each call leaves an event behind. Start it zeroed. */
typedef struct cudpp_order {
    struct cudpp_mark {
        struct CUevent_st *event;
        struct CUstream_st *stream;
        uint64_t capture;
        bool made;
    } last[2]; /* outside a capture, and inside one */
} cudpp_order;

/* Before a call's launches, and after them. */
CUDPP_GPU_API cudpp_status cudpp_gpu_follow(const cudpp_target *target, cudpp_order *order,
                                            uint64_t capture);
CUDPP_GPU_API cudpp_status cudpp_gpu_mark(const cudpp_target *target, cudpp_order *order,
                                          uint64_t capture);
CUDPP_GPU_API void cudpp_gpu_free_order(cudpp_order *order);

CUDPP_END_C

#endif
