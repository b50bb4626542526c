/* Moving a Mersenne Twister, whose state is a window on a sequence of words that is linear over
 * GF(2). Long leaps are those of Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, "Efficient
 * jump ahead for F2-linear random number generators" (2008).
 *
 * A team calls each function together: a whole thread block, or one CPU thread. */
#ifndef CUDPP_CTA_TWISTER_H
#define CUDPP_CTA_TWISTER_H

#include "config.h"

enum { CUDPP_TEAM_THREADS = 128 };

/* A leap keeps CUDPP_TEAM_SUMS sums in each thread's registers, as wide as those are. */
#ifdef __CUDA_ARCH__
#define CUDPP_TEAM_RANK ((int)threadIdx.x)
#define CUDPP_TEAM_SIZE CUDPP_TEAM_THREADS
#define CUDPP_TEAM_WAIT() __syncthreads()
#define CUDPP_TEAM_SUMS 5
typedef uint32_t cudpp_twister_sum;
#else
#define CUDPP_TEAM_RANK 0
#define CUDPP_TEAM_SIZE 1
#define CUDPP_TEAM_WAIT() (void)0
#define CUDPP_TEAM_SUMS 10
typedef uint32_t cudpp_twister_sum __attribute__((vector_size(__BIGGEST_ALIGNMENT__), aligned(4)));
#endif

/* Runs the statement for each i below count, and waits for the whole team. */
#define CUDPP_TOGETHER(i, count, statement)                              \
    do {                                                                 \
        for (int i = CUDPP_TEAM_RANK; i < (count); i += CUDPP_TEAM_SIZE) \
            statement;                                                   \
        CUDPP_TEAM_WAIT();                                               \
    } while (0)

/* The most words of any window, or of any polynomial. */
enum { CUDPP_TWISTER_SPAN = 640 };

/* The word after a window, from its first two and the one at `far`. */
typedef uint32_t cudpp_twist(const void *parameters, uint32_t first, uint32_t second, uint32_t far);

typedef struct cudpp_twister {
    cudpp_twist *twist;
    const void *parameters;
    int window, far, degree;
    const uint32_t *polynomial; /* the recurrence's; bit i is the coefficient of x^i */
} cudpp_twister;

/* The team's memory. The window starts `words`, whose later quarters serve cudpp_twister_gather. */
typedef struct cudpp_twister_room {
    uint32_t words[4 * 2 * CUDPP_TWISTER_SPAN], sums[CUDPP_TWISTER_SPAN],
        power[2 * CUDPP_TWISTER_SPAN];
} cudpp_twister_room;

/* The seeding recurrence of both twisters. */
CUDPP_INLINE uint32_t cudpp_twister_seed_step(uint32_t before, uint32_t index)
{
    return 1812433253u * (before ^ before >> 30) + index;
}

CUDPP_INLINE void cudpp_twister_wave(cudpp_twister t, const uint32_t *__restrict from,
                                     uint32_t *__restrict to, int count)
{
    CUDPP_TOGETHER(i, count, to[i] = t.twist(t.parameters, from[i], from[i + 1], from[i + t.far]));
}

/* Writes the `count` words that follow the window. */
CUDPP_INLINE void cudpp_twister_extend(cudpp_twister t, uint32_t *words, int count)
{
    const int wave = (t.window - t.far) / 16 * 16;
    for (int done = 0; done < count; done += wave)
        cudpp_twister_wave(t, words + done, words + done + t.window,
                           count - done < wave ? count - done : wave);
}

/* Moves the window by up to a span. */
CUDPP_INLINE void cudpp_twister_slide(cudpp_twister t, cudpp_twister_room *room, int steps)
{
    cudpp_twister_extend(t, room->words, steps);
    CUDPP_TOGETHER(i, t.window, room->sums[i] = room->words[steps + i]);
    CUDPP_TOGETHER(i, t.window, room->words[i] = room->sums[i]);
}

/* Adds to the sums the windows that a span of coefficients choose. Three coefficients at a time,
 * from a 1, choose a quarter of `words` in which those windows have been added already. */
