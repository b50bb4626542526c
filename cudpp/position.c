#include "cudpp/position.h"

#include <inttypes.h>

#include "cudpp/error.h"

enum { CLAIMS_A_PAGE = 1022 };

/* On the GPU. Each captured call keeps a claim of its own. Only the first page's cursor is used,
 * and its spare claim serves all calls outside a capture, which run one after another. */
typedef struct page_layout {
    cudpp_cursor cursor;
    cudpp_place spare, claims[CLAIMS_A_PAGE];
} page_layout;

typedef struct cudpp_page {
    struct cudpp_page *older;
    page_layout *memory;
    size_t used;
} cudpp_page;

static cudpp_status add_page(cudpp_position *position)
{
    const cudpp_cursor start = {position->place, 0};
    void *memory = NULL;
    CUDPP_TRY(cudpp_gpu_load_cursor_kernels());
    CUDPP_TRY(cudpp_gpu_allocate(sizeof(page_layout), &start, sizeof start, &memory));
    cudpp_page *page = malloc(sizeof *page);
    if (!page) {
        cudpp_gpu_free(memory);
        return CUDPP_NO_HOST_MEMORY;
    }
    *page = (cudpp_page){position->pages, memory, 0};
    position->pages = page;
    if (!position->cursor)
        position->cursor = &page->memory->cursor;
    return cudpp_ok();
}

void cudpp_position_free(cudpp_position *position)
{
    if (position->cursor)
        cudpp_gpu_free_order(&position->order);
    for (cudpp_page *page = position->pages, *older = NULL; page; page = older) {
        older = page->older;
        cudpp_gpu_free(page->memory);
        free(page);
    }
}

static cudpp_status find_capture(const cudpp_target *target, uint64_t *capture)
{
    *capture = 0;
    return cudpp_on_gpu(target) ? cudpp_gpu_capture(target, capture) : cudpp_ok();
}

/* Starts a call that moves the position. */
static cudpp_status begin_move(cudpp_position *position, const cudpp_target *target,
                               uint64_t *capture)
{
    CUDPP_TRY(find_capture(target, capture));
    if (*capture && (!position->pages || position->pages->used == CLAIMS_A_PAGE))
        CUDPP_TRY(add_page(position));
    return position->cursor ? cudpp_gpu_follow(target, &position->order, *capture) : cudpp_ok();
}

cudpp_status cudpp_span_of(uint64_t n, uint32_t words, cudpp_span *span)
{
    *span = (cudpp_span){.alignment = n ? words : 1};
    if (__builtin_mul_overflow(n, words, &span->length))
        return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                          "the offset would overflow: n is %" PRIu64 ", and a value takes %u words",
                          n, words);
    return cudpp_ok();
}

static cudpp_status claim_on_host(cudpp_place place, cudpp_span span, cudpp_claim *claim)
{
    claim->place = place;
    if (cudpp_span_at(span, place.offset, &claim->place.offset, &claim->end))
        return cudpp_ok();
    return cudpp_fail(CUDPP_ERROR_INVALID_ARGUMENT,
                      "the offset would overflow: %" PRIu64 " more from %" PRIu64
                      " run past the end of the sequence, at %s",
                      span.length, place.offset, span.narrow ? "2^32" : "2^64 - 1");
}

cudpp_status cudpp_position_claim(cudpp_position *position, const cudpp_target *target,
                                  cudpp_span span, bool advance, cudpp_claim *claim)
{
    *claim = (cudpp_claim){.place = position->place};
    CUDPP_TRY(begin_move(position, target, &claim->capture));
    if (!position->cursor) {
        CUDPP_TRY(claim_on_host(position->place, span, claim));
        claim->end = advance ? claim->end : position->place.offset;
        return cudpp_ok();
    }
    cudpp_page *page = position->pages;
    cudpp_place *slot = claim->capture ? &page->memory->claims[page->used++]
                                       : &((page_layout *)position->cursor)->spare;
    claim->on_gpu = slot;
    return cudpp_gpu_claim(target, position->cursor, span, advance, slot);
}

cudpp_status cudpp_position_commit(cudpp_position *position, const cudpp_target *target,
                                   const cudpp_claim *claim)
{
    if (position->cursor)
        return cudpp_gpu_mark(target, &position->order, claim->capture);
    position->place.offset = claim->end;
    return cudpp_ok();
}

cudpp_status cudpp_position_reserve(cudpp_position *position, const cudpp_target *target,
                                    cudpp_span span, cudpp_claim *claim)
{
    *claim = (cudpp_claim){0};
    CUDPP_TRY(find_capture(target, &claim->capture));
    if (claim->capture || !position->cursor) {
        CUDPP_TRY(cudpp_position_claim(position, target, span, true, claim));
        return cudpp_position_commit(position, target, claim);
    }
    cudpp_place place;
    CUDPP_TRY(cudpp_position_read(position, target, &place));
    CUDPP_TRY(claim_on_host(place, span, claim));
    return cudpp_position_seek(position, target, (cudpp_place){.offset = claim->end}, 0);
}

cudpp_status cudpp_position_seek(cudpp_position *position, const cudpp_target *target,
                                 cudpp_place to, unsigned fields)
{
    uint64_t capture = 0;
    CUDPP_TRY(begin_move(position, target, &capture));
    if (!position->cursor) {
        cudpp_seek(&position->place, to, fields);
        return cudpp_ok();
    }
    CUDPP_TRY(cudpp_gpu_seek(target, position->cursor, to, fields));
    return cudpp_gpu_mark(target, &position->order, capture);
}

cudpp_status cudpp_position_read(cudpp_position *position, const cudpp_target *target,
                                 cudpp_place *place)
{
    uint64_t capture = 0;
    CUDPP_TRY(find_capture(target, &capture));
    if (capture)
        return cudpp_failure(
            CUDPP_ERROR_CAPTURING,
            "the plan's stream is being captured, and its position differs at each replay");
    cudpp_cursor cursor = {position->place, 0};
    if (position->cursor) {
        CUDPP_TRY(cudpp_gpu_follow(target, &position->order, 0));
        CUDPP_TRY(cudpp_gpu_read(target, &cursor, position->cursor, sizeof cursor));
    }
    if (cursor.overflowed)
        return cudpp_failure(CUDPP_ERROR_INVALID_ARGUMENT,
                             "an earlier call or replay did nothing, because the offset would "
                             "overflow; seed or seek to go on");
    *place = cursor.place;
    return cudpp_ok();
}
