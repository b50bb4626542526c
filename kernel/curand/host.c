/* The drop-in's host generators: a chunk of words at a time, and then their values. Like cuRAND's,
 * they use only the calling thread. */
#include <string.h>

#include "cta/scan.h"
#include "kernel/curand/host_loops.h"
#include "kernel/curand/launches.h"
#include "kernel/host/cpu.h"
#include "kernel/host/strand_loops.h"

typedef struct writer {
    const dropin_loops *loops;
    const cudpp_params *params;
    dropin_kind kind;
    size_t each, bytes; /* of a value */
    char *out;
    dropin_values values; /* room for a chunk's */
} writer;

static void open_writer(writer *w, const cudpp_target *target, const cudpp_fill *fill,
                        dropin_kind kind, double *room)
{
    static const dropin_loops *const loops[] = {CUDPP_EACH_ISA(&dropin_loops)};
    w->loops = loops[target->device->isa];
    w->params = &fill->recipe.params;
    w->kind = kind;
    w->each = DROPIN_VALUE_WORDS(kind.family, kind.output);
    w->bytes = DROPIN_VALUE_BYTES(kind.family, kind.output);
    w->out = fill->out;
    w->values.f64 = room;
}

static void append(writer *w, const void *values, size_t n)
{
    memcpy(w->out, values, n * w->bytes);
    w->out += n * w->bytes;
}

/* The loops read a whole batch. */
static void pad(uint32_t *words, size_t n, size_t each)
{
    memset(words + n * each, 0, -n % DROPIN_BATCH * each * sizeof *words);
}

/* Writes values [from, to) of the n whose words these are. */
static void write_values(writer *w, uint32_t *words, size_t n, size_t from, size_t to)
{
    if (to - from == n && n % DROPIN_BATCH == 0 && (uintptr_t)w->out % w->bytes == 0) {
        w->loops->values(w->kind, w->params, words, n, (dropin_values){w->out});
        w->out += n * w->bytes;
        return;
    }
    pad(words, n, w->each);
    w->loops->values(w->kind, w->params, words, n, w->values);
    append(w, (char *)w->values.any + from * w->bytes, to - from);
}

/* Gaussian counts use a pair's sine, and hold its cosine over. Takes as many of the part's strands
 * as agree on whether they hold one, and returns how many. */
static size_t write_gaussians(writer *w, const cudpp_strands *strands, cudpp_row_loop *make,
                              cudpp_row_part part, uint32_t *words)
{
    uint32_t *held =
        (uint32_t *)strands->states + (size_t)CUDPP_HELD_WORD * strands->weave.strands + part.first;
    size_t n = 1;
    while (n < part.count && (held[n] != 0) == (held[0] != 0))
        n++;
    part.count = n;
    if (held[0] != 0) {
        for (size_t i = 0; i < n; i++) {
            w->values.u32[i] = ~held[i];
            held[i] = 0;
        }
    } else {
        const cudpp_params standard = {.f32[DROPIN_SD32] = 1};
        make(strands, part, words);
        pad(words, 2 * n, 1);
        w->loops->values((dropin_kind){w->kind.family, DROPIN_NORMAL32}, &standard, words, 2 * n,
                         w->values);
        for (size_t i = 0; i < n; i++) {
            held[i] = ~w->values.u32[2 * i + 1];
            w->values.u32[i] = w->values.u32[2 * i];
        }
    }
    pad(w->values.u32, n, 1);
    w->loops->gaussians(w->kind.family, w->params, n, w->values);
    append(w, w->values.any, n);
    return n;
}

static void write_columns(writer *w, const cudpp_target *target, const cudpp_strands_fill *job)
{
    const cudpp_strand_loop *loop = cudpp_strand_loop_of(target->device, job->fill.place.algorithm);
    const size_t values = DROPIN_ITEM_VALUES(w->kind.family, w->kind.output), n = job->fill.n;
    const size_t items = w->kind.output == DROPIN_GAUSSIAN ? n : (n + values - 1) / values;
    const size_t strands = job->strands.weave.strands;
    CUDPP_ALIGNED(64) uint32_t words[2 * DROPIN_CHUNK];
    cudpp_row_part part = {.first = job->fill.place.offset % strands, .each = values * w->each};
    loop->seek(&job->strands, job->fill.place);
    for (size_t done = 0; done < items; done += part.count) {
        part.count =
            cudpp_least(items - done, DROPIN_CHUNK / values - part.first % (DROPIN_CHUNK / values));
        if (w->kind.output == DROPIN_GAUSSIAN) {
            part.count = write_gaussians(w, &job->strands, loop->outputs, part, words);
        } else {
            loop->outputs(&job->strands, part, words);
            write_values(w, words, part.count * values, 0,
                         cudpp_least(part.count * values, n - done * values));
        }
        part.first = (part.first + part.count) % strands;
    }
    *job->strands.tag = cudpp_tag_after(job->fill.place, job->strands.weave, items);
}

