// A replay gives exactly what plain calls would have.
#include "gpu_support.h"
#include "kernels.h"

namespace {

constexpr size_t n = 1001;

// `plan` is captured, and `twin` makes the same calls plainly.
class Graphs : public BackendTest {
protected:
    void SetUp() override
    {
        BackendTest::SetUp();
        if (lib == 0)
            return;
        stream = std::make_unique<Stream>();
        out = std::make_unique<Buffer>(gpu, 16 * n);
        plan = randPlan();
        twin = randPlan();
        ASSERT_OK(cudppSetStream(plan, *stream));
    }

    void queueWords(size_t part = 0)
    {
        EXPECT_OK(cudppRand(plan, out->get<uint32_t>() + part * n, n));
    }
    void expectNextWords(size_t parts = 1)
    {
        EXPECT_TRUE(sameBits(out->read<uint32_t>(0, parts * n), words(twin, parts * n)));
    }

    std::unique_ptr<Stream> stream;
    std::unique_ptr<Buffer> out;
    CUDPPRandPlan plan = 0, twin = 0;
};
ON_GPU(Graphs);

TEST_P(Graphs, ThreeReplaysOfAColdPlanEqualThreeCalls)
{
    for (const Algorithm &algorithm : counterAlgorithms()) {
        for (const Sample &sample : samples()) {
            plan = randPlan(algorithm.id, 1, 2, 3);
            twin = randPlan(algorithm.id, 1, 2, 3);
            ASSERT_OK(cudppSetStream(plan, *stream));
            const Graph graph(*stream,
                              [&] { EXPECT_OK(cudppRandFill(plan, out->get(), n, sample.dist)); });
            EXPECT_EQ(offsetOf(plan), 3u);
            for (int replay = 0; replay < 3; replay++) {
                graph.launch();
                EXPECT_TRUE(sameBits(out->read(0, n * sample.size), fillBytes(twin, n, sample)))
                    << sample.name;
            }
            EXPECT_EQ(offsetOf(plan), offsetOf(twin));
        }
    }
}

TEST_P(Graphs, AReplayKeepsItsTableOfCounts)
{
    const size_t many = 5001;
    const Buffer counts(gpu, 4 * many);
    const CUDPPDistribution first = cudppPoisson(CUDPP_INT, 100),
                            other = cudppPoisson(CUDPP_INT, 3);
    const Graph graph(*stream, [&] { EXPECT_OK(cudppRandFill(plan, counts.get(), many, first)); });
    for (int replay = 0; replay < 2; replay++) {
        EXPECT_EQ(fill<int>(plan, many, other), fill<int>(twin, many, other));
        graph.launch();
        EXPECT_EQ(counts.read<int>(), fill<int>(twin, many, first));
    }
}

TEST_P(Graphs, StatefulReplaysFollowCallsAndSeeks)
{
    const Sample normals = {"", cudppNormal(CUDPP_DOUBLE, 0, 1), 8, 2};
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        plan = randPlan(algorithm.id, 1, 0, 5111808 - 2 * n); // near the end of a generation
        twin = randPlan(algorithm.id, 1, 0, 5111808 - 2 * n);
        ASSERT_OK(cudppSetStream(plan, *stream));
        const Graph graph(*stream, [&] {
            queueWords();
            EXPECT_OK(cudppRandFill(plan, out->get<double>() + n, n, normals.dist));
        });
        for (int replay = 0; replay < 5; replay++) {
            graph.launch();
            expectNextWords();
            EXPECT_TRUE(sameBits(out->read(8 * n, 8 * n), fillBytes(twin, n, normals)))
                << algorithm.name;
            for (const CUDPPRandPlan each : {plan, twin}) {
                if (replay >= 2) {
                    ASSERT_OK(replay == 2 ? cudppRandSeed(each, 2)
                                          : cudppRandSetOffset(each, 1 << 30));
                }
            }
            queueWords();
            expectNextWords();
        }
    }
}

