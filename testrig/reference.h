// Slow, plain versions of what the manual describes, sharing no code with the library.
#ifndef CUDPP_TESTRIG_REFERENCE_H
#define CUDPP_TESTRIG_REFERENCE_H

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

using Block = std::array<uint32_t, 4>;

inline Block referencePhilox(Block x, uint64_t key, int rounds = 10)
{
    uint32_t k0 = uint32_t(key), k1 = uint32_t(key >> 32);
    for (int r = 0; r < rounds; r++, k0 += 0x9E3779B9, k1 += 0xBB67AE85) {
        const uint64_t p = uint64_t(0xD2511F53) * x[0], q = uint64_t(0xCD9E8D57) * x[2];
        x = {uint32_t(q >> 32) ^ x[1] ^ k0, uint32_t(q), uint32_t(p >> 32) ^ x[3] ^ k1,
             uint32_t(p)};
    }
    return x;
}

inline Block referenceBlock(uint64_t seed, uint64_t subsequence, uint64_t index, int rounds = 10)
{
    return referencePhilox({uint32_t(index), uint32_t(index >> 32), uint32_t(subsequence),
                            uint32_t(subsequence >> 32)},
                           seed, rounds);
}

inline uint64_t half(const Block &block, size_t which)
{
    return block[2 * which] | uint64_t(block[2 * which + 1]) << 32;
}

// Block j of the retry stream of the value at `offset`.
inline Block referenceRetry(uint64_t seed, uint64_t subsequence, uint64_t offset,
                            uint64_t algorithm, uint64_t j)
{
    const uint64_t top = uint64_t(1) << 63;
    const Block name = referenceBlock(seed, subsequence, top + offset / 4);
    return referenceBlock(half(name, 0), half(name, 1),
                          top + ((4 * algorithm + offset % 4) << 32) + j);
}

template <class Real>
Real normalCdf(Real z)
{
    return std::erfc(-z / std::sqrt(Real(2))) / 2;
}

// How far Pearson's chi-square lies above its mean, in standard deviations (Wilson and Hilferty).
// Neighbouring cells are pooled until each expects 10.
inline double chiSquareScore(const std::vector<double> &observed,
                             const std::vector<double> &expected)
{
    std::vector<double> o(1), e(1);
    for (size_t i = 0; i < observed.size(); i++) {
        if (e.back() >= 10) {
            o.push_back(0);
            e.push_back(0);
        }
        o.back() += observed[i];
        e.back() += expected[i];
    }
    if (e.size() > 2 && e.back() < 10) {
        o[o.size() - 2] += o.back();
        e[e.size() - 2] += e.back();
        e.pop_back();
    }
    double sum = 0;
    for (size_t i = 0; i < e.size(); i++)
        sum += (o[i] - e[i]) * (o[i] - e[i]) / e[i];
    const double freedom = double(e.size()) - 1, variance = 2 / (9 * freedom);
    return (std::cbrt(sum / freedom) - 1 + variance) / std::sqrt(variance);
}

// A sound generator passes this but for 3 times in 10^7. The seeds are fixed, so nothing flakes.
constexpr double mostScore = 5;

// The score of values whose distribution function is `cdf`, over 256 even cells and octaves in
// both tails.
template <class T, class Cdf>
double fitScore(const std::vector<T> &values, Cdf cdf)
{
    std::vector<double> edges;
    for (int k = 9; k < 30; k++) {
        edges.push_back(std::ldexp(1.0, -k));
        edges.push_back(1 - std::ldexp(1.0, -k));
    }
    for (int k = 1; k < 256; k++)
        edges.push_back(k / 256.0);
    std::sort(edges.begin(), edges.end());
    std::vector<double> observed(edges.size() + 1), expected;
    for (const T x : values)
        observed[std::upper_bound(edges.begin(), edges.end(), double(cdf(double(x)))) -
                 edges.begin()]++;
    edges.push_back(1);
    for (size_t i = 0; i < edges.size(); i++)
        expected.push_back((edges[i] - (i ? edges[i - 1] : 0)) * double(values.size()));
    return chiSquareScore(observed, expected);
}

#endif
