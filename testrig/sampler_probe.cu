#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include "kernel/rand_traits.cuh"
#include "sampler_probe.h"

namespace {

template <class S>
__global__ void probe(cudpp_params params, const uint32_t *words, void *out)
{
    cudpp_mask unsettled = 0;
    static_cast<typename S::Value *>(out)[blockIdx.x] =
        S::sample(params, S::global_table(), words + blockIdx.x * S::words, &unsettled);
}

struct Term {
    __host__ __device__ uint64_t operator()(uint64_t word) const
    {
        const float z = cudpp_normal_quantile32(cudpp_normal_cubics(), uint32_t(word));
        return quantileChecksumTerm(uint32_t(word), cudpp_bits32(z));
    }
};

} // namespace

void probeOnGpu(const cudpp_recipe *recipe, const uint32_t *words, size_t n, void *out)
{
#define X(name, ...) probe<cudpp::name>,
    void (*const kernels[])(cudpp_params, const uint32_t *, void *) = {CUDPP_SAMPLERS(X)};
#undef X
    const thrust::device_vector<uint32_t> in(words, words + n * recipe->words);
    thrust::device_vector<char> made(n * recipe->bytes);
    kernels[recipe->sampler]<<<unsigned(n), 1>>>(recipe->params, in.data().get(),
                                                 made.data().get());
    thrust::copy(made.begin(), made.end(), static_cast<char *>(out));
}

uint64_t quantileChecksumOnGpu()
{
    const thrust::counting_iterator<uint64_t> first(0);
    return thrust::transform_reduce(first, first + (int64_t(1) << 32), Term(), uint64_t(0),
                                    cuda::std::plus<>());
}
