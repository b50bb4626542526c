/* Scans, compactions and sorts, as the GPU's kernels and the CPU's loops take them. */
#ifndef CUDPP_KERNEL_PRIMITIVES_H
#define CUDPP_KERNEL_PRIMITIVES_H

#include "cta/block.h"
#include "cta/scan.h"
#include "kernel/target.h"

CUDPP_BEGIN_C

/* A plan's working memory. On the GPU it starts zeroed. */
typedef struct cudpp_workspace {
    void *memory;
    size_t bytes;
} cudpp_workspace;

typedef struct cudpp_scan {
    void *out;
    const void *in;
    const unsigned *flags;    /* segment heads, or null; only with one row */
    const cudpp_place *claim; /* if set, on the GPU, a failed claim there cancels the scan */
    size_t n, rows, pitch;
    cudpp_fold fold;
    bool backward, exclusive;
    bool last_only; /* a reduction: writes only the last inclusive value, and n may be 0 */
} cudpp_scan;

typedef struct cudpp_compact {
    void *out;
    size_t *count;
    const void *in;
    const unsigned *flags;
    size_t n;
    int bytes;
    bool backward;
} cudpp_compact;

typedef struct cudpp_sort {
    void *keys;
    uint32_t *values;
    size_t n;
    int bytes;
    bool real, signed_integer, descending, pairs;
} cudpp_sort;

/* Each _needs gives the bytes of workspace for a job, whose pointers it doesn't read. Each
 * _prepare loads the kernels that jobs like it use. */
#define CUDPP_DECLARE_GPU_PRIMITIVE(name)                                                        \
    CUDPP_GPU_API cudpp_status cudpp_gpu_##name##_needs(const cudpp_##name *job, size_t *bytes); \
    CUDPP_GPU_API cudpp_status cudpp_gpu_##name##_prepare(const cudpp_##name *job);              \
    CUDPP_GPU_API cudpp_status cudpp_gpu_##name(                                                 \
        const cudpp_target *target, const cudpp_##name *job, cudpp_workspace workspace)
CUDPP_DECLARE_GPU_PRIMITIVE(scan);
CUDPP_DECLARE_GPU_PRIMITIVE(compact);
CUDPP_DECLARE_GPU_PRIMITIVE(sort);

/* Only a sort needs workspace on the CPU. */
void cudpp_cpu_scan(const cudpp_target *target, const cudpp_scan *job);
void cudpp_cpu_compact(const cudpp_target *target, const cudpp_compact *job);
size_t cudpp_cpu_count_flags(const unsigned *flags, size_t n);
size_t cudpp_cpu_sort_needs(const cudpp_sort *job);
void cudpp_cpu_sort(const cudpp_target *target, const cudpp_sort *job, cudpp_workspace workspace);

CUDPP_END_C

#endif
