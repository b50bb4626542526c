// Bad input gets an error that names the cause, and changes nothing.
#include <cfloat>
#include <cmath>
#include <thread>

#include "support.h"

namespace {

class Errors : public BackendTest {
protected:
    void expectBadDistribution(CUDPPDistribution dist, const char *cause)
    {
        const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, 1, 0, 3);
        const Buffer out(gpu, 64);
        uint32_t count = 0;
        EXPECT_REFUSED(cudppRandFill(plan, out.get(), 4, dist), ILLEGAL_CONFIGURATION, cause);
        EXPECT_REFUSED(cudppRandSkip(plan, 4, dist), ILLEGAL_CONFIGURATION, cause);
        EXPECT_REFUSED(cudppRandPrepare(plan, 4, dist), ILLEGAL_CONFIGURATION, cause);
        EXPECT_REFUSED(cudppRandWordsPerValue(dist, &count), ILLEGAL_CONFIGURATION, cause);
        EXPECT_TRUE(out.untouched());
        EXPECT_EQ(offsetOf(plan), 3u);
    }
};
ON_CPU_AND_GPU(Errors);

TEST_P(Errors, BadHandles)
{
    const Buffer out(gpu, 16);
    CUDPPRandPlan stale = 0, made = 0;
    ASSERT_OK(cudppRandPlan(lib, &stale, CUDPP_RAND_PHILOX, 0));
    ASSERT_OK(cudppDestroyPlan(stale));
    const CUDPPRandPlan heir = randPlan(); // takes the same slot
    EXPECT_REFUSED(cudppRand(0, out.get(), 4), INVALID_HANDLE,
                   "cudppRand: the plan handle is null");
    EXPECT_REFUSED(cudppRand(CUDPP_INVALID_HANDLE, out.get(), 4), INVALID_HANDLE,
                   "CUDPP_INVALID_HANDLE");
    EXPECT_REFUSED(cudppRand(stale, out.get(), 4), INVALID_HANDLE, "was destroyed");
    EXPECT_REFUSED(cudppDestroyPlan(stale), INVALID_HANDLE, "was destroyed");
    EXPECT_REFUSED(cudppRand(CUDPPHandle(&stale), out.get(), 4), INVALID_HANDLE, "not one that");
    EXPECT_REFUSED(cudppRand(lib, out.get(), 4), INVALID_HANDLE, "is a library's");
    EXPECT_REFUSED(cudppDestroyPlan(lib), INVALID_HANDLE, "is a library's");
    EXPECT_REFUSED(cudppDestroy(heir), INVALID_HANDLE, "is a plan's");
    EXPECT_REFUSED(cudppRandPlan(heir, &made, CUDPP_RAND_PHILOX, 0), INVALID_HANDLE, "is a plan's");
    EXPECT_EQ(made, CUDPP_INVALID_HANDLE);
    EXPECT_TRUE(out.untouched());
    EXPECT_EQ(offsetOf(heir), 0u);
}

TEST_P(Errors, NullResults)
{
    EXPECT_REFUSED(cudppCreate(nullptr), INVALID_ARGUMENT, "lib is null");
    EXPECT_REFUSED(cudppCreateHost(nullptr), INVALID_ARGUMENT, "lib is null");
    EXPECT_REFUSED(cudppRandPlan(lib, nullptr, CUDPP_RAND_MD5, 0), INVALID_ARGUMENT,
                   "plan is null");
    EXPECT_REFUSED(cudppPlan(lib, nullptr, {}, 1, 1, 0), INVALID_ARGUMENT, "plan is null");
    EXPECT_REFUSED(cudppGetDevice(lib, nullptr), INVALID_ARGUMENT, "device is null");
    EXPECT_REFUSED(cudppGetVersion(nullptr), INVALID_ARGUMENT, "version is null");
    EXPECT_REFUSED(cudppRandGetOffset(randPlan(), nullptr), INVALID_ARGUMENT, "null");
    EXPECT_REFUSED(cudppRandWordsPerValue(cudppBits(CUDPP_INT), nullptr), INVALID_ARGUMENT,
                   "words is null");
}

TEST_P(Errors, BadAlgorithms)
{
    CUDPPHandle plan = 0;
    CUDPPConfiguration config{};
    config.algorithm = CUDPP_BWT;
    EXPECT_REFUSED(cudppPlan(lib, &plan, config, 1, 1, 0), ILLEGAL_CONFIGURATION,
                   "CUDPP_BWT, which is not provided");
    EXPECT_EQ(plan, CUDPP_INVALID_HANDLE);
    config.algorithm = CUDPP_ALGORITHM_INVALID;
    EXPECT_REFUSED(cudppPlan(lib, &plan, config, 1, 1, 0), ILLEGAL_CONFIGURATION, "no algorithm");
    EXPECT_REFUSED(cudppRandPlan(lib, &plan, CUDPP_SCAN, 0), ILLEGAL_CONFIGURATION,
                   "no random number generator");
}