CUDPP_INLINE void cudpp_twister_gather(cudpp_twister t, cudpp_twister_room *room,
                                       const uint32_t *terms, int parts)
{
    enum { QUARTER = 2 * CUDPP_TWISTER_SPAN };
    uint32_t *const x = room->words;
    CUDPP_TOGETHER(i, QUARTER - 2,
                   (x[QUARTER + i] = x[i] ^ x[i + 1], x[2 * QUARTER + i] = x[i] ^ x[i + 2],
                    x[3 * QUARTER + i] = x[i] ^ x[i + 1] ^ x[i + 2]));
    const int stride = CUDPP_TEAM_SIZE * (int)(sizeof(cudpp_twister_sum) / 4);
    for (int j = CUDPP_TEAM_RANK; j < t.window; j += stride * CUDPP_TEAM_SUMS) {
        cudpp_twister_sum *const kept = (cudpp_twister_sum *)(room->sums + j),
                                 sums[CUDPP_TEAM_SUMS];
        CUDPP_UNROLL
        for (int k = 0; k < CUDPP_TEAM_SUMS; k++)
            sums[k] = kept[k * CUDPP_TEAM_SIZE];
        for (int part = 0; part < parts; part++) {
            for (uint32_t bits = terms[part]; bits != 0;) {
                const int bit = CUDPP_LOWEST_BIT(bits);
                const uint32_t *chosen = x + (bits >> bit >> 1 & 3) * QUARTER + j + 32 * part + bit;
                bits &= ~7u << bit;
                CUDPP_UNROLL
                for (int k = 0; k < CUDPP_TEAM_SUMS; k++)
                    sums[k] ^= *(const cudpp_twister_sum *)(chosen + k * stride);
            }
        }
        CUDPP_UNROLL
        for (int k = 0; k < CUDPP_TEAM_SUMS; k++)
            kept[k * CUDPP_TEAM_SIZE] = sums[k];
    }
    CUDPP_TEAM_WAIT();
}

/* Moves the window by the n for which `leap` is x^n modulo the polynomial. Afterwards, the low bits
 * of its first word, which the recurrence ignores, mean nothing. */
CUDPP_INLINE void cudpp_twister_leap(cudpp_twister t, cudpp_twister_room *room,
                                     const uint32_t *leap)
{
    enum { SPAN = CUDPP_TWISTER_SPAN };
    const int parts = t.degree / 32 + 1;
    CUDPP_TOGETHER(i, SPAN, room->sums[i] = 0);
    for (int part = 0; part < parts; part += SPAN / 32) {
        cudpp_twister_extend(t, room->words, SPAN);
        cudpp_twister_gather(t, room, leap + part,
                             parts - part < SPAN / 32 ? parts - part : SPAN / 32);
        CUDPP_TOGETHER(i, t.window, room->words[i] = room->words[SPAN + i]);
    }
    CUDPP_TOGETHER(i, t.window, room->words[i] = room->sums[i]);
}

/* Squares 16 coefficients. */
CUDPP_INLINE uint32_t cudpp_twister_spread(uint32_t x)
{
    x = (x & 0xFFu) | (x & 0xFF00u) << 8;
    x = (x | x << 4) & 0x0F0F0F0Fu;
    x = (x | x << 2) & 0x33333333u;
    return (x | x << 1) & 0x55555555u;
}

/* power = power^2 x^odd, modulo the polynomial. */
CUDPP_INLINE void cudpp_twister_square(cudpp_twister t, cudpp_twister_room *room, int odd)
{
    const int parts = t.degree / 32 + 1;
    uint32_t *const power = room->power, *const held = room->sums;
    CUDPP_TOGETHER(i, parts, held[i] = power[i]);
    CUDPP_TOGETHER(i, 2 * parts, power[i] = cudpp_twister_spread(held[i / 2] >> i % 2 * 16) << odd);
    CUDPP_TOGETHER(i, parts + 2, held[i] = i > 0 && i <= parts ? t.polynomial[i - 1] : 0);
    for (int by = t.degree - 1; by >= 0; by--) {
        if (!(power[(t.degree + by) / 32] >> (t.degree + by) % 32 & 1))
            continue;
        CUDPP_TEAM_WAIT();
        const int shift = by % 32;
        CUDPP_TOGETHER(i, parts + 1,
                       power[by / 32 + i] ^= held[i + 1] << shift | held[i] >> 1 >> (31 - shift));
    }
    CUDPP_TEAM_WAIT();
}

/* Moves the window by any number of steps. */
CUDPP_INLINE void cudpp_twister_advance(cudpp_twister t, cudpp_twister_room *room, uint64_t steps)
{
    const uint64_t worth_a_leap = (uint64_t)1 << 21;
    if (steps >= worth_a_leap) {
        CUDPP_TOGETHER(i, 2 * CUDPP_TWISTER_SPAN, room->power[i] = i == 0);
        for (int bit = 63; bit >= 0; bit--)
            if (steps >> bit != 0)
                cudpp_twister_square(t, room, (int)(steps >> bit & 1));
        cudpp_twister_leap(t, room, room->power);
        return;
    }
    for (int left = (int)steps; left > 0; left -= CUDPP_TWISTER_SPAN)
        cudpp_twister_slide(t, room, left < CUDPP_TWISTER_SPAN ? left : CUDPP_TWISTER_SPAN);
}

#endif
