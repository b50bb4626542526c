// The word sequences, against published answers and independent implementations.
#include "reference.h"
#include "support.h"

namespace {

class Generators : public BackendTest {};
ON_EVERY_BACKEND(Generators);

// From kat_vectors in Random123 (D. E. Shaw Research). Two of the three counters lie beyond any
// offset, so they vouch for the reference, which then vouches for the library.
TEST(PhiloxReference, GivesThePublishedAnswers)
{
    const Block zeros{}, ones = {~0u, ~0u, ~0u, ~0u};
    const Block pi = {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344};
    const uint64_t piKey = 0x299f31d0a4093822;
    EXPECT_EQ(referencePhilox(zeros, 0), (Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
    EXPECT_EQ(referencePhilox(ones, ~0ull),
              (Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
    EXPECT_EQ(referencePhilox(pi, piKey), (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
    EXPECT_EQ(referencePhilox(zeros, 0, 7),
              (Block{0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48}));
    EXPECT_EQ(referencePhilox(ones, ~0ull, 7),
              (Block{0x5207ddc2, 0x45165e59, 0x4d8ee751, 0x8c52f662}));
    EXPECT_EQ(referencePhilox(pi, piKey, 7),
              (Block{0x4dfccaba, 0x190a87f0, 0xc47362ba, 0xb6b5242a}));
}

TEST_P(Generators, PhiloxStartsWithThePublishedAnswer)
{
    EXPECT_THAT(words(randPlan(CUDPP_RAND_PHILOX, 0), 4),
                testing::ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
    EXPECT_THAT(words(randPlan(CUDPP_RAND_PHILOX7, 0), 4),
                testing::ElementsAre(0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48));
}

constexpr uint64_t seed = 0xFEDCBA9876543210, subsequence = 0x8000000100000003;

// Offsets from which n words cross a carry in the offset or the block index, or reach the end.
std::vector<uint64_t> carries(uint64_t n)
{
    return {0,
            (1ull << 32) - n / 2,
            (1ull << 34) - n / 2,
            (1ull << 34) - n / 2 - 1,
            (1ull << 63) - n / 2 + 1,
            UINT64_MAX - n};
}

TEST_P(Generators, PhiloxMatchesTheReferenceAcrossCarries)
{
    const size_t n = 5000;
    for (const int rounds : {10, 7}) {
        for (const uint64_t offset : carries(n)) {
            std::vector<uint32_t> expected(n);
            for (size_t i = 0; i < n; i++)
                expected[i] =
                    referenceBlock(seed, subsequence, (offset + i) / 4, rounds)[(offset + i) % 4];
            const CUDPPAlgorithm algorithm = rounds == 10 ? CUDPP_RAND_PHILOX : CUDPP_RAND_PHILOX7;
            EXPECT_TRUE(
                sameBits(words(randPlan(algorithm, seed, subsequence, offset), n), expected))
                << rounds << " rounds at " << offset;
        }
    }
}

// The words of `count` blocks from `first`, by coreutils' md5sum.
std::vector<uint32_t> md5sum(uint64_t first, size_t count)
{
    std::string command, files;
    for (size_t b = 0; b < count; b++) {
        command += "printf '";
        for (const uint64_t field : {seed, subsequence, first + b})
            for (int shift = 0; shift < 64; shift += 8)
                command += std::string("\\x") + "0123456789abcdef"[field >> (shift + 4) & 15] +
                           "0123456789abcdef"[field >> shift & 15];
        command += "' >m" + std::to_string(b) + "\n";
        files += " m" + std::to_string(b);
    }
    const std::string digests =
        shell(command + "md5sum" + files + " | cut -c1-32 | tr -d '\\n'").out;
    std::vector<uint32_t> result;
    for (size_t at = 0; at < digests.size(); at += 8)
        result.push_back(
            __builtin_bswap32(uint32_t(std::stoul(digests.substr(at, 8), nullptr, 16))));
    return result;
}

TEST_P(Generators, Md5MatchesMd5sumAcrossCarries)
{
    const size_t n = 600;
    for (const uint64_t offset : carries(n)) {
        std::vector<uint32_t> expected = md5sum(offset / 4, n / 4 + 1);
        expected.erase(expected.begin(), expected.begin() + int(offset % 4));
        expected.resize(n);
        EXPECT_TRUE(
            sameBits(words(randPlan(CUDPP_RAND_MD5, seed, subsequence, offset), n), expected))
            << offset;
    }
}

TEST_P(Generators, NarrowBitsAreAWordsTopAndWideOnesTwoWords)
{
    const size_t n = 1000;
    const auto w = words(randPlan(), 2 * n);
    const auto bytes = fill<uint8_t>(randPlan(), n, cudppBits(CUDPP_CHAR));
    const auto shorts = fill<uint16_t>(randPlan(), n, cudppBits(CUDPP_USHORT));
    const auto longs = fill<uint64_t>(randPlan(), n, cudppBits(CUDPP_ULONGLONG));
    for (size_t i = 0; i < n; i++) {
        ASSERT_EQ(bytes[i], w[i] >> 24);
        ASSERT_EQ(shorts[i], w[i] >> 16);
        ASSERT_EQ(longs[i], w[2 * i] | uint64_t(w[2 * i + 1]) << 32);
    }
}

} // namespace
