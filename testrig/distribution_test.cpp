// Each distribution against its definition, and its fit.
#include <cfloat>

#include "reference.h"
#include "support.h"

namespace {

class Distributions : public BackendTest {};
ON_EVERY_BACKEND(Distributions);

template <class T>
constexpr CUDPPDatatype typeOf = sizeof(T) == 4 ? CUDPP_FLOAT : CUDPP_DOUBLE;

TEST_P(Distributions, StandardUniformsAreTheirWordsMidpoints)
{
    const size_t n = 100000;
    const auto w = words(randPlan(), 2 * n);
    const auto floats = fill<float>(randPlan(), n, cudppUniform(CUDPP_FLOAT, 0, 1));
    const auto doubles = fill<double>(randPlan(), n, cudppUniform(CUDPP_DOUBLE, 0, 1));
    for (size_t i = 0; i < n; i++) {
        ASSERT_NEAR(floats[i], (w[i] + 0.5) * 0x1p-32, std::nextafter(floats[i], 2.0f) - floats[i]);
        const uint64_t cell = (w[2 * i] | uint64_t(w[2 * i + 1]) << 32) >> 12;
        ASSERT_EQ(doubles[i], (double(cell) + 0.5) * 0x1p-52);
    }
}

template <class T>
void checkScaling(Library &library)
{
    const size_t n = 10000;
    const auto draw = [&](CUDPPDistribution dist) {
        return library.fill<T>(library.randPlan(), n, dist);
    };
    const auto u = draw(cudppUniform(typeOf<T>, 0, 1)), z = draw(cudppNormal(typeOf<T>, 0, 1));
    const auto uniform = draw(cudppUniform(typeOf<T>, -0.3, 7));
    const auto normal = draw(cudppNormal(typeOf<T>, 0.1, 3));
    for (size_t i = 0; i < n; i++) {
        ASSERT_EQ(uniform[i], std::fma(u[i], T(7) - T(-0.3), T(-0.3)));
        ASSERT_EQ(normal[i], std::fma(z[i], T(3), T(0.1)));
    }
    EXPECT_THAT(draw(cudppNormal(typeOf<T>, 2.5, 0)), testing::Each(T(2.5)));
    EXPECT_THAT(draw(cudppLogNormal(typeOf<T>, 0, 0)), testing::Each(T(1)));
}

TEST_P(Distributions, ScalingIsOneFma)
{
    checkScaling<float>(*this);
    checkScaling<double>(*this);
}

template <class T>
void checkLogNormal(Library &library, double sd, double ulpsPerUnit)
{
    const size_t n = 200000;
    const auto x = library.fill<T>(library.randPlan(), n, cudppNormal(typeOf<T>, -1, sd));
    const auto y = library.fill<T>(library.randPlan(), n, cudppLogNormal(typeOf<T>, -1, sd));
    for (size_t i = 0; i < n; i++) {
        const long double exact = std::exp(static_cast<long double>(x[i]));
        const T rounded = T(exact);
        if (rounded == 0 || std::isinf(rounded) || y[i] == 0 || std::isinf(y[i])) {
            ASSERT_EQ(y[i], rounded) << "exp " << x[i];
            continue;
        }
        const long double ulp = std::nextafter(rounded, T(INFINITY)) - rounded;
        ASSERT_LE(std::fabs(y[i] - exact) / ulp, 1 + ulpsPerUnit * std::fabs(x[i]))
            << "exp " << x[i];
    }
}

TEST_P(Distributions, LogNormalIsExpOfNormalThroughUnderflowAndOverflow)
{
    for (const double sd : {1.0, 13.0, 80.0, 1e38})
        checkLogNormal<float>(*this, sd, 0.05);
    for (const double sd : {1.0, 50.0, 600.0, 1e308})
        checkLogNormal<double>(*this, sd, 0);
}

// The manual's ziggurat in long double, with layers of its own.
class Ziggurat {
public:
    Ziggurat()
    {
        long double low = 3, high = 5;
        for (int i = 0; i < 64; i++) {
            const long double middle = (low + high) / 2;
            (stack(middle) ? high : low) = middle;
        }
        stack(high);
        widths.push_back(0);
    }

    long double value(uint64_t seed, uint64_t offset)
    {
        uint64_t word = half(referenceBlock(seed, 0, offset / 4), offset % 4 / 2);
        for (uint64_t pass = 0;; pass++) {
            const size_t layer = word >> 52 & 1023;
            const long double x = unit(word << 12) * widths[layer], sign = word >> 63 ? -1 : 1;
            if (x < widths[layer + 1])
                return sign * x;
            const Block more = referenceRetry(seed, 0, offset, CUDPP_RAND_PHILOX, pass);
            if (layer == 0) {
                const long double beyond = -std::log(unit(half(more, 0))) / widths[1];
                tails++;
                if (beyond * beyond < -2 * std::log(unit(half(more, 1))))
                    return sign * (widths[1] + beyond);
                continue;
            }
            const long double floor = curve(widths[layer]), top = curve(widths[layer + 1]);
            if (floor + unit(half(more, 0)) * (top - floor) <= curve(x))
                return sign * x;
            word = half(more, 1);
        }
    }

    int tails = 0;

private:
    static long double curve(long double x) { return std::exp(-x * x / 2); }
    static long double unit(uint64_t bits) { return ((bits >> 12) + 0.5L) * 0x1p-52L; }

