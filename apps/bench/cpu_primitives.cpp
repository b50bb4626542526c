// Primitives and composed calls on one CPU thread, beside the C++ library's.
#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "bench.h"

namespace {

// Every array starts one element past its allocation.
class Bench {
public:
    explicit Bench(size_t count) : n(count), arrays(2 * (n + 1)), flags(n + 1)
    {
        CHECK(cudppCreateHost(&lib));
        CHECK(cudppSetThreads(lib, 1));
        CHECK(cudppRandPlan(lib, &random, CUDPP_RAND_PHILOX, 1));
        CHECK(cudppRandFill(random, flags.data(), n + 1, cudppBernoulli(CUDPP_UINT, 0.25)));
    }
    Bench(const Bench &) = delete;
    Bench &operator=(const Bench &) = delete;
    ~Bench()
    {
        CHECK(cudppDestroyPlan(random));
        CHECK(cudppDestroy(lib));
    }

    template <class T>
    void primitives(const char *name, CUDPPDatatype type)
    {
        T *in = array<T>(0), *out = array<T>(1);
        const unsigned *flag = flags.data() + 1;
        const auto refill = [&] {
            CHECK(cudppRandFill(random, in, n,
                                std::is_integral_v<T> ? cudppBits(type) : cudppNormal(type, 0, 1)));
        };
        const auto with_plan = [&](const char *work, CUDPPAlgorithm algorithm, auto ours,
                                   auto theirs) {
            CUDPPHandle plan = 0;
            const unsigned options = algorithm == CUDPP_SORT_RADIX ? CUDPP_OPTION_KEYS_ONLY : 0;
            CHECK(cudppPlan(lib, &plan, {algorithm, CUDPP_ADD, type, options, {}}, n, 1, 0));
            compare(work, name, [&] { return ours(plan); }, theirs);
            CHECK(cudppDestroyPlan(plan));
        };
        refill();
        with_plan(
            "scan", CUDPP_SCAN, [&](CUDPPHandle plan) { return cudppScan(plan, out, in, n); },
            [&] { std::partial_sum(in, in + n, out); });
        with_plan(
            "reduce", CUDPP_REDUCE, [&](CUDPPHandle plan) { return cudppReduce(plan, out, in, n); },
            [&] { *out = std::reduce(in, in + n); });
        size_t kept = 0;
        with_plan(
            "compact", CUDPP_COMPACT,
            [&](CUDPPHandle plan) { return cudppCompact(plan, out, &kept, in, flag, n); },
            [&] { std::copy_if(in, in + n, out, [&](const T &x) { return flag[&x - in] != 0; }); });
        with_plan(
            "fill and sort", CUDPP_SORT_RADIX,
            [&](CUDPPHandle plan) {
                refill();
                return cudppRadixSort(plan, in, nullptr, n);
            },
            [&] {
                refill();
                std::sort(in, in + n);
            });
    }

    void composed()
    {
        uint32_t *in = array<uint32_t>(0), *out = array<uint32_t>(1);
        float *reals = array<float>(1);
        std::mt19937_64 engine(n);
        compare(
            "permutation", "uint32",
            [&] { return cudppRandPermutation(random, out, CUDPP_UINT, n, n); },
            [&] {
                std::iota(out, out + n, 0);
                std::shuffle(out, out + n, engine);
            });
        compare(
            "shuffle", "uint32", [&] { return cudppRandShuffle(random, out, in, n, 4); },
            [&] { std::shuffle(out, std::copy_n(in, n, out), engine); });
        std::uniform_real_distribution<float> uniform;
        compare(
            "sorted uniforms", "float",
            [&] { return cudppRandSorted(random, reals, n, cudppUniform(CUDPP_FLOAT, 0, 1)); },
            [&] { std::sort(reals, std::generate_n(reals, n, [&] { return uniform(engine); })); });
        size_t kept = 0;
        compare(
            "select", "uint32",
            [&] { return cudppRandSelect(random, out, CUDPP_UINT, n, &kept, n, 0.01); },
            [&] {
                for (size_t i = kept = 0; i < n; i++)
                    if (engine() < UINT64_MAX / 100)
                        out[kept++] = uint32_t(i);
            });
        CUDPPHandle sum = 0;
        CHECK(cudppPlan(lib, &sum, {CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0, {}}, n, 1, 0));
        std::normal_distribution<float> normal;
        compare(
            "walk", "float",
            [&] { return cudppRandScan(random, sum, reals, n, 1, cudppNormal(CUDPP_FLOAT, 0, 1)); },
            [&] {
                std::generate_n(reals, n, [&, x = 0.0F]() mutable { return x += normal(engine); });
            });
        CHECK(cudppDestroyPlan(sum));
    }

private:
    template <class T>
    T *array(size_t which)
    {
        return reinterpret_cast<T *>(arrays.data() + which * (n + 1)) + 1;
    }

    template <class Ours, class Theirs>
    void compare(const char *work, const char *type, Ours ours, Theirs theirs) const
    {
        cpu_work works[] = {{[](void *f) { CHECK((*static_cast<Ours *>(f))()); }, &ours, 0},
                            {[](void *f) { (*static_cast<Theirs *>(f))(); }, &theirs, 0}};
        time_on_cpu(works, 2);
        report_size(n, works[0].us, "C++ library", works[1].us, "%s of %s", work, type);
    }

    size_t n;
    std::vector<uint64_t> arrays;
    std::vector<unsigned> flags;
    CUDPPHandle lib = 0, random = 0;
};

} // namespace

void bench_cpu_primitives()
{
    heading("CPU primitives, one thread");
    Bench bench(1 << 24);
    bench.primitives<uint32_t>("uint32", CUDPP_UINT);
    bench.primitives<float>("float", CUDPP_FLOAT);
}

void sweep_cpu_primitives()
{
    sweep_through("CPU primitive");
    for (int s = 0; s + 1 < SWEEP_SIZES; s++) {
        Bench bench(sweep_sizes[s]);
        bench.primitives<uint8_t>("uint8", CUDPP_UCHAR);
        bench.primitives<uint16_t>("uint16", CUDPP_USHORT);
        bench.primitives<uint32_t>("uint32", CUDPP_UINT);
        bench.primitives<uint64_t>("uint64", CUDPP_ULONGLONG);
        bench.primitives<float>("float", CUDPP_FLOAT);
        bench.primitives<double>("double", CUDPP_DOUBLE);
        bench.composed();
    }
    sweep_through(nullptr);
}
