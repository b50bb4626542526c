// The contract's rules on lengths, pointers, splits and positions.
#include <random>

#include "support.h"

namespace {

class Fills : public BackendTest {};
ON_EVERY_BACKEND(Fills);

// Each length goes into its own stretch of one buffer, between guard bytes.
void checkLengths(Library &library, const Sample &sample, size_t pointerPhase, uint64_t offset,
                  const std::vector<size_t> &lengths)
{
    HostLibrary host;
    const Bytes values =
        host.fillBytes(host.randPlan(CUDPP_RAND_PHILOX, 42, 0, offset), lengths.back(), sample);
    const size_t stretch = (values.size() / 256 + 3) * 256;
    const Buffer out(library.gpu, stretch * lengths.size());
    Bytes expected(stretch * lengths.size(), Buffer::guard);
    const CUDPPRandPlan plan = library.randPlan();
    for (size_t k = 0; k < lengths.size(); k++) {
        const size_t at = k * stretch + 128 + pointerPhase * sample.size, n = lengths[k];
        ASSERT_OK(cudppRandSetOffset(plan, offset));
        ASSERT_OK(cudppRandFill(plan, out.get() + at, n, sample.dist));
        const uint64_t start = (offset + sample.words - 1) / sample.words * sample.words;
        ASSERT_EQ(offsetOf(plan), n ? start + n * sample.words : offset);
        std::copy_n(values.begin(), n * sample.size, &expected[at]);
    }
    ASSERT_TRUE(sameBits(out.read(), expected))
        << sample.name << ", pointer phase " << pointerPhase << ", offset " << offset;
}

TEST_P(Fills, EveryLengthAtEveryPhaseStaysInsideItsOutput)
{
    for (const Sample &sample : samples()) {
        // Past the 128 bytes of a head and a few vectors, then around a warp and a thread block.
        std::vector<size_t> lengths;
        for (size_t n = 0; n <= 200 / sample.size + 16; n++)
            lengths.push_back(n);
        for (const size_t bytes : {512, 640, 4096, 4224})
            for (size_t n = bytes / sample.size - 2; n < bytes / sample.size + 3; n++)
                lengths.push_back(n);
        for (size_t pointerPhase = 0; pointerPhase <= 16 / sample.size; pointerPhase++)
            for (uint64_t offset = 1020; offset < 1024; offset++)
                ASSERT_NO_FATAL_FAILURE(checkLengths(*this, sample, pointerPhase, offset, lengths));
    }
}

TEST_P(Fills, RandomSplitsEqualOneFill)
{
    std::mt19937_64 random(1);
    const size_t n = 100003;
    for (const Algorithm &algorithm : counterAlgorithms()) {
        for (const Sample &sample : samples()) {
            const uint64_t seed = random(), subsequence = random(), offset = random() / 2;
            const CUDPPRandPlan plan = randPlan(algorithm.id, seed, subsequence, offset);
            const Buffer out(gpu, n * sample.size);
            for (size_t done = 0, piece = 0; done < n; done += piece) {
                const size_t longest = size_t(1) << random() % 16;
                piece = std::min<size_t>(n - done, random() % longest);
                ASSERT_OK(cudppRandFill(plan, out.get() + done * sample.size, piece, sample.dist));
            }
            EXPECT_TRUE(
                sameBits(out.read(),
                         fillBytes(randPlan(algorithm.id, seed, subsequence, offset), n, sample)))
                << algorithm.name << ' ' << sample.name;
        }
    }
}

TEST_P(Fills, WideValuesStartAtAnEvenWordAndNoWordServesTwice)
{
    const auto w = words(randPlan(), 8);
    const CUDPPRandPlan plan = randPlan();
    const CUDPPDistribution wide = cudppBits(CUDPP_ULONGLONG);
    EXPECT_EQ(fill<uint8_t>(plan, 1, cudppBits(CUDPP_UCHAR))[0], w[0] >> 24);
    EXPECT_OK(cudppRandFill(plan, nullptr, 0, wide));
    EXPECT_EQ(offsetOf(plan), 1u);
    EXPECT_EQ(fill<uint64_t>(plan, 1, wide)[0], w[2] | uint64_t(w[3]) << 32);
    const Buffer out(gpu, 4);
    EXPECT_OK(cudppRand(plan, out.get(), 1));
    EXPECT_EQ(out.read<uint32_t>()[0], w[4]);
}

TEST_P(Fills, SkipMovesAsAFillDoesAndPrepareNotAtAll)
{
    const CUDPPRandPlan filled = randPlan(), skipped = randPlan();
    for (const Sample &sample : samples()) {
        for (const size_t n : {0, 1, 6}) {
            fillBytes(filled, n, sample);
            ASSERT_OK(cudppRandPrepare(skipped, 1000, sample.dist));
            ASSERT_OK(cudppRandSkip(skipped, n, sample.dist));
            ASSERT_EQ(offsetOf(skipped), offsetOf(filled)) << sample.name;
        }
        uint32_t count = 0;
        ASSERT_OK(cudppRandWordsPerValue(sample.dist, &count));
        EXPECT_EQ(count, sample.words) << sample.name;
    }
}

TEST_P(Fills, SeedingAndChoosingASubsequenceRewind)
{
    const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, 1, 2, 3);
    ASSERT_OK(cudppRandSeed(plan, 7));
    EXPECT_EQ(words(plan, 9), words(randPlan(CUDPP_RAND_PHILOX, 7, 2), 9));
    ASSERT_OK(cudppRandSeed(plan, 7));
    EXPECT_EQ(offsetOf(plan), 0u);
    words(plan, 5);
    ASSERT_OK(cudppRandSetSubsequence(plan, 8));
    EXPECT_EQ(words(plan, 9), words(randPlan(CUDPP_RAND_PHILOX, 7, 8), 9));
    uint64_t seed = 0, subsequence = 0;
    EXPECT_OK(cudppRandGetSeed(plan, &seed));
    EXPECT_OK(cudppRandGetSubsequence(plan, &subsequence));
    EXPECT_EQ(seed, 7u);
    EXPECT_EQ(subsequence, 8u);
}

