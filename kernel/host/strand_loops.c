/* Runs the stateful generators' text in loops that the compiler vectorises: across strands for the
 * column generators, and along one for the twisters. */
#include "kernel/host/strand_loops.h"

#include <string.h>

#include "kernel/host/cpu.h"

typedef struct columns {
    cudpp_column (*seed)(uint64_t seed);
    uint32_t (*next)(cudpp_column *column);
    void (*leap)(cudpp_column *column, const cudpp_leap *leap);
} columns;

CUDPP_INLINE void make_items(columns g, const cudpp_strands *strands, cudpp_row_part part,
                             size_t each, uint32_t *words)
{
    uint32_t *const states = (uint32_t *)strands->states + part.first;
    const size_t pitch = strands->weave.strands;
    CUDPP_INDEPENDENT
    for (size_t i = 0; i < part.count; i++) {
        cudpp_column column = cudpp_load_column(states, pitch, i);
        CUDPP_UNROLL
        for (size_t k = 0; k < each; k++)
            words[i * each + k] = g.next(&column);
        cudpp_store_column(states, pitch, i, &column);
    }
}

CUDPP_INLINE void make_row(columns g, const cudpp_strands *strands, cudpp_row_part part,
                           uint32_t *words)
{
    if (part.each == 1)
        make_items(g, strands, part, 1, words);
    else if (part.each == 2)
        make_items(g, strands, part, 2, words);
    else
        make_items(g, strands, part, 4, words);
}

/* Sets `count` strands from `to` to the first ones, moved by the leap. */
CUDPP_INLINE void leap_strands(columns g, const cudpp_strands *strands, size_t to, size_t count,
                               cudpp_leap leap)
{
    uint32_t *const states = strands->states;
    const size_t pitch = strands->weave.strands;
    CUDPP_INDEPENDENT
    for (size_t i = 0; i < count; i++) {
        cudpp_column column = cudpp_load_column(states, pitch, i);
        g.leap(&column, &leap);
        cudpp_store_column(states, pitch, to + i, &column);
    }
}

typedef void leap_loop(const cudpp_strands *strands, size_t to, size_t count, cudpp_leap leap);

/* Puts every strand at the start of a row. */
CUDPP_INLINE void seed_columns(columns g, leap_loop *leap, const cudpp_strands *strands,
                               uint64_t seed, uint64_t row)
{
    const cudpp_leaps *leaps = strands->tables;
    const size_t count = strands->weave.strands, seeded = strands->weave.seed_step ? count : 1;
    uint32_t *const states = strands->states;
    const uint64_t step = strands->weave.seed_step;
    CUDPP_INDEPENDENT
    for (size_t i = 0; i < seeded; i++) {
        const cudpp_column column = g.seed(seed + step * i);
        cudpp_store_column(states, count, i, &column);
    }
    for (int bits = 0; row >> bits != 0; bits += CUDPP_DIGIT_BITS)
        leap(strands, 0, seeded, leaps->steps[bits][(row >> bits) % CUDPP_DIGITS]);
    for (size_t made = seeded, digit = 0; made < count; made *= CUDPP_DIGITS, digit++)
        for (size_t m = 1; m < CUDPP_DIGITS && m * made < count; m++)
            leap(strands, m * made, made, leaps->strands[digit][m]);
    memset(states + CUDPP_HELD_WORD * count, 0, count * sizeof *states);
}

CUDPP_INLINE void seek_columns(columns g, leap_loop *leap, cudpp_row_loop *make,
                               const cudpp_strands *strands, cudpp_place place)
{
    enum { MOST_ROWS_STEPPED = 32, BATCH = 1024 };
    const size_t count = strands->weave.strands;
    uint64_t at = strands->tag->place.offset;
    if (!cudpp_same_sequence(strands->tag, place, strands->weave) || place.offset < at ||
        place.offset - at > MOST_ROWS_STEPPED * count) {
        seed_columns(g, leap, strands, place.seed, place.offset / count);
        at = place.offset - place.offset % count;
    }
    for (size_t n = 0; at < place.offset; at += n) {
        uint32_t dropped[BATCH];
        n = cudpp_least(place.offset - at, BATCH - at % BATCH);
        make(strands, (cudpp_row_part){0, at % count, n, 1}, dropped);
    }
}

