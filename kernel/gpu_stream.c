#include "kernel/gpu_stream.h"

#include <cuda_runtime_api.h>

#include "kernel/gpu.h"

cudpp_status cudpp_gpu_capture(const cudpp_target *target, uint64_t *capture)
{
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    unsigned long long id = 0;
    const cudaError_t error =
        cudaStreamGetCaptureInfo(target->stream, &status, &id, NULL, NULL, NULL, NULL);
    *capture = status == cudaStreamCaptureStatusNone ? 0 : id + 1;
    return cudpp_gpu_status(error);
}

static cudaError_t run_aside(cudpp_gpu_work *work, const void *job)
{
    cudaStream_t stream = NULL;
    cudaError_t error = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (error != cudaSuccess)
        return error;
    error = work(stream, job);
    if (error == cudaSuccess)
        error = cudaStreamSynchronize(stream);
    (void)cudaStreamDestroy(stream);
    return error;
}

cudpp_status cudpp_gpu_aside(cudpp_gpu_work *work, const void *job)
{
    cudaError_t error;
    CUDPP_RELAXED(error, run_aside(work, job));
    return cudpp_gpu_status(error);
}

typedef struct contents {
    char *memory;
    const void *initial;
    size_t bytes, given;
} contents;

static int initialise(cudaStream_t stream, const void *job)
{
    const contents *c = job;
    cudaError_t error = cudaSuccess;
    if (c->given > 0)
        error = cudaMemcpyAsync(c->memory, c->initial, c->given, cudaMemcpyHostToDevice, stream);
    if (error == cudaSuccess && c->given < c->bytes)
        error = cudaMemsetAsync(c->memory + c->given, 0, c->bytes - c->given, stream);
    return (int)error;
}

cudpp_status cudpp_gpu_initialise(void *memory, size_t bytes, const void *initial,
                                  size_t initial_bytes)
{
    return cudpp_gpu_aside(initialise, &(contents){memory, initial, bytes, initial_bytes});
}

cudpp_status cudpp_gpu_allocate(size_t bytes, const void *initial, size_t initial_bytes,
                                void **memory)
{
    cudaError_t error;
    void *made = NULL;
    CUDPP_RELAXED(error, cudaMalloc(&made, bytes));
    CUDPP_TRY(cudpp_gpu_status(error));
    const cudpp_status status = cudpp_gpu_initialise(made, bytes, initial, initial_bytes);
    if (status.result == CUDPP_SUCCESS)
        *memory = made;
    else
        cudpp_gpu_free(made);
    return status;
}

void cudpp_gpu_free(void *memory)
{
    cudaError_t error;
    CUDPP_RELAXED(error, cudaFree(memory));
    (void)cudpp_gpu_status(error);
}

cudpp_status cudpp_gpu_read(const cudpp_target *target, void *to, const void *from, size_t bytes)
{
    cudaError_t error;
    CUDPP_RELAXED(error, cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, target->stream));
    if (error == cudaSuccess)
        CUDPP_RELAXED(error, cudaStreamSynchronize(target->stream));
    return cudpp_gpu_status(error);
}

/* One handle names a different stream in each thread. */
static bool elsewhere(const struct cudpp_mark *mark, cudaStream_t stream)
{
    return mark->made && (mark->stream != stream || stream == cudaStreamPerThread);
}

static bool default_stream_is_open(void)
{
    enum cudaStreamCaptureStatus status;
    return cudpp_gpu_status(cudaStreamIsCapturing(NULL, &status)).result == CUDPP_SUCCESS;
}

cudpp_status cudpp_gpu_follow(const cudpp_target *target, cudpp_order *order, uint64_t capture)
{
    const struct cudpp_mark *plain = &order->last[0], *alike = &order->last[capture != 0];
    /* Now, because a failure after the launches could not undo them. */
    for (struct cudpp_mark *mark = order->last; mark < order->last + 2; mark++)
        if (!mark->event)
            CUDPP_TRY(
                cudpp_gpu_status(cudaEventCreateWithFlags(&mark->event, cudaEventDisableTiming)));
    cudaError_t error = cudaSuccess;
    /* The default stream is never destroyed, so its event waits until it is needed. If a capture
     * blocks that stream, the capturing one is ordered after it anyway. */
    if (!plain->stream && elsewhere(plain, target->stream) && default_stream_is_open())
        CUDPP_RELAXED(error, cudaEventRecord(plain->event, NULL));
    CUDPP_TRY(cudpp_gpu_status(error));
    if (alike->capture == capture && elsewhere(alike, target->stream))
        error = cudaStreamWaitEvent(target->stream, alike->event, 0);
    /* A graph cannot wait for work outside it, so the host does. */
    else if (alike->capture != capture && elsewhere(plain, target->stream))
        CUDPP_RELAXED(error, cudaEventSynchronize(plain->event));
    return cudpp_gpu_status(error);
}

cudpp_status cudpp_gpu_mark(const cudpp_target *target, cudpp_order *order, uint64_t capture)
{
    struct cudpp_mark *mark = &order->last[capture != 0];
    mark->made = true;
    mark->stream = target->stream;
    mark->capture = capture;
    return !target->stream ? cudpp_ok()
                           : cudpp_gpu_status(cudaEventRecord(mark->event, target->stream));
}

void cudpp_gpu_free_order(cudpp_order *order)
{
    for (int i = 0; i < 2; i++)
        if (order->last[i].event)
            (void)cudpp_gpu_status(cudaEventDestroy(order->last[i].event));
}
