// What only a GPU has: graphs, streams, its memory's limits, and CUB to compare with.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "gpu_support.h"
#include "kernels.h"

namespace {

class GpuPrimitives : public BackendTest {};
ON_GPU(GpuPrimitives);

TEST_P(GpuPrimitives, FreshPlansWaitForNothingAndReplay)
{
    const size_t n = 300001;
    const Stream stream;
    const Buffer keys(gpu, 4 * n), sums(gpu, 4 * n), kept(gpu, 4 * n), total(gpu, 4), count(gpu, 8);
    const auto make = [&](CUDPPAlgorithm algorithm) {
        return makePlan({algorithm, CUDPP_ADD, CUDPP_UINT, CUDPP_OPTION_KEYS_ONLY, {}}, n);
    };
    const CUDPPHandle random = randPlan(), sort = make(CUDPP_SORT_RADIX), scan = make(CUDPP_SCAN),
                      reduce = make(CUDPP_REDUCE), compact = make(CUDPP_COMPACT);
    for (const CUDPPHandle each : plans)
        ASSERT_OK(cudppSetStream(each, stream));
    ASSERT_OK(cudppRandPrepare(random, n, cudppBits(CUDPP_UINT)));
    const auto pipeline = [&] {
        EXPECT_OK(cudppRand(random, keys.get(), n));
        EXPECT_OK(cudppRadixSort(sort, keys.get(), nullptr, n));
        EXPECT_OK(cudppScan(scan, sums.get(), keys.get(), n));
        EXPECT_OK(cudppCompact(compact, kept.get(), count.get<size_t>(), sums.get(),
                               keys.get<unsigned>(), n));
        EXPECT_OK(cudppReduce(reduce, total.get(), keys.get(), n));
    };
    const CUDPPRandPlan twin = randPlan();
    const auto expectNext = [&] {
        auto expected = words(twin, n);
        std::sort(expected.begin(), expected.end());
        std::partial_sum(expected.begin(), expected.end(), expected.begin());
        EXPECT_TRUE(sameBits(kept.read<uint32_t>(), expected));
        EXPECT_EQ(total.read<uint32_t>()[0], expected.back());
    };
    {
        const Gate gate(stream);
        pipeline();
    }
    expectNext();
    const Graph graph(stream, pipeline);
    const Buffer larger(gpu, 40 * n);
    for (int replay = 0; replay < 3; replay++) {
        graph.launch();
        expectNext();
        // Growing must not take the graph's scratch away.
        EXPECT_OK(cudppRadixSort(sort, larger.get(), nullptr, 10 * n));
        EXPECT_OK(cudppScan(scan, larger.get(), larger.get(), 10 * n));
    }
}

TEST_P(GpuPrimitives, APlanThatChangesStreamDoesNotShareItsScratch)
{
    const size_t n = 1 << 22;
    const Stream streams[2];
    const auto in = words(randPlan(), n);
    const Buffer first(gpu, in), second(gpu, in);
    const CUDPPHandle sort =
        makePlan({CUDPP_SORT_RADIX, CUDPP_ADD, CUDPP_UINT, CUDPP_OPTION_KEYS_ONLY, {}}, n);
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(cudppSetStream(sort, streams[i]));
        ASSERT_OK(cudppRadixSort(sort, (i ? second : first).get(), nullptr, n));
    }
    auto expected = in;
    std::sort(expected.begin(), expected.end());
    EXPECT_TRUE(sameBits(first.read<uint32_t>(), expected));
    EXPECT_TRUE(sameBits(second.read<uint32_t>(), expected));
}

