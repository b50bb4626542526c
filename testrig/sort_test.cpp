// Sorts and compactions.
#include <algorithm>
#include <numeric>

#include "primitive_support.h"

namespace {

class Sorts : public BackendTest {
protected:
    void check(CUDPPAlgorithm algorithm, const Type &type, unsigned options, const Bytes &keys)
    {
        const size_t n = keys.size() / type.size;
        const bool pairs = !(options & CUDPP_OPTION_KEYS_ONLY),
                   descending = options & CUDPP_OPTION_BACKWARD;
        std::vector<uint32_t> order(n);
        std::iota(order.begin(), order.end(), 0);
        const Guarded array(gpu, keys, random() % 2 * type.size);
        const Buffer values(gpu, order);
        const auto sort = algorithm == CUDPP_SORT_RADIX ? cudppRadixSort : cudppMergeSort;
        ASSERT_OK(sort(makePlan({algorithm, CUDPP_OPERATOR_INVALID, type.id, options, {}}, n / 2),
                       array.get(), pairs ? values.get() : nullptr, n));
        std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
            return type.less(type.get(keys, descending ? b : a),
                             type.get(keys, descending ? a : b));
        });
        Bytes expected(keys.size());
        for (size_t i = 0; i < n; i++)
            type.set(expected, i, type.get(keys, order[i]));
        EXPECT_TRUE(
            sameBytes(array.read().data(), keys.size(), expected.data(), keys.size(), type.size))
            << "type " << type.id << " options " << options;
        if (pairs) {
            EXPECT_TRUE(sameBits(values.read<uint32_t>(), order))
                << "type " << type.id << " options " << options;
        }
    }

    std::mt19937_64 random{1};
};
ON_CPU_AND_GPU(Sorts);

TEST_P(Sorts, AreStableForEveryTypeOptionAndSize)
{
    const unsigned keysOnly = CUDPP_OPTION_KEYS_ONLY, pairs = CUDPP_OPTION_KEY_VALUE_PAIRS,
                   down = CUDPP_OPTION_BACKWARD;
    ASSERT_OK(cudppSetThreads(lib, 3));
    for (const Type &type : allTypes)
        for (const unsigned options : {0u, keysOnly | pairs, down | pairs, down | keysOnly})
            for (const size_t n : {0, 1, 2, 100, 2047, 2048, 2049, 100003})
                check(n % 2 ? CUDPP_SORT_RADIX : CUDPP_SORT_MERGE, type, options,
                      type.anything(n, random));
}

TEST_P(Sorts, KeysThatDifferInOneByteOrNone)
{
    const Type type = allTypes[CUDPP_UINT];
    for (const uint32_t mask : {0u, 0xFF00u, 0xFF0000FFu}) {
        Bytes keys(40000);
        for (size_t i = 0; i < 10000; i++)
            type.set(keys, i, random() & mask);
        check(CUDPP_SORT_MERGE, type, CUDPP_OPTION_EXCLUSIVE, keys);
        keys.resize(4000);
        check(CUDPP_SORT_MERGE, type, CUDPP_OPTION_EXCLUSIVE, keys);
    }
}

class Compactions : public BackendTest {};
ON_CPU_AND_GPU(Compactions);

// The output has room for the survivors alone.
TEST_P(Compactions, AnOutputJustLongEnoughMayLieBeforeTheInput)
{
    const Buffer pool(gpu, std::vector<unsigned>{0, 0, 5, 6, 7, 8, 0, 1, 0, 1}), count(gpu, 8);
    auto *const out = pool.get<unsigned>();
    ASSERT_OK(cudppCompact(makePlan({CUDPP_COMPACT, CUDPP_ADD, CUDPP_UINT, 0, {}}, 4), out,
                           count.get<size_t>(), out + 2, out + 6, 4));
    EXPECT_THAT(pool.read<unsigned>(0, 6), testing::ElementsAre(6, 8, 5, 6, 7, 8));
}

TEST_P(Compactions, KeepTheFlaggedElementsInOrder)
{
    std::mt19937_64 random(1);
    ASSERT_OK(cudppSetThreads(lib, 3));
    for (const Type &type : allTypes) {
        for (const size_t n : {0, 1, 100, 4096, 4097, 250001}) {
            for (const bool backward : {false, true}) {
                const Bytes in = type.anything(n, random);
                const auto flags = randomFlags(n, size_t(1) << random() % 4 * 3, random);
                Bytes expected;
                for (size_t k = 0; k < n; k++)
                    if (const size_t i = backward ? n - 1 - k : k; flags[i])
                        expected.insert(expected.end(), &in[i * type.size],
                                        &in[i * type.size] + type.size);
                const Guarded from(gpu, in, type.size), to(gpu, Bytes(expected.size()), type.size);
                const Buffer heads(gpu, flags), count(gpu, sizeof(size_t));
                const unsigned options = backward ? CUDPP_OPTION_BACKWARD : CUDPP_OPTION_EXCLUSIVE;
                ASSERT_OK(cudppCompact(
                    makePlan({CUDPP_COMPACT, CUDPP_OPERATOR_INVALID, type.id, options, {}}, 1),
                    to.get(), count.get<size_t>(), from.get(), heads.get<unsigned>(), n));
                ASSERT_EQ(count.read<size_t>()[0], expected.size() / type.size);
                ASSERT_TRUE(sameBits(to.read(), expected)) << "type " << type.id << " n " << n;
            }
        }
    }
}

} // namespace
