// Random sequences of calls on the drop-in's host generators, with no need of NVIDIA's library.
#include <cmath>
#include <random>

#include "drop_in.h"
#include "reference.h"
#include "seeds.h"
#include "support.h"

namespace {

// Words come from a seed and a position. Other values are checked by their mean, and afterwards
// only a new offset makes the position simple again.
class DropInSequence {
public:
    DropInSequence(Library &host, const DropInType &which, uint64_t choices)
        : library(host), type(which), random(choices)
    {
        EXPECT_OK(curandCreateGeneratorHost(&generator, type.type));
    }
    DropInSequence(const DropInSequence &) = delete;
    DropInSequence &operator=(const DropInSequence &) = delete;
    ~DropInSequence() { EXPECT_OK(curandDestroyGenerator(generator)); }

    void step()
    {
        const uint64_t roll = below(10);
        const bool slow = type.algorithm == CUDPP_RAND_MT19937; // to start each of its streams
        const size_t n = below(slow ? 20 : below(2) != 0 ? 70 : 2500) * dimensions;
        if (roll < 4) {
            takeWords(n);
        } else if (roll < 5) {
            misuse();
        } else {
            if (roll < 8)
                takeOthers(n);
            else
                reconfigure();
            const uint64_t edges[] = {3000, 4096, 49152, 81920, 262144, 5111808};
            position = edges[below(std::size(edges))] - below(3000);
            EXPECT_OK(curandSetGeneratorOffset(generator, position));
        }
    }

private:
    uint64_t below(uint64_t limit) { return random() % limit; }

    // cuRAND's host Philox deals blocks from 65,536 subsequences. The others' words are a plan's.
    Bytes expectedWords(size_t n)
    {
        if (type.algorithm == CUDPP_RAND_PHILOX) {
            Bytes bytes(4 * n);
            for (uint64_t i = 0, p = position; i < n; i++, p++)
                std::memcpy(&bytes[4 * i],
                            &referenceBlock(seed, p / 4 % 65536, p / 4 / 65536)[p % 4], 4);
            return bytes;
        }
        const CUDPPRandPlan plan = library.randPlan(type.algorithm, seed);
        if (type.quasi()) {
            EXPECT_OK(cudppRandSetDimensions(plan, dimensions));
            EXPECT_OK(cudppRandSetLayout(plan, CUDPP_LAYOUT_BY_DIMENSION));
        }
        EXPECT_OK(cudppRandSetOffset(plan, position));
        Bytes bytes = library.fillBytes(plan, n,
                                        type.wide() ? Sample{"", cudppBits(CUDPP_ULONGLONG), 8, 2}
                                                    : Sample{"", cudppBits(CUDPP_UINT), 4, 1});
        EXPECT_OK(cudppDestroyPlan(plan));
        library.plans.pop_back();
        return bytes;
    }

    void takeWords(size_t n)
    {
        const Buffer out(false, n * (type.wide() ? 8 : 4));
        EXPECT_OK(type.words(generator, out.get(), n));
        EXPECT_TRUE(sameBits(out.read(), expectedWords(n))) << n << " words at " << position;
        position += n / dimensions;
    }

