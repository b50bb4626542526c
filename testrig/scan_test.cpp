// Scans, multi-scans, segmented scans and reductions.
#include <cfloat>

#include "primitive_support.h"

namespace {

struct Scan {
    Type type;
    CUDPPOperator op;
    unsigned options;

    bool rounds() const { return type.kind == 'f' && op <= CUDPP_MULTIPLY; }

    uint64_t identity() const
    {
        const double largest = type.size == 4 ? FLT_MAX : DBL_MAX;
        if (type.kind == 'f')
            return type.bitsOf(op == CUDPP_MIN   ? largest
                               : op == CUDPP_MAX ? -largest
                                                 : op == CUDPP_MULTIPLY);
        const uint64_t lowest = type.kind == 'i' ? type.sign() : 0;
        return op == CUDPP_MIN ? ~lowest : op == CUDPP_MAX ? lowest : op == CUDPP_MULTIPLY;
    }

    uint64_t exactly(uint64_t a, uint64_t b) const
    {
        if (op <= CUDPP_MULTIPLY)
            return op == CUDPP_ADD ? a + b : a * b;
        return (op == CUDPP_MIN ? type.less(b, a) : type.less(a, b)) ? b : a;
    }

    // Values that keep a long fold interesting.
    Bytes data(size_t n, std::mt19937_64 &random) const
    {
        Bytes array = type.anything(n, random);
        for (size_t i = 0; i < n && op <= CUDPP_MULTIPLY; i++) {
            const double noise = double(int64_t(random())) * 0x1p-63;
            type.set(array, i,
                     rounds() ? type.bitsOf(op == CUDPP_ADD ? noise + 0.1 : 1 + noise / 64)
                              : random() | 1);
        }
        return array;
    }
};

// The manual's order of association, by recursion, for one row in the scan's direction.
class RealOrder {
public:
    RealOrder(const Scan &scan, const std::vector<uint64_t> &x, const std::vector<bool> &heads)
        : s(scan), length(64 / scan.type.size), neutral(scan.op == CUDPP_ADD ? -0.0 : 1), levels(1)
    {
        for (size_t i = 0; i < x.size(); i++) {
            const Part own = {s.type.real(x[i]), heads[i]};
            soFar.push_back(i % length ? narrowed(join(soFar.back(), own)) : own);
            if (i % length == length - 1)
                levels[0].push_back(soFar.back());
        }
        while (levels.back().size() > 1) {
            std::vector<Part> pairs;
            for (size_t i = 1; i < levels.back().size(); i += 2)
                pairs.push_back(join(levels.back()[i - 1], levels.back()[i]));
            levels.push_back(pairs);
        }
    }

    // Through element i, or up to it.
    uint64_t at(size_t i, bool exclusive) const
    {
        const size_t run = i / length;
        Part prefix = {neutral, false};
        for (size_t k = levels.size(); k-- > 0;)
            if (run >> k & 1)
                prefix = join(prefix, levels[k][(run >> k) - 1]);
        prefix = narrowed(prefix);
        return s.type.bitsOf(
            exclusive && i % length == 0 ? prefix.value : join(prefix, soFar[i - exclusive]).value);
    }

private:
    struct Part {
        double value;
        bool head;
    };
    Part join(Part a, Part b) const
    {
        return b.head ? b : Part{s.op == CUDPP_ADD ? a.value + b.value : a.value * b.value, a.head};
    }
    // One operation on floats, done in double and rounded again, is the float operation.
    Part narrowed(Part x) const { return {s.type.real(s.type.bitsOf(x.value)), x.head}; }

    Scan s;
    size_t length;
    double neutral;
    std::vector<Part> soFar;
    std::vector<std::vector<Part>> levels;
};

void referenceRow(const Scan &s, Bytes &out, const Bytes &in, const std::vector<unsigned> &flags,
                  size_t start, size_t n)
{
    const bool backward = s.options & CUDPP_OPTION_BACKWARD,
               exclusive = s.options & CUDPP_OPTION_EXCLUSIVE;
    const auto place = [&](size_t i) { return start + (backward ? n - 1 - i : i); };
    std::vector<uint64_t> x(n);
    std::vector<bool> heads(n);
    for (size_t i = 0; i < n; i++) {
        x[i] = s.type.get(in, place(i));
        heads[i] = i == 0 || (!flags.empty() && flags[place(i) + backward]);
    }
    const RealOrder order(s, s.rounds() ? x : std::vector<uint64_t>(), heads);
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        const uint64_t before = sum;
        sum = heads[i] ? x[i] : s.exactly(sum, x[i]);
        const uint64_t value = s.rounds() ? order.at(i, exclusive) : exclusive ? before : sum;
        s.type.set(out, place(i), exclusive && heads[i] ? s.identity() : value);
    }
}