TEST_P(Graphs, PlainCallsSeeksAndReplaysMixWithoutWaiting)
{
    const Graph graph(*stream, [&] { queueWords(1); });
    for (uint64_t round = 0; round < 4; round++) {
        {
            const Gate gate(*stream);
            for (const CUDPPRandPlan each : {plan, twin}) {
                EXPECT_OK(round == 1   ? cudppRandSeed(each, 9)
                          : round == 2 ? cudppRandSetSubsequence(each, 5)
                                       : cudppRandSetOffset(each, 77));
                EXPECT_OK(cudppRandSkip(each, 3, cudppBits(CUDPP_LONGLONG)));
            }
            queueWords(0);
            graph.launch();
            queueWords(2);
        }
        expectNextWords(3);
    }
    uint64_t seed = 0;
    EXPECT_OK(cudppRandGetSeed(plan, &seed));
    EXPECT_EQ(seed, 9u);
}

TEST_P(Graphs, ACapturedSeedIsReplayed)
{
    const Graph graph(*stream, [&] {
        EXPECT_OK(cudppRandSeed(plan, 9));
        queueWords();
    });
    queueWords();
    expectNextWords();
    for (int replay = 0; replay < 2; replay++) {
        graph.launch();
        EXPECT_OK(cudppRandSeed(twin, 9));
        expectNextWords();
    }
}

TEST_P(Graphs, TicketsAreFreshAtEachReplay)
{
    const auto reserveAndDraw = [&] {
        CUDPPRandTicket first, second;
        EXPECT_OK(cudppRandReserve(plan, &first, n, cudppBits(CUDPP_UINT)));
        queueWords(1);
        EXPECT_OK(cudppRandReserve(plan, &second, n, cudppBits(CUDPP_UINT)));
        drawFromTicket(second, out->get<uint32_t>() + 2 * n, n, *stream);
        drawFromTicket(first, out->get<uint32_t>(), n, *stream);
    };
    reserveAndDraw();
    expectNextWords(3);
    const Graph graph(*stream, reserveAndDraw);
    for (int replay = 0; replay < 3; replay++) {
        graph.launch();
        expectNextWords(3);
        reserveAndDraw();
        expectNextWords(3);
    }
}

TEST_P(Graphs, ComposedCallsReplayOnAColdPlan)
{
    const size_t many = 13000000;
    const Buffer in(gpu, words(randPlan(), many)), count(gpu, 8), got(gpu, 4 * many),
        expected(gpu, 4 * many);
    const CUDPPHandle sum = makePlan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, 1);
    const auto calls = [&](CUDPPRandPlan on, uint32_t *to) {
        const size_t each = 100000;
        EXPECT_OK(cudppRandShuffle(on, to, in.get(), many, 4));
        EXPECT_OK(cudppRandScan(on, sum, to, each, 1, cudppNormal(CUDPP_FLOAT, 0, 1)));
        EXPECT_OK(cudppRandScan(on, sum, to + each, each, 1, cudppExponential(CUDPP_FLOAT, 1)));
        EXPECT_OK(cudppRandPermutationSlice(on, to + 2 * each, CUDPP_UINT, many, 5, each));
        EXPECT_OK(cudppRandSorted(on, to + 3 * each, each, cudppUniform(CUDPP_FLOAT, 0, 1)));
        EXPECT_OK(
            cudppRandSelect(on, to + 4 * each, CUDPP_UINT, each, count.get<size_t>(), many, 0.001));
    };
    const Graph graph(*stream, [&] { calls(plan, got.get<uint32_t>()); });
    for (int replay = 0; replay < 3; replay++) {
        graph.launch();
        calls(twin, expected.get<uint32_t>());
        EXPECT_TRUE(sameBits(got.read<uint32_t>(), expected.read<uint32_t>()));
    }
}

TEST_P(Graphs, SobolReplaysGoOnAndFollowAReseed)
{
    plan = randPlan(CUDPP_RAND_SCRAMBLED_SOBOL32);
    twin = randPlan(CUDPP_RAND_SCRAMBLED_SOBOL32);
    ASSERT_OK(cudppSetStream(plan, *stream));
    for (const CUDPPRandPlan each : {plan, twin})
        ASSERT_OK(cudppRandSetDimensions(each, 7));
    const Graph graph(*stream, [&] { queueWords(); });
    for (int replay = 0; replay < 4; replay++) {
        graph.launch();
        expectNextWords();
        if (replay == 1) {
            for (const CUDPPRandPlan each : {plan, twin})
                ASSERT_OK(cudppRandSeed(each, 5));
        }
    }
}

