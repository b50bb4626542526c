// Host threads that share plans. These also run under ThreadSanitizer.
#include <algorithm>
#include <thread>

#include "cudpp_device.h"
#include "support.h"

namespace {

class SharedPlans : public BackendTest {};
ON_CPU_AND_GPU(SharedPlans);

constexpr size_t threadCount = 8;

template <class Work>
void onThreads(Work work)
{
    std::vector<std::thread> threads;
    threads.reserve(threadCount);
    for (size_t t = 0; t < threadCount; t++)
        threads.emplace_back(work, t);
    for (std::thread &thread : threads)
        thread.join();
}

TEST_P(SharedPlans, HandOutEachWordExactlyOnce)
{
    const size_t calls = 500, each = 7, n = threadCount * calls * each;
    const CUDPPRandPlan plan = randPlan();
    const Buffer out(gpu, 4 * n);
    std::vector<uint32_t> ticketed(threadCount * calls);
    onThreads([&](size_t t) {
        for (size_t call = t * calls; call < (t + 1) * calls; call++) {
            CUDPPRandTicket ticket;
            EXPECT_OK(cudppRand(plan, out.get<uint32_t>() + call * each, each));
            EXPECT_OK(cudppRandReserve(plan, &ticket, 1, cudppBits(CUDPP_UINT)));
            CUDPPRng rng = cudppRngFrom(ticket, 0);
            ticketed[call] = cudppRngBits(&rng);
        }
    });
    auto got = out.read<uint32_t>(), expected = words(randPlan(), n + ticketed.size());
    got.insert(got.end(), ticketed.begin(), ticketed.end());
    std::sort(got.begin(), got.end());
    std::sort(expected.begin(), expected.end());
    EXPECT_TRUE(sameBits(got, expected));
}

TEST_P(SharedPlans, MayBeDestroyedWhileOthersUseThem)
{
    const Buffer out(gpu, 64 * threadCount);
    for (int round = 0; round < 20; round++) {
        CUDPPRandPlan shared = 0;
        ASSERT_OK(cudppRandPlan(lib, &shared, CUDPP_RAND_PHILOX, 0));
        onThreads([&](size_t t) {
            for (int i = 0; i < 50; i++) {
                CUDPPRandPlan own = 0;
                EXPECT_OK(cudppRandPlan(lib, &own, CUDPP_RAND_MD5, 0));
                EXPECT_OK(cudppSetThreads(lib, int(t)));
                EXPECT_THAT(cudppRand(shared, out.get() + 64 * t, 16),
                            testing::AnyOf(CUDPP_SUCCESS, CUDPP_ERROR_INVALID_HANDLE));
                EXPECT_OK(cudppDestroyPlan(t == 0 && i == 25 ? shared : own));
                (void)cudppDestroyPlan(own);
            }
        });
    }
}

} // namespace
