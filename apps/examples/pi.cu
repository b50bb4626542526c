// Estimates pi inside a kernel. There is no generator state to allocate, seed or store.
#include <cstdio>

#include <cudpp_device.h>

constexpr int blocks = 4096, threads = 256, darts = 1024;

__global__ void throwDarts(uint64_t seed, unsigned long long *hits)
{
    CUDPPRng rng = cudppRngAt(seed, blockIdx.x * blockDim.x + threadIdx.x, 0);
    unsigned long long mine = 0;
    for (int i = 0; i < darts; i++) {
        const float x = cudppRngUniform(&rng);
        const float y = cudppRngUniform(&rng);
        mine += x * x + y * y < 1;
    }
    atomicAdd(hits, mine);
}

static void check(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "CUDA reports: %s\n", cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

int main()
{
    unsigned long long hits = 0, *counter = nullptr;
    check(cudaMalloc(&counter, sizeof hits));
    check(cudaMemset(counter, 0, sizeof hits));
    throwDarts<<<blocks, threads>>>(42, counter);
    check(cudaGetLastError());
    check(cudaMemcpy(&hits, counter, sizeof hits, cudaMemcpyDeviceToHost));
    check(cudaFree(counter));
    printf("%.6f\n", 4.0 * double(hits) / blocks / threads / darts);
}
