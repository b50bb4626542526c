// Integers, counts, gamma, beta, truncated normals, weights and the 16-bit types.
#include <cfloat>
#include <numeric>

#include "cudpp_device.h"
#include "reference.h"
#include "scipy.h"

using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::Lt;

namespace {

class Laws : public BackendTest {
protected:
    // Cells are about even in the middle, and narrow into both tails.
    void expectFits(const std::vector<Law> &laws, size_t n)
    {
        std::string code =
            "def cells(law):\n"
            "    z = np.linspace(-5.5, 5.5, 111)\n"
            "    whole = isinstance(law.dist, stats.rv_discrete)\n"
            "    x = law.ppf(stats.norm.cdf(z)) if not whole or law.std() < 99 else "
            "np.floor(law.mean() + z * law.std())\n"
            "    x = np.unique(x[whole | (abs(x) > 1e-300) & (abs(x - 1) > 1e-12)])\n"
            "    give(x); give(np.diff(law.cdf(x), prepend=0, append=1))\n";
        for (const Law &law : laws)
            code += "cells(stats." + law.scipy + ")\n";
        const auto cells = fromScipy(code);
        ASSERT_EQ(cells.size(), 2 * laws.size());
        for (size_t i = 0; i < laws.size(); i++) {
            const std::vector<double> &edges = cells[2 * i];
            std::vector<double> observed(edges.size() + 1), expected = cells[2 * i + 1];
            for (const double x :
                 fillAsDoubles(*this, randPlan(CUDPP_RAND_PHILOX, i), n, laws[i].dist))
                observed[std::lower_bound(edges.begin(), edges.end(), x) - edges.begin()]++;
            for (double &chance : expected)
                chance *= double(n);
            EXPECT_LT(chiSquareScore(observed, expected), mostScore) << laws[i].scipy;
        }
    }

    CUDPPHandle tableOf(const std::vector<double> &weights)
    {
        CUDPPHandle table = 0;
        EXPECT_OK(cudppDiscreteTable(lib, &table, weights.data(), weights.size()));
        return plans.emplace_back(table);
    }