static void write_philox(writer *w, const cudpp_strands_fill *job)
{
    enum { STRANDS = DROPIN_PHILOX_STRANDS, ITEMS = DROPIN_CHUNK / 4 };
    const cudpp_place place = job->fill.place;
    /* A strand's state is the index of its next block. */
    uint32_t *const low = job->strands.states, *const high = low + STRANDS;
    uint32_t strand = place.offset / 4 % STRANDS;
    if (!cudpp_same_sequence(job->strands.tag, place, job->strands.weave)) {
        for (uint32_t t = 0; t < STRANDS; t++) {
            const uint64_t index = cudpp_rows_before(place.offset / 4, STRANDS, t);
            low[t] = (uint32_t)index;
            high[t] = (uint32_t)(index >> 32);
        }
        memset(high + STRANDS, 0, DROPIN_BATCH * sizeof *high); /* the last vector reads on */
    }
    CUDPP_ALIGNED(64) uint32_t words[2 * DROPIN_CHUNK];
    for (size_t left = job->fill.n, phase = place.offset % 4; left > 0; phase = 0) {
        const size_t items = cudpp_least((phase + left + 3) / 4, ITEMS - strand % ITEMS);
        const size_t end = cudpp_least(phase + left, 4 * items), last = strand + items - 1;
        const uint32_t before[2] = {low[last], high[last]};
        w->loops->philox(low, place.seed, strand, items, w->each, words);
        write_values(w, words, 4 * items, phase, end);
        if (end % 4 != 0) { /* the next call makes this item again */
            low[last] = before[0];
            high[last] = before[1];
        }
        left -= end - phase;
        strand = (uint32_t)(last + 1) % STRANDS;
    }
    *job->strands.tag = cudpp_tag_after(place, job->strands.weave, job->fill.n);
}

static void write_twister(writer *w, const cudpp_target *target, const cudpp_strands_fill *job)
{
    CUDPP_ALIGNED(64) uint32_t words[DROPIN_CHUNK];
    cudpp_strands_fill chunk = *job;
    chunk.fill.out = words;
    size_t left = job->fill.n;
    do {
        const size_t n = chunk.fill.n =
            cudpp_least(left, DROPIN_CHUNK - chunk.fill.place.offset % DROPIN_CHUNK);
        (void)cudpp_cpu_strands_fill(target, &chunk);
        if (n > 0)
            write_values(w, words, n, 0, n);
        chunk.fill.place.offset += n;
        left -= n;
    } while (left > 0);
}

void dropin_cpu_strands(const cudpp_target *target, const cudpp_strands_fill *job, dropin_kind kind)
{
    CUDPP_ALIGNED(64) double room[DROPIN_CHUNK];
    writer w;
    open_writer(&w, target, &job->fill, kind, room);
    if (job->fill.place.algorithm == CUDPP_RAND_PHILOX)
        write_philox(&w, job);
    else if (kind.family <= DROPIN_MRG)
        write_columns(&w, target, job);
    else
        write_twister(&w, target, job);
}

/* A place in one dimension of the Sobol points. */
typedef struct walker {
    cudpp_directions directions;
    uint32_t dimension;
    uint64_t point, coordinate;
} walker;

CUDPP_INLINE void flip(walker *at, uint32_t row)
{
    at->coordinate ^= cudpp_direction(at->directions, row, at->dimension);
}

/* Moves on by 2^bits points, from a multiple of that. */
CUDPP_INLINE void stride(walker *at, uint32_t bits)
{
    at->point += (uint64_t)1 << bits;
    flip(at, __builtin_ctzll(at->point | (uint64_t)1 << 63));
    if (bits > 0)
        flip(at, bits - 1);
}

/* These write the top `each` words of the next n coordinates. */
CUDPP_INLINE void walk_points(walker *at, size_t n, size_t each, uint32_t *words)
{
    for (size_t i = 0; i < n; i++, stride(at, 0))
        cudpp_set_element(words, 4 * (int)each, i, at->coordinate >> (64 - 32 * each));
}

/* An aligned block of points is the first block, unshifted, flipped by its own first point. */
CUDPP_INLINE void walk_blocks(walker *at, size_t n, size_t each, uint32_t *words)
{
    enum { BITS = 4, BLOCK = 1 << BITS };
    typedef uint64_t pair __attribute__((vector_size(16), aligned(4)));
    size_t done = cudpp_least(n, -at->point % BLOCK);
    walk_points(at, done, each, words);
    if (n - done >= BLOCK) {
        uint32_t first[2 * BLOCK];
        walk_points(&(walker){at->directions, at->dimension, 0, 0}, BLOCK, each, first);
        for (; n - done >= BLOCK; done += BLOCK, stride(at, BITS)) {
            const uint32_t high = at->coordinate >> 32;
            const uint64_t by = each == 2 ? at->coordinate : cudpp_join(high, high);
            CUDPP_UNROLL
            for (size_t k = 0; k < BLOCK * each; k += 4)
                *(pair *)(words + done * each + k) = *(const pair *)(first + k) ^ by;
        }
    }
    walk_points(at, n - done, each, words + done * each);
}

/* Short dimensions share a chunk. */
void dropin_cpu_sobol(const cudpp_target *target, const cudpp_sobol *job, dropin_kind kind)
{
    /* A first call's time is mostly page faults, so a short one takes little of the stack. */
    const size_t most = cudpp_least(job->fill.n + DROPIN_BATCH, DROPIN_CHUNK);
    CUDPP_ALIGNED(64) uint32_t words[2 * most];
    CUDPP_ALIGNED(64) double room[most];
    writer w;
    open_writer(&w, target, &job->fill, kind, room);
    size_t held = 0;
    for (uint32_t d = 0; d < job->dimensions; d++) {
        walker at = {job->directions, d, job->fill.place.offset, 0};
        flip(&at, CUDPP_SOBOL_SHIFT);
        for (uint64_t digits = cudpp_gray(at.point); digits != 0; digits &= digits - 1)
            flip(&at, __builtin_ctzll(digits));
        for (size_t left = job->points, n = 0; left > 0; left -= n) {
            n = cudpp_least(left, DROPIN_CHUNK - held);
            if (w.each == 1)
                walk_blocks(&at, n, 1, words + held);
            else
                walk_blocks(&at, n, 2, words + 2 * held);
            held = (held + n) % DROPIN_CHUNK;
            if (held == 0)
                write_values(&w, words, DROPIN_CHUNK, 0, DROPIN_CHUNK);
        }
    }
    if (held > 0)
        write_values(&w, words, held, 0, held);
}
