/* cudpp-bench [SECTION]...: times the library beside its peers. A ratio above 1 is a win. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"

#if CUDPP_WITH_CUDA
#include <cuda_runtime_api.h>
#endif

/* Those that time a first call come first. "curand" does too: run it alone for those rows. */
static const struct {
    const char *name;
    void (*run)(void);
    bool needs_gpu;
} sections[] = {
    {"cpu", bench_cpu, false},
    {"cpu-primitives", bench_cpu_primitives, false},
#if CUDPP_WITH_CUDA
    {"curand-host", bench_drop_in_host, false},
    {"start", bench_start, true},
    {"fill", bench_fill, true},
    {"kernel", bench_in_kernel, true},
    {"scan", bench_scan, true},
    {"sort", bench_sort, true},
    {"composed", bench_composed, true},
    {"quasi", bench_quasi, true},
    {"curand", bench_drop_in, true},
#endif
    {"seek", bench_seek, false},
    {"sweep-cpu-primitives", sweep_cpu_primitives, false},
#if CUDPP_WITH_CUDA
    {"sweep-cpu-fills", sweep_host_fills, false},
    {"sweep-cpu-further", sweep_host_further, false},
    {"sweep-fills", sweep_fills, true},
    {"sweep-further", sweep_further, true},
    {"sweep-primitives", sweep_scans, true},
    {"sweep-composed", sweep_composed, true},
    {"sweep-kernel", sweep_in_kernel, true},
#endif
};
enum { SECTIONS = sizeof sections / sizeof *sections };

/* Asks CUDA and not the library, whose first call is timed. */
static bool announce_gpu(void)
{
#if CUDPP_WITH_CUDA
    struct cudaDeviceProp properties;
    if (cudaGetDeviceProperties(&properties, 0) == cudaSuccess)
        return printf("\nGPU: %s\n", properties.name) > 0;
#endif
    puts("\nNo GPU: its sections are skipped.");
    return false;
}

int main(int argc, char **argv)
{
    bool chosen[SECTIONS] = {false};
    for (int a = 1; a < argc; a++) {
        int s = 0;
        while (s < SECTIONS && strcmp(argv[a], sections[s].name) != 0)
            s++;
        if (s == SECTIONS) {
            fprintf(stderr, "cudpp-bench: '%s' is no section. These are:", argv[a]);
            for (s = 0; s < SECTIONS; s++)
                fprintf(stderr, " %s", sections[s].name);
            fputc('\n', stderr);
            return 2;
        }
        chosen[s] = true;
    }
    int has_gpu = -1;
    for (int s = 0; s < SECTIONS; s++) {
        if (argc > 1 && !chosen[s])
            continue;
        if (sections[s].needs_gpu && has_gpu < 0)
            has_gpu = announce_gpu();
        if (!sections[s].needs_gpu || has_gpu)
            sections[s].run();
    }
    return EXIT_SUCCESS;
}
