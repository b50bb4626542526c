/* Sobol fills on the CPU: a chunk of coordinates at a time, and then their values. Aligned blocks
 * of points differ by a constant in each dimension, so a chunk is the last one, flipped. */
#include "kernel/sobol.h"

#include <string.h>

#include "kernel/host/cpu.h"
#include "kernel/host/filler.h"

enum { WIDEST = CUDPP_CHUNK_WORDS / 2, KEPT_STEPS = 5, ROOM = CUDPP_CHUNK_WORDS + 32 };

typedef struct sobol_job {
    const cudpp_sobol *sobol;
    const cudpp_loops *loops;
    cudpp_directions plain;
} sobol_job;

/* `width` dimensions from `first`, of an aligned block of 2^bits points. */
typedef struct tile {
    const cudpp_sobol *sobol;
    size_t first, width, bits;
    size_t each, row; /* the words of a value, and of a point */
} tile;

/* Flips a point's words by one row of the directions. */
static void flip_point(const tile *t, uint32_t row, uint32_t *restrict words)
{
    const uint32_t *highs = cudpp_direction_word(t->sobol->directions, 0, row, t->first);
    const uint32_t *lows = cudpp_direction_word(t->sobol->directions, 1, row, t->first);
    const uint32_t mask = t->sobol->low_mask,
                   fill = row == CUDPP_SOBOL_SHIFT ? t->sobol->low_fill : 0;
    const size_t width = t->width;
    if (t->each == 1) {
        for (size_t d = 0; d < width; d++)
            words[d] ^= highs[d];
        return;
    }
    for (size_t d = 0; d < width; d++) {
        words[2 * d] ^= (lows[d] & mask) | fill;
        words[2 * d + 1] ^= highs[d];
    }
}

/* What takes a block of 2^bits points to the next, whose index has its lowest bit at `row`. */
static void make_step(const tile *t, size_t bits, uint32_t row, uint32_t *step)
{
    memset(step, 0, t->row * sizeof *step);
    flip_point(t, row, step);
    if (bits > 0)
        flip_point(t, bits - 1, step);
    for (size_t n = t->row; n < t->row << bits; n *= 2)
        memcpy(step + n, step, n * sizeof *step);
    memset(step + (t->row << bits), 0, 64);
}

static void make_block(const tile *t, uint64_t point, uint32_t *words)
{
    memset(words, 0, t->row * sizeof *words);
    flip_point(t, CUDPP_SOBOL_SHIFT, words);
    for (uint64_t digits = cudpp_gray(point); digits != 0; digits &= digits - 1)
        flip_point(t, __builtin_ctzll(digits), words);
    for (size_t bits = 0, n = t->row; bits < t->bits; bits++, n *= 2) {
        make_step(t, bits, bits, words + n);
        for (size_t i = 0; i < n; i++)
            words[n + i] ^= words[i];
    }
    memset(words + (t->row << t->bits), 0, 64);
}

static void sample(const sobol_job *job, const uint32_t *words, size_t n, char *out)
{
    const cudpp_recipe *recipe = &job->sobol->fill.recipe;
    cudpp_unsettled unsettled[CUDPP_CHUNK_WORDS];
    const size_t count =
        job->loops->sample[recipe->sampler](&recipe->params, words, n, out, unsettled);
    if (CUDPP_SETTLES_SOBOL(recipe->sampler))
        cudpp_settle_listed(recipe, words, (cudpp_place){0}, unsettled, count, out);
}

/* Some dimensions of points [begin, end), to rows that are `pitch` values apart. */
static void fill_columns(const sobol_job *job, size_t first, size_t width, size_t begin, size_t end,
                         char *out, size_t pitch)
{
    const cudpp_fill *fill = &job->sobol->fill;
    tile t = {job->sobol, first, width, 0, fill->recipe.words, width * fill->recipe.words};
    while (pitch == width && t.row << t.bits <= CUDPP_CHUNK_WORDS / 2 &&
           (size_t)4 << t.bits < end - begin)
        t.bits++;
    CUDPP_ALIGNED(64) uint32_t words[ROOM], steps[KEPT_STEPS + 1][ROOM];
    const size_t points = (size_t)1 << t.bits;
    size_t skipped = (fill->place.offset + begin) % points;
    make_block(&t, fill->place.offset + begin - skipped, words);
    for (unsigned made = 0;; skipped = 0) {
        const size_t n = end - begin < points - skipped ? end - begin : points - skipped;
        sample(job, words + skipped * t.row, n * width, out + begin * pitch * fill->recipe.bytes);
        if ((begin += n) == end)
            return;
        const uint32_t row = __builtin_ctzll(fill->place.offset + begin);
        const size_t slot = row - t.bits < KEPT_STEPS ? row - t.bits : KEPT_STEPS;
        if (slot == KEPT_STEPS || !(made >> slot & 1))
            make_step(&t, t.bits, row, steps[slot]);
        made |= 1u << slot;
        job->loops->flip(words, steps[slot], t.row << t.bits);
    }
}

static void fill_part(const void *context, int part, size_t begin, size_t end)
{
    const sobol_job *job = context;
    const cudpp_sobol *s = job->sobol;
    char *const out = s->fill.out;
    const size_t bytes = s->fill.recipe.bytes;
    (void)part;
    for (size_t d = 0; s->by_dimension && d < s->dimensions; d++)
        fill_columns(job, d, 1, begin, end, out + d * s->points * bytes, 1);
    for (size_t d = 0; !s->by_dimension && d < s->dimensions; d += WIDEST)
        fill_columns(job, d, s->dimensions - d < WIDEST ? s->dimensions - d : WIDEST, begin, end,
                     out + d * bytes, s->dimensions);
}

void cudpp_cpu_sobol(const cudpp_target *target, const cudpp_sobol *sobol)
{
    const sobol_job job = {.sobol = sobol, .loops = target->device->loops};
    if (sobol->points > 0)
        cudpp_cpu_run(
            cudpp_cpu_parts(target, sobol->points, CUDPP_WORDS_A_THREAD / sobol->dimensions + 32),
            sobol->points, fill_part, &job);
}

static void scramble_part(const void *context, int part, size_t begin, size_t end)
{
    const sobol_job *job = context;
    (void)part;
    for (uint32_t d = (uint32_t)begin; d < end; d++) {
        uint64_t rows[CUDPP_SOBOL_ROWS];
        for (uint32_t row = 0; row < CUDPP_SOBOL_ROWS; row++)
            rows[row] = cudpp_direction(job->plain, row, d);
        cudpp_scramble_rows(job->sobol->fill.place, d, CUDPP_SOBOL_SHIFT, rows);
        for (uint32_t row = 0; row < CUDPP_SOBOL_ROWS; row++)
            cudpp_set_direction(job->sobol->directions, row, d, rows[row]);
    }
}

void cudpp_cpu_scramble(const cudpp_target *target, const cudpp_sobol *sobol,
                        cudpp_directions plain)
{
    const sobol_job job = {.sobol = sobol, .plain = plain};
    if (sobol->points > 0)
        cudpp_cpu_run(cudpp_cpu_parts(target, sobol->dimensions, 64), sobol->dimensions,
                      scramble_part, &job);
}
