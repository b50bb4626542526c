// Streams and kinds of GPU memory.
#include "gpu_support.h"

namespace {

class Streams : public BackendTest {};
ON_GPU(Streams);

TEST_P(Streams, AWarmFillIsQueuedOnThePlansStreamAndWaitsForNothing)
{
    const size_t n = 1000;
    const auto expected = words(randPlan(CUDPP_RAND_PHILOX, 7), n);
    uint32_t *out = nullptr;
    ASSERT_OK(cudaMallocHost(reinterpret_cast<void **>(&out), 4 * n));
    std::fill_n(out, n, 0);
    const Stream stream;
    const CUDPPRandPlan plan = randPlan();
    ASSERT_OK(cudppSetStream(plan, stream));
    Gate gate(stream);
    EXPECT_OK(cudppRandSeed(plan, 7));
    EXPECT_OK(cudppRand(plan, out, n));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_EQ(out[0], 0u);
    gate.open();
    EXPECT_EQ(std::vector<uint32_t>(out, out + n), expected);
    EXPECT_OK(cudaFreeHost(out));
}

TEST_P(Streams, PlansOnDifferentStreamsRunSideBySide)
{
    const Stream held, open;
    const Buffer first(gpu, 400), second(gpu, 400);
    const CUDPPRandPlan waiting = randPlan(), running = randPlan();
    const auto expected = words(randPlan(), 100);
    ASSERT_OK(cudppSetStream(waiting, held));
    ASSERT_OK(cudppSetStream(running, open));
    Gate gate(held);
    EXPECT_OK(cudppRand(waiting, first.get(), 100));
    EXPECT_OK(cudppRand(running, second.get(), 100));
    EXPECT_OK(cudaStreamSynchronize(open));
    EXPECT_EQ(cudaStreamQuery(held), cudaErrorNotReady);
    gate.open();
    EXPECT_EQ(first.read<uint32_t>(), expected);
    EXPECT_EQ(second.read<uint32_t>(), expected);
}

// Launches overlap their predecessors' ends, but their writes must not.
TEST_P(Streams, ALaterFillWinsOverAnEarlierOne)
{
    const size_t n = 1 << 22, last = 5000;
    const auto expected = words(randPlan(), last);
    const Buffer out(gpu, 8 * n);
    const CUDPPRandPlan slow = randPlan(CUDPP_RAND_MD5), quick = randPlan();
    for (int round = 0; round < 50; round++) {
        ASSERT_OK(cudppRandSetOffset(quick, 0));
        ASSERT_OK(cudppRandFill(slow, out.get(), n, cudppLogNormal(CUDPP_DOUBLE, 0, 1)));
        ASSERT_OK(cudppRand(quick, out.get<uint32_t>() + 2 * n - last, last));
        ASSERT_TRUE(sameBits(out.read<uint32_t>(2 * n - last), expected));
    }
}

TEST_P(Streams, PlansHoldNoGpuMemoryForFills)
{
    const Buffer out(gpu, 8 << 20);
    const CUDPPDistribution dist = cudppNormal(CUDPP_DOUBLE, 0, 1);
    ASSERT_OK(cudppRandPrepare(randPlan(), 1 << 20, dist));
    const size_t before = freeGpuMemory();
    for (int i = 0; i < 100; i++)
        ASSERT_OK(cudppRandFill(randPlan(), out.get(), 1 << 20, dist));
    EXPECT_GE(freeGpuMemory(), before);
}

TEST_P(Streams, ManagedAndPoolMemoryWork)
{
    const size_t n = 1000;
    const auto expected = words(randPlan(), n);
    void *managed = nullptr, *pooled = nullptr;
    ASSERT_OK(cudaMallocManaged(&managed, 4 * n));
    ASSERT_OK(cudaMallocAsync(&pooled, 4 * n, nullptr));
    for (void *out : {managed, pooled}) {
        std::vector<uint32_t> got(n);
        EXPECT_OK(cudppRand(randPlan(), out, n));
        EXPECT_OK(cudaMemcpy(got.data(), out, 4 * n, cudaMemcpyDefault));
        EXPECT_EQ(got, expected);
        EXPECT_OK(cudaFree(out));
    }
}

TEST_P(Streams, MemoryOfAnotherGpuIsRefused)
{
    int count = 0;
    ASSERT_OK(cudaGetDeviceCount(&count));
    if (count < 2)
        GTEST_SKIP() << "needs two GPUs";
    ASSERT_OK(cudaSetDevice(1));
    const Buffer other(gpu, 16);
    EXPECT_REFUSED(cudppRand(randPlan(), other.get(), 4), INVALID_ARGUMENT, "another GPU");
    EXPECT_TRUE(other.untouched());
    ASSERT_OK(cudaSetDevice(0));
}

} // namespace
