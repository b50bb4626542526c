// Types, data and plain references for the primitives' tests.
#ifndef CUDPP_TESTRIG_PRIMITIVE_SUPPORT_H
#define CUDPP_TESTRIG_PRIMITIVE_SUPPORT_H

#include <cmath>
#include <limits>
#include <random>

#include "support.h"

// A type by its bits, so that one test body serves all ten.
struct Type {
    CUDPPDatatype id;
    size_t size;
    char kind; // i, u or f

    uint64_t get(const Bytes &array, size_t i) const
    {
        uint64_t bits = 0;
        std::memcpy(&bits, &array[i * size], size);
        return bits;
    }
    void set(Bytes &array, size_t i, uint64_t bits) const
    {
        std::memcpy(&array[i * size], &bits, size);
    }
    uint64_t sign() const { return uint64_t(1) << (8 * size - 1); }
    double real(uint64_t bits) const
    {
        return size == 4 ? bitCast<float>(uint32_t(bits)) : bitCast<double>(bits);
    }
    uint64_t bitsOf(double x) const
    {
        return size == 4 ? bitCast<uint32_t>(float(x)) : bitCast<uint64_t>(x);
    }

    // The manual's order.
    bool less(uint64_t a, uint64_t b) const
    {
        if (kind == 'u')
            return a < b;
        if (kind == 'i')
            return int64_t(a << (64 - 8 * size)) < int64_t(b << (64 - 8 * size));
        if (!std::isnan(real(a)) && !std::isnan(real(b)))
            return real(a) < real(b);
        const auto side = [&](uint64_t x) {
            return !std::isnan(real(x)) ? 0 : x & sign() ? -1 : 1;
        };
        return side(a) != side(b) ? side(a) < side(b) : side(a) > 0 ? a < b : a > b;
    }

    // Any bits, with many ties, and for reals many zeros, infinities and NaNs of both signs.
    Bytes anything(size_t n, std::mt19937_64 &random) const
    {
        const double special[] = {0.0, -0.0, HUGE_VAL, -HUGE_VAL, std::nan(""), -std::nan(""), 1};
        Bytes array(n * size);
        for (size_t i = 0; i < n; i++)
            set(array, i,
                random() % 4  ? random()
                : kind == 'f' ? bitsOf(special[random() % 7])
                              : random() % 5 - 2);
        return array;
    }
};

inline constexpr Type allTypes[] = {{CUDPP_CHAR, 1, 'i'},     {CUDPP_UCHAR, 1, 'u'},
                                    {CUDPP_SHORT, 2, 'i'},    {CUDPP_USHORT, 2, 'u'},
                                    {CUDPP_INT, 4, 'i'},      {CUDPP_UINT, 4, 'u'},
                                    {CUDPP_FLOAT, 4, 'f'},    {CUDPP_DOUBLE, 8, 'f'},
                                    {CUDPP_LONGLONG, 8, 'i'}, {CUDPP_ULONGLONG, 8, 'u'}};

// One in `every` is set, to any non-zero value.
inline std::vector<unsigned> randomFlags(size_t n, size_t every, std::mt19937_64 &random)
{
    std::vector<unsigned> flags(n);
    for (unsigned &flag : flags)
        flag = random() % every == 0 ? 1u << random() % 32 : 0;
    return flags;
}

// An array `shift` bytes off the 16-byte grid, between guard bytes.
class Guarded {
public:
    Guarded(bool gpu, const Bytes &contents, size_t shift)
        : buffer(gpu, contents.size() + 96), at(32 + shift), size(contents.size())
    {
        buffer.write(contents.data(), size, at);
    }
    void *get() const { return buffer.get() + at; }
    Bytes read() const
    {
        const Bytes all = buffer.read();
        EXPECT_EQ(Bytes(all.data(), &all[at]), Bytes(at, Buffer::guard));
        EXPECT_EQ(Bytes(&all[at + size], all.data() + all.size()), Bytes(96 - at, Buffer::guard));
        return {&all[at], &all[at + size]};
    }

private:
    Buffer buffer;
    size_t at, size;
};

#endif