TEST_P(Errors, BadOutputs)
{
    const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, 1, 0, 3);
    const Buffer out(gpu, 64);
    const CUDPPDistribution dist = cudppNormal(CUDPP_DOUBLE, 0, 1);
    EXPECT_REFUSED(cudppRandFill(plan, nullptr, 1, dist), INVALID_ARGUMENT, "out is null");
    EXPECT_REFUSED(cudppRandFill(plan, out.get() + 4, 1, dist), INVALID_ARGUMENT, "not aligned");
    EXPECT_REFUSED(cudppRandFill(plan, out.get(), SIZE_MAX / 8 + 2, dist), INVALID_ARGUMENT,
                   "byte count");
    EXPECT_REFUSED(cudppRandFill(plan, out.get(), size_t(-1), cudppBits(CUDPP_CHAR)),
                   INVALID_ARGUMENT, "byte count");
    if (gpu) {
        double host[4];
        EXPECT_REFUSED(cudppRandFill(plan, host, 4, dist), INVALID_ARGUMENT,
                       "out is plain host memory");
        EXPECT_REFUSED(cudppRandFill(plan, out.get(), 9, dist), INVALID_ARGUMENT,
                       "out is too small");
    }
    EXPECT_OK(cudppRandFill(plan, nullptr, 0, dist));
    EXPECT_TRUE(out.untouched());
    EXPECT_EQ(offsetOf(plan), 3u);
}

TEST_P(Errors, OffsetsThatWouldOverflow)
{
    const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, 1, 0, UINT64_MAX - 2);
    const Buffer out(gpu, 64);
    const CUDPPDistribution wide = cudppBits(CUDPP_ULONGLONG);
    EXPECT_REFUSED(cudppRand(plan, out.get(), 3), INVALID_ARGUMENT, "offset would overflow");
    EXPECT_REFUSED(cudppRandFill(plan, out.get(), 1, wide), INVALID_ARGUMENT,
                   "offset would overflow");
    EXPECT_REFUSED(cudppRandSkip(randPlan(), 1ull << 63, wide), INVALID_ARGUMENT,
                   "offset would overflow");
    EXPECT_TRUE(out.untouched());
    EXPECT_OK(cudppRand(plan, out.get(), 2));
    EXPECT_REFUSED(cudppRandSkip(plan, 1, wide), INVALID_ARGUMENT, "offset would overflow");
    EXPECT_OK(cudppRandSkip(plan, 0, wide));
    EXPECT_EQ(offsetOf(plan), UINT64_MAX);
}

TEST_P(Errors, BadDistributions)
{
    expectBadDistribution({}, "unknown kind 0");
    expectBadDistribution(cudppBits(CUDPP_FLOAT), "CUDPP_FLOAT, but must be an integer type");
    expectBadDistribution(cudppNormal(CUDPP_INT, 0, 1), "cudppNormal's type is CUDPP_INT");
    expectBadDistribution(cudppBits(CUDPP_DATATYPE_INVALID), "no type");
    for (const CUDPPDatatype type : {CUDPP_FLOAT, CUDPP_DOUBLE}) {
        expectBadDistribution(cudppNormal(type, NAN, 1), "mean is nan");
        expectBadDistribution(cudppNormal(type, 0, INFINITY), "sd is inf");
        expectBadDistribution(cudppNormal(type, 0, -1e-300), "sd is -1e-300");
        expectBadDistribution(cudppLogNormal(type, 0, -1), "logSd is -1");
        expectBadDistribution(cudppUniform(type, -HUGE_VAL, 0), "lo is -inf");
        expectBadDistribution(cudppExponential(type, 0), "rate is 0");
        expectBadDistribution(cudppUniform(type, 1, 1), "strictly inside");
        expectBadDistribution(cudppUniform(type, 2, 1), "strictly inside");
        expectBadDistribution(cudppUniform(type, -0.0, DBL_TRUE_MIN), "strictly inside");
    }
    expectBadDistribution(cudppUniform(CUDPP_FLOAT, 1, 1 + FLT_EPSILON),
                          "no float strictly inside");
    expectBadDistribution(cudppNormal(CUDPP_FLOAT, 1e39, 1), "beyond the range of float");
}

TEST_P(Errors, EachThreadHasItsOwnMessage)
{
    EXPECT_REFUSED(cudppSetThreads(lib, -1), INVALID_ARGUMENT, "threads is -1");
    std::thread([] {
        EXPECT_STREQ(cudppGetLastErrorMessage(), "");
        EXPECT_REFUSED(cudppDestroy(0), INVALID_HANDLE, "null");
    }).join();
    EXPECT_THAT(cudppGetLastErrorMessage(), testing::HasSubstr("threads is -1"));
    EXPECT_STREQ(cudppGetErrorString(CUDPP_ERROR_INVALID_HANDLE), "invalid handle");
    EXPECT_STREQ(cudppGetErrorString(CUDPP_ERROR_UNKNOWN), "unknown error");
}

TEST(Create, NeedsAGpu)
{
    if (hasGpu())
        GTEST_SKIP() << "this machine has a GPU";
    CUDPPHandle lib = 0;
    EXPECT_REFUSED(cudppCreate(&lib), NO_DEVICE, "cudppCreateHost uses the CPU");
    EXPECT_EQ(lib, CUDPP_INVALID_HANDLE);
}

TEST(Create, RefusesAnUnknownInstructionSet)
{
    CUDPPHandle lib = 0;
    setenv("CUDPP_CPU", "avx3", 1);
    EXPECT_REFUSED(cudppCreateHost(&lib), ILLEGAL_CONFIGURATION, "CUDPP_CPU must be");
    unsetenv("CUDPP_CPU");
}

} // namespace
