// Libraries, plans' lifetimes, and the CPU's threads.
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#include "support.h"

namespace {

class Libraries : public BackendTest {};
ON_CPU_AND_GPU(Libraries);

TEST_P(Libraries, ReportVersionAndDevice)
{
    int version = 0, ofLibrary = 9, ofPlan = 9;
    EXPECT_OK(cudppGetVersion(&version));
    EXPECT_EQ(version, CUDPP_VERSION);
    EXPECT_OK(cudppGetDevice(lib, &ofLibrary));
    EXPECT_OK(cudppGetDevice(randPlan(), &ofPlan));
    EXPECT_EQ(ofLibrary, gpu ? 0 : -1);
    EXPECT_EQ(ofPlan, ofLibrary);
}

TEST_P(Libraries, CudppPlanMakesARandomPlanWithSeedZeroFromTheAlgorithmAlone)
{
    CUDPPConfiguration config;
    std::memset(&config, 0xFF, sizeof config);
    config.algorithm = CUDPP_RAND_MD5;
    ASSERT_OK(cudppPlan(lib, &plans.emplace_back(), config, 1, 1, 0));
    const auto got = words(plans[0], 100);
    EXPECT_EQ(got, words(randPlan(CUDPP_RAND_MD5, 0), 100));
}

TEST_P(Libraries, HandlesGoInAnyOrderFromAnyThreadWithWorkQueued)
{
    const size_t n = 1 << 22;
    const auto expected = words(randPlan(), n);
    const Buffer out(gpu, 4 * n);
    CUDPPRandPlan plan = 0;
    ASSERT_OK(cudppRandPlan(lib, &plan, CUDPP_RAND_PHILOX, 42));
    close();
    ASSERT_OK(cudppRand(plan, out.get(), n));
    std::thread([&] { EXPECT_OK(cudppDestroyPlan(plan)); }).join();
    EXPECT_TRUE(sameBits(out.read<uint32_t>(), expected));
}

TEST_P(Libraries, ManyPlansKeepTheirOwnState)
{
    for (uint64_t i = 0; i < 1000; i++)
        randPlan(CUDPP_RAND_PHILOX, 0, 0, i);
    for (uint64_t i = 0; i < 1000; i++)
        ASSERT_EQ(offsetOf(plans[i]), i);
}

TEST(CpuThreads, DoNotChangeTheValues)
{
    HostLibrary host;
    for (const Sample &sample : samples()) {
        ASSERT_OK(cudppSetThreads(host.lib, 1));
        const Bytes alone = host.fillBytes(host.randPlan(), 500001, sample);
        for (const int threads : {0, 3, 7}) {
            ASSERT_OK(cudppSetThreads(host.lib, threads));
            EXPECT_TRUE(sameBits(host.fillBytes(host.randPlan(), 500001, sample), alone))
                << sample.name;
        }
    }
}

TEST(CpuThreads, AForkedChildDoesNotHang)
{
    HostLibrary host;
    ASSERT_OK(cudppSetThreads(host.lib, 4));
    const CUDPPRandPlan plan = host.randPlan();
    const auto expected = host.words(host.randPlan(), 1 << 20);
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        _exit(host.words(plan, expected.size()) == expected ? 0 : 1);
    }
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
}

// Runs a program whose main() may call load() once, to open the library and fill on two threads.
Outcome runLoader(const std::string &flags, const std::string &main)
{
    return shell(R"sh(cat >loader.c <<'END'
        #include <dlfcn.h>
        #include <sys/wait.h>
        #include <unistd.h>
        #include "cudpp.h"
        #define CALL(function) ((__typeof__(function) *)dlsym(library, #function))
        static unsigned words[1 << 20];
        static void *library;
        static int load(const char *path) {
            CUDPPHandle lib, plan;
            alarm(20);
            library = dlopen(path, RTLD_NOW);
            return CALL(cudppCreateHost)(&lib) || CALL(cudppSetThreads)(lib, 2) ||
                   CALL(cudppRandPlan)(lib, &plan, CUDPP_RAND_PHILOX, 0) ||
                   CALL(cudppRand)(plan, words, 1 << 20) || words[0] != 0x6627e8d5;
        }
        int main(int status, char **argv) {)sh" +
                 main + "}\nEND\ncc " + flags +
                 " -I'" CUDPP_SOURCE_DIR R"sh(/cudpp/include' loader.c -o loader -ldl &&
        OMP_WAIT_POLICY=active ./loader "${PATH%%:*}/../lib/libcudpp.so")sh");
}

TEST(CpuThreads, NorDoesAChildThatLoadsTheLibraryAfterTheFork)
{
    const Outcome outcome = runLoader("-fopenmp", R"c(
        _Pragma("omp parallel num_threads(2)") usleep(1);
        return fork() > 0 ? wait(&status) < 0 || status != 0 : load(argv[1]);)c");
    EXPECT_EQ(outcome.status, 0) << outcome.error;
}

TEST(CpuThreads, OutliveTheUnloadingOfTheLibrary)
{
    const Outcome outcome =
        runLoader("", "return load(argv[1]) || dlclose(library) || usleep(100000);");
    EXPECT_EQ(outcome.status, 0) << outcome.error;
}

TEST(CpuPlans, TakeOnlyTheNullStream)
{
    HostLibrary host;
    const CUDPPRandPlan plan = host.randPlan();
    EXPECT_OK(cudppSetStream(plan, nullptr));
    EXPECT_REFUSED(cudppSetStream(plan, reinterpret_cast<CUstream_st *>(&host)), INVALID_ARGUMENT,
                   "CPU plan");
}

} // namespace
