/* A stable radix sort on the CPU, a byte at a time from the lowest. */
#include <string.h>

#include "kernel/host/cpu.h"
#include "kernel/primitives.h"

enum { BUCKETS = 256, KEYS_A_THREAD = 1 << 15, MOST_PARTS = 32 };

typedef struct arrays {
    void *keys;
    uint32_t *values; /* or null */
} arrays;

typedef struct pass {
    const cudpp_sort *sort;
    arrays from, to;
    uint64_t flip;
    int shift;
    size_t (*places)[BUCKETS]; /* for each part: its counts, and later where it writes */
} pass;

static size_t most_parts(size_t n)
{
    return n / KEYS_A_THREAD < MOST_PARTS ? n / KEYS_A_THREAD + 1 : MOST_PARTS;
}

static size_t key_room(const cudpp_sort *sort) { return (sort->n * sort->bytes + 7) / 8 * 8; }

size_t cudpp_cpu_sort_needs(const cudpp_sort *sort)
{
    return most_parts(sort->n) * BUCKETS * sizeof(size_t) + key_room(sort) +
           (sort->pairs ? sort->n * sizeof(uint32_t) : 0);
}

CUDPP_INLINE size_t bucket_of(const pass *p, int bytes, bool real, uint64_t key)
{
    return cudpp_order_key(key, bytes, real, p->flip) >> p->shift & (BUCKETS - 1);
}

CUDPP_INLINE void count(const pass p, int bytes, bool real, size_t *counts, size_t begin,
                        size_t end)
{
    /* Two tables, so that a stretch of equal keys is not one chain of increments. */
    size_t own[2][BUCKETS] = {{0}};
    for (size_t i = begin; i < end; i++)
        own[i % 2][bucket_of(&p, bytes, real, cudpp_element(p.from.keys, bytes, i))]++;
    for (int b = 0; b < BUCKETS; b++)
        counts[b] = own[0][b] + own[1][b];
}

CUDPP_INLINE void scatter(const pass p, int bytes, bool real, const size_t *starts, size_t begin,
                          size_t end)
{
    size_t places[BUCKETS];
    memcpy(places, starts, sizeof places);
    for (size_t i = begin; i < end; i++) {
        const uint64_t key = cudpp_element(p.from.keys, bytes, i);
        const size_t place = places[bucket_of(&p, bytes, real, key)]++;
        /* There are too many streams for the hardware to prefetch. */
        __builtin_prefetch((char *)p.to.keys + place * bytes + 64, 1);
        cudpp_set_element(p.to.keys, bytes, place, key);
        if (p.from.values) {
            __builtin_prefetch(p.to.values + place + 16, 1);
            p.to.values[place] = p.from.values[i];
        }
    }
}

static void count_part(const void *context, int part, size_t begin, size_t end)
{
    const pass *p = context;
    CUDPP_WITH_SIZE(p->sort->bytes, bytes,
                    count(*p, bytes, p->sort->real, p->places[part], begin, end));
}

static void scatter_part(const void *context, int part, size_t begin, size_t end)
{
    const pass *p = context;
    CUDPP_WITH_SIZE(p->sort->bytes, bytes,
                    scatter(*p, bytes, p->sort->real, p->places[part], begin, end));
}

/* Turns counts into places. Returns false if one bucket has every key, so nothing would move. */
static bool place_buckets(const pass *p, int parts)
{
    size_t next = 0;
    for (int b = 0; b < BUCKETS; b++) {
        const size_t start = next;
        for (int part = 0; part < parts; part++) {
            const size_t keys = p->places[part][b];
            p->places[part][b] = next;
            next += keys;
        }
        if (next - start == p->sort->n)
            return false;
    }
    return true;
}

void cudpp_cpu_sort(const cudpp_target *target, const cudpp_sort *sort, cudpp_workspace workspace)
{
    char *spare = (char *)workspace.memory + most_parts(sort->n) * BUCKETS * sizeof(size_t);
    pass p = {.sort = sort,
              .from = {sort->keys, sort->pairs ? sort->values : NULL},
              .to = {spare, sort->pairs ? (uint32_t *)(spare + key_room(sort)) : NULL},
              .flip = cudpp_order_flip(sort->bytes, sort->signed_integer, sort->descending),
              .places = workspace.memory};
    const int wanted = cudpp_cpu_parts(target, sort->n, KEYS_A_THREAD),
              parts = wanted < MOST_PARTS ? wanted : MOST_PARTS;
    for (; p.shift < 8 * sort->bytes; p.shift += 8) {
        cudpp_cpu_run(parts, sort->n, count_part, &p);
        if (!place_buckets(&p, parts))
            continue;
        cudpp_cpu_run(parts, sort->n, scatter_part, &p);
        const arrays sorted = p.to;
        p.to = p.from;
        p.from = sorted;
    }
    if (p.from.keys != sort->keys) {
        memcpy(sort->keys, p.from.keys, sort->n * sort->bytes);
        if (p.from.values)
            memcpy(sort->values, p.from.values, sort->n * sizeof(uint32_t));
    }
}
