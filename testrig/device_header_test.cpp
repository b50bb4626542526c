// cudpp_device.h and cudpp_engine.hpp against bulk fills.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "cudpp_engine.hpp"
#include "draws.h"
#include "reference.h"
#include "support.h"

DECLARE_CLIENT(clientC);
DECLARE_CLIENT(clientCFastMath);
DECLARE_CLIENT(clientCxxFastMath);
DECLARE_CLIENT(clientCuda);
DECLARE_CLIENT(clientCudaFastMath);

namespace {

class DeviceHeader : public BackendTest {
protected:
    std::vector<decltype(&clientC)> clients() const
    {
#if CUDPP_WITH_CUDA
        if (gpu)
            return {clientCuda, clientCudaFastMath};
#endif
        return {clientC, clientCFastMath, clientCxxFastMath};
    }

    // Does nothing where a fill refuses the parameters.
    void expectFillsBits(DrawJob job, bool oddModes = false)
    {
        const double a = job.a, b = job.b;
#define X(function, function4, Four, type, dist, arguments) {#function, dist, sizeof(type), 0},
        const std::vector<Sample> draws = {EACH_DRAW(X)};
#undef X
        for (job.draw = 0; job.draw < int(draws.size()); job.draw++) {
            const Sample &sample = draws[job.draw];
            uint32_t count = 0;
            if (cudppRandWordsPerValue(sample.dist, &count) != CUDPP_SUCCESS)
                continue;
            const size_t n = job.groups * GROUP;
            const Bytes expected = fillBytes(
                randPlan(job.algorithm, job.seed, job.subsequence, job.offset), n, sample);
            for (const auto client : clients()) {
                const Buffer out(gpu, expected.size());
                {
                    const OddFloatModes modes(oddModes);
                    client(&job, sample.size, count, out.get());
                }
                EXPECT_TRUE(sameBits(out.read(), expected))
                    << sample.name << '(' << a << ", " << b << ") at " << job.offset;
            }
        }
    }
};
ON_CPU_AND_GPU(DeviceHeader);

TEST_P(DeviceHeader, DrawsEqualFillsUnderAnyFlags)
{
    for (const Algorithm &algorithm : counterAlgorithms())
        for (uint64_t phase = 0; phase < 4; phase++)
            expectFillsBits({algorithm.id, 0x0123456789ABCDEF, 0x300000005,
                             (1ull << 34) - 1000 + phase, 0, -0.3, 7, 4000});
}

// Parameters that a float holds exactly, so that the clients' casts don't round.
TEST_P(DeviceHeader, DrawsEqualFillsAtTheEndsOfTheRangeInAnyMode)
{
    const double ends[][2] = {{0, 1},
                              {-5, 60},
                              {-20, 450},
                              {0, 0x1p-125},
                              {-0x1p127, 0x1p127},
                              {0, 0x1p-1060},
                              {-0x1p1023, 0x1p1023}};
    for (const auto &end : ends)
        expectFillsBits({CUDPP_RAND_PHILOX, 1, 2, 3, 0, end[0], end[1], 4000}, end[1] > 0x1p-1000);
}

TEST(DeviceHeaderOnHost, SubnormalParametersSurviveFlushToZero)
{
    HostLibrary host;
    const auto expected =
        host.fill<double>(host.randPlan(), 100, cudppUniform(CUDPP_DOUBLE, 0, 0x1p-1060));
    std::vector<double> got(100);
    {
        const OddFloatModes modes(true);
        CUDPPRng rng = cudppRngInit(42, 0, 0);
        for (double &x : got)
            x = cudppRngUniformInDouble(&rng, 0, 0x1p-1060);
    }
    EXPECT_TRUE(sameBits(got, expected));
}

TEST(DeviceHeaderOnHost, MixedDrawsAndSkipsFollowAPlan)
{
    HostLibrary host;
    const CUDPPRandPlan plan = host.randPlan();
    CUDPPRng rng = cudppRngInit(42, 0, 0);
    std::mt19937 random(1);
    for (int i = 0; i < 3000; i++) {
        const unsigned choice = random() % 9;
        if (choice == 0) {
            const unsigned words = random() % 9;
            cudppRngSkip(&rng, words);
            ASSERT_OK(cudppRandSkip(plan, words, cudppBits(CUDPP_UINT)));
        } else if (choice == 1) {
            ASSERT_EQ(cudppRngBits<int8_t>(&rng),
                      host.fill<int8_t>(plan, 1, cudppBits(CUDPP_CHAR))[0]);
        } else if (choice == 2) {
            ASSERT_EQ(cudppRngBits<uint64_t>(&rng),
                      host.fill<uint64_t>(plan, 1, cudppBits(CUDPP_ULONGLONG))[0]);
        } else if (choice == 3) {
            ASSERT_EQ(cudppRngNormal<double>(&rng),
                      host.fill<double>(plan, 1, cudppNormal(CUDPP_DOUBLE, 0, 1))[0]);
        } else if (choice == 4) {
            ASSERT_EQ(cudppRngUniformIn<float>(&rng, 2, 5.1),
                      host.fill<float>(plan, 1, cudppUniform(CUDPP_FLOAT, 2, 5.1))[0]);
        } else if (choice == 5) {
            ASSERT_EQ(cudppRngBeta<double>(&rng, 2, 3),
                      host.fill<double>(plan, 1, cudppBeta(CUDPP_DOUBLE, 2, 3))[0]);
        } else if (choice == 6) {
            ASSERT_EQ(cudppRngUniformInt<int8_t>(&rng, -9, 9),
                      host.fill<int8_t>(plan, 1, cudppUniformInt(CUDPP_CHAR, -9, 9))[0]);
        } else if (choice == 7) {
            ASSERT_EQ(cudppRngBinomial<int64_t>(&rng, i, 0.4),
                      host.fill<int64_t>(plan, 1, cudppBinomial(CUDPP_LONGLONG, i, 0.4))[0]);
        } else {
            ASSERT_EQ(cudppRngNormal4(&rng).w,
                      host.fill<float>(plan, 4, cudppNormal(CUDPP_FLOAT, 0, 1))[3]);
        }
        ASSERT_EQ(cudppRngOffset(&rng), offsetOf(plan));
    }
}

TEST(DeviceHeaderOnHost, AtIsFarIntoTheIdsSubsequence)
{
    const uint64_t step = (1ull << 36) - 1;
    CUDPPRng rng = cudppRngAt(5, 6, step);
    EXPECT_EQ(cudppRngOffset(&rng), (1ull << 63) + step * (1 << 27));
    EXPECT_EQ(cudppRngBits(&rng), referenceBlock(5, 6, (1ull << 61) + step * (1 << 25))[0]);
}

TEST(DeviceHeaderOnHost, BadParametersGiveNanAndBadGeneratorsSaySo)
{
    CUDPPRng rng = cudppRngInit(0, 0, 0);
    EXPECT_TRUE(std::isnan(cudppRngUniformIn(&rng, 1, 1)));
    EXPECT_TRUE(std::isnan(cudppRngNormalScaled(&rng, 0, -1)));
    EXPECT_TRUE(std::isnan(cudppRngLogNormalScaledDouble4(&rng, HUGE_VAL, 1).z));
    EXPECT_EQ(cudppRngOffset(&rng), 10u);
    EXPECT_TRUE(cudppRngIsValid(&rng));
    for (const CUDPPRng bad : {cudppRngInitWith(CUDPP_SCAN, 0, 0, 0), cudppRngFrom({}, 0)})
        EXPECT_FALSE(cudppRngIsValid(&bad));
}

TEST(DeviceHeaderOnHost, TicketsAndFillsShareOneSequence)
{
    HostLibrary host;
    const auto all = host.words(host.randPlan(CUDPP_RAND_MD5, 1, 2), 20);
    const CUDPPRandPlan plan = host.randPlan(CUDPP_RAND_MD5, 1, 2, 3);
    CUDPPRandTicket ticket;
    ASSERT_OK(cudppRandReserve(plan, &ticket, 5, cudppBits(CUDPP_ULONGLONG)));
    CUDPPRng rng = cudppRngFrom(ticket, 9);
    EXPECT_EQ(cudppRngBits(&rng), all[13]);
    EXPECT_REFUSED(cudppRandReserve(plan, nullptr, 1, cudppBits(CUDPP_INT)), INVALID_ARGUMENT,
                   "ticket is null");
    EXPECT_REFUSED(cudppRandReserve(plan, &ticket, UINT64_MAX, cudppBits(CUDPP_INT)),
                   INVALID_ARGUMENT, "overflow");
    EXPECT_EQ(host.words(plan, 1)[0], all[14]);
}

TEST(DeviceHeaderOnHost, NeedsNothingLinked) { EXPECT_EQ(shell("header-only").status, 0); }

// Declares every unprefixed word of the header, as a tag and as an ordinary name.
TEST(DeviceHeaderOnHost, LeaksNoUnprefixedName)
{
    const Outcome outcome = shell(R"sh(
        echo '#include <cudpp.h>' >base.c; echo '#include <cudpp_device.h>' >user.c
        cc() { command cc -I")sh" CUDPP_SOURCE_DIR R"sh(/cudpp/include" "$@"; }
        unprefixed() { grep -v -E '^(cudpp|CUDPP|_)' | sort -u; }
        macros() { cc -E -dM $1 | cut -d' ' -f2 | unprefixed; }
        words() { cc -E -P $1 | grep -o -E '\b[A-Za-z_][A-Za-z_0-9]*' | unprefixed; }
        comm -13 <(macros base.c) <(macros user.c)
        keywords='if|else|for|while|do|switch|case|default|break|continue|return|volatile|inline|sizeof|static'
        comm -13 <(words base.c) <(words user.c) | grep -v -x -E "$keywords" | sed 's/.*/enum & { & };/' >names
        cat names >>user.c; cc -w -fsyntax-only user.c && test $(wc -l <names) -gt 50)sh");
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.out, "");
}