TEST_P(Graphs, ALongCaptureOutgrowsItsFirstPage)
{
    const Graph graph(*stream, [&] {
        for (size_t i = 0; i < 3 * n; i++)
            EXPECT_OK(cudppRand(plan, out->get<uint32_t>() + i, 1));
    });
    graph.launch();
    expectNextWords(3);
}

TEST_P(Graphs, ReadsAreRefusedDuringACaptureAndDoNotSpoilIt)
{
    CUDPPRandPlan doomed = 0;
    ASSERT_OK(cudppRandPlan(lib, &doomed, CUDPP_RAND_PHILOX, 0));
    ASSERT_OK(cudppSetStream(doomed, *stream));
    const Graph unused(*stream, [&] { EXPECT_OK(cudppRandSeed(doomed, 1)); });
    const Graph graph(*stream, [&] {
        uint64_t offset = 0;
        char record[128];
        EXPECT_REFUSED(cudppRandGetOffset(plan, &offset), CAPTURING, "being captured");
        EXPECT_REFUSED(cudppRandSave(plan, record, sizeof record, nullptr), CAPTURING,
                       "being captured");
        EXPECT_REFUSED(cudppRand(plan, record, 4), INVALID_ARGUMENT, "plain host memory");
        EXPECT_OK(cudppDestroyPlan(doomed));
        Library another;
        another.open("gpu");
        another.close();
        queueWords();
    });
    graph.launch();
    expectNextWords();
}

TEST_P(Graphs, APlanLeftOnTheDefaultStreamSaysSo)
{
    cudaStream_t blocking = nullptr;
    ASSERT_OK(cudaStreamCreate(&blocking));
    const Graph graph(blocking, [&] {
        EXPECT_REFUSED(cudppRand(twin, out->get(), n), CAPTURING, "cudppSetStream");
    });
    EXPECT_OK(cudaStreamDestroy(blocking));
}

TEST_P(Graphs, MemoryThatTheGraphAllocatesWorks)
{
    const Graph graph(*stream, [&] {
        void *own = nullptr;
        EXPECT_OK(cudaMallocAsync(&own, 4 * n, *stream));
        EXPECT_OK(cudppRand(plan, own, n));
        EXPECT_OK(cudaMemcpyAsync(out->get(), own, 4 * n, cudaMemcpyDefault, *stream));
        EXPECT_OK(cudaFreeAsync(own, *stream));
    });
    graph.launch();
    expectNextWords();
}

TEST_P(Graphs, ACapturedPlanKeepsItsOrderAcrossStreams)
{
    const Graph graph(*stream, [&] { queueWords(); });
    graph.launch();
    expectNextWords();
    const Stream other;
    {
        const Gate gate(*stream);
        queueWords(0);
        EXPECT_OK(cudppSetStream(plan, other));
        queueWords(1);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    expectNextWords(2);
}

TEST_P(Graphs, AReplayPastTheEndWritesNothingAndIsReported)
{
    ASSERT_OK(cudppRandSetOffset(plan, UINT64_MAX - n + 1));
    const Graph graph(*stream, [&] { queueWords(); });
    graph.launch();
    uint64_t offset = 0;
    EXPECT_REFUSED(cudppRandGetOffset(plan, &offset), INVALID_ARGUMENT, "overflow");
    EXPECT_TRUE(out->untouched());
    ASSERT_OK(cudppRandSetOffset(plan, 0));
    graph.launch();
    expectNextWords();
    EXPECT_EQ(offsetOf(plan), n);
}

TEST_P(Graphs, SaveSeesReplaysAndRestoreReachesThem)
{
    const Graph graph(*stream, [&] { queueWords(); });
    char record[128];
    graph.launch();
    ASSERT_OK(cudppRandSave(plan, record, sizeof record, nullptr));
    expectNextWords();
    graph.launch();
    ASSERT_OK(cudppRandRestore(plan, record, sizeof record));
    graph.launch();
    expectNextWords();
}

} // namespace