TEST_P(GpuPrimitives, ScratchIsSmallAndAFailureToGrowLeavesThePlanUsable)
{
    const size_t n = size_t(1) << 28;
    for (const CUDPPAlgorithm algorithm :
         {CUDPP_SCAN, CUDPP_SEGMENTED_SCAN, CUDPP_COMPACT, CUDPP_REDUCE, CUDPP_SORT_RADIX}) {
        makePlan({algorithm, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, 1); // loads the kernels
        const size_t before = freeGpuMemory();
        makePlan({algorithm, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n);
        EXPECT_LE(before - freeGpuMemory(), (algorithm == CUDPP_SORT_RADIX ? 2.1 : 0.02) * 4 * n)
            << algorithm;
    }
    const CUDPPHandle sort =
        makePlan({CUDPP_SORT_RADIX, CUDPP_ADD, CUDPP_ULONGLONG, CUDPP_OPTION_KEYS_ONLY, {}}, 3);
    const size_t most = freeGpuMemory() / 8 * 3 / 5;
    Buffer keys(gpu, 8 * most);
    const uint64_t start[] = {3, 1, 2};
    keys.write(start, sizeof start);
    EXPECT_REFUSED(cudppRadixSort(sort, keys.get(), nullptr, most), INSUFFICIENT_RESOURCES,
                   "out of memory");
    EXPECT_THAT(keys.read<uint64_t>(0, 3), testing::ElementsAre(3, 1, 2));
    EXPECT_OK(cudppRadixSort(sort, keys.get(), nullptr, 3));
    EXPECT_THAT(keys.read<uint64_t>(0, 3), testing::ElementsAre(1, 2, 3));
}

TEST_P(GpuPrimitives, MoreThanFourBillionElements)
{
    const size_t n = (size_t(1) << 32) + 1003, head = n - 500;
    const auto make = [&](CUDPPAlgorithm algorithm, unsigned options = 0) {
        return makePlan({algorithm, CUDPP_ADD, CUDPP_UCHAR, options, {}}, n);
    };
    const Buffer in(gpu, n), out(gpu, n), count(gpu, 8);
    Buffer flags(gpu, 4 * n);
    const auto expectSums = [&](size_t first, size_t since) {
        const Bytes got = out.read(first, 400);
        for (size_t i = 0; i < got.size(); i++)
            ASSERT_EQ(got[i], uint8_t((first + i + 1 - since) * Buffer::guard)) << first + i;
    };
    ASSERT_OK(cudppCompact(make(CUDPP_COMPACT), out.get(), count.get<size_t>(), in.get(),
                           flags.get<unsigned>(), n));
    EXPECT_EQ(count.read<size_t>()[0], n);
    ASSERT_OK(cudppReduce(make(CUDPP_REDUCE), out.get(), in.get(), n));
    EXPECT_EQ(out.read(0, 1)[0], uint8_t(n * Buffer::guard));
    ASSERT_OK(cudppScan(make(CUDPP_SCAN), out.get(), in.get(), n));
    expectSums(n - 400, 0);
    ASSERT_OK(cudaMemset(flags.get(), 0, 4 * n));
    flags.write(&Buffer::guard, 1, 4 * head);
    ASSERT_OK(cudppSegmentedScan(make(CUDPP_SEGMENTED_SCAN), out.get(), in.get(),
                                 flags.get<unsigned>(), n));
    expectSums(head - 400, 0);
    expectSums(head, head);
    ASSERT_OK(cudppRandFill(randPlan(), out.get(), n, cudppBits(CUDPP_UCHAR)));
    ASSERT_OK(
        cudppRadixSort(make(CUDPP_SORT_RADIX, CUDPP_OPTION_KEYS_ONLY), out.get(), nullptr, n));
    for (size_t bucket = 0; bucket < 256; bucket += 15)
        EXPECT_THAT(out.read((bucket << 24) + (1 << 23), 100), testing::Each(bucket));
    EXPECT_THAT(out.read(n - 2000), testing::Each(255));
}

TEST_P(GpuPrimitives, ComposedCallsOfMoreThanFourBillion)
{
    const size_t n = (size_t(1) << 32) + 1003, window = 2000;
    HostLibrary host;
    const Buffer in(gpu, n), out(gpu, 4 * n), count(gpu, 8);
    ASSERT_OK(cudppRandFill(randPlan(), in.get(), n, cudppBits(CUDPP_UCHAR)));
    ASSERT_OK(cudppRandShuffle(randPlan(), out.get(), in.get(), n, 1));
    std::vector<uint64_t> entries(window);
    ASSERT_OK(cudppRandPermutationSlice(host.randPlan(), entries.data(), CUDPP_ULONGLONG, n,
                                        n - window, window));
    const Bytes shuffled = out.read(n - window, window);
    for (size_t i = 0; i < window; i++)
        ASSERT_EQ(shuffled[i],
                  host.words(host.randPlan(CUDPP_RAND_PHILOX, 42, 0, entries[i]), 1)[0] >> 24);

    ASSERT_OK(cudppRandSorted(randPlan(), out.get(), n, cudppUniform(CUDPP_FLOAT, 0, 1)));
    for (const size_t first : {size_t(0), n / 2, n - window}) {
        const auto values = out.read<float>(first, window);
        EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
        EXPECT_NEAR(values[0], double(first) / n, 1e-4);
        EXPECT_THAT(values, testing::Each(testing::AllOf(testing::Gt(0), testing::Lt(1))));
    }
    const CUDPPHandle sum = makePlan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n);
    ASSERT_OK(cudppRandScan(randPlan(), sum, out.get(), n, 1, cudppUniform(CUDPP_FLOAT, 0, 2)));
    EXPECT_NEAR(out.read<float>(n - 1)[0], double(n), 5 * std::sqrt(n / 3.0));

    ASSERT_OK(cudppRandSelect(randPlan(), out.get(), CUDPP_ULONGLONG, n / 2, count.get<size_t>(), n,
                              0.125));
    uint64_t last = n;
    while (host.words(host.randPlan(CUDPP_RAND_PHILOX, 42, 0, --last), 1)[0] < 0xE0000000) {
    }
    EXPECT_EQ(out.read<uint64_t>(count.read<size_t>()[0] - 1, 1)[0], last);
}

template <class T>
void compareErrors(Library &library, CUDPPDistribution dist)
{
    const size_t n = 1 << 24;
    const auto in = library.fill<T>(library.randPlan(), n, dist);
    const Buffer ours(true, in);
    ASSERT_OK(
        cudppScan(library.makePlan({CUDPP_SCAN, CUDPP_ADD, CUDPPDatatype(dist.type), 0, {}}, n),
                  ours.get(), ours.get(), n));
    const auto errorOf = [&](const std::vector<T> &sums) {
        long double sum = 0, lost = 0, error = 0;
        for (size_t i = 0; i < n; i++) { // Kahan's sum
            const long double term = in[i] - lost, next = sum + term;
            lost = (next - sum) - term;
            sum = next;
            error = std::max(error, std::fabs(sums[i] - sum));
        }
        return error;
    };
    // CUB's error differs from run to run, so ours must be within the range that it gives.
    const long double ourError = errorOf(ours.read<T>());
    long double theirError = 0;
    for (int run = 0; run < 16 && theirError < ourError; run++) {
        const Buffer theirs(true, in);
        sumWithCub(theirs.get<T>(), n);
        theirError = std::max(theirError, errorOf(theirs.read<T>()));
    }
    EXPECT_LE(ourError, theirError);
}

TEST_P(GpuPrimitives, SumsAreAtLeastAsAccurateAsCubs)
{
    for (const auto &[mean, sd] : {std::pair{0.0, 1.0}, {1.0, 1.0}, {0.1, 0.0}}) {
        compareErrors<float>(*this, cudppNormal(CUDPP_FLOAT, mean, sd));
        compareErrors<double>(*this, cudppNormal(CUDPP_DOUBLE, mean, sd));
    }
}

} // namespace
