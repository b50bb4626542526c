// Sorts and scans on one CPU thread, beside the C++ library's.
#include <algorithm>
#include <numeric>
#include <vector>

#include "bench.h"

namespace {

template <class Ours, class Theirs>
void compare(size_t n, const char *name, Ours ours, const char *peer, Theirs theirs)
{
    cpu_work works[] = {{[](void *f) { (*static_cast<Ours *>(f))(); }, &ours, 0},
                        {[](void *f) { (*static_cast<Theirs *>(f))(); }, &theirs, 0}};
    time_on_cpu(works, 2);
    report(double(n), works[0].us, peer, works[1].us, "%s", name);
}

} // namespace

void bench_cpu_primitives()
{
    heading("CPU primitives, one thread");
    const size_t n = 1 << 24;
    CUDPPHandle lib = 0, random = 0, sort = 0, scan = 0;
    CHECK(cudppCreateHost(&lib));
    CHECK(cudppSetThreads(lib, 1));
    CHECK(cudppRandPlan(lib, &random, CUDPP_RAND_PHILOX, 1));
    CHECK(cudppPlan(lib, &sort, {CUDPP_SORT_RADIX, {}, CUDPP_UINT, CUDPP_OPTION_KEYS_ONLY, {}}, n,
                    1, 0));
    CHECK(cudppPlan(lib, &scan, {CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n, 1, 0));

    std::vector<uint32_t> keys(n);
    compare(
        n, "fill and sort of 2^24 32-bit keys",
        [&] {
            CHECK(cudppRand(random, keys.data(), n));
            CHECK(cudppRadixSort(sort, keys.data(), nullptr, n));
        },
        "std::sort",
        [&] {
            CHECK(cudppRand(random, keys.data(), n));
            std::sort(keys.begin(), keys.end());
        });

    std::vector<float> in(n), out(n);
    CHECK(cudppRandFill(random, in.data(), n, cudppNormal(CUDPP_FLOAT, 0, 1)));
    compare(
        n, "scan of 2^24 floats", [&] { CHECK(cudppScan(scan, out.data(), in.data(), n)); },
        "std::partial_sum", [&] { std::partial_sum(in.begin(), in.end(), out.begin()); });
    for (const CUDPPHandle plan : {random, sort, scan})
        CHECK(cudppDestroyPlan(plan));
    CHECK(cudppDestroy(lib));
}