    void expectRefused(CUDPPDistribution dist, const char *cause)
    {
        const Buffer out(gpu, 64);
        EXPECT_REFUSED(cudppRandFill(randPlan(), out.get(), 4, dist), ILLEGAL_CONFIGURATION, cause);
        EXPECT_TRUE(out.untouched());
    }
};
ON_CPU_AND_GPU(Laws);

#define POISSON(rate) {cudppPoisson(CUDPP_LONGLONG, rate), "poisson(" #rate ")"}
#define BINOMIAL(trials, p) {cudppBinomial(CUDPP_LONGLONG, trials, p), "binom(" #trials ", " #p ")"}
#define GAMMA(type, shape) {cudppGamma(type, shape, 3), "gamma(" #shape ", scale=3)"}
#define BETA(type, a, b) {cudppBeta(type, a, b), "beta(" #a ", " #b ")"}
#define TRUNCATED(type, lo, hi) \
    {cudppTruncatedNormal(type, 0, 1, lo, hi), "truncnorm(" #lo ", " #hi ")"}

TEST_P(Laws, CountsFitOnBothSidesOfTheSwitchAndAtTheEnds)
{
    expectFits({POISSON(1e-4),
                POISSON(0.7),
                POISSON(10),
                POISSON(100.5),
                POISSON(1024),
                POISSON(1024.01),
                POISSON(5e4),
                POISSON(1e15),
                BINOMIAL(1, 0.5),
                BINOMIAL(100, 0.3),
                BINOMIAL(100, 0.999),
                BINOMIAL(2048, 0.5),
                BINOMIAL(2049, 0.5),
                BINOMIAL(20000, 0.9),
                BINOMIAL(1000000000000, 0.3),
                BINOMIAL(1000000000000, 1e-11),
                {cudppPoisson(CUDPP_INT, 1e9), "poisson(1e9)"}},
               4000000);
    const auto most =
        fill<int64_t>(randPlan(), 1000000, cudppBinomial(CUDPP_LONGLONG, 1ull << 53, 0.5));
    EXPECT_LT(fitScore(most, [](double k) { return normalCdf((k - 0x1p52) / std::sqrt(0x1p51)); }),
              mostScore);
    for (const size_t n : {999, 9999}) { // without the GPU's table, and with it
        EXPECT_THAT(fill<int>(randPlan(), n, cudppPoisson(CUDPP_INT, 0)), Each(0));
        EXPECT_THAT(fill<int>(randPlan(), n, cudppBinomial(CUDPP_INT, 0, 0.7)), Each(0));
        EXPECT_THAT(fill<int>(randPlan(), n, cudppBinomial(CUDPP_INT, 9, 0)), Each(0));
        EXPECT_THAT(fill<uint8_t>(randPlan(), n, cudppBinomial(CUDPP_UCHAR, 255, 1)), Each(255));
    }
}

TEST_P(Laws, GammaBetaAndTruncatedNormalsFit)
{
    const CUDPPDatatype d = CUDPP_DOUBLE, f = CUDPP_FLOAT;
    expectFits({GAMMA(d, 0.001),
                GAMMA(d, 0.3),
                GAMMA(d, 0.999),
                GAMMA(d, 1),
                GAMMA(f, 2.5),
                GAMMA(d, 1e8),
                BETA(d, 0.001, 0.001),
                BETA(d, 0.5, 3),
                BETA(d, 1, 1),
                BETA(f, 2, 5),
                BETA(d, 1e8, 1e8),
                BETA(d, 0.001, 1e8),
                TRUNCATED(d, -1, 2),
                TRUNCATED(f, 0.5, 3),
                TRUNCATED(d, 10, 11),
                TRUNCATED(d, -36, -35),
                TRUNCATED(d, -1e-6, 1e-6),
                {cudppTruncatedNormal(d, 1, 2, 1, HUGE_VAL), "halfnorm(1, 2)"}},
               4000000);
    const auto huge =
        fill<double>(randPlan(), 999, cudppTruncatedNormal(d, 1e308, 1e308, -1e308, 1e308));
    const auto plain = fill<double>(randPlan(), 999, cudppTruncatedNormal(d, 1, 1, -1, 1));
    for (size_t i = 0; i < plain.size(); i++)
        ASSERT_NEAR(huge[i] / 1e308, plain[i], 1e-14);
    EXPECT_THAT(fill<float>(randPlan(), 99999, cudppTruncatedNormal(f, 0, 1, 10, 10.00001)),
                Each(AllOf(Gt(10.0f), Lt(10.00001f))));
}

// A range of 3 * 2^30 is where a multiply or a remainder alone is most biased.
TEST_P(Laws, IntegersFollowLemiresMethod)
{
    const size_t n = 20000;
    const auto w = words(randPlan(), n);
    for (const uint64_t range : {1ull, 6ull, 1000003ull, 3ull << 30, 1ull << 32}) {
        const auto got = fill<int32_t>(
            randPlan(), n, cudppUniformInt(CUDPP_INT, INT32_MIN, INT32_MIN + int64_t(range) - 1));
        for (size_t i = 0; i < n; i++) {
            uint64_t product = w[i] * range;
            for (uint64_t j = 0; uint32_t(product) < (1ull << 32) % range; j++)
                product = referenceRetry(42, 0, i, CUDPP_RAND_PHILOX, j / 4)[j % 4] * range;
            ASSERT_EQ(got[i], INT32_MIN + int64_t(product >> 32)) << range;
        }
    }
    // Times 2^63 + 1, about half of all words are rejected.
    const uint64_t wide = (1ull << 63) + 1;
    const auto longs =
        fill<uint64_t>(randPlan(), n / 2, cudppUniformUInt(CUDPP_ULONGLONG, 0, wide - 1));
    for (size_t i = 0; i < n / 2; i++) {
        uint64_t word = w[2 * i] | uint64_t(w[2 * i + 1]) << 32;
        for (uint64_t j = 0; word * wide < wide - 2; j++) {
            const Block more = referenceRetry(42, 0, 2 * i, CUDPP_RAND_PHILOX, j / 2);
            word = more[j % 2 * 2] | uint64_t(more[j % 2 * 2 + 1]) << 32;
        }
        ASSERT_EQ(longs[i], uint64_t(__uint128_t(word) * wide >> 64)) << i;
    }
    std::vector<double> cells(9), bytes(256);
    for (const uint64_t x :
         fill<uint64_t>(randPlan(), 900000, cudppUniformUInt(CUDPP_ULONGLONG, 0, (3ull << 62) - 1)))
        cells.at((x >> 62) * 3 + x % 3)++;
    EXPECT_LT(chiSquareScore(cells, std::vector<double>(9, 1e5)), mostScore);
    for (const int8_t x : fill<int8_t>(randPlan(), 256000, cudppUniformInt(CUDPP_CHAR, -128, 127)))
        bytes[x + 128]++;
    EXPECT_LT(chiSquareScore(bytes, std::vector<double>(256, 1000)), mostScore);
    EXPECT_EQ(fill<uint64_t>(randPlan(), 99, cudppUniformUInt(CUDPP_ULONGLONG, 0, UINT64_MAX)),
              fill<uint64_t>(randPlan(), 99, cudppBits(CUDPP_ULONGLONG)));
}

TEST_P(Laws, DiscreteFollowsItsWeightsAndNeverDrawsAZero)
{
    HostLibrary host;
    for (const size_t n : {size_t(2), size_t(1000), size_t(gpu ? 100000000 : 3000000)}) {
        std::vector<double> weights(n), observed(std::min<size_t>(n, 1009)),
            expected(observed.size());
        for (size_t i = 0; i < n; i++)
            weights[i] = i % 7 == 2 ? 0 : std::ldexp(1.5, i % 7 == 3 ? -1000 : 1000 - int(i % 13));
        const size_t draws = 4000000;
        const CUDPPHandle table = tableOf(weights);
        const auto drawn = fill<uint32_t>(randPlan(), draws, cudppDiscrete(CUDPP_UINT, table));
        for (const uint32_t i : drawn) {
            ASSERT_GT(weights.at(i), 1);
            observed[i % observed.size()]++;
        }
        const long double total = std::accumulate(weights.begin(), weights.end(), 0.0L);
        for (size_t i = 0; i < n; i++)
            expected[i % expected.size()] += double(weights[i] / total * draws);
        EXPECT_LT(chiSquareScore(observed, expected), mostScore) << n;
        if (n > 1000)
            continue;
        CUDPPHandle theirs = 0;
        ASSERT_OK(cudppDiscreteTable(host.lib, &theirs, weights.data(), n));
        host.plans.push_back(theirs);
        EXPECT_TRUE(sameBits(
            drawn, host.fill<uint32_t>(host.randPlan(), draws, cudppDiscrete(CUDPP_UINT, theirs))));
        EXPECT_EQ(fill<int64_t>(randPlan(), 9999, cudppDiscrete(CUDPP_LONGLONG, table)),
                  host.fill<int64_t>(host.randPlan(), 9999, cudppDiscrete(CUDPP_LONGLONG, theirs)));
        if (gpu)
            EXPECT_REFUSED(cudppRandSkip(randPlan(), 1, cudppDiscrete(CUDPP_INT, theirs)),
                           INVALID_PLAN, "another back end");
    }
    EXPECT_THAT(
        fill<uint8_t>(randPlan(), 9999, cudppDiscrete(CUDPP_UCHAR, tableOf({0, 0, DBL_TRUE_MIN}))),
        Each(2));
}

double valueOf(CUDPPDatatype type, uint16_t bits)
{
    const int digits = type == CUDPP_HALF ? 10 : 7, bias = type == CUDPP_HALF ? 15 : 127;
    const int exponent = (bits & 0x7FFF) >> digits, fraction = bits & ((1 << digits) - 1);
    return (bits >> 15 ? -1 : 1) * std::ldexp(fraction + (exponent ? 1 << digits : 0),
                                              std::max(exponent, 1) - bias - digits);
}

TEST_P(Laws, SixteenBitValuesAreTheNearestToTheFloats)
{
    const size_t n = 300000;
    for (const CUDPPDatatype type : {CUDPP_HALF, CUDPP_BFLOAT16}) {
        for (const auto make : {cudppNormal, cudppLogNormal}) {
            const auto floats = fill<float>(randPlan(), n, make(CUDPP_FLOAT, -6, 3));
            const auto got = fill<uint16_t>(randPlan(), n, make(type, -6, 3));
            for (size_t i = 0; i < n; i++) {
                const double error = std::abs(valueOf(type, got[i]) - floats[i]);
                for (const uint16_t other : {uint16_t(got[i] + 1), uint16_t(got[i] - 1)}) {
                    const double theirs = std::abs(valueOf(type, other) - floats[i]);
                    ASSERT_TRUE(error < theirs || (error == theirs && got[i] % 2 == 0))
                        << floats[i];
                }
            }
        }
        for (const CUDPPDistribution dist :
             {cudppUniform(type, 0, 1), cudppTruncatedNormal(type, 0, 1, 0, 1)})
            for (const uint16_t bits : fill<uint16_t>(randPlan(), n, dist))
                ASSERT_THAT(valueOf(type, bits), AllOf(Gt(0), Lt(1)));
        EXPECT_EQ(valueOf(type, fill<uint16_t>(randPlan(), 1, cudppBernoulli(type, 1))[0]), 1);
    }
}

TEST_P(Laws, ParametersMayChangeWithWorkQueued)
{
    const size_t n = 5000, calls = 40;
    const Buffer out(gpu, 4 * n * calls);
    const CUDPPRandPlan plan = randPlan();
    for (size_t i = 0; i < calls; i++)
        ASSERT_OK(
            cudppRandFill(plan, out.get<int>() + i * n, n, cudppPoisson(CUDPP_INT, double(i * i))));
    const auto got = out.read<int>();
    CUDPPRng rng = cudppRngInit(42, 0, 0);
    for (size_t i = 0; i < got.size(); i++) {
        const size_t call = i / n;
        ASSERT_EQ(got[i], cudppRngPoisson<int>(&rng, double(call * call))) << i;
    }
}

TEST_P(Laws, ParametersOutOfRangeAreRefusedWithTheCause)
{
    expectRefused(cudppUniformInt(CUDPP_INT, 2, 1), "lo is above its hi");
    expectRefused(cudppUniformInt(CUDPP_UINT, -1, 1), "lo is -1");
    expectRefused(cudppUniformInt(CUDPP_CHAR, -129, 1), "lo is -129");
    expectRefused(cudppUniformUInt(CUDPP_LONGLONG, 0, UINT64_MAX), "cannot hold");
    expectRefused(cudppPoisson(CUDPP_INT, -1), "rate is -1");
    expectRefused(cudppPoisson(CUDPP_LONGLONG, 2e15), "0 to 1e15");
    expectRefused(cudppPoisson(CUDPP_FLOAT, 1), "an integer type");
    expectRefused(cudppBinomial(CUDPP_INT, 1, 1.5), "p is 1.5");
    expectRefused(cudppBinomial(CUDPP_LONGLONG, UINT64_MAX, 0.5), "2^53");
    expectRefused(cudppGamma(CUDPP_DOUBLE, 1e-4, 1), "shape is 0.0001");
    expectRefused(cudppGamma(CUDPP_FLOAT, 1, 0), "scale is 0");
    expectRefused(cudppGamma(CUDPP_HALF, 1, 1), "CUDPP_FLOAT or CUDPP_DOUBLE");
    expectRefused(cudppBeta(CUDPP_FLOAT, 1, 1e9), "b is 1e+09");
    expectRefused(cudppTruncatedNormal(CUDPP_FLOAT, 0, 0, 0, 1), "sd is 0");
    expectRefused(cudppTruncatedNormal(CUDPP_FLOAT, 0, 1, 1, 1), "strictly inside");
    expectRefused(cudppTruncatedNormal(CUDPP_FLOAT, 0, 1, NAN, 1), "lo is nan");
    expectRefused(cudppTruncatedNormal(CUDPP_DOUBLE, 0, 1, 40, 41), "35 standard deviations");
    expectRefused(cudppTruncatedNormal(CUDPP_HALF, 0, 1e4, 0, HUGE_VAL), "overflow CUDPP_HALF");
    expectRefused(cudppUniform(CUDPP_HALF, 0, 1e5), "beyond the range");
    expectRefused(cudppUniform(CUDPP_BFLOAT16, 256, 258), "no bfloat16");
    expectRefused(cudppDiscrete(CUDPP_CHAR, tableOf(std::vector<double>(129, 1))), "too narrow");
    CUDPPHandle table = 0;
    const double weights[] = {0, 0, -1, NAN};
    EXPECT_REFUSED(cudppDiscreteTable(lib, &table, weights, 2), INVALID_ARGUMENT,
                   "every weight is 0");
    EXPECT_REFUSED(cudppDiscreteTable(lib, &table, weights, 3), INVALID_ARGUMENT,
                   "weights[2] is -1");
    EXPECT_REFUSED(cudppDiscreteTable(lib, &table, weights + 3, 1), INVALID_ARGUMENT,
                   "weights[0] is nan");
    EXPECT_REFUSED(cudppRandSkip(randPlan(), 1, cudppDiscrete(CUDPP_INT, table)), INVALID_HANDLE,
                   "table");
    EXPECT_REFUSED(cudppRandSkip(randPlan(), 1, cudppDiscrete(CUDPP_INT, randPlan())), INVALID_PLAN,
                   "table is a plan");
}

TEST(CountLimits, ATypeIsRefusedWhereItOverflowsOnceIn2To64)
{
    const auto tails = fromScipy("give(stats.poisson.sf(255, np.arange(300)))\n"
                                 "give(stats.binom.sf(255, 300, np.arange(300) / 299))");
    ASSERT_EQ(tails.size(), 2u);
    uint32_t words = 0;
    for (int i = 0; i < 300; i++) {
        EXPECT_EQ(cudppRandWordsPerValue(cudppPoisson(CUDPP_UCHAR, i), &words) == CUDPP_SUCCESS,
                  tails[0][i] <= 0x1p-64)
            << i;
        EXPECT_EQ(cudppRandWordsPerValue(cudppBinomial(CUDPP_UCHAR, 300, i / 299.0), &words) ==
                      CUDPP_SUCCESS,
                  tails[1][i] <= 0x1p-64)
            << i;
    }
    EXPECT_THAT(cudppGetLastErrorMessage(), testing::HasSubstr("overflow CUDPP_UCHAR"));
}

} // namespace
