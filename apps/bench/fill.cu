// Fills on the GPU, beside cuRAND and the memory limit.
#include <cmath>
#include <iterator>

#include "gpu.cuh"

namespace {

constexpr size_t large = size_t(1) << 28, small = size_t(1) << 20;

__global__ void store_only(uint4 *out)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = make_uint4(i * 0x9E3779B9u, i * 0x85EBCA6Bu, i * 0xC2B2AE35u, i * 0x27D4EB2Fu);
}

struct Peer {
    const char *name;
    curandRngType_t type;
    curandOrdering_t ordering;
};

// The two Philox orderings come first.
const Peer peers[] = {
    {"cuRAND Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"cuRAND Philox, dynamic", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC},
    {"cuRAND XORWOW", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"cuRAND XORWOW, dynamic", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DYNAMIC},
    {"cuRAND MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"cuRAND MRG32k3a, dynamic", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_DYNAMIC},
    {"cuRAND MTGP32", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"cuRAND MTGP32, dynamic", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_DYNAMIC},
    {"cuRAND MT19937", CURAND_RNG_PSEUDO_MT19937, CURAND_ORDERING_PSEUDO_DEFAULT},
};

struct Best {
    const char *name = nullptr;
    double us = INFINITY;
};

void time_peers(int count, void *out, size_t n, Best best[OUTPUTS])
{
    for (const Peer *peer = peers; peer < peers + count; peer++) {
        const Curand generator(peer->type, peer->ordering);
        for (int which = 0; which < OUTPUTS; which++) {
            const double us = gpu_us([&] { curand_fill(generator, which, out, n); });
            if (us < best[which].us)
                best[which] = {peer->name, us};
        }
    }
}

void large_fills(const Plan &philox, char *out)
{
    heading("GPU fills of 2^28");
    Best best[OUTPUTS];
    time_peers(int(std::size(peers)), out, large, best);
    for (int which = 0; which < OUTPUTS; which++) {
        const double ours = fill_us(philox, out, large, output_distribution(which));
        report(large, ours, best[which].name, best[which].us, "%s", output_name(which));
        report(large, ours, "cudaMemsetAsync", memset_us(out, large * output_size(which)), "%s",
               output_name(which));
    }
    const CUDPPDistribution words = cudppBits(CUDPP_UINT);
    report(large, fill_us(Plan(CUDPP_RAND_PHILOX7), out, large, words), best[WORDS].name,
           best[WORDS].us, "Philox-7 words");
    report(large, fill_us(Plan(CUDPP_RAND_MD5), out, large, words), nullptr, 0, "MD5 words");
}

void misaligned_fill(const Plan &plan, const char *generator, char *out, int which)
{
    const CUDPPDistribution dist = output_distribution(which);
    const size_t size = output_size(which);
    CHECK(cudppRandSetOffset(plan, 0));
    const double aligned = fill_us(plan, out, large, dist);
    const double by_pointer = fill_us(plan, out + size, large, dist);
    CHECK(cudppRandSetOffset(plan, 1));
    const double by_offset = fill_us(plan, out, large, dist);
    report(large, std::max(by_pointer, by_offset), "aligned", aligned, "%s%s", generator,
           output_name(which));
}

void small_fills(const Plan &philox, char *out)
{
    heading("GPU fills of 2^20");
    Best best[OUTPUTS];
    time_peers(2, out, small, best);
    CHECK(cudppRandSetOffset(philox, 0));
    for (int which = 0; which < OUTPUTS; which++) {
        const unsigned blocks = unsigned(small * output_size(which) / sizeof(uint4) / 256);
        const double ours = fill_us(philox, out, small, output_distribution(which));
        report(small, ours, best[which].name, best[which].us, "%s", output_name(which));
        report(small, ours, "stores alone",
               gpu_us([&] { store_only<<<blocks, 256>>>(reinterpret_cast<uint4 *>(out)); }), "%s",
               output_name(which));
    }
    const Curand peer(CURAND_RNG_PSEUDO_PHILOX4_32_10);
    uint64_t seed = 1;
    const double ours = gpu_us([&] {
        CHECK(cudppRandSeed(philox, ++seed));
        CHECK(cudppRandFill(philox, out, 1024, cudppUniform(CUDPP_FLOAT, 0, 1)));
    });
    const double theirs = gpu_us([&] {
        CHECK(curandSetPseudoRandomGeneratorSeed(peer, ++seed));
        curand_fill(peer, UNIFORM_FLOAT, out, 1024);
    });
    report(0, ours, "cuRAND Philox", theirs, "reseed, then 1024 values");
}

// Ten small fills a graph. Replays of cuRAND's Philox draw fresh numbers too.
template <class Fill>
double replay_us(cudaStream_t stream, Fill fill)
{
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    fill();
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < 10; i++)
        fill();
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&replay, graph));
    const double us = gpu_us([&] { CHECK(cudaGraphLaunch(replay, nullptr)); }) / 10;
    CHECK(cudaGraphExecDestroy(replay));
    CHECK(cudaGraphDestroy(graph));
    return us;
}

void graph_fills(char *out)
{
    const Plan plan(CUDPP_RAND_PHILOX);
    const Curand peer(CURAND_RNG_PSEUDO_PHILOX4_32_10);
    const CUDPPDistribution dist = output_distribution(NORMAL_FLOAT);
    const double before = fill_us(plan, out, small, dist);
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudppSetStream(plan, stream));
    CHECK(curandSetStream(peer, stream));
    report(small, replay_us(stream, [&] { CHECK(cudppRandFill(plan, out, small, dist)); }),
           "cuRAND Philox", replay_us(stream, [&] { curand_fill(peer, NORMAL_FLOAT, out, small); }),
           "normal float, in a graph");
    CHECK(cudppSetStream(plan, nullptr));
    report(small, fill_us(plan, out, small, dist), "never captured", before,
           "normal float, plain call after a capture");
    CHECK(cudaStreamDestroy(stream));
}

} // namespace

void bench_start()
{
    heading("GPU start, with the CUDA context up");
    const Memory out(4096);
    const double start = now_us();
    const Plan plan(CUDPP_RAND_PHILOX);
    CHECK(cudppRandFill(plan, out.bytes, 100, cudppUniform(CUDPP_FLOAT, 0, 1)));
    CHECK(cudaDeviceSynchronize());
    const double between = now_us();
    const Curand peer(CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curand_fill(peer, UNIFORM_FLOAT, out.bytes, 100);
    CHECK(cudaDeviceSynchronize());
    report(0, between - start, "cuRAND Philox", now_us() - between,
           "first plan and first 100 values");
}

void bench_fill()
{
    const Memory out((large + 1) * sizeof(double));
    const Plan philox(CUDPP_RAND_PHILOX);
    large_fills(philox, out.bytes);
    heading("The slower of an odd offset and an odd pointer");
    for (int which = 0; which < OUTPUTS; which++)
        misaligned_fill(philox, "", out.bytes, which);
    misaligned_fill(Plan(CUDPP_RAND_MD5), "MD5 ", out.bytes, WORDS);
    small_fills(philox, out.bytes);
    graph_fills(out.bytes);
}
