/* count.h's inversion, sped up for bulk fills by a table that gives the same values.
 *
 * An edge is a word in which the value steps up. A guide has an entry for each of 2048 cells of
 * words: added to the word, it has the value in its top bits, carrying past the cell's edge. */
#ifndef CUDPP_CTA_COUNT_TABLE_H
#define CUDPP_CTA_COUNT_TABLE_H

#include "count.h"

enum {
    CUDPP_GUIDE_SHIFT = 21,
    CUDPP_GUIDE_CELLS = 1 << (32 - CUDPP_GUIDE_SHIFT),
    CUDPP_GUIDE_LOW = (1 << CUDPP_GUIDE_SHIFT) - 1,
    CUDPP_GUIDE_CROWDED = 1 << 30, /* a cell with several edges */
    CUDPP_EDGES_A_MARK = 8,
    CUDPP_MOST_EDGES = 382 /* 5.3 deviations each way lie clear of the ends */
};

typedef struct cudpp_count_edges {
    uint32_t count, word[CUDPP_MOST_EDGES + 1]; /* UINT32_MAX follows the last */
    /* Where inversion can start, so that no thread walks far: for the bottom and top words, the
     * outermost and then the others; and for the edges. */
    cudpp_count_walk ends[2][2], marks[CUDPP_MOST_EDGES / CUDPP_EDGES_A_MARK + 1];
} cudpp_count_edges;

typedef struct cudpp_count_table {
    uint32_t guide[CUDPP_GUIDE_CELLS];
    cudpp_count_edges edges;
} cudpp_count_table;

/* The host's table is in the parameters. A thread block builds its own from the edges. */
enum { cudpp_count_guide_bytes = sizeof(cudpp_count_table) };
CUDPP_INLINE const cudpp_count_table *cudpp_count_guide(void) { return NULL; }

CUDPP_INLINE const cudpp_count_table *cudpp_count_table_of(const cudpp_params *params,
                                                           const void *table)
{
#ifdef __CUDA_ARCH__
    __builtin_assume(table != NULL);
#endif
    return (const cudpp_count_table *)(table ? table : params->address[CUDPP_COUNT_TABLE]);
}

CUDPP_SAMPLER32(tabled_count)
{
    const cudpp_u32 sum = word + cudpp_look_up_word(cudpp_count_table_of(params, table)->guide,
                                                    word >> CUDPP_GUIDE_SHIFT);
    *unsettled = cudpp_equal32(~sum & (uint32_t)CUDPP_GUIDE_LOW, 0) |
                 cudpp_below32(cudpp_all_u32(CUDPP_GUIDE_CROWDED - 1), sum);
    return sum >> CUDPP_GUIDE_SHIFT;
}
CUDPP_NARROW_FORMS(tabled_count, params->u64[CUDPP_COUNT_ORIGIN])
CUDPP_WIDENED(tabled_count, value + params->u64[CUDPP_COUNT_ORIGIN])

#if CUDPP_LANES == 1
CUDPP_INLINE uint32_t cudpp_edges_below(const cudpp_count_edges *edges, uint32_t word)
{
    uint32_t below = 0;
    CUDPP_UNROLL
    for (uint32_t step = 256; step > 0; step /= 2) {
        /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the count fits the array */
        below += below + step <= edges->count && edges->word[below + step - 1] < word ? step : 0;
    }
    return below;
}

CUDPP_SETTLER(tabled_count)
{
    const cudpp_count_edges *edges = &cudpp_count_table_of(params, table)->edges;
    const uint32_t word = words[count - 1], below = cudpp_edges_below(edges, word);
    const int at_an_end = word + CUDPP_TOP_WORDS < 2 * CUDPP_TOP_WORDS;
    if (!at_an_end && edges->word[below] != word)
        return params->u64[CUDPP_COUNT_ORIGIN] + below;
    const uint32_t own = cudpp_count_word(params, word),
                   edge = own == word ? below : edges->count - 1 - below;
    const cudpp_count_walk *from = !at_an_end ? &edges->marks[edge / CUDPP_EDGES_A_MARK]
                                              : &edges->ends[own >> 31][own + 1 > 1];
    return cudpp_count_by_inversion(params, *from, own, place);
}

