// Bad input to the primitives.
#include "support.h"

namespace {

class PrimitiveErrors : public BackendTest {
protected:
    CUDPPResult tryPlan(CUDPPConfiguration config, size_t n = 8, size_t rows = 1, size_t pitch = 0)
    {
        CUDPPHandle made = 0;
        const CUDPPResult result = cudppPlan(lib, &made, config, n, rows, pitch);
        EXPECT_EQ(made, CUDPP_INVALID_HANDLE);
        return result;
    }
    CUDPPHandle intPlan(CUDPPAlgorithm algorithm, size_t pitch = 0)
    {
        return makePlan({algorithm, CUDPP_ADD, CUDPP_INT, 0, {}}, 1, 1, pitch);
    }
};
ON_CPU_AND_GPU(PrimitiveErrors);

TEST_P(PrimitiveErrors, BadConfigurations)
{
    const unsigned bothWays = CUDPP_OPTION_FORWARD | CUDPP_OPTION_BACKWARD;
    for (const CUDPPAlgorithm algorithm :
         {CUDPP_SCAN, CUDPP_SEGMENTED_SCAN, CUDPP_COMPACT, CUDPP_SORT_RADIX, CUDPP_SORT_MERGE}) {
        EXPECT_REFUSED(tryPlan({algorithm, CUDPP_ADD, CUDPP_INT, bothWays, {}}),
                       ILLEGAL_CONFIGURATION, "CUDPP_OPTION_FORWARD and CUDPP_OPTION_BACKWARD");
        EXPECT_REFUSED(tryPlan({algorithm, CUDPP_ADD, CUDPP_DATATYPE_INVALID, 0, {}}),
                       ILLEGAL_CONFIGURATION, "config.datatype is 10");
    }
    EXPECT_REFUSED(tryPlan({CUDPP_SCAN,
                            CUDPP_ADD,
                            CUDPP_INT,
                            CUDPP_OPTION_EXCLUSIVE | CUDPP_OPTION_INCLUSIVE,
                            {}}),
                   ILLEGAL_CONFIGURATION, "INCLUSIVE");
    EXPECT_REFUSED(tryPlan({CUDPP_REDUCE, CUDPP_OPERATOR_INVALID, CUDPP_INT, 0, {}}),
                   ILLEGAL_CONFIGURATION, "config.op is 4");
    EXPECT_REFUSED(tryPlan({CUDPP_COMPACT, CUDPP_ADD, CUDPP_INT, 0, {}}, 8, 2, 8),
                   ILLEGAL_CONFIGURATION, "rows is 2");
    EXPECT_REFUSED(tryPlan({CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0, {}}, 8, 2, 7),
                   ILLEGAL_CONFIGURATION, "rowPitch is 7");
}

TEST_P(PrimitiveErrors, PlansThatNoMemoryHolds)
{
    const CUDPPConfiguration sort = {CUDPP_SORT_RADIX, CUDPP_ADD, CUDPP_DOUBLE, 0, {}};
    EXPECT_REFUSED(tryPlan(sort, size_t(1) << 45), INSUFFICIENT_RESOURCES, "out of memory");
    EXPECT_REFUSED(tryPlan(sort, SIZE_MAX), INSUFFICIENT_RESOURCES, "more than any memory");
    EXPECT_EQ(words(randPlan(CUDPP_RAND_PHILOX, 0), 1)[0], 0x6627e8d5u);
}

TEST_P(PrimitiveErrors, BadCallsLeaveTheDataAndThePlanAlone)
{
    const Buffer data(gpu, 256);
    int *const a = data.get<int>();
    const unsigned *const flags = data.get<unsigned>() + 32;
    size_t *const count = data.get<size_t>() + 31;
    const CUDPPHandle scan = intPlan(CUDPP_SCAN, 8), compact = intPlan(CUDPP_COMPACT),
                      sort = intPlan(CUDPP_SORT_RADIX);
    EXPECT_REFUSED(cudppScan(sort, a, a, 4), INVALID_PLAN,
                   "is for CUDPP_SORT_RADIX, not CUDPP_SCAN");
    EXPECT_REFUSED(cudppMergeSort(sort, a, a + 8, 4), INVALID_PLAN, "not CUDPP_SORT_MERGE");
    EXPECT_REFUSED(cudppReduce(randPlan(), a, a, 4), INVALID_PLAN, "CUDPP_RAND_PHILOX");
    EXPECT_REFUSED(cudppRand(scan, a, 4), INVALID_PLAN, "not for random numbers");
    EXPECT_REFUSED(cudppScan(scan, a + 1, a, 4), INVALID_ARGUMENT, "out overlaps in");
    EXPECT_REFUSED(cudppScan(scan, a, nullptr, 4), INVALID_ARGUMENT, "in is null");
    EXPECT_REFUSED(cudppScan(scan, data.get() + 2, a, 4), INVALID_ARGUMENT, "not aligned");
    EXPECT_REFUSED(cudppMultiScan(scan, a + 8, a, 4, 2), INVALID_ARGUMENT, "out overlaps in");
    EXPECT_REFUSED(cudppMultiScan(scan, a + 5, a, 4, 2), INVALID_ARGUMENT, "out overlaps in");
    EXPECT_REFUSED(cudppMultiScan(scan, a, a, 9, 2), ILLEGAL_CONFIGURATION,
                   "below the row length of 9");
    EXPECT_REFUSED(cudppMultiScan(scan, a, a, 4, SIZE_MAX), INVALID_ARGUMENT, "overflows");
    EXPECT_REFUSED(cudppSegmentedScan(intPlan(CUDPP_SEGMENTED_SCAN), a + 30, a, flags, 4),
                   INVALID_ARGUMENT, "out overlaps flags");
    EXPECT_REFUSED(cudppSegmentedScan(intPlan(CUDPP_SEGMENTED_SCAN), a, a, nullptr, 4),
                   INVALID_ARGUMENT, "flags is null");
    EXPECT_REFUSED(cudppCompact(compact, a, count, a, flags, 4), INVALID_ARGUMENT,
                   "out overlaps in");
    EXPECT_REFUSED(cudppCompact(compact, a + 2, count, a, flags, 4), INVALID_ARGUMENT,
                   "out overlaps in");
    if (!gpu) { // which can count what is kept
        EXPECT_REFUSED(cudppCompact(compact, a, count, a + 2, flags, 4), INVALID_ARGUMENT,
                       "out overlaps in");
    }
    EXPECT_REFUSED(cudppCompact(compact, a, nullptr, a + 8, flags, 0), INVALID_ARGUMENT,
                   "count is null");
    EXPECT_REFUSED(cudppRadixSort(sort, a, a + 3, 4), INVALID_ARGUMENT, "keys overlaps values");
    EXPECT_REFUSED(cudppRadixSort(sort, a, nullptr, 4), INVALID_ARGUMENT, "CUDPP_OPTION_KEYS_ONLY");
    EXPECT_OK(cudppScan(scan, nullptr, nullptr, 0));
    EXPECT_OK(cudppMultiScan(scan, nullptr, nullptr, 4, 0));
    EXPECT_OK(cudppRadixSort(sort, nullptr, nullptr, 0));
    EXPECT_TRUE(data.untouched());

    const Buffer interleaved(gpu, std::vector<int>(16, 1));
    ASSERT_OK(cudppMultiScan(scan, interleaved.get<int>() + 4, interleaved.get(), 4, 2));
    EXPECT_THAT(interleaved.read<int>(),
                testing::ElementsAre(1, 1, 1, 1, 1, 2, 3, 4, 1, 1, 1, 1, 1, 2, 3, 4));
}

} // namespace
