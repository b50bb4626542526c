/* The calls that compose random numbers with a scan, a compaction or a sort, in one go.
 *
 * Each job starts with the fill that its values would have been. The GPU's take a look-back table,
 * and some take more workspace; each _needs gives both sizes. */
#ifndef CUDPP_KERNEL_COMPOSED_H
#define CUDPP_KERNEL_COMPOSED_H

#include "cta/permutation.h"
#include "cta/sorted.h"
#include "kernel/fill.h"
#include "kernel/primitives.h"

CUDPP_BEGIN_C

typedef struct cudpp_composed {
    cudpp_fill fill;
    cudpp_generator generator;
    union {
        cudpp_scan scan; /* of fill.out, in place */
        /* Entries [first, first + fill.n): as indices of `size` bytes, or else, as elements of
         * that size from `in`. */
        struct {
            cudpp_feistel_shape shape;
            uint64_t first;
            size_t size;
            const void *in;
        } permutation;
        cudpp_params uniform; /* for sorted values; the fill is of their spacings */
        struct {
            size_t capacity, *count;
            int bytes;
        } select; /* the fill is of Bernoulli bytes */
    } as;
} cudpp_composed;

typedef struct cudpp_composed_memory {
    cudpp_workspace table, bulk;
} cudpp_composed_memory;

#define CUDPP_DECLARE_COMPOSED(name)                                                          \
    CUDPP_GPU_API cudpp_status cudpp_gpu_##name##_needs(const cudpp_composed *job,            \
                                                        cudpp_composed_memory *sizes);        \
    CUDPP_GPU_API cudpp_status cudpp_gpu_##name(                                              \
        const cudpp_target *target, const cudpp_composed *job, cudpp_composed_memory memory); \
    void cudpp_cpu_##name(const cudpp_target *target, const cudpp_composed *job)
CUDPP_DECLARE_COMPOSED(rand_scan);
CUDPP_DECLARE_COMPOSED(permutation);
CUDPP_DECLARE_COMPOSED(sorted);
CUDPP_DECLARE_COMPOSED(select);

CUDPP_END_C

#endif
