// Random scans, sorted uniforms and selections.
#include <algorithm>
#include <cfloat>
#include <random>

#include "primitive_support.h"
#include "reference.h"

namespace {

class Composed : public BackendTest {
protected:
    void checkScan(const Sample &sample, CUDPPAlgorithm algorithm, CUDPPOperator op,
                   unsigned options, size_t n, size_t rows, size_t pitch, uint64_t offset,
                   bool aligned = false)
    {
        const CUDPPHandle scan = makePlan(
            {CUDPP_SCAN, op, CUDPPDatatype(sample.dist.type), options, {}}, n, rows, pitch);
        const CUDPPRandPlan composed = randPlan(algorithm, 1, 2, offset),
                            separate = randPlan(algorithm, 1, 2, offset);
        const size_t bytes = (rows * pitch + 1) * sample.size,
                     shift = aligned ? 0 : random() % 2 * sample.size;
        const Buffer got(gpu, bytes), expected(gpu, bytes);
        ASSERT_OK(cudppRandScan(composed, scan, got.get() + shift, n, rows, sample.dist));
        for (size_t row = 0; row < rows; row++)
            ASSERT_OK(cudppRandFill(separate, expected.get() + shift + row * pitch * sample.size, n,
                                    sample.dist));
        ASSERT_OK(cudppMultiScan(scan, expected.get() + shift, expected.get() + shift, n, rows));
        ASSERT_TRUE(sameBits(got.read(), expected.read()))
            << sample.name << " op " << op << " options " << options << ", " << rows << " rows of "
            << n;
        ASSERT_EQ(offsetOf(composed), offsetOf(separate));
    }

    template <class T>
    std::vector<T> sorted(CUDPPRandPlan plan, size_t n, double lo = 0, double hi = 1)
    {
        const Guarded out(gpu, Bytes(n * sizeof(T)), n % 2 * sizeof(T));
        EXPECT_OK(cudppRandSorted(
            plan, out.get(), n, cudppUniform(sizeof(T) == 4 ? CUDPP_FLOAT : CUDPP_DOUBLE, lo, hi)));
        std::vector<T> values(n);
        std::memcpy(values.data(), out.read().data(), n * sizeof(T));
        return values;
    }

    template <class T>
    void checkSorted(CUDPPAlgorithm algorithm)
    {
        const CUDPPDatatype type = sizeof(T) == 4 ? CUDPP_FLOAT : CUDPP_DOUBLE;
        const double epsilon = std::numeric_limits<T>::epsilon(),
                     most = std::numeric_limits<T>::max();
        for (const size_t n : {1, 2, 3, 127, 128, 1024, 2100001}) {
            const CUDPPRandPlan plan = randPlan(algorithm, 1, 2, 5);
            const auto values = sorted<T>(plan, n);
            EXPECT_EQ(offsetOf(plan), 8 + (n + 1) * sizeof(T) / 4);
            const auto spacings =
                fill<T>(randPlan(algorithm, 1, 2, 8), n + 1, cudppExponential(type, 1));
            const long double total = std::accumulate(spacings.begin(), spacings.end(), 0.0L);
            long double sum = 0;
            for (size_t i = 0; i < n; i++)
                ASSERT_NEAR(values[i], double((sum += spacings[i]) / total), 4 * epsilon + 1e-13)
                    << i << " of " << n;
            EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
        }
        for (const auto &[lo, hi] : {std::pair{1.0, 1 + 8 * epsilon}, {-most, most}}) {
            const auto values = sorted<T>(randPlan(algorithm), 100000, lo, hi);
            EXPECT_TRUE(std::is_sorted(values.begin(), values.end()));
            EXPECT_GT(values.front(), lo);
            EXPECT_LT(values.back(), hi);
            EXPECT_GT(values.back(), lo / 2 + hi / 2 + hi * (2 * epsilon));
        }
    }