/* Finds the edges that lie clear of both ends, and sets the origin to the value before them. */
CUDPP_INLINE void cudpp_find_edges(cudpp_params *params, cudpp_count_edges *edges)
{
    cudpp_count_walk walk = edges->ends[0][0] = cudpp_count_start(params);
    while (!cudpp_at_least64(walk.sum, CUDPP_TOP_WORDS))
        cudpp_count_step(params, &walk);
    const double first = walk.k;
    uint32_t n = 0;
    for (; n < CUDPP_MOST_EDGES && !cudpp_at_least64(walk.sum, 0u - CUDPP_TOP_WORDS);
         cudpp_count_step(params, &walk)) {
        if (n % CUDPP_EDGES_A_MARK == 0)
            edges->marks[n / CUDPP_EDGES_A_MARK] = walk;
        edges->word[n++] = (uint32_t)walk.sum;
    }
    edges->ends[1][0] = cudpp_count_top(params, walk);
    for (int above = 0; above < 2; above++) {
        cudpp_count_walk *end = edges->ends[above];
        for (end[1] = end[0]; !cudpp_at_least64(end[1].sum, 1);)
            cudpp_count_step_from(params, &end[1], above);
    }
    edges->count = n;
    edges->word[n] = UINT32_MAX;
    const int flipped = params->u64[CUDPP_COUNT_FLIPPED] != 0;
    params->u64[CUDPP_COUNT_ORIGIN] = cudpp_count_value(params, flipped ? walk.k : first);
    for (uint32_t i = 0; flipped && 2 * i < n; i++) {
        const uint32_t own = edges->word[i];
        edges->word[i] = ~edges->word[n - 1 - i];
        edges->word[n - 1 - i] = ~own;
    }
}

/* The word's counterpart in a guide that is spread: eight cells whose words differ only in their
 * top bits are then in different banks of shared memory. */
CUDPP_INLINE uint32_t cudpp_spread_word(uint32_t word)
{
    return word ^ (word >> 4 & 28u << CUDPP_GUIDE_SHIFT);
}

/* Fills `cells` entries of the guide, a multiple of four, from the table's edges. The end cells,
 * which have the most edges, are always crowded, so nothing steps through theirs. */
CUDPP_INLINE void cudpp_build_guide(cudpp_count_table *table, uint32_t first, uint32_t cells,
                                    int spreads)
{
    const cudpp_count_edges *edges = &table->edges;
    uint32_t next = cudpp_edges_below(edges, (first + !first) << CUDPP_GUIDE_SHIFT);
    uint32_t edge = edges->word[next];
    for (uint32_t four = first; four < first + cells; four += 4) {
        const uint32_t own = four << CUDPP_GUIDE_SHIFT,
                       start = spreads ? cudpp_spread_word(own) : own;
        uint32_t entries[4];
        CUDPP_UNROLL
        for (uint32_t k = 0; k < 4; k++) {
            const uint32_t cell = four + k, below = next;
            uint32_t entry = below << CUDPP_GUIDE_SHIFT;
            if (cell == 0 || cell == CUDPP_GUIDE_CELLS - 1) {
                entry = CUDPP_GUIDE_CROWDED;
            } else if (edge >> CUDPP_GUIDE_SHIFT == cell) {
                entry |= ~edge & CUDPP_GUIDE_LOW;
                while (edge >> CUDPP_GUIDE_SHIFT == cell)
                    edge = edges->word[++next];
                entry = next > below + 1 ? (uint32_t)CUDPP_GUIDE_CROWDED : entry;
            }
            entries[k] = entry - start - (k << CUDPP_GUIDE_SHIFT);
        }
        CUDPP_UNROLL
        for (uint32_t k = 0; k < 4; k++)
            table->guide[(start >> CUDPP_GUIDE_SHIFT & ~3u) + k] = entries[k];
    }
}
#endif

#endif
