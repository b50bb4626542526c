#include "app/curand/dispatch.h"

#include "app/directions_app.h"

/* Poisson counts come from an alias table below one rate, and are Gaussian from another. */
static const struct rules {
    dropin_family family;
    double alias_below, gaussian_from;
    cudpp_strands_launch *(*gpu)(dropin_output output);
} rules[] = {
#define ABOVE_8000 0x1.f400000000001p12
    [CUDPP_RAND_PHILOX] = {DROPIN_PLAIN, 2000, 2000, dropin_gpu_philox},
    [CUDPP_RAND_XORWOW] = {DROPIN_PLAIN, 2000, 2000, dropin_gpu_xorwow},
    [CUDPP_RAND_MRG32K3A] = {DROPIN_MRG, 2000, 2000, dropin_gpu_mrg32k3a},
    [CUDPP_RAND_MTGP32] = {DROPIN_MTGP, 32, ABOVE_8000, dropin_gpu_mtgp32},
    [CUDPP_RAND_MT19937] = {DROPIN_MT, 2000, 2000, dropin_gpu_mt19937},
    [CUDPP_RAND_SOBOL32] = {DROPIN_SOBOL32, 10, ABOVE_8000, NULL},
    [CUDPP_RAND_SCRAMBLED_SOBOL32] = {DROPIN_SOBOL32, 10, ABOVE_8000, NULL},
    [CUDPP_RAND_SOBOL64] = {DROPIN_SOBOL64, 0, 2000, NULL},
    [CUDPP_RAND_SCRAMBLED_SOBOL64] = {DROPIN_SOBOL64, 0, 2000, NULL},
#undef ABOVE_8000
};

static const cudpp_engine *engine_of(uint32_t algorithm)
{
    static const cudpp_engine philox = {.weave = {DROPIN_PHILOX_STRANDS, 0},
                                        .state_bytes =
                                            sizeof(uint64_t) * (2 * DROPIN_PHILOX_STRANDS + 256),
                                        .gpu_seek = dropin_gpu_seek_philox};
    return cudppIsStateful(algorithm) ? cudppEngine(algorithm) : &philox;
}

cudpp_weave dropin_weave_of(uint32_t algorithm) { return engine_of(algorithm)->weave; }

static dropin_kind kind_of(uint32_t algorithm, dropin_request request)
{
    const struct rules *own = &rules[algorithm];
    dropin_kind kind = {own->family, request.output};
    if (kind.output == DROPIN_GAUSSIAN && request.mean < own->gaussian_from)
        kind.output = request.mean < own->alias_below ? DROPIN_ALIAS : DROPIN_INVERSION;
    if (kind.family == DROPIN_SOBOL64 && DROPIN_VALUE_BYTES(kind.family, kind.output) == 4 &&
        kind.output != DROPIN_INVERSION)
        kind.family = DROPIN_SOBOL32;
    return kind;
}

static cudpp_status set_parameters(const cudpp_target *target, dropin_state *state,
                                   dropin_kind kind, dropin_request request, cudpp_params *params)
{
    if (kind.output >= DROPIN_ALIAS)
        return dropin_poisson_prepare(target, &state->poisson, kind.output, request.mean, params);
    const bool counts = kind.output == DROPIN_GAUSSIAN;
    params->f64[DROPIN_MEAN64] = request.mean;
    params->f64[DROPIN_SD64] = counts ? sqrt(request.mean) : request.sd;
    params->f32[DROPIN_MEAN32] = (float)request.mean;
    params->f32[DROPIN_SD32] = counts ? sqrtf((float)request.mean) : (float)request.sd;
    return cudpp_ok();
}

/* From its first capture, a generator keeps its book on the GPU, followed by each call's place. */
static cudpp_status notice_capture(const cudpp_target *target, dropin_state *state)
{
    uint64_t capture = 0;
    if (cudpp_on_gpu(target) && !state->book_on_gpu.workspace.memory)
        CUDPP_TRY(cudpp_gpu_capture(target, &capture));
    return capture ? cudpp_scratch_replace(&state->book_on_gpu, target,
                                           sizeof state->book + sizeof(cudpp_place), &state->book,
                                           sizeof state->book)
                   : cudpp_ok();
}

/* These go around a call's launches. `book` is the state's, as it will be after them. */
static cudpp_status claim(const cudpp_target *target, dropin_state *state, uint64_t taken,
                          dropin_book *book, cudpp_fill *fill)
{
    *book = state->book;
    fill->place = dropin_take(book, state->settings, taken);
    dropin_book *const on_gpu = state->book_on_gpu.workspace.memory;
    if (!on_gpu)
        return cudpp_ok();
    cudpp_place *const claimed = (cudpp_place *)(on_gpu + 1);
    fill->claim = claimed;
    CUDPP_TRY(cudpp_scratch_begin(&state->book_on_gpu, target, sizeof *book));
    return dropin_gpu_take(target, on_gpu, state->settings, taken, claimed);
}

static cudpp_status commit(const cudpp_target *target, dropin_state *state, const dropin_book *book)
{
    state->book = *book;
    return cudpp_scratch_end(&state->book_on_gpu, target, state->book_on_gpu.workspace.bytes);
}

