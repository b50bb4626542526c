/**
 * A random number engine for Thrust's and <random>'s distributions, thrust::shuffle and
 * std::shuffle, on the host and in kernels. Needs C++17, and nothing to link.
 */
#ifndef CUDPP_ENGINE_HPP
#define CUDPP_ENGINE_HPP

#include "cudpp_device.h"

class CUDPPEngine {
    // Thrust reads min and max as constants, and <random> calls them.
    template <uint32_t Value>
    struct Bound {
        CUDPP_CALLABLE constexpr uint32_t operator()() const { return Value; }
        CUDPP_CALLABLE constexpr operator uint32_t() const { return Value; }
    };

public:
    using result_type = uint32_t;
    static constexpr Bound<0> min{};
    static constexpr Bound<UINT32_MAX> max{};

    /** Philox, as cudppRngInit makes it. Give each thread its own subsequence. */
    CUDPP_CALLABLE explicit CUDPPEngine(uint64_t seed = 0, uint64_t subsequence = 0,
                                        uint64_t offset = 0)
        : state(cudppRngInit(seed, subsequence, offset))
    {
    }

    /** From cudppRngAt, cudppRngFrom, or another algorithm's generator. */
    CUDPP_CALLABLE explicit CUDPPEngine(const CUDPPRng &rng) : state(rng) {}

    CUDPP_CALLABLE result_type operator()() { return cudppRngBits(&state); }

    /** In constant time. */
    CUDPP_CALLABLE void discard(unsigned long long words) { cudppRngSkip(&state, words); }

    /** Rewinds, and keeps the algorithm and subsequence. */
    CUDPP_CALLABLE void seed(uint64_t value = 0)
    {
        state = cudppRngInitWith(CUDPPAlgorithm(state.algorithm), value, state.subsequence, 0);
    }

    /** For drawing CUDPP's own distributions, which unlike <random>'s are the same everywhere. */
    CUDPP_CALLABLE CUDPPRng *rng() { return &state; }

    CUDPP_CALLABLE friend bool operator==(const CUDPPEngine &a, const CUDPPEngine &b)
    {
        const cudpp_place x = cudpp_rng_place(&a.state, 0), y = cudpp_rng_place(&b.state, 0);
        return x.algorithm == y.algorithm && x.seed == y.seed && x.subsequence == y.subsequence &&
               x.offset == y.offset;
    }
    CUDPP_CALLABLE friend bool operator!=(const CUDPPEngine &a, const CUDPPEngine &b)
    {
        return !(a == b);
    }

private:
    CUDPPRng state;
};

#endif
