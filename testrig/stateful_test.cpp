// Plans of XORWOW, MRG32k3a, MTGP32 and MT19937.
#include <random>

#include "support.h"

#if CUDPP_WITH_CUDA
#include <curand.h>
#endif

namespace {

class Stateful : public BackendTest {};
ON_CPU_AND_GPU(Stateful);
class StatefulOnGpu : public BackendTest {};
ON_GPU(StatefulOnGpu);

using Words = std::vector<uint32_t>;

// One round of MT19937's strands.
constexpr uint64_t generation = uint64_t(8192) * 624;

Words slice(const Words &all, size_t first, size_t count)
{
    return {all.begin() + ptrdiff_t(first), all.begin() + ptrdiff_t(first + count)};
}

TEST_P(Stateful, TheFirstWordsAreThoseMeasuredOnCurand)
{
    const Words expected[] = {{0x253D5E15, 0xD1F7605A},
                              {0xC96891F0, 0x26F0D612},
                              {0x95130D0D, 0x76AF12E1},
                              {0x31076B2F, 0x116E000A}};
    for (size_t i = 0; i < 4; i++)
        EXPECT_EQ(words(randPlan(statefulAlgorithms()[i].id, 1234), 2), expected[i]) << i;
}

TEST_P(Stateful, Mt19937sFirstStrandIsTheStandardOne)
{
    const CUDPPRandPlan plan = randPlan(CUDPP_RAND_MT19937, 0x700000005);
    // These are reached by ageing, by steps from the seed, and by a leap.
    for (const uint64_t generations : {0, 1, 40, 3000, 77777}) {
        std::mt19937 standard(5);
        standard.discard(624 * generations);
        Words window(624);
        std::generate(window.begin(), window.end(), standard);
        ASSERT_OK(cudppRandSetOffset(plan, generations * generation));
        EXPECT_EQ(words(plan, 3), (Words{window[0], window[113], window[170]})) << generations;
    }
}

TEST_P(Stateful, SplitsSkipsAndSeeksChangeNothing)
{
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        const CUDPPRandPlan plan = randPlan(algorithm.id, 7);
        const Words all = words(plan, 3 * generation);
        ASSERT_OK(cudppRandSeed(plan, 7));
        std::mt19937_64 choose(algorithm.id);
        for (size_t at = 0; at < 2 * generation;) {
            const size_t n = choose() % (size_t(2) << choose() % 22);
            if (choose() % 4 == 0)
                ASSERT_OK(cudppRandSkip(plan, n, cudppBits(CUDPP_UINT)));
            else
                ASSERT_TRUE(sameBits(words(plan, n), slice(all, at, n))) << algorithm.name << at;
            at += n;
            if (choose() % 8 == 0 && at % generation > 999) {
                at -= 999;
                ASSERT_OK(cudppRandSetOffset(plan, at));
            }
        }
    }
}

// One plan leaps from the seed. The other leaps short of there, and goes on by steps.
TEST_P(Stateful, FarSeeksAgreeWithSteps)
{
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        for (const uint64_t far : {uint64_t(1) << 33, UINT64_MAX - 5000}) {
            const CUDPPRandPlan stepped = randPlan(algorithm.id, 3, 0, far - 2 * generation);
            ASSERT_EQ(words(stepped, 1).size(), 1);
            ASSERT_OK(cudppRandSetOffset(stepped, far));
            EXPECT_EQ(words(stepped, 5000), words(randPlan(algorithm.id, 3, 0, far), 5000))
                << algorithm.name;
        }
    }
}

TEST_P(Stateful, Mtgp32sLeapEqualsItsSteps)
{
    const uint64_t far = (uint64_t(192) << 21) + 12345;
    const CUDPPRandPlan stepped = randPlan(CUDPP_RAND_MTGP32, 3, 0, far / 2);
    ASSERT_EQ(words(stepped, 50000).size(), 50000);
    ASSERT_OK(cudppRandSetOffset(stepped, far));
    EXPECT_TRUE(
        sameBits(words(stepped, 50000), words(randPlan(CUDPP_RAND_MTGP32, 3, 0, far), 50000)));
}

TEST_P(Stateful, WideValuesTakeAlignedPairsOfWords)
{
    const size_t n = (gpu ? 1 << 24 : 1 << 19) + 12345; // more than one batch
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        const CUDPPRandPlan plan = randPlan(algorithm.id, 9, 0, 2);
        const Words expected = words(plan, 2 * n);
        ASSERT_OK(cudppRandSetOffset(plan, 1));
        const Bytes wide = fillBytes(plan, n, {"", cudppBits(CUDPP_ULONGLONG), 8, 2});
        EXPECT_TRUE(sameBytes(wide.data(), wide.size(), expected.data(), 8 * n, 8))
            << algorithm.name;
        EXPECT_EQ(offsetOf(plan), 2 * n + 2);
    }
}