#define COLUMN_LOOPS(name)                                                                        \
    static const columns name = {cudpp_##name##_seed, cudpp_##name##_next, cudpp_##name##_leap};  \
    static void row_##name(const cudpp_strands *strands, cudpp_row_part part, uint32_t *words)    \
    {                                                                                             \
        make_row(name, strands, part, words);                                                     \
    }                                                                                             \
    static void leap_##name(const cudpp_strands *strands, size_t to, size_t count, cudpp_leap by) \
    {                                                                                             \
        leap_strands(name, strands, to, count, by);                                               \
    }                                                                                             \
    static void seek_##name(const cudpp_strands *strands, cudpp_place place)                      \
    {                                                                                             \
        seek_columns(name, leap_##name, row_##name, strands, place);                              \
    }
COLUMN_LOOPS(xorwow)
COLUMN_LOOPS(mrg32k3a)

static void words_mrg32k3a(const cudpp_strands *strands, cudpp_row_part part, uint32_t *words)
{
    enum { BATCH = 2048 };
    for (size_t done = 0; done < part.count; done += BATCH) {
        const size_t n = cudpp_least(part.count - done, BATCH);
        row_mrg32k3a(strands, (cudpp_row_part){0, part.first + done, n, 1}, words + done);
        for (size_t i = done; i < done + n; i++)
            words[i] = cudpp_mrg32k3a_word(words[i]);
    }
}

static void seek_mtgp32(const cudpp_strands *strands, cudpp_place place)
{
    const uint32_t count = strands->weave.strands, width = count * CUDPP_MTGP32_RUN;
    const cudpp_mtgp32_set *sets = strands->tables;
    cudpp_mtgp32_state *states = strands->states;
    if (cudpp_same_sequence(strands->tag, place, strands->weave) &&
        strands->tag->place.offset / width <= place.offset / width)
        return;
    /* Each stands as if after a row before the first. */
    for (uint32_t t = 0; t < count; t++) {
        cudpp_mtgp32_seed(sets + t, place.seed, t, states[t].words + CUDPP_MTGP32_RUN);
        states[t].row = UINT64_MAX;
    }
}

static __attribute__((noinline)) void skip_rows(const cudpp_mtgp32_set *set, uint32_t *window,
                                                uint64_t rows)
{
    cudpp_twister_room room;
    memcpy(room.words, window, CUDPP_MTGP32_WINDOW * sizeof *window);
    cudpp_twister_advance(cudpp_mtgp32(set), &room, rows * CUDPP_MTGP32_RUN);
    memcpy(window, room.words, CUDPP_MTGP32_WINDOW * sizeof *window);
}

static void row_mtgp32(const cudpp_strands *strands, cudpp_row_part part, uint32_t *restrict words)
{
    enum { RUN = CUDPP_MTGP32_RUN, WINDOW = CUDPP_MTGP32_WINDOW };
    for (size_t at = part.first, end = at + part.count, n = 0; at < end; at += n, words += n) {
        const cudpp_mtgp32_set *set = (const cudpp_mtgp32_set *)strands->tables + at / RUN;
        cudpp_mtgp32_state *state = (cudpp_mtgp32_state *)strands->states + at / RUN;
        if (state->row != part.row) {
            memmove(state->words, state->words + RUN, WINDOW * sizeof *words);
            if (part.row != state->row + 1)
                skip_rows(set, state->words, part.row - state->row - 1);
            cudpp_twister_wave(cudpp_mtgp32(set), state->words, state->words + WINDOW, RUN);
            state->row = part.row;
        }
        n = cudpp_least(end - at, RUN - at % RUN);
        const uint32_t *made = state->words + at % RUN + WINDOW, *by = made - WINDOW + set->far - 1;
        for (size_t i = 0; i < n; i++)
            words[i] = made[i] ^ cudpp_mtgp32_times(set->temper, cudpp_mtgp32_digest(by[i]));
    }
}

static void seek_mt19937(const cudpp_strands *strands, cudpp_place place)
{
    cudpp_mt19937_states *states = strands->states;
    const uint64_t generation = cudpp_mt19937_generation(place.offset);
    const uint64_t gap = generation - cudpp_mt19937_generation(strands->tag->place.offset);
    const bool near =
        cudpp_same_sequence(strands->tag, place, strands->weave) && gap <= CUDPP_MT19937_MOST_AGED;
    if (near && (gap == 0 || generation - states->root_generation <= CUDPP_MT19937_MOST_AGED))
        return;
    cudpp_twister_room room;
    cudpp_mt19937_root(strands->tables, &room, place.seed, generation);
    memcpy(states->root, room.words, sizeof states->root);
    states->root_generation = generation;
    for (size_t g = 0; g < CUDPP_MT19937_GROUPS; g++)
        if (!near || generation - states->generations[g] > CUDPP_MT19937_MOST_AGED)
            states->generations[g] = UINT64_MAX;
}

/* Makes the run of unmade groups from `first`, up to `last`. Each is one leap from the group
 * before, and up to nine from the root. */
static __attribute__((noinline)) void branch(const cudpp_strands *strands, size_t first,
                                             size_t last)
{
    const cudpp_mt19937_leaps *leaps = strands->tables;
    cudpp_mt19937_states *states = strands->states;
    cudpp_twister_room room;
    memcpy(room.words, states->root, sizeof states->root);
    for (size_t g = first; g <= last && states->generations[g] == UINT64_MAX; g++) {
        if (g > first)
            cudpp_twister_leap(cudpp_mt19937(leaps), &room, leaps->strand);
        cudpp_mt19937_branch(leaps, &room, g > first ? 0 : (uint32_t)g, states->groups + g);
        states->generations[g] = states->root_generation;
    }
}

static __attribute__((noinline)) void reach(const cudpp_strands *strands, size_t g,
                                            uint64_t generation)
{
    cudpp_mt19937_states *states = strands->states;
    cudpp_twister_room room;
    for (size_t at = 0; at < sizeof *states->groups; at += 64)
        __builtin_prefetch((const char *)(states->groups + g) + at);
    cudpp_mt19937_age(strands->tables, &room, states->groups + g,
                      generation - states->generations[g]);
    states->generations[g] = generation;
}

static void row_mt19937(const cudpp_strands *strands, cudpp_row_part part, uint32_t *restrict words)
{
    enum { WIDTH = CUDPP_MT19937_GROUP_WIDTH, ROWS = CUDPP_MT19937_ROWS, AHEAD = 4 };
    const cudpp_mt19937_states *states = strands->states;
    for (size_t at = part.first, end = at + part.count, n = 0; at < end; at += n, words += n) {
        if (states->generations[at / WIDTH] == UINT64_MAX)
            branch(strands, at / WIDTH, (end - 1) / WIDTH);
        if (states->generations[at / WIDTH] != part.row / ROWS)
            reach(strands, at / WIDTH, part.row / ROWS);
        const uint32_t *kept = states->groups[at / WIDTH].row[part.row % ROWS] + at % WIDTH;
        for (size_t i = 0; i < WIDTH; i += 16)
            __builtin_prefetch(
                states->groups[(at / WIDTH + AHEAD) % CUDPP_MT19937_GROUPS].row[part.row % ROWS] +
                i);
        n = cudpp_least(end - at, WIDTH - at % WIDTH);
        for (size_t i = 0; i < n; i++)
            words[i] = cudpp_mt19937_temper(kept[i]);
    }
}

const cudpp_strand_loops CUDPP_FOR_ISA(cudpp_strand_loops) = {
    {seek_xorwow, row_xorwow, row_xorwow, 1},
    {seek_mrg32k3a, row_mrg32k3a, words_mrg32k3a, 1},
    {seek_mtgp32, row_mtgp32, row_mtgp32, CUDPP_MTGP32_RUN},
    {seek_mt19937, row_mt19937, row_mt19937, CUDPP_MT19937_RUN}};
