// Working beside cuRAND, Thrust and other CUDA contexts.
#include <cuda.h>
#include <curand.h>
#include <numeric>

#include "gpu_support.h"
#include "kernels.h"
#include "reference.h"

namespace {

class Interop : public BackendTest {};
ON_GPU(Interop);

TEST_P(Interop, PhiloxEqualsCurandsDeviceGenerator)
{
    const uint64_t seed = 0xFEDCBA9876543210, subsequence = 0x100000003,
                   offset = (1ull << 34) - 101;
    const Buffer out(gpu, 4000);
    drawWithCurand(seed, subsequence, offset, out.get<uint32_t>(), 1000);
    EXPECT_EQ(out.read<uint32_t>(),
              words(randPlan(CUDPP_RAND_PHILOX, seed, subsequence, offset), 1000));
}

TEST_P(Interop, SobolPointsEqualCurands)
{
    const size_t dimensions = 20000, n = dimensions * 100, offset = 123456789;
    for (const bool wide : {false, true}) {
        const Buffer theirs(gpu, 8 * n), ours(gpu, 8 * n);
        curandGenerator_t generator = nullptr;
        ASSERT_OK(curandCreateGenerator(&generator, wide ? CURAND_RNG_QUASI_SOBOL64
                                                         : CURAND_RNG_QUASI_SOBOL32));
        ASSERT_OK(curandSetQuasiRandomGeneratorDimensions(generator, dimensions));
        ASSERT_OK(curandSetGeneratorOffset(generator, offset));
        ASSERT_OK(wide ? curandGenerateLongLong(generator, theirs.get<unsigned long long>(), n)
                       : curandGenerate(generator, theirs.get<unsigned>(), n));
        const CUDPPRandPlan plan = randPlan(wide ? CUDPP_RAND_SOBOL64 : CUDPP_RAND_SOBOL32);
        ASSERT_OK(cudppRandSetDimensions(plan, dimensions));
        ASSERT_OK(cudppRandSetLayout(plan, CUDPP_LAYOUT_BY_DIMENSION));
        ASSERT_OK(cudppRandSetOffset(plan, offset));
        ASSERT_OK(
            cudppRandFill(plan, ours.get(), n, cudppBits(wide ? CUDPP_ULONGLONG : CUDPP_UINT)));
        EXPECT_TRUE(sameBits(ours.read(), theirs.read())) << wide;
        ASSERT_OK(curandDestroyGenerator(generator));
    }
}

TEST_P(Interop, TheEngineDrivesThrust)
{
    const unsigned n = 120000;
    const Buffer uniforms(gpu, 4 * n), normals(gpu, 4 * n), dice(gpu, 4 * n);
    drawWithThrust(uniforms.get<float>(), normals.get<float>(), dice.get<int>(), n);
    EXPECT_LT(fitScore(uniforms.read<float>(), [](double x) { return x; }), mostScore);
    EXPECT_LT(fitScore(normals.read<float>(), normalCdf<double>), mostScore);
    std::vector<double> faces(6);
    for (const int face : dice.read<int>())
        faces.at(face)++;
    EXPECT_LT(chiSquareScore(faces, std::vector<double>(6, n / 6.0)), mostScore);

    std::vector<uint32_t> ordered(1000);
    std::iota(ordered.begin(), ordered.end(), 0);
    const Buffer first(gpu, ordered), second(gpu, ordered);
    shuffleWithThrust(1, first.get<uint32_t>(), 1000);
    shuffleWithThrust(2, second.get<uint32_t>(), 1000);
    const auto shuffled = first.read<uint32_t>();
    EXPECT_NE(shuffled, second.read<uint32_t>());
    EXPECT_TRUE(std::is_permutation(shuffled.begin(), shuffled.end(), ordered.begin()));
}

template <class Function>
Function *driverFunction(const char *name)
{
    void *function = nullptr;
    EXPECT_OK(cudaGetDriverEntryPointByVersion(name, &function, CUDA_VERSION, cudaEnableDefault,
                                               nullptr));
    return reinterpret_cast<Function *>(function);
}
#define DRIVER(function) driverFunction<decltype(function)>(#function)

CUcontext currentContext()
{
    static const auto get = DRIVER(cuCtxGetCurrent);
    CUcontext context = nullptr;
    EXPECT_OK(get(&context));
    return context;
}

// A stream belongs to one context, so a launch from any other would fail.
TEST_P(Interop, APlanKeepsItsContextAndLeavesTheCurrentOneAlone)
{
    const size_t n = 1000;
    const auto expected = words(randPlan(), 3 * n);
    CUcontext primary = currentContext(), own = nullptr;
    const auto setCurrent = DRIVER(cuCtxSetCurrent);
    ASSERT_OK(DRIVER(cuCtxCreate)(&own, nullptr, 0, 0));
    for (CUcontext home : {own, primary}) {
        ASSERT_OK(setCurrent(home));
        Library library;
        library.open("gpu");
        const Stream stream;
        const Buffer out(gpu, 12 * n);
        const CUDPPRandPlan plan = library.randPlan();
        ASSERT_OK(cudppSetStream(plan, stream));
        const Graph graph(stream, [&] { EXPECT_OK(cudppRand(plan, out.get(), n)); });
        graph.launch();

        CUcontext away = home == own ? primary : own;
        ASSERT_OK(setCurrent(away));
        EXPECT_OK(cudppRand(plan, out.get<uint32_t>() + n, n));
        EXPECT_EQ(currentContext(), away);
        std::thread([&] {
            EXPECT_OK(cudppRand(plan, out.get<uint32_t>() + 2 * n, n));
            EXPECT_EQ(currentContext(), nullptr);
        }).join();
        library.close();
        EXPECT_EQ(currentContext(), away);
        ASSERT_OK(setCurrent(home));
        EXPECT_EQ(out.read<uint32_t>(), expected);
    }
    EXPECT_OK(DRIVER(cuCtxDestroy)(own));
}

} // namespace