TEST(Engine, GivesThePlansWordsAndDiscards)
{
    HostLibrary host;
    const auto expected = host.words(host.randPlan(CUDPP_RAND_PHILOX, 7, 8), 1003);
    CUDPPEngine engine(7, 8);
    EXPECT_EQ(engine(), expected[0]);
    engine.discard(1001);
    EXPECT_EQ(engine, CUDPPEngine(7, 8, 1002));
    EXPECT_EQ(engine(), expected[1002]);
    EXPECT_NE(engine, CUDPPEngine(7, 8, 1002));
    engine.seed(7);
    EXPECT_EQ(engine(), expected[0]);
}

TEST(Engine, DrivesTheStandardLibrary)
{
    static_assert(CUDPPEngine::min() == 0 && CUDPPEngine::max() == UINT32_MAX);
    CUDPPEngine engine(1);
    std::normal_distribution<double> normal;
    std::vector<double> z(200000);
    std::generate(z.begin(), z.end(), [&] { return normal(engine); });
    EXPECT_LT(fitScore(z, normalCdf<double>), mostScore);
    std::vector<double> firsts(10);
    for (int round = 0; round < 10000; round++) {
        std::vector<int> deck(firsts.size());
        std::iota(deck.begin(), deck.end(), 0);
        std::shuffle(deck.begin(), deck.end(), engine);
        firsts[deck[0]]++;
    }
    EXPECT_LT(chiSquareScore(firsts, std::vector<double>(10, 1000)), mostScore);
}

} // namespace