    std::mt19937_64 random{1};
};
ON_CPU_AND_GPU(Composed);

TEST_P(Composed, ARandomScanIsAFillAndAScan)
{
    ASSERT_OK(cudppSetThreads(lib, 5));
    for (const Sample &sample : samples()) {
        for (unsigned variant = 0; variant < 8 && sample.dist.type < CUDPP_DATATYPE_INVALID;
             variant++) {
            const unsigned options = (variant & 1 ? CUDPP_OPTION_BACKWARD : 0) |
                                     (variant & 2 ? CUDPP_OPTION_EXCLUSIVE : 0);
            const CUDPPAlgorithm algorithm = counterAlgorithms()[random() % 3].id;
            const size_t n = 1 + random() % (size_t(4) << random() % 13),
                         offset = random() % 2 * ((1ull << 34) - 999) + random() % 4;
            checkScan(sample, algorithm, variant < 6 ? CUDPP_ADD : CUDPPOperator(1 + random() % 3),
                      options, n, 1 + random() % 50, n + random() % 3, offset);
            if (variant < 2)
                checkScan(sample, CUDPP_RAND_PHILOX, CUDPP_ADD, options, 400001, 1, 400001, offset);
        }
    }
}

// On the GPU these have a kernel of their own.
TEST_P(Composed, SoAreManyShortAlignedWalks)
{
    for (const Sample &sample : samples()) {
        if (sample.dist.type != CUDPP_FLOAT && sample.dist.type != CUDPP_DOUBLE)
            continue;
        for (const size_t n : {4, 16, 20, 100, 252, 256, 512, 516})
            checkScan(sample, CUDPP_RAND_PHILOX, CUDPP_ADD, random() % 2 * CUDPP_OPTION_EXCLUSIVE,
                      n, 1 + random() % 300, n, random() % 4, true);
    }
    const Sample normal = {"normal", cudppNormal(CUDPP_FLOAT, 0, 1), 4, 1};
    checkScan(normal, CUDPP_RAND_PHILOX, CUDPP_ADD, 0, 260, 40001, 260, (1ull << 34) - 999, true);
}

TEST_P(Composed, SortedValuesAreNormalisedSumsOfExponentials)
{
    ASSERT_OK(cudppSetThreads(lib, 3));
    for (const CUDPPAlgorithm algorithm : {CUDPP_RAND_PHILOX, CUDPP_RAND_MD5}) {
        checkSorted<float>(algorithm);
        checkSorted<double>(algorithm);
    }
}

// The smallest, middle and largest of three uniforms have known distributions.
TEST_P(Composed, SortedValuesAreOrderStatistics)
{
    const size_t rounds = 20000;
    const Buffer out(gpu, 12 * rounds);
    const CUDPPRandPlan plan = randPlan();
    for (size_t r = 0; r < rounds; r++)
        ASSERT_OK(
            cudppRandSorted(plan, out.get<float>() + 3 * r, 3, cudppUniform(CUDPP_FLOAT, 0, 1)));
    std::vector<float> ranked[3];
    size_t i = 0;
    for (const float x : out.read<float>())
        ranked[i++ % 3].push_back(x);
    EXPECT_LT(fitScore(ranked[0], [](double x) { return 1 - std::pow(1 - x, 3); }), mostScore);
    EXPECT_LT(fitScore(ranked[1], [](double x) { return x * x * (3 - 2 * x); }), mostScore);
    EXPECT_LT(fitScore(ranked[2], [](double x) { return x * x * x; }), mostScore);
}

TEST_P(Composed, ASelectionIsABernoulliFillCompacted)
{
    ASSERT_OK(cudppSetThreads(lib, 3));
    for (int round = 0; round < 120; round++) {
        const size_t n = std::vector<size_t>{0, 1, 127, 32768, 40001, 1200007}[round % 6];
        const Type type = allTypes[n > 32768 ? (round & 8 ? CUDPP_INT : CUDPP_ULONGLONG)
                                   : n > 127 ? CUDPP_SHORT
                                             : CUDPP_CHAR];
        const CUDPPAlgorithm algorithm = counterAlgorithms()[random() % 3].id;
        const uint64_t offset = random() % 2 * ((1ull << 34) - 1001) + random() % 4;
        // The last p puts the first word on the threshold.
        const double onEdge = (~words(randPlan(algorithm, round, 0, offset), 1)[0] + 0.5) * 0x1p-32;
        const double p = std::vector<double>{0, 0.01, 0.5, 1, onEdge}[round % 5];
        const CUDPPRandPlan plan = randPlan(algorithm, round, 0, offset);
        const auto trials =
            fill<uint32_t>(randPlan(algorithm, round, 0, offset), n, cudppBernoulli(CUDPP_UINT, p));
        const size_t all = std::count(trials.begin(), trials.end(), 1u),
                     capacity = random() % 2 ? all / 2 : all + 3;
        Bytes expected(capacity * type.size);
        const Guarded out(gpu, expected, type.size);
        const Buffer count(gpu, sizeof(size_t));
        for (size_t i = 0, kept = 0; i < n && kept < capacity; i++)
            if (trials[i])
                type.set(expected, kept++, i);
        ASSERT_OK(cudppRandSelect(plan, out.get(), type.id, capacity, count.get<size_t>(), n, p));
        ASSERT_EQ(count.read<size_t>()[0], all) << "round " << round;
        ASSERT_TRUE(sameBits(out.read(), expected)) << "round " << round;
        ASSERT_EQ(offsetOf(plan), offset + n);
    }
}

TEST_P(Composed, BadCallsWriteNothingAndDoNotAdvance)
{
    const Buffer data(gpu, 4096);
    uint8_t *const a = data.get();
    size_t *const count = data.get<size_t>() + 500;
    const CUDPPRandPlan plan = randPlan();
    const CUDPPDistribution normal = cudppNormal(CUDPP_FLOAT, 0, 1);
    const CUDPPConfiguration sum = {CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}};
    EXPECT_REFUSED(cudppRandPermutation(plan, a, CUDPP_UINT, 10, 11), INVALID_ARGUMENT, "past n");
    EXPECT_REFUSED(cudppRandPermutationSlice(plan, a, CUDPP_UINT, 10, UINT64_MAX, 2),
                   INVALID_ARGUMENT, "past n");
    EXPECT_REFUSED(cudppRandPermutation(plan, a, CUDPP_INT, (1ull << 31) + 1, 1),
                   ILLEGAL_CONFIGURATION, "too narrow");
    EXPECT_REFUSED(cudppRandPermutation(plan, a, CUDPP_FLOAT, 10, 1), ILLEGAL_CONFIGURATION,
                   "integer type");
    EXPECT_REFUSED(cudppRandPermutation(plan, a, CUDPP_ULONGLONG, UINT64_MAX, 1), INVALID_ARGUMENT,
                   "2^63");
    EXPECT_REFUSED(cudppRandShuffle(plan, a, a, 10, 3), INVALID_ARGUMENT, "out overlaps in");
    EXPECT_REFUSED(cudppRandShuffle(plan, a + 29, a, 10, 3), INVALID_ARGUMENT, "out overlaps in");
    EXPECT_REFUSED(cudppRandShuffle(plan, a + 30, a, 10, 0), INVALID_ARGUMENT, "elementSize is 0");
    EXPECT_REFUSED(cudppRandSorted(plan, a, 10, normal), ILLEGAL_CONFIGURATION, "cudppUniform");
    EXPECT_REFUSED(cudppRandSelect(plan, a, CUDPP_UCHAR, 9, count, 257, 0.5), ILLEGAL_CONFIGURATION,
                   "too narrow");
    EXPECT_REFUSED(cudppRandSelect(plan, a, CUDPP_UINT, 9, count, 10, 1.5), ILLEGAL_CONFIGURATION,
                   "p is 1.5");
    EXPECT_REFUSED(cudppRandSelect(plan, a, CUDPP_UINT, 9, nullptr, 10, 0.5), INVALID_ARGUMENT,
                   "count is null");
    EXPECT_REFUSED(cudppRandScan(plan, plan, a, 4, 1, normal), INVALID_PLAN,
                   "scanPlan is for CUDPP_RAND_PHILOX");
    EXPECT_REFUSED(cudppRandScan(plan, makePlan(sum, 4), a, 4, 2, normal), ILLEGAL_CONFIGURATION,
                   "rowPitch");
    EXPECT_REFUSED(cudppRandScan(plan, makePlan(sum, 4), a, 4, 1, cudppNormal(CUDPP_DOUBLE, 0, 1)),
                   ILLEGAL_CONFIGURATION, "scanPlan's is CUDPP_FLOAT");
    if (gpu) {
        HostLibrary host;
        EXPECT_REFUSED(cudppRandScan(plan, host.makePlan(sum, 4), a, 4, 1, normal), INVALID_PLAN,
                       "different back ends");
    }
    EXPECT_OK(cudppRandSorted(plan, nullptr, 0, cudppUniform(CUDPP_FLOAT, 0, 1)));
    EXPECT_TRUE(data.untouched());
    EXPECT_EQ(offsetOf(plan), 0u);
}

} // namespace
