/* What the benchmark's sections share: timing, and a row that sets us beside a peer. */
#ifndef CUDPP_BENCH_H
#define CUDPP_BENCH_H

#include "cudpp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Exits unless a call to us, CUDA, cuRAND or oneMKL returned 0. */
#define CHECK(call) bench_check((int)(call), #call)
void bench_check(int result, const char *call);

double now_us(void);
double median(double *samples, int count);

typedef struct cpu_work {
    void (*run)(void *context);
    void *context;
    double us; /* the result: the median time of a call */
} cpu_work;

/* Times up to four works in turns, so that a busy neighbour or a change of clock hits all alike. */
void time_on_cpu(cpu_work *works, int count);

void heading(const char *title);

/* Prints two times and how many times faster ours is. With n > 0, also values a second. */
__attribute__((format(printf, 5, 6))) void report(double n, double our_us, const char *peer,
                                                  double peer_us, const char *work, ...);

/* The sweep's sizes, which nothing was tuned for. */
enum { SWEEP_SIZES = 6 };
extern const size_t sweep_sizes[SWEEP_SIZES];

/* Names the interface of the rows that follow, which makes them lines of docs/sweep.csv. NULL ends
 * that. */
void sweep_through(const char *interface);

/* A row for work that is timed at several sizes. */
__attribute__((format(printf, 5, 6))) void report_size(size_t n, double our_us, const char *peer,
                                                       double peer_us, const char *work, ...);

/* Peers that do less than we do: they only write, or only copy, as many bytes. */
#define MEMORY_LIMIT "memory"

/* A case of each distribution in each width of type, but for those below. Ends with no name. */
typedef struct named_distribution {
    const char *name;
    CUDPPDistribution dist;
    size_t size;
} named_distribution;
const named_distribution *further_distributions(CUDPPHandle weights);
CUDPPHandle make_weights(CUDPPHandle lib);

/* The outputs that every peer has. */
typedef enum output {
    WORDS,
    UNIFORM_FLOAT,
    UNIFORM_DOUBLE,
    NORMAL_FLOAT,
    NORMAL_DOUBLE,
    LOG_NORMAL_FLOAT,
    LOG_NORMAL_DOUBLE,
    OUTPUTS
} output;

const char *output_name(int which);
size_t output_size(int which);
CUDPPDistribution output_distribution(int which);

struct curandGenerator_st;
void curand_fill(struct curandGenerator_st *generator, int which, void *out, size_t n);

/* The sections. */
void bench_cpu(void);
void bench_cpu_primitives(void);
void bench_scan(void);
void bench_sort(void);
void bench_composed(void);
void bench_quasi(void);
void bench_start(void);
void bench_fill(void);
void bench_in_kernel(void);
void bench_seek(void);
void sweep_fills(void);
void sweep_host_fills(void);
void sweep_further(void);
void sweep_host_further(void);
void sweep_scans(void);
void sweep_composed(void);
void sweep_in_kernel(void);
void sweep_cpu_primitives(void);
void bench_drop_in(void);
void bench_drop_in_host(void);

#ifdef __cplusplus
}
#endif

#endif