class Scans : public BackendTest {
protected:
    // Plans for one element, so every larger call grows the plan.
    void check(const Scan &s, size_t n, size_t rows = 1, size_t pitch = 0, size_t flagEvery = 0)
    {
        SCOPED_TRACE(testing::Message()
                     << "type " << s.type.id << " op " << s.op << " options " << s.options << ", "
                     << rows << " rows of " << n << ", flags " << flagEvery);
        const CUDPPHandle scan = makePlan(
            {flagEvery ? CUDPP_SEGMENTED_SCAN : CUDPP_SCAN, s.op, s.type.id, s.options, {}}, 1, 1,
            pitch);
        const Bytes in = s.data((rows - 1) * pitch + n, random);
        const auto flags = flagEvery ? randomFlags(n, flagEvery, random) : std::vector<unsigned>();
        const bool inPlace = random() % 3 == 0;
        Bytes expected = inPlace ? in : Bytes(in.size(), 7);
        const auto shift = [&] { return random() % 2 ? 0 : random() % 4 * s.type.size; };
        const Guarded from(gpu, inPlace ? Bytes() : in, shift()), to(gpu, expected, shift());
        const Buffer heads(gpu, flags);
        const void *source = inPlace ? to.get() : from.get();
        ASSERT_OK(flagEvery  ? cudppSegmentedScan(scan, to.get(), source, heads.get<unsigned>(), n)
                  : rows > 1 ? cudppMultiScan(scan, to.get(), source, n, rows)
                             : cudppScan(scan, to.get(), source, n));
        for (size_t row = 0; row < rows; row++)
            referenceRow(s, expected, in, flags, row * pitch, n);
        ASSERT_TRUE(
            sameBytes(to.read().data(), in.size(), expected.data(), in.size(), s.type.size));
    }

    void checkReduce(const Scan &s, size_t n)
    {
        const Bytes in = s.data(n, random);
        Bytes scanned(in.size()), expected(s.type.size);
        referenceRow(s, scanned, in, {}, 0, n);
        s.type.set(expected, 0, n ? s.type.get(scanned, n - 1) : s.identity());
        const Guarded from(gpu, in, random() % (32 / s.type.size) * s.type.size),
            to(gpu, Bytes(s.type.size), s.type.size);
        ASSERT_OK(cudppReduce(makePlan({CUDPP_REDUCE, s.op, s.type.id, ~0u, {}}, n), to.get(),
                              from.get(), n));
        ASSERT_EQ(to.read(), expected) << "type " << s.type.id << " op " << s.op << " n " << n;
    }

    template <class Visit>
    void forEachScan(Visit visit)
    {
        for (const Type &type : allTypes)
            for (const CUDPPOperator op : {CUDPP_ADD, CUDPP_MULTIPLY, CUDPP_MIN, CUDPP_MAX})
                for (const unsigned options : directions)
                    ASSERT_NO_FATAL_FAILURE(visit(Scan{type, op, options}));
    }

    template <class T>
    std::vector<T> scanOf(const std::vector<T> &in, CUDPPOperator op, unsigned options = 0)
    {
        const Buffer array(gpu, in);
        const CUDPPDatatype type = sizeof(T) == 4 ? CUDPP_FLOAT : CUDPP_DOUBLE;
        EXPECT_OK(cudppScan(makePlan({CUDPP_SCAN, op, type, options, {}}, in.size()), array.get(),
                            array.get(), in.size()));
        return array.read<T>();
    }

    const std::vector<unsigned> directions = {0, CUDPP_OPTION_EXCLUSIVE | CUDPP_OPTION_FORWARD,
                                              CUDPP_OPTION_BACKWARD | CUDPP_OPTION_INCLUSIVE,
                                              CUDPP_OPTION_BACKWARD | CUDPP_OPTION_EXCLUSIVE |
                                                  CUDPP_OPTION_CTA_LOCAL};
    std::mt19937_64 random{1};
};
ON_EVERY_BACKEND(Scans);

TEST_P(Scans, EveryTypeOperatorAndOption)
{
    forEachScan([&](const Scan &s) {
        for (const size_t n : {size_t(0), size_t(1), 1 + random() % 70, 1 + random() % 3000,
                               65536 / s.type.size, 40000 + random() % 999})
            check(s, n);
    });
}

TEST_P(Scans, Segments)
{
    forEachScan([&](const Scan &s) {
        check(s, 1 + random() % 300, 1, 0, 1 + random() % 3);
        check(s, 49152, 1, 0, 100);
        check(s, 70000 + random() % 999, 1, 0, 20000);
    });
}