    // The output ends with its allocation, and starts one element into it.
    template <class T, class... Parameters>
    void expectMean(size_t n, double mean, double sd,
                    int (*call)(DropIn, T *, size_t, Parameters...), Parameters... parameters)
    {
        const Buffer out(false, (n + 1) * sizeof(T));
        EXPECT_OK(call(generator, out.get<T>() + 1, n, parameters...));
        EXPECT_THAT(out.read(0, sizeof(T)), testing::Each(Buffer::guard));
        const std::vector<T> values = out.read<T>(1);
        EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0), double(n) * mean,
                    8 * sd * std::sqrt(n * dimensions))
            << n << " values of mean " << mean;
    }

    void takeOthers(size_t n)
    {
        const double rates[] = {4, 20, 100, 3000, 10000}, rate = rates[below(std::size(rates))];
        const double logMean = std::exp(1 + 0.25 * 0.25 / 2),
                     logSd = logMean * std::sqrt(std::expm1(0.25 * 0.25));
        switch (below(8)) {
        case 0:
            return expectMean(n, 0.5, 0.29, curandGenerateUniform);
        case 1:
            return expectMean(n, 0.5, 0.29, curandGenerateUniformDouble);
        case 2:
            return expectMean(n, 7, 2, curandGenerateNormal, 7.0f, 2.0f);
        case 3:
            return expectMean(n, 7, 2, curandGenerateNormalDouble, 7.0, 2.0);
        case 4:
            return expectMean(n, logMean, logSd, curandGenerateLogNormal, 1.0f, 0.25f);
        case 5:
            return expectMean(n, logMean, logSd, curandGenerateLogNormalDouble, 1.0, 0.25);
        default:
            return expectMean(n, rate, std::sqrt(rate), curandGeneratePoisson, rate);
        }
    }

    void reconfigure()
    {
        if (type.quasi())
            EXPECT_OK(curandSetQuasiRandomGeneratorDimensions(generator,
                                                              dimensions = 1 + unsigned(below(9))));
        else
            EXPECT_OK(curandSetPseudoRandomGeneratorSeed(generator, seed = random()));
        if (below(2) == 0) {
            EXPECT_OK(curandGenerateSeeds(generator));
        }
    }

    void misuse()
    {
        const Buffer out(false, 8 * size_t(dimensions + 1));
        EXPECT_EQ(type.words(generator, nullptr, dimensions), dropInOutOfRange);
        EXPECT_EQ(curandGeneratePoisson(generator, out.get<unsigned>(), dimensions, -1),
                  dropInOutOfRange);
        EXPECT_EQ(curandGenerateNormal(generator, out.get<float>(), dimensions, NAN, 1),
                  dropInOutOfRange);
        EXPECT_EQ(curandSetGeneratorOrdering(generator, 7), dropInOutOfRange);
        EXPECT_EQ(type.quasi() ? curandSetPseudoRandomGeneratorSeed(generator, 1)
                               : curandSetQuasiRandomGeneratorDimensions(generator, 2),
                  dropInTypeError);
        if (dimensions > 1) {
            EXPECT_EQ(type.words(generator, out.get(), dimensions + 1), dropInNoMultiple);
        }
        EXPECT_TRUE(out.untouched());
    }

    Library &library;
    DropInType type;
    std::mt19937_64 random;
    DropIn generator = nullptr;
    uint64_t seed = 0, position = 0;
    unsigned dimensions = 1;
};

class DropInSequences : public BackendTest {};
ON_EVERY_CPU(DropInSequences);

TEST_P(DropInSequences, FollowTheModel)
{
    HostLibrary host;
    setenv("CUDPP_CPU", GetParam(), 1);
    for (const DropInType &type : dropInTypes) {
        for (const uint64_t seed : testSeeds(2)) {
            SCOPED_TRACE(std::string(type.name) + " with CUDPP_TEST_SEED=" + std::to_string(seed));
            DropInSequence sequence(host, type, seed * 256 + type.type);
            for (int i = 0; i < 40 && !HasFailure(); i++)
                sequence.step();
        }
    }
    unsetenv("CUDPP_CPU");
}

// A host generator makes direction vectors as its points come to need them.
TEST(DropInSobol, PointsOneAtATimeAreThoseOfOneCall)
{
    constexpr size_t dimensions = 40, points = 70;
    for (const DropInType &type : dropInTypes) {
        if (!type.quasi())
            continue;
        const size_t size = type.wide() ? 8 : 4;
        for (const uint64_t offset : {0ull, (1ull << 20) - 35, (1ull << 32) - 35, 0ull - 35}) {
            // As in cuRAND, its offset wraps at 2^32 only between calls.
            if (type.algorithm == CUDPP_RAND_SCRAMBLED_SOBOL64 && offset > 1 << 20)
                continue;
            DropIn whole = nullptr, single = nullptr;
            for (DropIn *generator : {&whole, &single}) {
                ASSERT_OK(curandCreateGeneratorHost(generator, type.type));
                EXPECT_OK(curandSetQuasiRandomGeneratorDimensions(*generator, dimensions));
                EXPECT_OK(curandSetGeneratorOffset(*generator, offset));
            }
            Bytes expected(dimensions * points * size), joined(expected), point(dimensions * size);
            EXPECT_OK(type.words(whole, expected.data(), dimensions * points));
            for (size_t i = 0; i < points; i++) {
                EXPECT_OK(type.words(single, point.data(), dimensions));
                for (size_t d = 0; d < dimensions; d++)
                    std::memcpy(&joined[(d * points + i) * size], &point[d * size], size);
            }
            EXPECT_TRUE(sameBits(joined, expected)) << type.name << " from " << offset;
            EXPECT_OK(curandDestroyGenerator(whole));
            EXPECT_OK(curandDestroyGenerator(single));
        }
    }
}

} // namespace
