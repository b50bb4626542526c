// Sobol points.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "cudpp_device.h"
#include "scipy.h"

namespace {

constexpr CUDPPAlgorithm kinds[] = {CUDPP_RAND_SOBOL32, CUDPP_RAND_SOBOL64,
                                    CUDPP_RAND_SCRAMBLED_SOBOL32, CUDPP_RAND_SCRAMBLED_SOBOL64};

CUDPPRandPlan sobol(Library &library, CUDPPAlgorithm kind, uint32_t dimensions, uint64_t offset = 0,
                    CUDPPLayout layout = CUDPP_LAYOUT_BY_POINT)
{
    const CUDPPRandPlan plan = library.randPlan(kind, 7, 8, 99);
    EXPECT_OK(cudppRandSetDimensions(plan, dimensions));
    EXPECT_OK(cudppRandSetLayout(plan, layout));
    EXPECT_EQ(offsetOf(plan), 0u);
    EXPECT_OK(cudppRandSetOffset(plan, offset));
    return plan;
}

class Sobol : public BackendTest {
protected:
    template <class T, class Coordinate>
    void expectDirectionsGiveFills(CUDPPAlgorithm kind, Coordinate coordinate)
    {
        const size_t bits = 8 * sizeof(T);
        const uint64_t last = bits == 32 ? 1ull << 32 : UINT64_MAX;
        for (const auto &[dimensions, points] :
             {std::pair<uint32_t, size_t>{1, 70001}, {3, 1}, {7, 5003}, {128, 3000}, {1031, 37}}) {
            std::vector<T> vectors(dimensions * bits), shifts(dimensions);
            for (const uint64_t offset : {uint64_t(0), uint64_t(123456789), last - points}) {
                const CUDPPRandPlan plan = sobol(*this, kind, dimensions, offset);
                ASSERT_OK(
                    cudppRandGetDirections(plan, vectors.data(), shifts.data(), 0, dimensions));
                const CUDPPDistribution raw = cudppBits(bits == 32 ? CUDPP_UINT : CUDPP_ULONGLONG);
                std::vector<T> byPoint(points * dimensions), byDimension(byPoint.size());
                for (size_t p = 0; p < points; p++)
                    for (size_t d = 0; d < dimensions; d++)
                        byDimension[d * points + p] = byPoint[p * dimensions + d] =
                            coordinate(&vectors[d * bits], shifts[d], T(offset + p));
                EXPECT_TRUE(sameBits(fill<T>(plan, byPoint.size(), raw), byPoint))
                    << dimensions << " at " << offset;
                EXPECT_EQ(offsetOf(plan), offset + points);
                EXPECT_TRUE(sameBits(
                    fill<T>(sobol(*this, kind, dimensions, offset, CUDPP_LAYOUT_BY_DIMENSION),
                            byPoint.size(), raw),
                    byDimension))
                    << dimensions << " at " << offset;
            }
        }
    }
};
ON_CPU_AND_GPU(Sobol);

TEST_P(Sobol, PlainPointsAndDirectionsAreSciPys)
{
    const auto theirs =
        fromScipy<uint64_t>("give(qmc.Sobol(21201, scramble=False, bits=32).random(64) * 2**32)\n"
                            "give(qmc.Sobol(21201, scramble=False, bits=64)._sv)");
    ASSERT_EQ(theirs.size(), 2u);
    const auto points = words(sobol(*this, CUDPP_RAND_SOBOL32, 21201), theirs[0].size());
    EXPECT_TRUE(sameBits(std::vector<uint64_t>(points.begin(), points.end()), theirs[0]));
    std::vector<uint64_t> vectors(theirs[1].size());
    ASSERT_OK(
        cudppRandGetDirections(randPlan(CUDPP_RAND_SOBOL64), vectors.data(), nullptr, 0, 21201));
    EXPECT_TRUE(sameBits(vectors, theirs[1]));
}

TEST_P(Sobol, BothLayoutsAtAnyOffsetEqualTheInKernelPoints)
{
    ASSERT_OK(cudppSetThreads(lib, 3));
    for (int scrambled = 0; scrambled < 4; scrambled += 2) {
        expectDirectionsGiveFills<uint32_t>(kinds[scrambled], cudppSobol32);
        expectDirectionsGiveFills<uint64_t>(kinds[scrambled + 1], cudppSobol64);
    }
    const size_t n = 999;
    const auto plan = [&] { return sobol(*this, CUDPP_RAND_SCRAMBLED_SOBOL64, 3); };
    const auto x = fill<uint64_t>(plan(), n, cudppBits(CUDPP_ULONGLONG));
    const auto u = fill<double>(plan(), n, cudppUniform(CUDPP_DOUBLE, 0, 1)),
               z = fill<double>(plan(), n, cudppNormal(CUDPP_DOUBLE, 0, 1));
    const auto uf = fill<float>(plan(), n, cudppUniform(CUDPP_FLOAT, 0, 1)),
               zf = fill<float>(plan(), n, cudppNormal(CUDPP_FLOAT, 0, 1));
    for (size_t i = 0; i < n; i++) {
        ASSERT_EQ(u[i], cudppSobolUniformDouble(x[i]));
        ASSERT_EQ(z[i], cudppSobolNormalDouble(x[i]));
        ASSERT_EQ(uf[i], cudppSobolUniform(x[i] >> 32));
        ASSERT_EQ(zf[i], cudppSobolNormal(x[i] >> 32));
    }
}

// The stretches hold the origin, the least coordinate after it, and the greatest.
TEST_P(Sobol, ValuesAreTheQuantilesOfTheirCoordinates)
{
    const CUDPPDatatype d = CUDPP_DOUBLE, i = CUDPP_INT;
    const std::vector<Law> laws = {
        {cudppUniform(d, 1, 3), "uniform(1, 2)"},
        {cudppNormal(d, 0, 1), "norm()"},
        {cudppNormal(CUDPP_FLOAT, 0, 1), "norm()"},
        {cudppLogNormal(d, 0, 2), "lognorm(2)"},
        {cudppExponential(d, 0.5), "expon(scale=2)"},
        {cudppTruncatedNormal(d, 0, 1, 10, 11), "truncnorm(10, 11)"},
        {cudppTruncatedNormal(d, 0, 1, -1, 2), "truncnorm(-1, 2)"},
        {cudppUniformInt(i, -3, 4), "randint(-3, 5)"},
        {cudppBernoulli(i, 0.3), "bernoulli(0.3)"},
        {cudppBernoulli(i, 1), "bernoulli(1)"},
        {cudppPoisson(i, 0.1), "poisson(0.1)"},
        {cudppPoisson(i, 1000), "poisson(1000)"},
        {cudppBinomial(CUDPP_LONGLONG, 100, 0.3), "binom(100, 0.3)"},
        {cudppBinomial(i, 2000, 0.8), "binom(2000, 0.8)"},
        {cudppPoisson(i, 1024.5), "poisson(1024.5)"},
        {cudppBinomial(CUDPP_LONGLONG, 100000, 0.9), "binom(100000, 0.9)"},
        {cudppBinomial(CUDPP_LONGLONG, 4000000000, 0.3), "binom(4000000000, 0.3)"}};
    const size_t points = 4100; // enough for the GPU to take counts from a table
    const uint64_t starts[] = {0, 0xAAAAAAAA - 500, (1ull << 32) - points};
    std::string code = "u = (np.array([";
    for (const uint64_t start : starts)
        for (const uint32_t x : words(sobol(*this, CUDPP_RAND_SOBOL32, 1, start), points))
            code += std::to_string(x) + ",";
    code += "]) + 0.5) / 2**32\n";
    for (const Law &law : laws)
        code +=
            "give(stats." + law.scipy + (law.dist.type == d ? ".ppf(u + 2**-53))\n" : ".ppf(u))\n");
    const auto expected = fromScipy(code);
    ASSERT_EQ(expected.size(), laws.size());
    for (size_t k = 0; k < laws.size(); k++) {
        const double tolerance = laws[k].dist.type == CUDPP_FLOAT ? 0x1p-21
                                 : laws[k].scipy[0] == 't'        ? 1e-10
                                                                  : 1e-14;
        size_t at = 0;
        for (const uint64_t start : starts) {
            for (const double x : fillAsDoubles(*this, sobol(*this, CUDPP_RAND_SOBOL32, 1, start),
                                                points, laws[k].dist)) {
                ASSERT_NEAR(x, expected[k][at], tolerance * std::max(1.0, std::abs(x)))
                    << laws[k].scipy << " at " << at;
                at++;
            }
        }
    }
}

TEST_P(Sobol, EveryDistributionEqualsThePortableOneOrIsRefused)
{
    Library host;
    host.open("portable");
    for (const Sample &sample : samples()) {
        for (const CUDPPAlgorithm kind : kinds) {
            const CUDPPLayout layout = kind % 2 ? CUDPP_LAYOUT_BY_POINT : CUDPP_LAYOUT_BY_DIMENSION;
            const CUDPPRandPlan plan = sobol(*this, kind, 5, 1, layout);
            if (sample.words > 2)
                EXPECT_REFUSED(cudppRandPrepare(plan, 5, sample.dist), ILLEGAL_CONFIGURATION,
                               "must rise with its one coordinate");
            else
                EXPECT_TRUE(
                    sameBits(fillBytes(plan, 50005, sample),
                             host.fillBytes(sobol(host, kind, 5, 1, layout), 50005, sample)))
                    << sample.name;
        }
    }
    host.close();
}

// The integral of the product of (1 + (x - 1/2) / (d + 1)) is 1.
TEST_P(Sobol, TheErrorFallsNearOneOverNAndReplicatesCoverIt)
{
    const size_t dimensions = 6, replicates = 8, experiments = 40;
    const CUDPPRandPlan plan = sobol(*this, CUDPP_RAND_SCRAMBLED_SOBOL32, dimensions);
    std::vector<double> rms;
    for (const size_t points : {64, 4096}) {
        size_t covered = 0;
        double squares = 0;
        for (size_t experiment = 0; experiment < experiments; experiment++) {
            ASSERT_OK(cudppRandSeed(plan, experiment));
            double sum = 0, own = 0;
            for (size_t replicate = 0; replicate < replicates; replicate++) {
                ASSERT_OK(cudppRandSetSubsequence(plan, replicate));
                const auto x =
                    fill<double>(plan, points * dimensions, cudppUniform(CUDPP_DOUBLE, 0, 1));
                double error = 0, product = 1;
                for (size_t i = 0; i < x.size(); i++) {
                    product = (i % dimensions ? product : 1) *
                              (1 + (x[i] - 0.5) / double(i % dimensions + 1));
                    error += i % dimensions == dimensions - 1 ? (product - 1) / double(points) : 0;
                }
                sum += error;
                own += error * error;
            }
            const double mean = sum / replicates, variance = (own - sum * mean) / (replicates - 1);
            covered += std::abs(mean) < 2.365 * std::sqrt(variance / replicates); // Student's 95%
            squares += own;
        }
        EXPECT_GE(covered, 34u);
        rms.push_back(std::sqrt(squares / replicates / experiments));
    }
    EXPECT_GT(rms[0] / rms[1], 48); // 64 for 1/n, and 8 for independent points
}

TEST_P(Sobol, AScrambleDependsOnTheDimensionAloneAndIsSaved)
{
    const CUDPPRandPlan plan =
        sobol(*this, CUDPP_RAND_SCRAMBLED_SOBOL32, 2, 0, CUDPP_LAYOUT_BY_DIMENSION);
    const auto narrow = words(plan, 2 * 256);
    ASSERT_OK(cudppRandSetDimensions(plan, 9));
    auto wide = words(plan, 9 * 256);
    EXPECT_TRUE(std::equal(narrow.begin(), narrow.end(), wide.begin()));
    std::sort(wide.end() - 256, wide.end());
    for (uint32_t i = 0; i < 256; i++)
        ASSERT_EQ(wide[8 * 256 + i] >> 24, i);
    Bytes record(100);
    ASSERT_OK(cudppRandSave(plan, record.data(), record.size(), nullptr));
    HostLibrary host;
    const CUDPPRandPlan restored = host.randPlan(CUDPP_RAND_SCRAMBLED_SOBOL32);
    ASSERT_OK(cudppRandRestore(restored, record.data(), record.size()));
    EXPECT_EQ(host.words(restored, 90), words(plan, 90));
}

TEST_P(Sobol, BadCallsWriteNothingAndDoNotAdvance)
{
    const uint64_t near = (1ull << 32) - 2;
    const CUDPPRandPlan plan = sobol(*this, CUDPP_RAND_SOBOL32, 3, near);
    const Buffer out(gpu, 64);
    CUDPPRandTicket ticket;
    EXPECT_REFUSED(cudppRand(plan, out.get(), 4), INVALID_ARGUMENT,
                   "no multiple of the plan's 3 dimensions");
    EXPECT_REFUSED(cudppRand(plan, out.get(), 9), INVALID_ARGUMENT, "end of the sequence");
    EXPECT_REFUSED(cudppRandSetOffset(plan, near + 3), INVALID_ARGUMENT, "end of the sequence");
    EXPECT_REFUSED(cudppRandSetDimensions(plan, 0), INVALID_ARGUMENT, "1 to 21201");
    EXPECT_REFUSED(cudppRandSetDimensions(plan, 21202), INVALID_ARGUMENT, "1 to 21201");
    EXPECT_REFUSED(cudppRandSetDimensions(randPlan(), 2), INVALID_PLAN, "not for Sobol");
    EXPECT_REFUSED(cudppRandGetDirections(plan, &ticket, nullptr, 21201, 1), INVALID_ARGUMENT,
                   "run past");
    EXPECT_REFUSED(cudppRandReserve(plan, &ticket, 3, cudppBits(CUDPP_INT)), INVALID_PLAN,
                   "independent values");
    EXPECT_REFUSED(cudppRandPermutation(plan, out.get(), CUDPP_INT, 3, 3), INVALID_PLAN,
                   "independent values");
    EXPECT_TRUE(out.untouched());
    ASSERT_OK(cudppRandSkip(plan, 3, cudppBits(CUDPP_LONGLONG)));
    EXPECT_EQ(offsetOf(plan), near + 1);
}

} // namespace