TEST_P(Fills, TheCallersFloatModesAreIgnoredAndKept)
{
    std::vector<Sample> cases = samples();
    cases.push_back({"subnormal32", cudppUniform(CUDPP_FLOAT, 0, 1e-40), 4, 1});
    cases.push_back({"subnormal64", cudppNormal(CUDPP_DOUBLE, 0, 1e-310), 8, 2});
    const size_t n = 200000; // enough for threads
    for (const Sample &sample : cases) {
        const Bytes expected = fillBytes(randPlan(), n, sample);
        const OddFloatModes modes(true);
        EXPECT_TRUE(sameBits(fillBytes(randPlan(), n, sample), expected)) << sample.name;
    }
}

class GpuFills : public BackendTest {};
ON_GPU(GpuFills);

// These lengths take threads through several steps each, and the grid through several waves.
TEST_P(GpuFills, LongMisalignedFillsEqualTheCpus)
{
    HostLibrary host;
    uint64_t offset = 0;
    for (const Sample &sample : samples()) {
        for (const size_t bytes : {7000003, 9000011, 11000001, 80000021}) {
            const size_t n = bytes / sample.size;
            const CUDPPAlgorithm algorithm = counterAlgorithms()[++offset % 3].id;
            EXPECT_TRUE(sameBits(
                fillBytes(randPlan(algorithm, 5, 6, offset + offset / 4), n, sample),
                host.fillBytes(host.randPlan(algorithm, 5, 6, offset + offset / 4), n, sample)))
                << sample.name << ' ' << n;
        }
    }
}

TEST_P(GpuFills, MoreThanFourBillionValues)
{
    HostLibrary host;
    const size_t n = (size_t(1) << 32) + 100003, window = 50000;
    for (const Sample &sample :
         {samples()[0], Sample{"normal", cudppNormal(CUDPP_FLOAT, 0, 1), 4, 1}}) {
        const Buffer out(gpu, (n + 1) * sample.size);
        const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, 42, 0, 1);
        ASSERT_OK(cudppRandFill(plan, out.get(), n, sample.dist));
        EXPECT_EQ(offsetOf(plan), n + 1);
        for (const size_t first : {size_t(0), n / 2 - 60000, n - 100003 - window / 2, n - window})
            EXPECT_TRUE(sameBits(
                out.read(first * sample.size, window * sample.size),
                host.fillBytes(host.randPlan(CUDPP_RAND_PHILOX, 42, 0, first + 1), window, sample)))
                << sample.name << " from " << first;
        EXPECT_EQ(out.read(n * sample.size), Bytes(sample.size, Buffer::guard));
    }
}

} // namespace