/* The CPU makes only the vectors that the points so far need. A graph's replays may need any. */
static cudpp_status prepare_directions(const cudpp_target *target, dropin_state *state,
                                       uint64_t points)
{
    dropin_book book = state->book;
    const uint64_t end = dropin_take(&book, state->settings, 0).offset + points;
    const int vectors =
        cudpp_on_gpu(target) || end < points ? CUDPP_SOBOL_SHIFT : 64 - __builtin_clzll(end | 1);
    if (state->dimensions <= state->stride && vectors <= state->vectors)
        return cudpp_ok();
    state->stride = 0;
    CUDPP_TRY(cudppDirectionsMake(target, (cudpp_place){.algorithm = book.place.algorithm},
                                  state->dimensions, vectors, &state->directions));
    state->stride = state->dimensions;
    state->vectors = vectors;
    return cudpp_ok();
}

static cudpp_status run_sobol(const cudpp_target *target, dropin_state *state, dropin_kind kind,
                              const cudpp_fill *fill)
{
    CUDPP_TRY(prepare_directions(target, state, fill->n / state->dimensions));
    CUDPP_TRY(cudpp_scratch_begin(&state->directions, target, state->directions.workspace.bytes));
    cudpp_sobol job = {.fill = *fill,
                       .directions = {state->directions.workspace.memory, state->stride},
                       .points = fill->n / state->dimensions,
                       .dimensions = state->dimensions,
                       .low_mask = UINT32_MAX,
                       .by_dimension = true};
    dropin_book book;
    CUDPP_TRY(claim(target, state, job.points, &book, &job.fill));
    if (cudpp_on_gpu(target))
        CUDPP_TRY(dropin_gpu_sobol(target, &job, kind));
    else
        dropin_cpu_sobol(target, &job, kind);
    return commit(target, state, &book);
}

/* On the GPU, cuRAND makes MTGP32's rows whole, and hands out the rest of one even after a rebuild.
 * This writes those values, and takes them off the fill. An offset, which cuRAND lacks, cuts them
 * short, as does another width of row, for which cuRAND reads the wrong memory. */
static cudpp_status finish_row(const cudpp_target *target, dropin_state *state, dropin_kind kind,
                               cudpp_strands_fill *job, bool *unfinished)
{
    const cudpp_strands_tag known = state->cache.known;
    const size_t width = (size_t)known.weave.strands * CUDPP_MTGP32_RUN;
    if (state->settings.serial == state->book.serial ||
        state->settings.offset_serial > state->book.serial ||
        known.weave.strands != state->weave.strands || known.place.offset % width == 0)
        return cudpp_ok();
    cudpp_strands_fill old = *job;
    const size_t left = width - known.place.offset % width;
    *unfinished = job->fill.n <= left;
    old.fill.n = cudpp_least(job->fill.n, left);
    old.fill.place = known.place;
    CUDPP_TRY(cudppStrandsLaunch(target, cudppEngine(CUDPP_RAND_MTGP32), &state->cache, &old,
                                 dropin_gpu_mtgp32(kind.output), old.fill.n));
    job->fill.n -= old.fill.n;
    if (!*unfinished)
        job->fill.out = (char *)job->fill.out + left * DROPIN_VALUE_BYTES(kind.family, kind.output);
    return cudpp_ok();
}

static cudpp_status run_strands(const cudpp_target *target, dropin_state *state, dropin_kind kind,
                                const cudpp_fill *fill)
{
    const uint32_t algorithm = state->book.place.algorithm;
    const cudpp_engine *engine = engine_of(algorithm);
    const bool plain_gpu = cudpp_on_gpu(target) && !state->book_on_gpu.workspace.memory;
    const bool stateless = plain_gpu && algorithm == CUDPP_RAND_PHILOX &&
                           !DROPIN_IS_DOUBLE(kind.output) && !state->cache.memory.workspace.memory;
    cudpp_strands_fill job = {.fill = *fill};
    if (!stateless)
        CUDPP_TRY(cudppStrandsPrepare(target, engine, &state->cache, &job.strands));
    job.strands.weave = state->weave;
    bool unfinished = false;
    if (plain_gpu && algorithm == CUDPP_RAND_MTGP32)
        CUDPP_TRY(finish_row(target, state, kind, &job, &unfinished));
    if (unfinished)
        return cudpp_ok();

    const bool counts_pairs = algorithm != CUDPP_RAND_PHILOX && kind.output != DROPIN_GAUSSIAN &&
                              DROPIN_ITEM_VALUES(kind.family, kind.output) == 2;
    const uint64_t taken = job.fill.n - (counts_pairs ? job.fill.n / 2 : 0);
    dropin_book book;
    CUDPP_TRY(claim(target, state, taken, &book, &job.fill));
    if (!cudpp_on_gpu(target))
        dropin_cpu_strands(target, &job, kind);
    else if (stateless)
        CUDPP_TRY(dropin_gpu_philox(kind.output)(target, &job));
    else
        CUDPP_TRY(cudppStrandsLaunch(target, engine, &state->cache, &job,
                                     rules[algorithm].gpu(kind.output), taken));
    return commit(target, state, &book);
}

cudpp_status dropin_dispatch(const cudpp_target *target, dropin_state *state,
                             dropin_request request)
{
    const uint32_t algorithm = state->book.place.algorithm;
    const dropin_kind kind = kind_of(algorithm, request);
    cudpp_fill fill = {.out = request.out, .n = request.n};
    CUDPP_TRY(notice_capture(target, state));
    CUDPP_TRY(set_parameters(target, state, kind, request, &fill.recipe.params));
    return (cudppIsSobol(algorithm) ? run_sobol : run_strands)(target, state, kind, &fill);
}

void dropin_state_free(dropin_state *state, const cudpp_device *device)
{
    cudpp_scratch_free(&state->book_on_gpu, device);
    cudpp_scratch_free(&state->cache.memory, device);
    cudpp_scratch_free(&state->directions, device);
    cudpp_scratch_free(&state->poisson.table, device);
}
