// The drop-in's device generators beside NVIDIA's.
#include <array>
#include <cstdio>

#include "drop_in.h"
#include "gpu.cuh"

namespace {

constexpr std::array<int, 5> log_sizes = {10, 16, 20, 24, 28};
constexpr size_t large = size_t(1) << log_sizes.back();
constexpr double level_us = 0.5;

using Times = std::array<double, log_sizes.size()>;

struct Generator : Owner, drop_in {
    Generator(const curand_api *library, int kind)
        : drop_in(drop_in_create(library, generator_kinds[kind].type, true))
    {
    }
    ~Generator() { drop_in_destroy(this); }
    void fill(int which, void *out, size_t n) const { drop_in_fill(this, which, out, n); }
};

struct Start {
    double first_us, create_us, reseed_us;
};

// By the host's clock, until 1024 values or points are there. Sobol has no seed, so it seeks
// instead.
Start time_start(const curand_api *api, int kind, void *out, unsigned dimensions = 1)
{
    constexpr int turns = 5;
    const size_t n = size_t(1024) * dimensions;
    double create[turns], reseed[turns];
    for (int turn = 0; turn < turns; turn++) {
        CHECK(cudaDeviceSynchronize());
        const double start = now_us();
        const Generator g(api, kind);
        if (dimensions > 1)
            CHECK(api->SetQuasiRandomGeneratorDimensions(g.generator, dimensions));
        g.fill(UNIFORM_FLOAT, out, n);
        CHECK(cudaDeviceSynchronize());
        const double between = now_us();
        const auto restart =
            kind < PSEUDO_KINDS ? api->SetPseudoRandomGeneratorSeed : api->SetGeneratorOffset;
        CHECK(restart(g.generator, 1234 + turn));
        g.fill(UNIFORM_FLOAT, out, n);
        CHECK(cudaDeviceSynchronize());
        reseed[turn] = now_us() - between;
        create[turn] = between - start;
    }
    const double first = create[0];
    return {first, median(create, turns), median(reseed, turns)};
}

void starts(void *out)
{
    heading("Drop-in: to the first 1024 values");
    for (int kind = 0; kind < KINDS; kind++) {
        const char *name = generator_kinds[kind].name;
        const Start ours = time_start(our_curand(), kind, out);
        const Start theirs = time_start(nvidia_curand(), kind, out);
        report(0, ours.first_us, "cuRAND", theirs.first_us, "%s, the process's first", name);
        report(0, ours.create_us, "cuRAND", theirs.create_us, "%s, create", name);
        report(0, ours.reseed_us, "cuRAND", theirs.reseed_us, "%s, %s", name,
               kind < PSEUDO_KINDS ? "reseed" : "seek");
    }
    for (int kind = PSEUDO_KINDS; kind < KINDS; kind++)
        for (const unsigned dimensions : {1000, 20000})
            report(0, time_start(our_curand(), kind, out, dimensions).create_us, "cuRAND",
                   time_start(nvidia_curand(), kind, out, dimensions).create_us,
                   "%s, create with %u dimensions", generator_kinds[kind].name, dimensions);
}

void headline(void *out)
{
    heading("Drop-in: fills of 2^28");
    for (int kind = 0; kind < PSEUDO_KINDS; kind++) {
        const Generator ours(our_curand(), kind), theirs(nvidia_curand(), kind);
        for (const int which : {UNIFORM_FLOAT, NORMAL_FLOAT, NORMAL_DOUBLE})
            report(large, gpu_us([&] { ours.fill(which, out, large); }), "cuRAND",
                   gpu_us([&] { theirs.fill(which, out, large); }), "%s %s",
                   generator_kinds[kind].name, output_name(which));
    }
}

template <class Fill>
Times at_each_size(Fill fill)
{
    Times times;
    for (size_t s = 0; s < times.size(); s++) {
        const size_t n = size_t(1) << log_sizes[s];
        times[s] = gpu_us([&] { fill(n); }, {n == large ? 10000u : 0u, 500, 5});
    }
    return times;
}

void grid_heading(const char *title)
{
    printf("\n%s: our us, and the ratio to cuRAND; ! marks a loss of over %g us\n%29s", title,
           level_us, "");
    for (const int log_n : log_sizes)
        printf("%12s%d   ", "2^", log_n);
    putchar('\n');
}

void grid_row(int kind, int which, const Times &ours, const Times &theirs)
{
    printf("%-11s %-17s", generator_kinds[kind].name, drop_in_output_name(which));
    for (size_t s = 0; s < ours.size(); s++)
        printf(" %8.1f %6.2f%c", ours[s], theirs[s] / ours[s],
               ours[s] > theirs[s] + level_us ? '!' : ' ');
    putchar('\n');
    fflush(stdout);
}

void grid(void *out)
{
    grid_heading("Drop-in");
    for (int kind = 0; kind < KINDS; kind++) {
        const Generator ours(our_curand(), kind), theirs(nvidia_curand(), kind);
        for (int which = 0; which < DROP_IN_OUTPUTS; which++)
            grid_row(kind, which, at_each_size([&](size_t n) { ours.fill(which, out, n); }),
                     at_each_size([&](size_t n) { theirs.fill(which, out, n); }));
    }
}

} // namespace

void bench_drop_in()
{
    printf("\nOurs: %s\ncuRAND: %s\n", our_curand()->path, nvidia_curand()->path);
    const Memory out(large * sizeof(double));
    starts(out.bytes);
    headline(out.bytes);
    grid(out.bytes);
}
