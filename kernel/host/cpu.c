#include "kernel/host/cpu.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cta/float_mode.h"
#include "kernel/host/loops.h"

/* The instruction sets, in CUDPP_EACH_ISA's order. */
#ifdef __x86_64__
#define ISA_CHOICES "portable, avx2 or avx512"
static const char *const isa_names[] = {"portable", "avx2", "avx512"};

static int widest_isa(void)
{
    __builtin_cpu_init(); /* we may be called from a constructor */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return 0;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    return avx512 ? 2 : 1;
}
#else
#define ISA_CHOICES "portable or neon"
static const char *const isa_names[] = {"portable", "neon"};

static int widest_isa(void) { return 1; }
#endif

extern char **environ;

/* As getenv, whose page faults in a forked child are a quarter of the time to its first values. */
static const char *isa_limit(void)
{
    static const char name[] = "CUDPP_CPU=";
    for (char **entry = environ; entry && *entry; entry++) {
        size_t same = 0;
        while (name[same] && name[same] == (*entry)[same])
            same++;
        if (!name[same])
            return *entry + same;
    }
    return NULL;
}

cudpp_status cudpp_cpu_open(cudpp_device *device)
{
    static const cudpp_loops *const loops[] = {CUDPP_EACH_ISA(&cudpp_loops)};
    const char *limit = isa_limit();
    int allowed = CUDPP_LENGTH(isa_names) - 1;
    while (limit && *limit && strcasecmp(limit, isa_names[allowed]) != 0)
        if (--allowed < 0)
            return cudpp_failure(CUDPP_ERROR_ILLEGAL_CONFIGURATION,
                                 "the environment variable CUDPP_CPU must be " ISA_CHOICES);
    const int widest = widest_isa();
    device->ordinal = CUDPP_THE_CPU;
    device->isa = widest < allowed ? widest : allowed;
    device->loops = loops[device->isa];
    return cudpp_ok();
}

/* A child inherits OpenMP's thread pool but not its threads, and would wait for them for ever. */
static bool forked;
static void note_fork(void) { forked = true; }

/* The library may be loaded after the fork. Linux flags a process that has forked and not exec'd.
 */
static bool born_by_fork(void)
{
    enum { PF_FORKNOEXEC = 0x40 };
    char line[256] = "";
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file)
        return false;
    const char *field = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    (void)fclose(file);
    for (int i = 0; field && i < 7; i++)
        field = strchr(field + 1, ' ');
    return field && strtoul(field, NULL, 10) & PF_FORKNOEXEC;
}

__attribute__((constructor)) static void watch_forks(void)
{
    forked = born_by_fork();
    pthread_atfork(NULL, NULL, note_fork);
}

int cudpp_cpu_parts(const cudpp_target *target, size_t n, size_t grain)
{
    const size_t useful = n / grain;
    if (useful < 2 || forked)
        return 1;
    const int usual =
        omp_get_max_threads() < CUDPP_MOST_PARTS ? omp_get_max_threads() : CUDPP_MOST_PARTS;
    const int allowed = target->threads > 0 ? target->threads : usual;
    return useful < (size_t)allowed ? (int)useful : allowed;
}

static size_t share_start(int part, int parts, size_t n)
{
    const size_t extra = n % parts;
    return n / parts * part + ((size_t)part < extra ? (size_t)part : extra);
}

static void run_part(int part, int parts, size_t n, cudpp_task *task, const void *job)
{
    __asm__("" : "+r"(task)); /* so that no arithmetic is inlined and moved out */
    const cudpp_float_mode mode = cudpp_mode_enter();
    task(job, part, share_start(part, parts, n), share_start(part + 1, parts, n));
    cudpp_mode_leave(mode);
}

void cudpp_cpu_run(int parts, size_t n, cudpp_task *task, const void *job)
{
    if (parts == 1) {
        run_part(0, 1, n, task, job);
        return;
    }
#pragma omp parallel for num_threads(parts) schedule(static)
    for (int part = 0; part < parts; part++)
        run_part(part, parts, n, task, job);
}
