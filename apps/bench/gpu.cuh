// Timing on the GPU, and owners for the things that sections create.
#ifndef CUDPP_BENCH_GPU_CUH
#define CUDPP_BENCH_GPU_CUH

#include <algorithm>
#include <array>
#include <curand.h>
#include <unistd.h>

#include "bench.h"

struct Effort {
    unsigned rest_us = 20000; // so that no work inherits the power throttling of the work before it
    int batch_us = 2000;
    int batches = 7; // at most 7
};

// Median microseconds a call, over batches of calls queued back to back between two events.
template <class Work>
double gpu_us(const Work &work, Effort effort = {})
{
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    const auto time = [&](int batch) {
        float ms = 0;
        CHECK(cudaEventRecord(start));
        for (int i = 0; i < batch; i++)
            work();
        CHECK(cudaEventRecord(stop));
        CHECK(cudaEventSynchronize(stop));
        CHECK(cudaEventElapsedTime(&ms, start, stop));
        return 1e3 * ms / batch;
    };
    usleep(effort.rest_us);
    time(1);
    const double once = time(1);
    const int batch = std::clamp(int(effort.batch_us / once), 1, 200);
    const int count = once > 100 * effort.batch_us ? 1 : once > 4000 ? 3 : effort.batches;
    double samples[7];
    for (int s = 0; s < count; s++)
        samples[s] = time(batch);
    CHECK(cudaGetLastError());
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    return median(samples, count);
}

// The same in less time, for several works. Short calls are bound by the host, whose speed drifts,
// so they take turns, and each keeps its best.
template <class... Works>
std::array<double, sizeof...(Works)> sweep_us(const Works &...works)
{
    const Effort effort = {0, 300, 3};
    std::array<double, sizeof...(Works)> best = {gpu_us(works, effort)...};
    const double least = *std::min_element(best.begin(), best.end());
    for (int turn = least > 1000 ? 0 : least > 50 ? 1 : 5; turn > 0; turn--) {
        double *each = best.data();
        ((*each = std::min(*each, gpu_us(works, effort)), each++), ...);
    }
    return best;
}

struct Owner {
    Owner() = default;
    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;
};

struct Memory : Owner {
    char *bytes = nullptr;
    explicit Memory(size_t size) { CHECK(cudaMalloc(&bytes, size)); }
    ~Memory() { CHECK(cudaFree(bytes)); }
    template <class T>
    T *as() const
    {
        return reinterpret_cast<T *>(bytes);
    }
};

struct Plan : Owner {
    CUDPPHandle lib = 0, handle = 0;
    explicit Plan(CUDPPAlgorithm algorithm)
    {
        CHECK(cudppCreate(&lib));
        CHECK(cudppRandPlan(lib, &handle, algorithm, 1));
    }
    Plan(CUDPPConfiguration config, size_t n, size_t rows = 1)
    {
        CHECK(cudppCreate(&lib));
        CHECK(cudppPlan(lib, &handle, config, n, rows, n));
    }
    ~Plan()
    {
        CHECK(cudppDestroyPlan(handle));
        CHECK(cudppDestroy(lib));
    }
    operator CUDPPHandle() const { return handle; }
};

struct Curand : Owner {
    curandGenerator_t generator = nullptr;
    explicit Curand(curandRngType_t type,
                    curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT)
    {
        CHECK(curandCreateGenerator(&generator, type));
        if (ordering != CURAND_ORDERING_PSEUDO_DEFAULT)
            CHECK(curandSetGeneratorOrdering(generator, ordering));
    }
    ~Curand() { CHECK(curandDestroyGenerator(generator)); }
    operator curandGenerator_t() const { return generator; }
};

inline double fill_us(CUDPPRandPlan plan, void *out, size_t n, CUDPPDistribution dist)
{
    return gpu_us([&] { CHECK(cudppRandFill(plan, out, n, dist)); });
}

inline double memset_us(void *out, size_t bytes)
{
    return gpu_us([&] { CHECK(cudaMemsetAsync(out, 0x5A, bytes)); });
}

#endif
