// The programs in apps/examples.
#include <cmath>

#include "support.h"

namespace {

class GpuExamples : public BackendTest {};
ON_GPU(GpuExamples);

TEST_P(GpuExamples, PiIsWithinItsStandardError)
{
    const Outcome outcome = shell("example-pi");
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_NEAR(std::stod(outcome.out), M_PI, 5 * std::sqrt(M_PI * (4 - M_PI) / 0x1p30));
}

// Black and Scholes give 7.128 for this option. One step's 1% quantile of the price is 94.365,
// where it is worth 4.546.
TEST(Examples, TheOptionHasItsClosedFormPrice)
{
    const Outcome outcome = shell("example-option | tr -d , | cut -d' ' -f2,7,15");
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    double price = 0, exact = 0, atRisk = 0;
    std::istringstream(outcome.out) >> price >> exact >> atRisk;
    EXPECT_NEAR(price, 7.128, 0.1);
    EXPECT_NEAR(exact, 7.128, 0.001);
    EXPECT_NEAR(atRisk, 7.128 - 4.546, 0.03);
}

TEST(Examples, EpochsVisitEveryRecordInNewOrders)
{
    const Outcome outcome = shell("example-epoch | cut -d' ' -f4- | sort -u | wc -l");
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(outcome.out, "2\n");
}

TEST(Examples, MpiRanksFillSlicesOfOneSequence)
{
    if (shell("command -v mpirun && command -v example-mpi").status != 0)
        GTEST_SKIP() << "no MPI";
    HostLibrary host;
    uint64_t sum = 0, i = 0;
    for (const uint64_t bits :
         host.fill<uint64_t>(host.randPlan(), 10000019, cudppNormal(CUDPP_DOUBLE, 0, 1)))
        sum += bits * (2 * i++ + 1);
    for (const std::string ranks : {"1", "2", "3", "7"}) {
        const Outcome outcome =
            shell("mpirun --allow-run-as-root --oversubscribe --mca btl self,vader --mca pml ob1 "
                  "--mca oob_tcp_if_include lo -n " +
                  ranks + " example-mpi");
        EXPECT_EQ(outcome.out, "checksum " + std::to_string(sum) + " from " + ranks +
                                   " ranks on the " + (hasGpu() ? "GPU\n" : "CPU\n"))
            << outcome.error;
    }
}

} // namespace
