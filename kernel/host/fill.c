/* A fill on the CPU: a chunk of words at a time into the first-level cache, then their values. */
#include <string.h>

#include "kernel/host/cpu.h"
#include "kernel/host/loops.h"

/* Fewer words than this take less time than waking a thread. */
enum { WORDS_A_THREAD = 1 << 16 };

typedef void key_function(cudpp_key *key, const cudpp_place *place);
typedef uint64_t settle_function(const cudpp_params *params, uint64_t word, cudpp_place place);

#define X(name, ...)                                                      \
    static void init_##name(cudpp_key *key, const cudpp_place *place)     \
    {                                                                     \
        cudpp_##name##_init(&key->name, place->seed, place->subsequence); \
    }
CUDPP_GENERATORS(X)
#undef X

#define X(name, value_bits, word_bits, table, settler)                                          \
    static uint64_t settle_##name(const cudpp_params *params, uint64_t word, cudpp_place place) \
    {                                                                                           \
        return cudpp_settle_##settler(params, cudpp_##table(), word, place);                    \
    }
CUDPP_SAMPLERS(X)
#undef X

#define X(name, ...) init_##name,
static key_function *const key_functions[] = {CUDPP_GENERATORS(X)};
#undef X
#define X(name, ...) settle_##name,
static settle_function *const settlers[] = {CUDPP_SAMPLERS(X)};
#undef X

typedef struct fill_job {
    const cudpp_fill *fill;
    cudpp_generate_loop *generate;
    cudpp_sample_loop *sample;
    cudpp_fused_loop *fused; /* or null */
    cudpp_key key;
} fill_job;

/* Makes the n values from `place`, which lie in one chunk. */
static void fill_chunk(const fill_job *job, cudpp_place place, size_t n, char *out)
{
    const cudpp_recipe *recipe = &job->fill->recipe;
    const size_t phase = place.offset % 4, end = phase + n * recipe->words;
    CUDPP_ALIGNED(64) uint32_t blocks[CUDPP_CHUNK_WORDS + CUDPP_CHUNK_SLACK];
    const uint32_t *words = blocks + phase;
    cudpp_unsettled unsettled[CUDPP_CHUNK_WORDS];
    size_t count = 0;
    if (job->fused && end - phase == CUDPP_CHUNK_WORDS) {
        count = job->fused(&job->key, place.offset / 4, &recipe->params, blocks, out, unsettled);
    } else {
        job->generate(&job->key, place.offset / 4, (end + 3) / 4, blocks);
        memset(blocks + end, 0, 64); /* the last vector reads past the values' words */
        count = job->sample(&recipe->params, words, n, out, unsettled);
    }
    for (size_t k = 0; k < count; k += unsettled[k].mask == 0) {
        const size_t i = unsettled[k].first + __builtin_ctz(unsettled[k].mask);
        unsettled[k].mask &= unsettled[k].mask - 1;
        const uint32_t *own = words + i * recipe->words;
        const uint64_t word = cudpp_join(own[0], recipe->words == 2 ? own[1] : 0);
        cudpp_place its = place;
        its.offset += i * recipe->words;
        const uint64_t value = settlers[recipe->sampler](&recipe->params, word, its);
        memcpy(out + i * recipe->bytes, &value, recipe->bytes);
    }
}

static void fill_part(const void *context, int part, size_t begin, size_t end)
{
    const fill_job *job = context;
    const cudpp_recipe *recipe = &job->fill->recipe;
    (void)part;
    for (size_t i = begin, n = 0; i < end; i += n) {
        cudpp_place place = job->fill->place;
        place.offset += i * recipe->words;
        /* Chunks end at multiples of their size, so none spans a carry in the block index. */
        const size_t room = (CUDPP_CHUNK_WORDS - place.offset % CUDPP_CHUNK_WORDS) / recipe->words;
        n = end - i < room ? end - i : room;
        fill_chunk(job, place, n, (char *)job->fill->out + i * recipe->bytes);
    }
}

cudpp_status cudpp_cpu_fill(const cudpp_target *target, cudpp_generator generator,
                            const cudpp_fill *fill)
{
    const cudpp_loops *loops = target->device->loops;
    fill_job job = {.fill = fill,
                    .generate = loops->generate[generator],
                    .sample = loops->sample[fill->recipe.sampler]};
    if (generator == cudpp_generator_philox)
        job.fused = loops->philox[fill->recipe.sampler];
    key_functions[generator](&job.key, &fill->place);
    const int parts = cudpp_cpu_parts(target, fill->n, WORDS_A_THREAD / fill->recipe.words);
    cudpp_cpu_run(parts, fill->n, fill_part, &job);
    return cudpp_ok();
}
