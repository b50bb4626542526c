/* A random plan's position. It lives on the host until the plan's first capture, and on the GPU
 * from then on, where replays can move it. These need the plan's lock. */
#ifndef CUDPP_POSITION_H
#define CUDPP_POSITION_H

#include "kernel/cursor.h"
#include "kernel/gpu_stream.h"

typedef struct cudpp_position {
    cudpp_place place;    /* stale, but for the algorithm, once there is a cursor */
    cudpp_cursor *cursor; /* on the GPU */
    struct cudpp_page *pages;
    cudpp_order order;
} cudpp_position;

/* The words of one call. */
typedef struct cudpp_claim {
    cudpp_place place;
    const cudpp_place *on_gpu; /* if set, the place will be there instead */
    uint64_t end, capture;
} cudpp_claim;

/* Fails if n values of this many words are more than any sequence has. */
cudpp_status cudpp_span_of(uint64_t n, uint32_t words, cudpp_span *span);

/* Finds a span's place. Once the launches that use it are queued, cudpp_position_commit moves
 * past it, unless `advance` was false. */
cudpp_status cudpp_position_claim(cudpp_position *position, const cudpp_target *target,
                                  cudpp_span span, bool advance, cudpp_claim *claim);
cudpp_status cudpp_position_commit(cudpp_position *position, const cudpp_target *target,
                                   const cudpp_claim *claim);

/* Claims and commits a span for a user's kernel, which may run at any time. So the claim is left
 * on the GPU only during a capture. */
cudpp_status cudpp_position_reserve(cudpp_position *position, const cudpp_target *target,
                                    cudpp_span span, cudpp_claim *claim);

cudpp_status cudpp_position_seek(cudpp_position *position, const cudpp_target *target,
                                 cudpp_place to, unsigned fields);
cudpp_status cudpp_position_read(cudpp_position *position, const cudpp_target *target,
                                 cudpp_place *place);
void cudpp_position_free(cudpp_position *position);

#endif
