// Permutations and shuffles.
#include <algorithm>
#include <functional>
#include <numeric>

#include "cta/permutation.h"
#include "primitive_support.h"
#include "reference.h"

namespace {

using Entries = std::vector<uint64_t>;

Entries slice(Library &library, CUDPPRandPlan plan, uint64_t n, uint64_t first, size_t count)
{
    const Buffer out(library.gpu, 8 * count);
    EXPECT_OK(cudppRandPermutationSlice(plan, out.get(), CUDPP_ULONGLONG, n, first, count));
    return out.read<uint64_t>();
}

class Permutations : public BackendTest {};
ON_EVERY_BACKEND(Permutations);

TEST_P(Permutations, HoldEachIndexOnceAndSlicesFitTogether)
{
    std::mt19937_64 random(1);
    HostLibrary host;
    for (const size_t n :
         {0, 1, 2, 3, 255, 256, 257, 511, 512, 1025, 4096, 4097, 65536, 100003, 1 << 20, 3000017}) {
        const CUDPPAlgorithm algorithm = counterAlgorithms()[n % 3].id;
        const CUDPPRandPlan plan = randPlan(algorithm, n, 0, 1);
        Entries joined;
        while (joined.size() < n) {
            const Entries piece =
                slice(*this, plan, n, joined.size(), 1 + random() % (n - joined.size()));
            joined.insert(joined.end(), piece.begin(), piece.end());
        }
        EXPECT_EQ(offsetOf(plan), 1u);
        EXPECT_TRUE(sameBits(joined, slice(host, host.randPlan(algorithm, n, 0, 1), n, 0, n)));
        const Buffer narrow(gpu, 4 * n + 4);
        ASSERT_OK(cudppRandPermutation(plan, narrow.get(), CUDPP_INT, n, n));
        std::vector<uint32_t> expected(joined.begin(), joined.end());
        expected.push_back(0x01010101u * Buffer::guard);
        EXPECT_TRUE(sameBits(narrow.read<uint32_t>(), expected));
        ASSERT_OK(cudppRandPermutation(plan, nullptr, CUDPP_INT, n, 0));
        EXPECT_EQ(offsetOf(plan), 12u);
        std::sort(joined.begin(), joined.end());
        Entries all(n);
        std::iota(all.begin(), all.end(), 0);
        EXPECT_TRUE(sameBits(joined, all)) << n;
    }
}

TEST_P(Permutations, SlicesOfHugeOnesAreDistinctAndUniform)
{
    for (const uint64_t n : {(1ull << 32) + 1, 3ull << 40, 1ull << 63}) {
        Entries entries = slice(*this, randPlan(), n, n - 300000, 300000);
        EXPECT_LT(fitScore(entries, [&](double x) { return x / double(n); }), mostScore);
        std::sort(entries.begin(), entries.end());
        EXPECT_EQ(std::adjacent_find(entries.begin(), entries.end()), entries.end());
        EXPECT_LT(entries.back(), n);
    }
}

class Shuffles : public BackendTest {};
ON_CPU_AND_GPU(Shuffles);

// The long ones go through the GPU's bins.
TEST_P(Shuffles, GatherByThePermutation)
{
    const size_t cases[][3] = {{0, 4, 0},       {1, 1, 0},        {200, 3, 1},     {5000, 4, 0},
                               {5000, 4, 2},    {7001, 12, 4},    {999, 48, 0},    {300, 1001, 0},
                               {3, 400000, 0},  {13000001, 4, 4}, {6400003, 8, 8}, {26000001, 2, 0},
                               {51000001, 1, 1}};
    for (const auto &[n, size, shift] : cases) {
        const Bytes in = fill<uint8_t>(randPlan(), n * size, cudppBits(CUDPP_UCHAR));
        const Guarded from(gpu, in, shift), to(gpu, Bytes(in.size()), shift);
        const CUDPPRandPlan plan = randPlan(CUDPP_RAND_PHILOX, n);
        const Entries order = slice(*this, plan, n, 0, n);
        ASSERT_OK(cudppRandShuffle(plan, to.get(), from.get(), n, size));
        EXPECT_EQ(offsetOf(plan), 4u);
        Bytes expected(in.size());
        for (size_t i = 0; i < n; i++)
            std::memcpy(&expected[i * size], &in[order[i] * size], size);
        EXPECT_TRUE(sameBits(to.read(), expected)) << n << " of " << size;
    }
}

// ---- Statistics, on the CPU, whose permutations the tests above show to be everyone's ----

// Gives the first `count` entries of the permutation for a seed.
using Permuter = std::function<Entries(uint64_t seed, uint64_t n, size_t count)>;

Permuter theLibrary(HostLibrary &host)
{
    return [plan = host.randPlan()](uint64_t seed, uint64_t n, size_t count) {
        Entries entries(count);
        EXPECT_OK(cudppRandSeed(plan, seed));
        EXPECT_OK(cudppRandPermutation(plan, entries.data(), CUDPP_ULONGLONG, n, count));
        return entries;
    };
}

// The bare network at any n, with fewer rounds if asked, and perhaps without its swap.
Permuter weakened(int roundPairs, bool swaps)
{
    return [=](uint64_t seed, uint64_t n, size_t count) {
        cudpp_feistel network = {{}, cudpp_feistel_shape_of(n)};
        network.shape.round_pairs = roundPairs;
        for (uint32_t i = 0; i <= CUDPP_MOST_ROUND_PAIRS; i++)
            cudpp_feistel_set_key(&network, {{uint32_t(seed), 0, 0, 0}}, i);
        Entries entries(count);
        for (size_t i = 0; i < count; i++) {
            uint32_t high = 0, low = 0;
            cudpp_feistel_split(&network.shape, i, &high, &low);
            cudpp_feistel_forward(&network, &high, &low, 1);
            entries[i] =
                cudpp_feistel_walk(&network, cudpp_feistel_join(&network.shape, high, low), 0);
            entries[i] = swaps ? cudpp_feistel_swap(&network, entries[i]) : entries[i];
        }
        return entries;
    };
}

double evenScore(const std::vector<double> &counts)
{
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    return chiSquareScore(counts,
                          std::vector<double>(counts.size(), total / double(counts.size())));
}

// Over all n! orders, from neighbouring seeds.
double wholeScore(const Permuter &permute, size_t n)
{
    std::vector<double> counts(size_t(std::lround(std::tgamma(double(n) + 1))));
    for (uint64_t seed = 0; seed < 100000; seed++) {
        const Entries p = permute(seed, n, n);
        size_t rank = 0;
        for (size_t i = 0; i < n; i++)
            rank = rank * (n - i) +
                   std::count_if(&p[i], p.data() + n, [&](uint64_t x) { return x < p[i]; });
        counts[rank]++;
    }
    return evenScore(counts);
}

// The worst of three: the number of cycles, whose parity is the permutation's; fixed points; and
// agreement with the seed before.
double structureScore(const Permuter &permute, size_t n, int seeds)
{
    std::vector<double> cycles(64), fixed(64), agreeing(64), expectedCycles(64), poisson(64);
    Entries previous = permute(seeds, n, n);
    for (int seed = seeds; seed-- > 0;) {
        const Entries p = permute(seed, n, n);
        std::vector<bool> seen(n);
        size_t count[3] = {};
        for (size_t i = 0; i < n; i++) {
            count[0] += !seen[i];
            count[1] += p[i] == i;
            count[2] += p[i] == previous[i];
            for (size_t at = i; !seen[at]; at = p[at])
                seen[at] = true;
        }
        cycles[std::min<size_t>(count[0], 63)]++;
        fixed[std::min<size_t>(count[1], 63)]++;
        agreeing[std::min<size_t>(count[2], 63)]++;
        previous = p;
    }
    // Card i starts a new cycle with probability 1 / i.
    expectedCycles[0] = seeds;
    for (size_t i = 1; i <= n; i++)
        for (size_t k = 64; k-- > 0;)
            expectedCycles[k] += ((k ? expectedCycles[k - 1] : 0) - expectedCycles[k]) / double(i);
    for (size_t k = 0; k < 64; k++)
        poisson[k] = seeds * std::exp(-1 - std::lgamma(double(k) + 1));
    return std::max({chiSquareScore(cycles, expectedCycles), chiSquareScore(fixed, poisson),
                     chiSquareScore(agreeing, poisson)});
}

// Neighbouring entries differ by any of 1..n-1 alike. Looks at both ends of that difference's
// digits.
double neighbourScore(const Permuter &permute, uint64_t n)
{
    const uint64_t cells = std::min<uint64_t>(n - 1, 1024);
    std::vector<double> top(cells), bottom(cells), expectedTop(cells), expectedBottom(cells);
    const int seeds = 3000, pairs = 128;
    const uint64_t width = (n - 2) / cells + 1;
    for (int seed = 0; seed < seeds; seed++) {
        const Entries p = permute(seed, n, 2 * pairs);
        for (size_t i = 0; i < p.size(); i += 2) {
            const uint64_t difference = (p[i + 1] + n - p[i]) % n - 1;
            top[difference / width]++;
            bottom[difference % cells]++;
        }
    }
    for (uint64_t c = 0; c < cells; c++) {
        const uint64_t inTop = std::min((c + 1) * width, n - 1) - std::min(c * width, n - 1),
                       inBottom = (n - 2 - c) / cells + 1;
        expectedTop[c] = double(inTop) / double(n - 1) * seeds * pairs;
        expectedBottom[c] = double(inBottom) / double(n - 1) * seeds * pairs;
    }
    return std::max(chiSquareScore(top, expectedTop), chiSquareScore(bottom, expectedBottom));
}

TEST(PermutationStatistics, SmallOnesAreEquallyLikely)
{
    HostLibrary host;
    for (const size_t n : {2, 3, 4, 5, 6, 7})
        EXPECT_LT(wholeScore(theLibrary(host), n), mostScore) << n;
    EXPECT_GT(wholeScore(weakened(6, true), 6), mostScore);
}

TEST(PermutationStatistics, CyclesParityAndNeighbouringSeedsAreAsForFisherYates)
{
    HostLibrary host;
    for (const size_t n : {20, 256, 257, 288, 512, 17 * 32, 1000, 1024})
        EXPECT_LT(structureScore(theLibrary(host), n, 10000), mostScore) << n;
    EXPECT_LT(structureScore(theLibrary(host), 1 << 20, 60), mostScore);
    EXPECT_GT(structureScore(weakened(CUDPP_MOST_ROUND_PAIRS, false), 17 * 32, 2000), mostScore);
}

TEST(PermutationStatistics, NeighbouringEntriesAreUnrelated)
{
    HostLibrary host;
    for (const uint64_t n : {256ull, 257ull, 1024ull, 99991ull, 1ull << 20, 100000000ull,
                             1ull << 32, (1ull << 32) + 12345, 1ull << 50})
        EXPECT_LT(neighbourScore(theLibrary(host), n), mostScore) << n;
    EXPECT_GT(neighbourScore(weakened(2, true), 257), mostScore);
    EXPECT_GT(neighbourScore(weakened(1, true), 1024), mostScore);
}

} // namespace