    // Whether 1024 layers over this tail fit under the peak.
    bool stack(long double tail)
    {
        const long double area = tail * curve(tail) + std::sqrt(2 * M_PIl) * normalCdf(-tail);
        widths = {area / curve(tail), tail};
        for (long double height = curve(tail); (height += area / widths.back()) < 1;) {
            if (widths.size() == 1024)
                return true;
            widths.push_back(std::sqrt(-2 * std::log(height)));
        }
        return false;
    }

    std::vector<long double> widths;
};

TEST_P(Distributions, NormalDoublesFollowTheDocumentedZiggurat)
{
    const size_t n = 1000000;
    Ziggurat reference;
    const auto z = fill<double>(randPlan(CUDPP_RAND_PHILOX, 9), n, cudppNormal(CUDPP_DOUBLE, 0, 1));
    for (size_t i = 0; i < n; i++)
        ASSERT_NEAR(z[i], double(reference.value(9, 2 * i)), 4e-15) << i;
    EXPECT_GT(reference.tails, 20);
}

TEST_P(Distributions, ExponentialDoublesInvertTheirUniform)
{
    const size_t n = 100000;
    const auto u = fill<double>(randPlan(), n, cudppUniform(CUDPP_DOUBLE, 0, 1));
    const auto x = fill<double>(randPlan(), n, cudppExponential(CUDPP_DOUBLE, 0.3));
    for (size_t i = 0; i < n; i++)
        ASSERT_NEAR(x[i], double(-std::log1p(-static_cast<long double>(u[i])) / 0.3),
                    4 * DBL_EPSILON * x[i]);
}

// With p inside the first word's cell, only the retry stream can give the right frequency.
TEST_P(Distributions, BernoulliIsExactInsideAWordsCell)
{
    const int rounds = 3000;
    const Buffer out(gpu, rounds);
    const CUDPPRandPlan plan = randPlan();
    Bytes expected;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        const double p = (~referenceBlock(seed, 0, 0)[0] + 0.25) * 0x1p-32;
        ASSERT_OK(cudppRandSeed(plan, seed));
        ASSERT_OK(cudppRandFill(plan, out.get() + seed, 1, cudppBernoulli(CUDPP_UCHAR, p)));
        expected.push_back(half(referenceRetry(seed, 0, 0, CUDPP_RAND_PHILOX, 0), 0) >> 62 == 0);
    }
    EXPECT_TRUE(sameBits(out.read(), expected));
    EXPECT_THAT(fill<int64_t>(plan, 1000, cudppBernoulli(CUDPP_LONGLONG, 0)), testing::Each(0));
    EXPECT_THAT(fill<int16_t>(plan, 1000, cudppBernoulli(CUDPP_SHORT, 1)), testing::Each(1));
    const auto w = words(randPlan(), 10000),
               trials = fill<uint32_t>(randPlan(), 10000, cudppBernoulli(CUDPP_INT, 0.3));
    for (size_t i = 0; i < w.size(); i++)
        ASSERT_EQ(trials[i], w[i] > 0.7 * 0x1p32);
}

class Fit : public BackendTest {};
ON_CPU_AND_GPU(Fit);

template <class T>
void checkFits(Library &library, CUDPPAlgorithm algorithm, size_t n)
{
    const CUDPPRandPlan plan = library.randPlan(algorithm);
    EXPECT_LT(fitScore(library.fill<T>(plan, n, cudppUniform(typeOf<T>, -1, 3)),
                       [](double x) { return (x + 1) / 4; }),
              mostScore);
    EXPECT_LT(fitScore(library.fill<T>(plan, n, cudppNormal(typeOf<T>, 1, 2)),
                       [](double x) { return normalCdf((x - 1) / 2); }),
              mostScore);
    EXPECT_LT(fitScore(library.fill<T>(plan, n, cudppExponential(typeOf<T>, 3)),
                       [](double x) { return -std::expm1(-3 * x); }),
              mostScore);
    EXPECT_LT(fitScore(library.fill<T>(plan, n, cudppLogNormal(typeOf<T>, 1, 2)),
                       [](double x) { return normalCdf((std::log(x) - 1) / 2); }),
              mostScore);
}

TEST_P(Fit, EveryGeneratorFitsEveryDistribution)
{
    for (const Algorithm &algorithm : counterAlgorithms()) {
        SCOPED_TRACE(algorithm.name);
        checkFits<float>(*this, algorithm.id, 1000000);
        checkFits<double>(*this, algorithm.id, 1000000);
    }
}

TEST_P(Fit, TheScoreCatchesAOnePercentError)
{
    EXPECT_GT(fitScore(fill<float>(randPlan(), 1000000, cudppNormal(CUDPP_FLOAT, 0, 1.01)),
                       normalCdf<double>),
              mostScore);
}

// Only the ziggurat's slow paths reach much past 4, so look there closely.
TEST_P(Fit, NormalDoublesFitInTheFarTail)
{
    const double from = 3.7;
    const size_t n = 1 << 22, rounds = 40;
    const CUDPPRandPlan plan = randPlan();
    std::vector<double> tail;
    for (size_t round = 0; round < rounds; round++)
        for (const double z : fill<double>(plan, n, cudppNormal(CUDPP_DOUBLE, 0, 1)))
            if (std::fabs(z) > from)
                tail.push_back(std::fabs(z));
    const double expected = 2 * normalCdf(-from) * n * rounds;
    EXPECT_NEAR(double(tail.size()), expected, mostScore * std::sqrt(expected));
    EXPECT_LT(fitScore(tail, [&](double z) { return normalCdf(-z) / normalCdf(-from); }),
              mostScore);
}

} // namespace
