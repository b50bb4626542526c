/* The stateful generators. Each interleaves many strands, whose states are kept between calls.
 *
 * The states are a cache: a seek brings them to any place, and a fill leaves them at its end. */
#ifndef CUDPP_KERNEL_STRANDS_H
#define CUDPP_KERNEL_STRANDS_H

#include "cta/mrg32k3a.h"
#include "cta/mt19937.h"
#include "cta/mtgp32.h"
#include "cta/xorwow.h"
#include "kernel/fill.h"

CUDPP_BEGIN_C

/* X(name, enumerator) */
#define CUDPP_STATEFUL_GENERATORS(X) \
    X(xorwow, CUDPP_RAND_XORWOW)     \
    X(mrg32k3a, CUDPP_RAND_MRG32K3A) \
    X(mtgp32, CUDPP_RAND_MTGP32)     \
    X(mt19937, CUDPP_RAND_MT19937)

/* How many strands there are. They start far apart in one sequence, or if seed_step is not 0, from
 * seeds that far apart. */
typedef struct cudpp_weave {
    uint32_t strands, seed_step;
} cudpp_weave;

/* Where the states stand. With no strands, that is nowhere. */
typedef struct cudpp_strands_tag {
    cudpp_place place;
    cudpp_weave weave;
} cudpp_strands_tag;

/* The tag after a fill. Only the drop-in's offsets can wrap, and then the states are ahead of them.
 */
CUDPP_INLINE cudpp_strands_tag cudpp_tag_after(cudpp_place place, cudpp_weave weave, uint64_t taken)
{
    cudpp_strands_tag tag = {place, weave};
    tag.place.offset += taken;
    tag.weave.strands = tag.place.offset < taken ? 0 : weave.strands;
    return tag;
}

/* The pointers are into the plan's memory. */
typedef struct cudpp_strands {
    cudpp_weave weave;
    const void *tables;
    cudpp_strands_tag *tag;
    void *states;
    bool spoiled; /* the GPU's tag is untrue */
} cudpp_strands;

/* Whether the tag is somewhere in the place's sequence. */
CUDPP_INLINE bool cudpp_same_sequence(const cudpp_strands_tag *tag, cudpp_place place,
                                      cudpp_weave weave)
{
    return tag->place.seed == place.seed && tag->place.subsequence == place.subsequence &&
           tag->weave.strands == weave.strands && tag->weave.seed_step == weave.seed_step;
}

/* Column generators keep word k of strand t at [k * strands + t]. One word more is for a value
 * that a sampler holds over, which a seek from the seed sets to 0. A copy of it all follows, for
 * the GPU. */
enum { CUDPP_HELD_WORD = CUDPP_COLUMN_WORDS, CUDPP_KEPT_WORDS };

CUDPP_INLINE cudpp_column cudpp_load_column(const uint32_t *states, size_t strands, size_t strand)
{
    cudpp_column column;
    CUDPP_UNROLL
    for (size_t k = 0; k < CUDPP_COLUMN_WORDS; k++)
        column.word[k] = states[k * strands + strand];
    return column;
}

CUDPP_INLINE void cudpp_store_column(uint32_t *states, size_t strands, size_t strand,
                                     const cudpp_column *column)
{
    CUDPP_UNROLL
    for (size_t k = 0; k < CUDPP_COLUMN_WORDS; k++)
        states[k * strands + strand] = column->word[k];
}

/* How many of the items before an offset fall to a strand. */
CUDPP_INLINE uint64_t cudpp_rows_before(uint64_t offset, uint32_t strands, uint32_t strand)
{
    return offset / strands + (strand < offset % strands);
}

/* On the GPU, a twister's states are those of the row or generation that holds the tag's offset.
 * The CPU moves each only when it is read, and so notes where it is. */
typedef struct cudpp_mtgp32_state {
    uint64_t row;
    uint32_t words[CUDPP_MTGP32_WINDOW + CUDPP_MTGP32_RUN]; /* the window, and the CPU's row */
} cudpp_mtgp32_state;

typedef struct cudpp_mt19937_states {
    cudpp_mt19937_group groups[CUDPP_MT19937_GROUPS];
    uint64_t generations[CUDPP_MT19937_GROUPS]; /* UINT64_MAX if still to be made from the root */
    uint64_t root_generation;
    uint32_t root[CUDPP_MT19937_WINDOW];
    uint32_t seams[CUDPP_MT19937_GROUPS]; /* the GPU's flags, which are 0 between fills */
} cudpp_mt19937_states;

enum { CUDPP_MT19937_WIDTH = CUDPP_MT19937_STRANDS * CUDPP_MT19937_RUN };

CUDPP_INLINE uint64_t cudpp_mt19937_generation(uint64_t offset)
{
    return offset / CUDPP_MT19937_WIDTH / CUDPP_MT19937_ROWS;
}

typedef struct cudpp_strands_fill {
    cudpp_fill fill;
    cudpp_strands strands;
} cudpp_strands_fill;

/* A seek leaves the tag alone, so a fill must follow, if only of no values. */
typedef cudpp_status cudpp_strands_launch(const cudpp_target *target,
                                          const cudpp_strands_fill *job);

/* The samplers that the GPU applies as it makes their words, for which a fill's n counts words. The
 * rest take stored words. */
#define CUDPP_FUSED_SAMPLERS(X) \
    X(raw32)                    \
    X(unit32)                   \
    X(uniform32)                \
    X(normal32)                 \
    X(log_normal32_near) X(tabled_count32) X(count32) X(unit64) X(normal64) X(log_normal64_near)

#define X(name, algorithm) \
    CUDPP_GPU_API cudpp_strands_launch cudpp_gpu_seek_##name, cudpp_gpu_fill_##name;
CUDPP_STATEFUL_GENERATORS(X)
#undef X

/* Copies the states' first bytes, a multiple of 4096, to just after them. With none, it
 * only loads its kernel. */
CUDPP_GPU_API cudpp_status cudpp_gpu_copy_states(const cudpp_target *target,
                                                 const cudpp_strands *strands, size_t bytes);

/* Seeks, and writes the fill's n words. */
cudpp_strands_launch cudpp_cpu_strands_fill;

CUDPP_END_C

#endif
