/* The operators of scans and reductions, on elements held as their bits. */
#ifndef CUDPP_CTA_FOLD_H
#define CUDPP_CTA_FOLD_H

#include "lanes.h"
#include "order.h"

/* Signed and unsigned integers share their arithmetic. Min is max in a flipped order. */
enum {
    CUDPP_FOLD_SUM,
    CUDPP_FOLD_PRODUCT,
    CUDPP_FOLD_MAX,
    CUDPP_FOLD_REAL_SUM,
    CUDPP_FOLD_REAL_PRODUCT,
    CUDPP_FOLD_REAL_MAX,
    CUDPP_FOLD_KINDS
};

/* X(kind, bytes): those that exist. */
#define CUDPP_INTEGER_FOLDS(X, bytes) X(SUM, bytes) X(PRODUCT, bytes) X(MAX, bytes)
#define CUDPP_REAL_FOLDS(X, bytes) X(REAL_SUM, bytes) X(REAL_PRODUCT, bytes) X(REAL_MAX, bytes)
#define CUDPP_FOLDS(X)        \
    CUDPP_INTEGER_FOLDS(X, 1) \
    CUDPP_INTEGER_FOLDS(X, 2) \
    CUDPP_INTEGER_FOLDS(X, 4) \
    CUDPP_INTEGER_FOLDS(X, 8) CUDPP_REAL_FOLDS(X, 4) CUDPP_REAL_FOLDS(X, 8)

/* Kernels and loops make `kind` and `bytes` constants, and every branch below folds away. */
typedef struct cudpp_fold {
    int kind, bytes;
    uint64_t flip; /* from cudpp_order_flip */
} cudpp_fold;

CUDPP_INLINE int cudpp_fold_rounds(cudpp_fold f)
{
    return f.kind == CUDPP_FOLD_REAL_SUM || f.kind == CUDPP_FOLD_REAL_PRODUCT;
}

/* A fold in progress. A max keeps its value's key, which takes several steps to work out. */
typedef struct cudpp_running {
    uint64_t value, key;
} cudpp_running;

/* Bits above an element's width may be anything in a sum or product, and must be zero otherwise. */
CUDPP_INLINE cudpp_running cudpp_fold_start(cudpp_fold f, uint64_t x)
{
    const cudpp_running started = {
        f.bytes == 8 ? x : (uint32_t)x,
        cudpp_order_key(x, f.bytes, f.kind == CUDPP_FOLD_REAL_MAX, f.flip)};
    return started;
}

/* What came first wins a tie. */
CUDPP_INLINE cudpp_running cudpp_fold_on(cudpp_fold f, cudpp_running so_far, uint64_t b)
{
    const uint64_t a = so_far.value;
    const uint32_t a32 = (uint32_t)a, b32 = (uint32_t)b;
    const int wide = f.bytes == 8;
    cudpp_running next = cudpp_fold_start(f, b);
    switch (f.kind) {
    case CUDPP_FOLD_SUM:
        next.value = wide ? a + b : a32 + b32;
        break;
    case CUDPP_FOLD_PRODUCT:
        next.value = wide ? a * b : (uint32_t)(a32 * b32);
        break;
    case CUDPP_FOLD_REAL_SUM:
        next.value = wide ? cudpp_bits64(cudpp_add64(cudpp_real64(a), cudpp_real64(b)))
                          : cudpp_bits32(cudpp_add32(cudpp_real32(a32), cudpp_real32(b32)));
        break;
    case CUDPP_FOLD_REAL_PRODUCT:
        next.value = wide ? cudpp_bits64(cudpp_mul64(cudpp_real64(a), cudpp_real64(b)))
                          : cudpp_bits32(cudpp_mul32(cudpp_real32(a32), cudpp_real32(b32)));
        break;
    default:
        next.value = next.key > so_far.key ? next.value : a;
        next.key = next.key > so_far.key ? next.key : so_far.key;
    }
    return next;
}

CUDPP_INLINE uint64_t cudpp_fold_pair(cudpp_fold f, uint64_t a, uint64_t b)
{
    return cudpp_fold_on(f, cudpp_fold_start(f, a), b).value;
}

/* The element that leaves every other as it is, to the bit. */
CUDPP_INLINE uint64_t cudpp_fold_neutral(cudpp_fold f)
{
    switch (f.kind) {
    case CUDPP_FOLD_SUM:
        return 0;
    case CUDPP_FOLD_PRODUCT:
        return 1;
    case CUDPP_FOLD_MAX:
        return f.flip;
    case CUDPP_FOLD_REAL_SUM:
        return cudpp_sign_bit(f.bytes);
    case CUDPP_FOLD_REAL_PRODUCT:
        return f.bytes == 8 ? 0x3FF0000000000000u : 0x3F800000u;
    default:
        return cudpp_all_bits(f.bytes) ^ (f.flip & cudpp_sign_bit(f.bytes));
    }
}

/* What is written for no elements at all. CUDPP 2.3 has +0, and finite bounds for reals. */
CUDPP_INLINE uint64_t cudpp_fold_identity(cudpp_fold f)
{
    if (f.kind == CUDPP_FOLD_REAL_MAX)
        return (f.bytes == 8 ? 0xFFEFFFFFFFFFFFFFu : 0xFF7FFFFFu) ^
               (f.flip & cudpp_sign_bit(f.bytes));
    return f.kind == CUDPP_FOLD_REAL_SUM ? 0 : cudpp_fold_neutral(f);
}

CUDPP_INLINE int cudpp_fold_gave_nan(cudpp_fold f, uint64_t x)
{
    return cudpp_fold_rounds(f) && (f.bytes == 8 ? __builtin_isnan(cudpp_real64(x))
                                                 : __builtin_isnan(cudpp_real32((uint32_t)x)));
}

/* Processors disagree on which NaN arithmetic gives. */
CUDPP_INLINE uint64_t cudpp_fold_result(cudpp_fold f, uint64_t x)
{
    return !cudpp_fold_gave_nan(f, x) ? x : f.bytes == 8 ? 0x7FF8000000000000u : 0x7FC00000u;
}

#endif