// Long enough for MT19937 to twist, and for every thread to leave values unsettled.
TEST_P(StatefulOnGpu, LongFillsOffTheLinesEqualTheCpus)
{
    HostLibrary host;
    const size_t n = 2 * generation + 12345;
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        const CUDPPRandPlan plan = randPlan(algorithm.id, 5, 0, 3),
                            other = host.randPlan(algorithm.id, 5, 0, 3);
        for (const Sample &sample : {Sample{"normal", cudppNormal(CUDPP_DOUBLE, 0, 1), 8, 2},
                                     {"table", cudppPoisson(CUDPP_UINT, 1000), 4, 1},
                                     {"series", cudppPoisson(CUDPP_UINT, 2000), 4, 1}})
            EXPECT_TRUE(sameBits(fillBytes(plan, n, sample), host.fillBytes(other, n, sample)))
                << algorithm.name << ' ' << sample.name;
    }
}

TEST_P(Stateful, ARecordContinuesOnTheCpu)
{
    HostLibrary host;
    for (const Algorithm &algorithm : statefulAlgorithms()) {
        const CUDPPRandPlan plan = randPlan(algorithm.id, 11, 0, 123456789012),
                            other = host.randPlan(algorithm.id);
        const CUDPPDistribution normal = cudppNormal(CUDPP_FLOAT, 0, 1);
        ASSERT_OK(cudppRandPrepare(plan, 1000, cudppGamma(CUDPP_FLOAT, 2, 1)));
        ASSERT_EQ(fill<float>(plan, 333, normal).size(), 333);
        uint8_t record[64];
        ASSERT_OK(cudppRandSave(plan, record, sizeof record, nullptr));
        ASSERT_OK(cudppRandRestore(other, record, sizeof record));
        EXPECT_EQ(offsetOf(other), 123456789012 + 333);
        EXPECT_TRUE(sameBits(fill<float>(plan, 999, normal), host.fill<float>(other, 999, normal)));
    }
}

TEST_P(Stateful, MrgsLargestOutputSaturates)
{
    // cuRAND's host generator gives 0 here, which no other output can.
    EXPECT_EQ(words(randPlan(CUDPP_RAND_MRG32K3A, 0, 0, 9553798479), 1), Words{UINT32_MAX});
}

TEST_P(Stateful, SubsequencesAndTicketsAreRefused)
{
    const CUDPPRandPlan plan = randPlan(CUDPP_RAND_XORWOW, 1, 0, 5);
    CUDPPRandTicket ticket;
    EXPECT_REFUSED(cudppRandSetSubsequence(plan, 1), INVALID_PLAN, "no subsequence");
    EXPECT_REFUSED(cudppRandReserve(plan, &ticket, 1, cudppBits(CUDPP_UINT)), INVALID_PLAN,
                   "ticket");
    EXPECT_EQ(offsetOf(plan), 5);
}

#if CUDPP_WITH_CUDA
Words curandsWords(bool gpu, curandRngType_t type, uint64_t seed, uint64_t offset, size_t n)
{
    const Buffer out(gpu, 4 * n);
    curandGenerator_t generator = nullptr;
    EXPECT_OK((gpu ? curandCreateGenerator : curandCreateGeneratorHost)(&generator, type));
    EXPECT_OK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    if (offset > 0) {
        EXPECT_OK(curandSetGeneratorOffset(generator, offset));
    }
    EXPECT_OK(curandGenerate(generator, out.get<unsigned>(), n));
    EXPECT_OK(curandDestroyGenerator(generator));
    return out.read<uint32_t>();
}

TEST_P(Stateful, WordsEqualCurands)
{
    const curandRngType_t types[] = {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A,
                                     CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_PSEUDO_MT19937};
    const uint64_t seed = 0xFEDCBA9876543210;
    for (size_t i = 0; i < 4; i++) {
        const uint64_t offset = i < 2 ? 0xF123456789ABCDEF : 0,
                       n = (gpu ? 20 : 2) * generation + 77;
        EXPECT_TRUE(sameBits(words(randPlan(statefulAlgorithms()[i].id, seed, 0, offset), n),
                             curandsWords(gpu, types[i], seed, offset, n)))
            << i;
    }
}
#endif

} // namespace