TEST_P(Scans, Rows)
{
    forEachScan([&](const Scan &s) {
        const size_t n = 1 + random() % (size_t(2) << random() % 15), even = size_t(16)
                                                                             << random() % 11;
        check(s, n, 2 + random() % (40000 / n + 2), n + random() % 3);
        check(s, even, 3 + 20000 / even, even + 16);
    });
}

TEST_P(Scans, Reductions)
{
    forEachScan([&](const Scan &s) {
        if (s.options == 0)
            for (const size_t n : {0, 1, 17, 2048, 4097, 600001})
                checkReduce(s, n);
    });
}

// Past 32 and 32^2 tiles of the GPU, and shared among the CPU's threads.
TEST_P(Scans, LongRowsOnAnyNumberOfThreads)
{
    ASSERT_OK(cudppSetThreads(lib, 7));
    const Type single = allTypes[CUDPP_FLOAT], wide = allTypes[CUDPP_DOUBLE];
    check({single, CUDPP_ADD, 0}, 9000001);
    check({wide, CUDPP_ADD, directions[3]}, 2300000, 2, 2300002);
    check({wide, CUDPP_MULTIPLY, directions[2]}, 4300001, 1, 0, 700000);
    check({single, CUDPP_MIN, directions[1]}, 300000, 9, 300000);
    checkReduce({wide, CUDPP_ADD, 0}, 4194304);
    checkReduce({single, CUDPP_ADD, 0}, 5000011);
}

// The GPU gives these larger tiles than it does shorter ones.
TEST_P(Scans, ManyNarrowElements)
{
    const Type bytes = allTypes[CUDPP_CHAR], shorts = allTypes[CUDPP_USHORT];
    check({bytes, CUDPP_ADD, directions[3]}, 14000001, 1, 0, 70000);
    check({bytes, CUDPP_MULTIPLY, 0}, 1001, 14000, 1003);
    check({shorts, CUDPP_MAX, directions[1]}, 7000001);
    checkReduce({bytes, CUDPP_ADD, 0}, 14000001);
    checkReduce({shorts, CUDPP_ADD, 0}, 7000001);
}

TEST_P(Scans, OnePlanServesManySizesInTurn)
{
    const size_t most = 700000;
    const Buffer ones(gpu, std::vector<int>(most, 1)), out(gpu, 4 * most);
    const CUDPPHandle scan = makePlan({CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0, {}}, most);
    for (int round = 0; round < 300; round++) {
        const size_t n = 1 + random() % most;
        ASSERT_OK(cudppScan(scan, out.get(), round % 2 ? ones.get() : out.get(), n));
        if (round % 2) {
            ASSERT_EQ(out.read<int>(n - 1, 1)[0], int(n));
        }
    }
}

TEST_P(Scans, SpecialValues)
{
    const float inf = INFINITY, nan = bitCast<float>(0x7FC00000u),
                oddNan = bitCast<float>(0xFFC12345u);
    using Floats = std::vector<float>;
    EXPECT_TRUE(
        sameBits(scanOf(Floats{-0.0f, -0.0f, inf, -inf}, CUDPP_ADD), {-0.0f, -0.0f, inf, nan}));
    EXPECT_TRUE(sameBits(scanOf(Floats{oddNan, 1}, CUDPP_MULTIPLY), {nan, nan}));
    EXPECT_TRUE(sameBits(
        scanOf(Floats{inf, inf, 0.0f, -0.0f, nan, oddNan}, CUDPP_MIN, CUDPP_OPTION_EXCLUSIVE),
        {FLT_MAX, inf, inf, 0.0f, 0.0f, 0.0f}));
    EXPECT_TRUE(sameBits(scanOf(Floats{oddNan, -inf, -0.0f, 0.0f, nan}, CUDPP_MAX),
                         {oddNan, -inf, -0.0f, -0.0f, nan}));
    const Floats tiny = {0x1p-149f, 0x1p-149f, 1}, expected = {0x1p-149f, 0x1p-148f, 1};
    const OddFloatModes modes(true);
    EXPECT_TRUE(sameBits(scanOf(tiny, CUDPP_ADD), expected));
}

// A left-to-right float sum of these is out by several percent.
TEST_P(Scans, ALongSumDoesNotDrift)
{
    const size_t n = 1 << 24;
    const auto floats = scanOf(std::vector<float>(n, 0.1f), CUDPP_ADD);
    const auto doubles = scanOf(std::vector<double>(n, 0.1), CUDPP_ADD);
    for (size_t i = 0; i < n; i += 997) {
        ASSERT_LE(std::fabs(floats[i] / (0.1f * static_cast<long double>(i + 1)) - 1),
                  3 * FLT_EPSILON);
        ASSERT_LE(std::fabs(doubles[i] / (0.1 * static_cast<long double>(i + 1)) - 1),
                  6 * DBL_EPSILON);
    }
}

} // namespace
